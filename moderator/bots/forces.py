"""The sizes of force worth considering for a fight."""

from bisect import bisect_left
from functools import lru_cache

from moderator.rules.board import Board
from moderator.rules.odds import throw_counts, win_chance

_CHANCES = (0.4, 0.6, 0.75, 0.9, 0.97)
# Beyond this many armies a rough count does as well, and spares working out the odds of every size.
_COUNTED_EXACTLY = 16

_sizes: dict[tuple[int, int, int, bool], tuple[tuple[int, float], ...]] = {}


def sizes(board: Board, enemy: int, attacking: bool) -> tuple[tuple[int, float], ...]:
    """Rising sizes of force, each with its chance of beating `enemy` armies."""
    key = (board.attack_dice, board.defence_dice, _rounded_up(enemy), attacking)
    if key not in _sizes:
        _sizes[key] = _work_out(board, key[2], attacking)
    return _sizes[key]


@lru_cache(maxsize=8)
def exchange_rate(attack_dice: int, defence_dice: int) -> float:
    """How many armies a large attack loses for each defender that it kills."""
    counts = throw_counts(attack_dice, defence_dice)
    killed = sum(kills * ways for kills, ways in enumerate(counts))
    return (len(counts) - 1) * sum(counts) / killed - 1


def _rounded_up(armies: int) -> int:
    step = 1 << (armies // _COUNTED_EXACTLY).bit_length()
    return -(-armies // step) * step


def _work_out(board: Board, enemy: int, attacking: bool) -> tuple[tuple[int, float], ...]:
    def chance(armies: int) -> float:
        return win_chance(board, armies, enemy) if attacking else 1 - win_chance(board, enemy, armies)

    enough = enemy
    while chance(enough) < _CHANCES[-1]:
        enough *= 2
    found = sorted({bisect_left(range(enough), level, lo=1, key=chance) for level in _CHANCES})
    return tuple((armies, chance(armies)) for armies in found)
