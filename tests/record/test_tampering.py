"""Altered logs are refused at their first wrong line, and hostile ones neither crash nor hang."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from moderator.editions.load import bundled
from moderator.record import stand_ins
from moderator.record.events import Said, Undone
from moderator.resources import data
from moderator.rules import events as ev
from moderator.rules.board import Board, Rules
from moderator.rules.dice import SecretDice, commitment
from moderator.rules.orders import ALL, Attack, Orders, Placement
from moderator.rules.referee import reveal
from tests.record.forgery import dumps, edited, fault, places, rechained
from tests.record.games import moments
from tests.record.logs import Table

ASIDES = ("named", "notice", "said")


def complete(seed):
    return moments(seed)[1].lines


def running(seed):
    return [public for public, _, _, position in moments(seed)[0] if position.stage == "placement"][-1]


@pytest.fixture(params=[(complete, 21), (running, 12)], ids=["complete", "running"])
def log(request):
    kind, seed = request.param
    return kind(seed)


def kind_of(line):
    return json.loads(line)["type"]


def test_rechaining_an_honest_log_changes_nothing(log):
    assert rechained(log) == log


def test_each_dropped_line_is_missed_where_it_stood(log):
    for index, line in enumerate(log[:-1]):
        wrong = fault(log[:index] + log[index + 1 :])
        if "digest" in str(wrong):
            assert kind_of(line) in ("named", "offered"), "the rules miss any other private line"
        else:
            assert wrong.number == index + 1 + (kind_of(log[index + 1]) == "named"), line


def test_each_doubled_line_is_named(log):
    for index, line in enumerate(log):
        if kind_of(line) != "named":
            assert fault([*log[: index + 1], *log[index:]]).number == index + 2, line


def test_each_pair_of_exchanged_lines_is_named(log):
    for index in range(len(log) - 1):
        if "named" not in (kind_of(log[index]), kind_of(log[index + 1])):
            exchanged = [*log[:index], log[index + 1], log[index], *log[index + 2 :]]
            # An offer that changed nothing is missed only where it turns up.
            latest = index + 1 + (kind_of(log[index]) == "offered")
            assert index + 1 <= fault(exchanged).number <= latest, log[index]


def test_each_garbled_line_is_named(log):
    for index, line in enumerate(log):
        wrong = fault([*log[:index], line[:-2], *log[index + 1 :]])
        assert str(wrong).startswith(f"line {index + 1}: not a log entry"), line


def test_a_log_that_is_cut_short_passes_only_as_an_earlier_moment(log):
    for length in range(1, len(log)):
        played = [
            line for line in log[:length] if kind_of(line) not in ASIDES and "to" not in json.loads(line)
        ]
        if not fault(log[:length]):
            assert kind_of(played[-1]) in ("opened", "exceeded", "contested")


def test_recomputing_the_chain_hides_no_dropped_or_doubled_line(log):
    for index, line in list(enumerate(log[:-1]))[::2]:
        # A void trade line changes nothing else; its writer's own copy of the log is the check.
        if kind_of(line) not in (*ASIDES, "offered"):
            assert fault(rechained(log[:index] + log[index + 1 :])).number > index, line
            assert fault(rechained([*log[: index + 1], *log[index:]])).number == index + 2, line


@pytest.mark.parametrize("forge", [list, rechained])
@pytest.mark.parametrize("lines", [complete, running])
def test_a_changed_die_is_named(lines, forge):
    log = lines(0)
    for index in places(log, "battle")[::6]:
        dice = json.loads(log[index])["dice"]
        wrong = fault(forge(edited(log, index, dice=dice[:-1] + str(int(dice[-1]) % 6 + 1))))
        assert wrong.number == index + 1
        assert dice[:20] in str(wrong)
    for index in places(log, "exceeded")[:1] + places(log, "contested")[:1]:
        rolls = {
            seat: [7 - face for face in faces] for seat, faces in json.loads(log[index])["rolls"].items()
        }
        assert fault(forge(edited(log, index, rolls=rolls))).number == index + 1


@pytest.mark.parametrize("lines", [complete, running])
def test_a_changed_order_breaks_the_chain_or_else_its_own_result(lines):
    log = lines(0)
    index = places(log, "ordered", having='"attacks"')[0]
    forged = edited(log, index, attacks=json.loads(log[index])["attacks"][1:])
    assert str(fault(forged)).startswith(f"line {index + 1}: it was changed")
    assert str(fault(rechained(forged))).startswith(f"line {index + 2}: the rules give")


@pytest.mark.parametrize(
    ("kind", "changes", "reason"),
    [
        ("started", {"format": 2}, "newer moderator"),
        ("started", {"computers": ["roxo"]}, "do not fit"),
        ("started", {"players": {"azul": "Ana"}}, "do not fit"),
        ("dealt", {"jokers": ["azul"]}, "the rules give"),
        ("shuffled", {"deck": ["brasil"]}, "the rules give"),
        ("assigned", {"objective": {"territories": 1}}, "the rules give"),
        ("assigned", {"to": "*"}, "wrong reader"),
        ("assigned", {"check": ""}, "only 'to'"),
        ("opened", {"round": 2}, "round 1 should open"),
        ("opened", {"rules": 99}, "newer moderator"),
        ("ordered", {"placements": [["atlantida", 1]]}, "'atlantida' is not on the board"),
        ("placed", {"lost": 77}, "the rules give"),
        ("received", {"cards": ["joker"]}, "the rules give"),
        ("revealed", {"secret": "another"}, "not the secret"),
        ("named", {"seat": "roxo", "to": "roxo"}, "nobody sits at 'roxo'"),
        ("ended", {"winners": ["roxo"]}, "the rules give"),
        ("unsealed", {"secret": "another"}, "not the secret"),
    ],
)
def test_a_careful_forgery_is_named(kind, changes, reason):
    log = complete(0)
    index = places(log, kind)[0]
    wrong = fault(rechained(edited(log, index, **changes)))
    assert wrong.number == index + 1
    assert reason in str(wrong)


def test_a_false_secret_is_named_rather_than_the_battles_above_it():
    log = complete(0)
    index = min(n for n in places(log, "revealed") if n > places(log, "battle")[0])
    assert fault(rechained(edited(log, index, secret="another"))).number == index + 1
    assert fault(rechained(log[:index] + log[index + 1 :])).number == index + 1


def test_the_first_of_two_faults_is_named():
    log = complete(0)
    index = places(log, "battle")[0]
    forged = rechained(edited(edited(log, index, dice="6:1 6:1"), len(log) - 1, secret="another"))
    forged[-8] = "garbage"
    assert fault(forged).number == index + 1


def test_an_uneven_deal_shows_before_the_end():
    log = Table(0).log()
    owners = json.loads(log[1])["owners"]
    assert "evenly" in str(
        fault(rechained(edited(log, 1, owners=owners | dict.fromkeys(list(owners)[:9], "azul"))))
    )
    assert "every territory" in str(fault(rechained(edited(log, 1, owners={"brasil": "azul"}))))


def test_a_finished_log_needs_its_private_lines_and_ends_with_its_secret():
    table = Table(0)
    table.stop("aborted")
    assert fault([line for line in table.lines if "to" not in json.loads(line)]).number == 3
    table.write(Said("azul", "Fim", table.now))
    assert "nothing may follow" in str(fault(table.lines))


def test_a_used_secret_governs_no_new_orders():
    table = Table(0).play(1)
    log = table.log()
    for used in json.loads(log[2])["commitment"], commitment(table.game_secret):
        assert "never used" in str(fault(rechained(edited(log, len(log) - 1, commitment=used))))


def test_no_orders_or_decisions_follow_their_phases_secret():
    lines = complete(0)
    for kind in "ordered", "decided":
        index = places(lines, kind)[0]
        secret = lines[min(n for n in places(lines, "revealed") if n > index)]
        assert f"no '{kind}' entry" in str(fault(rechained([*lines[:index], secret, *lines[index:]])))


def test_a_redone_phase_cannot_wait_for_orders_with_its_secret_known():
    table = Table(0).play(1)
    table.take_back("redo")
    assert "middle of a phase" in str(fault(table.lines[: places(table.lines, "undone")[0] + 2]))


@pytest.mark.parametrize("target", [(1, "placement"), (2, "placement"), (9, "attack"), (0, "attack")])
def test_only_the_last_phase_can_be_taken_back(target):
    table = Table(0).play(1)
    table.take_back("reopen")
    index = places(table.lines, "undone")[0]
    wrong = fault(rechained(edited(table.lines, index, round=target[0], phase=target[1])))
    assert str(wrong).startswith(f"line {index + 1}: only the phase")


def test_a_redo_keeps_its_secret_and_a_reopening_does_not():
    for mode, other, reason in ("redo", "reopen", "never used"), ("reopen", "redo", "must keep the secret"):
        table = Table(0).play(1)
        table.take_back(mode)
        assert reason in str(
            fault(rechained(edited(table.lines, places(table.lines, "undone")[0], mode=other)))
        )


def test_a_take_back_does_not_bury_a_secret():
    table = Table(0).play(1)
    table.write(Undone(1, "attack", "reopen", table.now), ev.Opened(1, "attack", "new", 1, table.now))
    assert "reveals the open secret first" in str(fault(table.log()))


def test_with_one_deadline_a_round_both_phases_have_one_secret():
    log = Table(0, rules=Rules(pace="single")).play(1).log()
    index = places(log, "opened")[1]
    assert "must keep the secret" in str(fault(rechained(edited(log, index, commitment="new"))))
    early = [*log[:index], log[places(log, "revealed")[0]], *log[index:]]
    assert "should open here" in str(fault(rechained(early)))


@pytest.mark.parametrize(
    "garbage",
    [
        *("null", "[]", "{}", "\x00\ud800", '{"type":[]}', '{"type":"said","text":"\\ud800"}'),
        *("[" * 100_000, '{"n":' + "[" * 900 + "]" * 900 + ',"type":"drew","seat":"azul"}'),
        *('{"n":' + "9" * 5000 + "}", '{"n":1e999}', '{"type":"\\u001b[2J' + "x" * 9999 + '"}'),
    ],
    ids=range(11),
)
def test_garbage_gets_one_short_printable_line(garbage):
    log = running(12)
    for lines, number in ([garbage], 1), ([*log[:9], garbage, *log[9:]], 10), ([*log, garbage], len(log) + 1):
        wrong = fault(lines)
        assert wrong.number == number
        assert str(wrong).isprintable() and len(str(wrong)) < 320


def test_a_battle_too_large_for_the_log_is_not_fought(monkeypatch):
    monkeypatch.setattr(stand_ins, "_SPARE_DICE", 500)
    table = Table(0, edition=replace(bundled(), minimum_armies=999), player=lambda *_: Orders())
    owners = table.position.owners
    target = next(
        key for key in table.board.territories["china"].neighbours if owners[key] != owners["china"]
    )
    orders = {owners[key]: Orders((Placement(key, 999),)) for key in ("china", target)}
    table.player = lambda board, rules, position, seat, rng: orders.get(seat, Orders())
    table.step()
    attack = {owners["china"]: Orders(attacks=(Attack("china", target, ALL),))}
    table.write(*reveal(table.board, table.rules, table.position, attack, SecretDice("")).events)
    table.stop("aborted")
    assert "far more dice" in str(fault(table.log()))


@pytest.mark.parametrize("number", [-1, 10**12])
def test_an_edition_with_wild_numbers_is_not_played(number):
    log = complete(21)
    edition = json.loads(log[0])["edition"]
    for changes in (
        *({key: number} for key in Board.__struct_fields__ if isinstance(getattr(bundled(), key), int)),
        {"attack_dice": 0, "defence_dice": 0},
        {"trade_values": [number]},
    ):
        wrong = fault(rechained(edited(log, 0, edition=edition | changes)))
        assert str(wrong).startswith("line 1: the edition is faulty")


HOSTILE = [-1, 0, 7, 10**12, 10**4299 * 9, "", "roxo", "joker", "azul", "t1", "all", None, True, 0.5, [], {}]


def leaves(value):
    """Each (container, key) within a JSON value."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from leaves(value[key])


def mutated(log, index, rng):
    fields = json.loads(log[index])
    container, key = rng.choice(list(leaves(fields)))
    alike = [value for value in HOSTILE if type(value) is type(container[key])]
    container[key] = rng.choice(alike if alike and rng.random() < 0.8 else HOSTILE)
    return [*log[:index], dumps(fields), *log[index + 1 :]]


def test_any_changed_value_is_named(log):
    rng = Random(1)
    for index in range(len(log)):
        forged = mutated(log, index, rng)
        if forged != log and "to" not in json.loads(log[index]):
            assert fault(forged).number == index + 1, forged[index][:300]


def test_hostile_values_under_a_sound_chain_never_crash(log):
    rng = Random(2)
    indexes = [0] * 30 + list(range(len(log)))
    refused = [fault(rechained(mutated(log, index, rng))) for index in indexes]
    assert sum(map(bool, refused)) > len(indexes) / 2


@pytest.mark.parametrize("missing", [1, 2])
def test_a_finished_log_that_was_cut_short_is_blamed_on_its_end(missing):
    lines = (data("games") / "example" / "log.jsonl").read_text("utf-8").splitlines()[:-missing]
    assert fault(lines).number == len(lines)
