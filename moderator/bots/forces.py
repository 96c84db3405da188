"""What a fight comes to on average, for each size of force worth considering."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from moderator.rules.board import Board
from moderator.rules.odds import throw_counts

Throw = tuple[int, int]  # The most dice of the attack, and of the defence.

# Every small size, then each a quarter more than the last.
SIZES = tuple(accumulate(range(80), lambda size, _: size + max(1, size // 4), initial=1))
# A larger fight is taken as a scaled copy of one this size.
_TABULATED = 40
KILL = 0.4  # What a rival's dead army is worth, in armies of one's own.


class Fight(NamedTuple):
    chance: float  # That the attack wins.
    attackers: float  # Left, on average.
    defenders: float


def rounded(armies: int) -> int:
    """Up to one of SIZES, so that few different fights need working out."""
    return SIZES[min(bisect_left(SIZES, armies), len(SIZES) - 1)] if armies else 0


def throw_of(board: Board) -> Throw:
    return board.attack_dice, board.defence_dice


def fight(throw: Throw, attackers: int, defenders: int) -> Fight:
    scale = max(attackers, defenders) / _TABULATED
    if scale <= 1:
        return _table(throw)[attackers][defenders]
    if not attackers or not defenders:
        return Fight(float(attackers > 0), attackers, defenders)
    attack, defence = max(1, round(attackers / scale)), max(1, round(defenders / scale))
    chance, left, holding = _table(throw)[attack][defence]
    # Both sides' losses follow the size of the loser.
    scale = defenders / defence if chance > 0.5 else attackers / attack
    left, holding = attackers - (attack - left) * scale, defenders - (defence - holding) * scale
    return Fight(chance, max(chance, left), max(1 - chance, holding))


def prospects(board: Board, rounds: Sequence[tuple[int, int]], most: int) -> list[tuple[int, float, float]]:
    """Each size up to `most`, with its chance to end with the territory and its balance of armies.

    These are means over the imagined `rounds` of a forecast."""
    count = bisect_right(SIZES, most)
    # Sizes are worked out eight at a time, so that few different lists are kept.
    columns = zip(*(_prospects(throw_of(board), *each, count // 8 * 8 + 8) for each in rounds), strict=True)
    chances, balances = (
        [sum(by_size) / len(rounds) for by_size in zip(*rows, strict=True)] for rows in columns
    )
    return list(zip(SIZES[:count], chances, balances, strict=False))


@lru_cache(maxsize=1 << 11)
def _prospects(throw: Throw, garrison: int, comers: int, sizes: int) -> tuple[list[float], list[float]]:
    """Of a force that must beat `garrison`, which is 0 at home, and then withstand `comers`."""
    chances, balances = [], []
    for size in SIZES[:sizes]:
        taking = fight(throw, size, garrison)
        holders = min(size, max(1, round(taking.attackers / taking.chance))) if taking.chance else 1
        siege = fight(throw, comers, holders)
        lost = size - taking.attackers + taking.chance * (holders - siege.defenders)
        killed = garrison - taking.defenders + taking.chance * (comers - siege.attackers)
        chances.append(taking.chance * (1 - siege.chance))
        balances.append(KILL * killed - lost)
    return chances, balances


@lru_cache(maxsize=8)
def _table(throw: Throw) -> list[list[Fight]]:
    table = [[Fight(0.0, 0, defenders) for defenders in range(_TABULATED + 1)]]
    for attackers in range(1, _TABULATED + 1):
        table.append([Fight(1.0, attackers, 0)])
        for defenders in range(1, _TABULATED + 1):
            counts = throw_counts(min(attackers, throw[0]), min(defenders, throw[1]))
            pairs, ways = len(counts) - 1, sum(counts)
            after = [table[attackers - pairs + kills][defenders - kills] for kills in range(pairs + 1)]
            means = (sum(map(mul, counts, values)) / ways for values in zip(*after, strict=True))
            table[attackers].append(Fight(*means))
    return table
