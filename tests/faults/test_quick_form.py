import pytest

from tests.faults.ordeal import Ordeal
from tests.paths import ISLANDS

MUST_STRIKE = (
    "server restarts",
    "damaged databases",
    "databases deleted or emptied",
    "backups restored beside a running home",
    "homes copied",
    "ticks with the clock years off",
    "recoveries that waited for `proceed`",
)


def test_games_come_whole_through_kills_damage_wrong_clocks_and_restores(dovecot, tmp_path):
    ordeal = Ordeal(dovecot, tmp_path, seed=1)
    for number in range(6):  # One is enough, unless it is won very early.
        game = {f"ilhas{number}": (3, ISLANDS, "rounds=3", "contested=choice")}
        ordeal.play(game, restarts=not ordeal.figures["server restarts"], mishap_every=4)
        if ordeal.kills.total() >= 6 and all(ordeal.figures[fault] for fault in MUST_STRIKE):
            return
    pytest.fail(f"too few faults struck: {ordeal.kills}, {ordeal.figures}")
