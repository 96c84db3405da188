import pytest

from tests.faults.ordeal import Ordeal
from tests.paths import ISLANDS


def test_games_come_whole_through_kills_overlaps_and_a_restart(dovecot, tmp_path):
    ordeal = Ordeal(dovecot, tmp_path, seed=1)
    for number in range(5):  # One is enough, unless it is won very early.
        ordeal.play({f"ilhas{number}": (3, ISLANDS, "rounds=3", "contested=choice")}, restarts=1)
        if ordeal.kills.total() >= 6 and ordeal.figures["server restarts"]:
            return
    pytest.fail(f"too few faults struck: {ordeal.kills}")
