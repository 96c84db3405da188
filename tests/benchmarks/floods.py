"""Processor time of 2,000 order mails from one player in a round, beside 200."""

import tempfile
import time
from pathlib import Path

from tests.benchmarks.measuring import Cost, side_by_side
from tests.hosting.playing import lands
from tests.hosting.world import World

FLOODS = {
    "orders": lambda own, number, _: f"{own[number % 7]} {1 + number % 3}",
    "edits": lambda own, number, _: f"tira o {own[1]}" if number % 2 else f"também {own[1]} 1",
    "orders, then as many DESFAZER": lambda own, number, count: (
        f"{own[number % 7]} 2" if number < count / 2 else "DESFAZER"
    ),
}


def flood(text, count):
    """The tick that answers them."""
    with tempfile.TemporaryDirectory() as folder, (world := World(Path(folder))).home:
        world.new()
        report, own = world.report("Ana"), lands(world, "Ana")
        for number in range(count):
            world.post(report.reply(text(own, number, count)))
        start = time.process_time()
        world.tick()
        assert world.home.store.submissions.count() == count
        return Cost(time.process_time() - start)


def floods(repeats):
    """Each kind's name, and the cost of 2,000 and of 200."""
    for name, text in FLOODS.items():
        flood(text, 10)  # Imports are not what is measured.
        yield name, *side_by_side(repeats, *(lambda n=n, text=text: flood(text, n) for n in (2000, 200)))
