"""Logs with everything in them: mistakes, decisions, take-backs, notices and messages."""

from functools import cache
from random import Random

import msgspec

from moderator.editions.edition import Edition
from moderator.editions.load import bundled
from moderator.record.events import Named, Notice, Said
from moderator.rules.board import Rules
from tests.record.logs import Table
from tests.rules.boards import ring
from tests.rules.chaos import careless_player

_NEVER = {"territories": 7, "armies": 999}
OUT_OF_REACH = {"objectives": [_NEVER] * 6, "fallback_objective": _NEVER}


def small_edition(size=9, **changes):
    """A ring, where players and cards soon run out."""
    fields = msgspec.to_builtins(ring(size))
    for part in "territories", "continents":
        for key, thing in fields[part].items():
            thing["name"] = f"Terra {key}"
    colours = msgspec.to_builtins(bundled().colours)
    return msgspec.convert(
        fields | {"format": 1, "id": "anel", "name": "Anel", "colours": colours} | changes, Edition
    )


def eventful(seed):
    """The table at each moment when its log could be mailed, the last one included."""
    rules = Rules(
        pace="single" if seed & 1 else "double",
        contested="order" if seed & 2 else "choice",
        excess="trim" if seed % 8 == 7 else "rival",
        rounds=4 if seed < 4 else 6,
    )
    edition = bundled() if seed < 4 else small_edition(hand_limit=3 + seed % 3)
    table, rng = Table(seed, 3 + seed % 4, rules, edition, careless_player), Random(seed)
    table.write(Named(table.seats[0], "Zé"))
    yield table
    while not table.position.ended:
        table.step()
        yield table
        if table.position.ended:
            break
        luck = rng.random()
        if luck < 0.2:
            table.take_back(rng.choice(["redo", "reopen"]))
        elif luck < 0.23:
            table.stop(rng.choice(["draw", "aborted"]))
        elif luck < 0.3:
            table.write(Notice("replaced", "operator", table.now, table.seats[1], "Íris"))
        elif luck < 0.4:
            table.write(Said(table.seats[2], 'Paz?\u2028"já"\r\n\t\\ \x00\x7f\x85 🕊', table.now))
        else:
            continue
        yield table


@cache
def moments(seed):
    """Each moment's public log, one seat's log and position; and the table at the end."""
    found = []
    for number, table in enumerate(eventful(seed)):
        seat = table.seats[number % len(table.seats)]
        found.append((table.log(), seat, table.log(seat), table.position))
    return found, table


@cache
def to_the_death(seed):
    """Each round's public log, in a game with no objective in reach and a deck that runs out."""
    edition = small_edition(7, hand_limit=3 + seed % 3, **OUT_OF_REACH)
    table = Table(seed, 5, Rules(rounds=25), edition, careless_player)
    logs = []
    while not table.position.ended:
        logs.append(table.play(table.position.round).log())
    return logs, table
