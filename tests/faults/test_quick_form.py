from pathlib import Path

from tests.faults.ordeal import Ordeal

ISLANDS = str(Path(__file__).parents[1] / "editions/islands.toml")


def test_a_game_comes_whole_through_kills_overlaps_and_a_restart(dovecot, tmp_path):
    ordeal = Ordeal(dovecot, tmp_path, seed=1)
    games = {"ilhas": (3, ISLANDS, "rounds=3", "contested=choice")}
    ordeal.play(games, restarts=1)
    assert ordeal.kills.total() >= 3
    assert (ordeal.figures["games"], ordeal.figures["server restarts"]) == (1, 1)
