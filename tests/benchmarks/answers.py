"""How well answers to a receipt are read: python -m tests.benchmarks.answers FILE.jsonl

The cases are those of `tests.benchmarks.replies`, whose last mail answers a question or changes his orders.
Each is played by mail, since it is right only if nothing is asked again. Only a fresh file is a measure.
"""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from moderator.game.views import view_for
from tests.benchmarks.replies import cases_in, is_as_labelled
from tests.hosting.playing import member, says
from tests.hosting.tables import RestoredWorld

ASKING = (
    "ainda não está valendo",
    "Era para",
    "Quer manter",
    "Não entendi",
    "Não achei jog",
    "não está valendo, p",
)


def verdict(case, path):
    world, who = RestoredWorld(case["table"], path), case["seat"]
    with closing(world.home.store):
        world.say(who, case["mails"][0])
        for text in case["mails"][1:]:
            world.answer(world.last(who), text)
        game = world.table("copa")
        view = view_for(game, member(world, who, "copa"), "pt")
        same, asks = is_as_labelled(game, view, case), any(says(world.last(who), each) for each in ASKING)
    if same and not asks and view.ready == case["ready"]:
        return "right"
    is_warned = asks or says(world.last(who), "(!)")
    return "asked" if (is_warned or same) and not view.ready else "wrong"


def main():
    found = {}
    for case in cases_in(sys.argv[1:]):
        with tempfile.TemporaryDirectory() as folder:
            found[case["id"]] = verdict(case, Path(folder) / "home")
    print(f"of {len(found)},", dict(Counter(found.values()).most_common()))
    for name in ("wrong", "asked"):
        print(f"  {name}:", *(key for key, value in found.items() if value == name))


if __name__ == "__main__":
    main()
