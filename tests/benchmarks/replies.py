"""How well labelled replies are read: python -m tests.benchmarks.replies [FILE.jsonl ...]

A case is a line of JSON: `mails` that the player `seat` sends at a `table` of tests/data/replies/tables, and
what should stand after the last: `placements`, `attacks`, `moves`, `trade` and `ready`. With `ask` it is
ambiguous, and its receipt must warn. All are model-written and model-labelled, and the reader has been
tuned to those in tests/data/replies: only a fresh file measures it.
"""

import json
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from moderator.game.orders import submit
from moderator.game.standing import is_ready, standing_of
from moderator.game.views import situation_for, view_for
from moderator.mail.incoming import read_file
from moderator.reader.read import read
from moderator.reports.document import Document
from moderator.reports.receipt import show_receipt
from moderator.rules.forecast import forecast
from moderator.rules.orders import ALL
from tests.hosting.tables import RestoredWorld
from tests.paths import TABLES

FILES = sorted(TABLES.parent.glob("*.jsonl"))
PLAIN_KINDS = ("form", "prose", "board")  # A warning on one of these, rightly read, is a nag.


class Played(Exception):
    """Rolls a case back, so that the next finds the table as it was."""


def verdicts(files):
    """By id: right, nagged (right, but warned), slowed (PRONTO missed), asked (wrong, warned) or harmed."""
    return {case["id"]: verdict(case, *outcome) for case, outcome in tried(cases_in(files), play)}


def cases_in(files):
    return [json.loads(line) for file in files for line in Path(file).read_text("utf-8").splitlines()]


def tried(cases, trial):
    """Each case, with what `trial` makes of it at its table."""
    found = []
    for name, at_table in groupby(sorted(cases, key=lambda case: case["table"]), lambda case: case["table"]):
        with tempfile.TemporaryDirectory() as folder:
            world = RestoredWorld(name, Path(folder) / "home")
            with closing(world.home.store) as store:
                game = world.table("copa")
                for case in at_table:
                    with suppress(Played), store.transaction():
                        found.append((case, trial(game, case)))
                        raise Played
    return found


def play(game, case):
    """Whether the labelled orders stand, whether he is ready, and whether his last receipt warns."""
    member, amending = next(each for each in game.members if each.name == case["seat"]), False
    for text in case["mails"]:
        situation = replace(situation_for(game, member), amending=amending)
        reading = read(read_file("mail.txt", text.encode(), ()), situation)
        receipt = submit(game, member, reading, game.home.now())
        amending = bool(reading.order_problems)
    view = view_for(game, member, "pt")
    doc = Document(view.words)
    show_receipt(doc, view, member.seat, receipt)
    ready, warned = is_ready(game, member, standing_of(game, member)), doc.warns
    warned |= not (reading.has_orders or receipt.orders.kinds)  # As the tick warns one who owes orders.
    return is_as_labelled(game, view, case), ready, warned


def is_as_labelled(game, view, case):
    names = {key: land.name for key, land in game.edition.territories.items()}
    orders, spare = view.orders, {names[key]: armies - 1 for key, armies in game.position.armies.items()}
    taken = {
        "placements": [(names[line.territory], line.armies) for line in orders.placements],
        "attacks": [(names[line.origin], names[line.target], line.armies) for line in orders.attacks],
        "moves": [(names[line.origin], names[line.target], line.armies) for line in orders.moves],
        "trade": forecast(game.edition, view.rules, view.position, view.seat, orders).traded is not None,
    }
    return effect(taken, spare) == effect(case, spare)


def effect(orders, spare):
    """Equal for two ways of writing one thing."""
    totals, spare = Counter(trade=orders["trade"]), dict(spare)
    for land, armies in orders["placements"]:
        totals[land] += armies
    for kind in ("attacks", "moves"):
        for origin, target, armies in orders[kind]:
            sent = spare[origin] if armies == ALL else min(armies, spare[origin])
            spare[origin] -= sent
            totals[kind, origin, target] += sent
    return +totals


def verdict(case, same, ready, warned):
    is_held_up = warned and not ready
    if not same or case.get("ask"):
        return "harmed" if not is_held_up else "right" if same else "asked"
    if ready != case["ready"]:
        return "harmed" if ready else "slowed"
    return "nagged" if warned and case["kind"] in PLAIN_KINDS else "right"


def main():
    for file in sys.argv[1:] or FILES:
        found = verdicts([file])
        print(f"{Path(file).name}: of {len(found)},", dict(Counter(found.values()).most_common()))
        for name in ("harmed", "asked", "slowed", "nagged"):
            if ids := [key for key, value in found.items() if value == name]:
                print(f"  {name}:", *ids)


if __name__ == "__main__":
    main()
