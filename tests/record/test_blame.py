"""Whichever field of whichever kind of line is forged, `verify` names that line."""

import json
from collections import defaultdict
from functools import cache
from random import Random
from typing import get_args

import pytest

from moderator.record.events import AnyEvent, Aside
from moderator.resources import data
from tests.record.forgery import dumps, edited, fault, places, rechained
from tests.record.games import moments, to_the_death

EXAMPLE = (data("games") / "example" / "log.jsonl").read_text("utf-8").splitlines()
ASIDES = {kind.__struct_config__.tag for kind in get_args(Aside)}
# The rules take these on trust. Under a recomputed chain, a change shows only in what follows, if at all.
TRUSTED = ASIDES | {"started", "ordered", "offered", "decided"}
TRUSTED_FIELDS = {"at", "commitment", "secret", "mode"}


@cache
def logs():
    """Finished and running ones, of both paces, with decisions, take-backs and eliminations."""
    found = [moments(seed)[1].lines for seed in (4, 5, 10, 16, 21)] + [to_the_death(23)[1].lines]
    for seed in 5, 12:
        running = [public for public, _, _, position in moments(seed)[0] if position.stage == "decision"]
        found.append(running[-1])
    return found


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


@cache
def fields():
    """For each kind of line and each of its fields, every place where a value of it stands."""
    found = defaultdict(list)
    for log in logs():
        for index, line in enumerate(map(json.loads, log)):
            for path, value in leaves(line):
                found[line["type"], path[0]].append((log, index, path, value))
    return found


def forgeries(kind, rng):
    """A value gives way to one that the same field has elsewhere, so that most forgeries look true."""
    for (of, field), spots in fields().items():
        for log, index, path, value in rng.sample(spots, min(EACH, len(spots))) if of == kind else ():
            alike = [other for *_, other in spots if type(other) is type(value) and other != value]
            odd = not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else "0" * 64
            container = line = json.loads(log[index])
            for key in path[:-1]:
                container = container[key]
            container[path[-1]] = rng.choice(alike) if alike and rng.random() < 0.8 else odd
            yield field, [*log[:index], dumps(line), *log[index + 1 :]], index + 1


KINDS = [kind.__struct_config__.tag for kind in get_args(AnyEvent)]
EACH = 3  # Forgeries of each field.


def test_the_logs_hold_every_kind():
    assert {kind for kind, _ in fields()} == set(KINDS)


@pytest.mark.parametrize("kind", KINDS)
def test_a_changed_line_is_the_one_named(kind):
    for _, forged, number in forgeries(kind, Random(kind)):
        wrong = fault(forged)
        if kind in ("named", "offered") and "digest" in wrong.reason:
            assert number in wrong.others, "one digest covers all private lines"
        else:
            assert (wrong.number, list(wrong.others)) == (number, []), (forged[number - 1][:200], wrong)


@pytest.mark.parametrize("kind", KINDS)
def test_a_changed_line_is_named_under_a_recomputed_chain(kind):
    for field, forged, number in forgeries(kind, Random(f"careful {kind}")):
        if field in ("n", "check", "digest") or (kind == "started" and field != "commitment"):
            continue  # The first are computed again, and the first line is what all else is judged by.
        wrong = fault(rechained(forged))
        if kind in TRUSTED or field in TRUSTED_FIELDS:
            assert not wrong or number in (wrong.number, *wrong.others), (forged[number - 1][:200], wrong)
        elif wrong or field not in ("reason", "rolls"):  # A draw for an abort; dice that await their secret.
            assert wrong and wrong.number == number, (forged[number - 1][:200], wrong)


@pytest.mark.parametrize("forge", [list, rechained])
@pytest.mark.parametrize("kind", sorted(set(KINDS) - ASIDES - {"offered"}))
def test_a_line_that_is_added_or_dropped_is_named(kind, forge):
    rng = Random(kind)
    for log, index, *_ in rng.sample(fields()[kind, "type"], min(EACH, len(fields()[kind, "type"]))):
        place = rng.randrange(1, len(log))
        # Of two equal lines the second is the copy.
        if log[index] not in log[place : place + 1] and ('"to"' not in log[index] or '"unsealed"' in log[-1]):
            wrong = fault(forge([*log[:place], log[index], *log[place:]]))
            assert place + 1 in (wrong.number, *wrong.others), (log[index][:200], place, wrong)
        if index < len(log) - 1:
            wrong = fault(forge(log[:index] + log[index + 1 :]))
            passed = {json.loads(line)["type"] for line in log[index + 1 : wrong.number]}
            assert index < wrong.number and passed <= ASIDES, (log[index][:200], wrong)


@pytest.mark.parametrize("forge", [list, rechained])
@pytest.mark.parametrize("kind", ["revealed", "unsealed"])
def test_the_examples_last_secrets_replaced_by_zeros(kind, forge):
    index = places(EXAMPLE, kind)[-1]
    wrong = fault(forge(edited(EXAMPLE, index, secret="0" * 64)))
    assert (wrong.number, list(wrong.others)) == (index + 1, [])


def test_the_dice_tell_a_false_commitment_from_a_false_secret():
    battle = places(EXAMPLE, "battle")[0]
    opened = max(index for index in places(EXAMPLE, "opened") if index < battle)
    revealed = min(index for index in places(EXAMPLE, "revealed") if index > battle)
    wrong = fault(rechained(edited(EXAMPLE, opened, commitment="0" * 64)))
    assert (wrong.number, wrong.others) == (opened + 1, [revealed + 1])


def test_a_phase_without_dice_cannot_tell_them_apart_and_says_so():
    opened, revealed = places(EXAMPLE, "opened")[0], places(EXAMPLE, "revealed")[0]
    for forged in edited(EXAMPLE, opened, commitment="0" * 64), edited(EXAMPLE, revealed, secret="0" * 64):
        assert str(fault(rechained(forged))) == (
            f"line {revealed + 1}: this is not the secret that the phase was committed to"
            f" (or else line {opened + 1} is false: this log alone cannot show which)"
        )
