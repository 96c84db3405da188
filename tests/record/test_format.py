"""An independent verifier, written from docs/log-format.md with nothing of the product's."""

import hashlib
import hmac
import json
import re
from itertools import count, cycle, islice
from typing import get_args

import pytest

from moderator.record.events import AnyEvent
from moderator.rules.board import Rules
from tests.paths import manual_page
from tests.record.games import OUT_OF_REACH, moments, small_edition
from tests.record.logs import Table
from tests.rules.chaos import careless_player

MANUAL = manual_page("log-format.md")


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def block(secret, label, name, i):
    return hmac.new(secret.encode(), f"{label}|{name}|{i}".encode(), hashlib.sha256).digest()


def stream(secret, label, seat):
    return (byte % 6 + 1 for i in count() for byte in block(secret, label, seat, i) if byte < 252)


def shuffle(secret, label, items):
    items = list(items)
    keyed = [(block(secret, label, item, items[:at].count(item)), item) for at, item in enumerate(items)]
    return [item for _, item in sorted(keyed)]


@pytest.fixture(params=[0, 1, 2, 3, 7, 14, 16])
def lines(request):
    return moments(request.param)[1].lines


def test_the_chain(lines):
    public, chain, sealed = 0, "", ""
    for line in lines:
        entry = json.loads(line)
        check = entry.pop("check", None)
        body = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        assert body == line.replace(f',"check":"{check}"', "")
        if "to" in entry:
            sealed = sha256(sealed + body)
        else:
            public, chain = public + 1, sha256(chain + body)
            assert (entry["n"], check) == (public, chain[:12])
    assert entry["digest"] == sealed


def test_the_deal(lines):
    started, dealt, shuffled, *rest = map(json.loads, lines)
    secret, edition, seats = rest[-1]["secret"], started["edition"], started["players"]
    assert sha256(secret) == started["commitment"]
    territories = shuffle(secret, "territories", edition["territories"])
    assert dealt["owners"] == dict(zip(territories, cycle(shuffle(secret, "seats", seats))))
    jokers = ["joker"] * (edition["jokers"] - len(dealt["jokers"]))
    assert shuffled["deck"] == shuffle(secret, "deck 0", territories + jokers)

    goals = {
        str(n): goal for n, goal in enumerate(edition["objectives"]) if goal.get("destroy") in (None, *seats)
    }
    assigned = {entry["seat"]: entry["objective"] for entry in rest[: len(seats)]}
    for seat, n in zip(shuffle(secret, "readers", seats), shuffle(secret, "objectives", goals), strict=False):
        assert assigned[seat] == (
            edition["fallback_objective"] if goals[n].get("destroy") == seat else goals[n]
        )


def test_decks_are_numbered_as_if_what_was_taken_back_had_not_happened():
    table = Table(7, 5, Rules(), small_edition(7, hand_limit=3, **OUT_OF_REACH), careless_player)
    while table.position.shuffles < 2:
        table.step()
    table.take_back("redo")
    first, undone, again = (json.loads(line)["deck"] for line in table.lines if '"shuffled"' in line)
    assert len(set(again)) > 2
    assert undone == again == shuffle(table.game_secret, "deck 1", again) != first


def rolled(entry):
    """Each (label, seat, faces) that an entry shows, in order."""
    if entry["type"] == "battle":
        for throw in entry["dice"].split():
            for side, faces in zip(("attacker", "defender"), throw.split(":"), strict=True):
                yield f"battle {entry['territory']}", entry[side], list(map(int, faces))
    labels = {"contested": "order {territory}", "exceeded": "cut {seat}", "inherited": "cards {victim}"}
    for seat, faces in entry.get("rolls", {}).items():
        yield labels[entry["type"]].format(**entry), seat, faces


def test_the_dice(lines):
    entries = list(map(json.loads, lines))
    secrets = {sha256(entry["secret"]): entry["secret"] for entry in entries if entry["type"] == "revealed"}
    dice = 0
    for entry in entries:
        if entry["type"] == "opened":
            secret, streams, drew = secrets[entry["commitment"]], {}, []
        elif entry["type"] == "drew":
            drew.append(entry["seat"])
            assert drew == shuffle(secret, "draw", drew)
        for label, seat, faces in rolled(entry):
            source = streams.setdefault((label, seat), stream(secret, label, seat))
            assert list(islice(source, len(faces))) == faces
            dice += len(faces)
    assert dice > 30


def test_the_manuals_worked_example():
    faces = " ".join(map(str, islice(stream("abc", "battle brasil", "azul"), 10)))
    assert f"the first ten faces are `{faces}`" in MANUAL


@pytest.mark.parametrize("kind", get_args(AnyEvent), ids=lambda kind: kind.__name__)
def test_the_manual_names_every_entry_and_field(kind):
    (row,) = re.findall(rf"^`{kind.__name__.lower()}` \|.*", MANUAL, re.MULTILINE)
    assert [field for field in kind.__struct_fields__ if f"`{field}`" not in row] == []
