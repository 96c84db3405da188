"""How well typed answers to a decision are read: python -m tests.benchmarks.decisions [FILE.jsonl]

A case is a line of JSON: the `mail` that Carla answers ("cut" or "target"), her `text`, and what it `means`:
the armies cut from each land, a player, "any" or "none". Each is mailed in a game of its own.
Those in tests/data/decisions.jsonl are model-written, model-labelled and known: only a fresh file measures.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from moderator.rules.events import Decided
from tests.hosting.deciding import ask_for_a_target
from tests.hosting.playing import events, place, post, stage
from tests.hosting.world import World
from tests.paths import ISLANDS, TABLES


def ask(world, mail):
    if mail == "target":  # On Pedra Alta, which Ana holds and Bruno attacks too.
        world.new(edition=ISLANDS, contested="choice")
        ask_for_a_target(world)
    else:
        world.new()
        place(world, players=["Bruno", "Carla"])
        post(world, "Ana", "Argentina 4\nIslândia 3\nInglaterra 3")
        world.tick(hours=25)
    assert "decisão até" in world.report("Carla").subject


def choice(world):
    if stage(world)[1] == "decision":
        return "none"
    decided, lands = events(world, Decided)[-1], world.table().edition.territories
    cuts = {lands[line.territory].name: line.armies for line in decided.cuts}
    return cuts or next(("Bruno" if line.rival else "Ana" for line in decided.targets), "any")


def verdict(case):
    with tempfile.TemporaryDirectory() as folder:
        ask(world := World(Path(folder) / "home"), case["mail"])
        receipt = world.write("Carla", case["text"])
        world.tick(minutes=16)
        chosen = choice(world)
        world.home.store.close()
    if chosen == case["means"]:
        return "right"
    return "asked again" if chosen == "none" else "warned" if "(!)" in receipt.text else "wrong"


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else TABLES.parent.with_name("decisions.jsonl")
    print(dict(Counter(verdict(json.loads(line)) for line in path.read_text("utf-8").splitlines())))
