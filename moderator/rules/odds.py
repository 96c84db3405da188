"""The exact chance of a fight to the death (§5.1), at a cost that does not grow with the armies.

Small fights are tabulated. In a larger one, every throw is a full one until a side nears its end, so the
throws are independent and alike, and each costs the two sides together the same number of armies. The fight
therefore jumps to the table's edge in one step, by the distribution of a sum of full throws. A side that
neared its end on the way has lost: the table is made wide enough for that to hold to double precision.
"""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise
from operator import gt, mul

from moderator.rules.board import Board

_FACES = 6
# Terms below exp(-_DEPTH), about 4e-18, are lost beside 1 in a double.
_DEPTH = 40


def win_chance(board: Board, attackers: int, defenders: int) -> float:
    """`attackers` counts only the armies that fight."""
    if attackers <= 0:
        return 0.0
    if defenders <= 0:
        return 1.0
    return _win_chance(board.attack_dice, board.defence_dice, attackers, defenders)


@lru_cache(maxsize=256)
def throw_counts(attack_dice: int, defence_dice: int) -> tuple[int, ...]:
    """In how many of the ways to roll these dice the defender loses 0, 1, 2... armies."""
    pairs = min(attack_dice, defence_dice)
    counts = [0] * (pairs + 1)
    defences = _highest(defence_dice, pairs)
    for attack, ways in _highest(attack_dice, pairs).items():
        for defence, other_ways in defences.items():
            counts[sum(map(gt, attack, defence))] += ways * other_ways
    return tuple(counts)


def _highest(dice: int, kept: int) -> Counter[tuple[int, ...]]:
    """The `kept` highest of `dice` dice, with the number of ways to roll them."""
    ways: Counter[tuple[int, ...]] = Counter()
    for faces in combinations_with_replacement(range(_FACES, 0, -1), dice):
        repeats = math.prod(math.factorial(faces.count(face)) for face in set(faces))
        ways[faces[:kept]] += math.factorial(dice) // repeats
    return ways


@lru_cache(maxsize=1 << 15)
def _win_chance(attack_dice: int, defence_dice: int, attackers: int, defenders: int) -> float:
    table = _table(attack_dice, defence_dice)
    total = attackers + defenders
    if total < len(table):
        return table[total][attackers]
    pairs = min(attack_dice, defence_dice)
    throws = (total - len(table)) // pairs + 1
    at_least = _tail(throw_counts(attack_dice, defence_dice), throws)
    # The attacker reaches the edge with `left` armies or more if he kills `even + left` or more.
    even = throws * pairs - attackers
    steps = enumerate(pairwise(table[total - throws * pairs]), start=1)
    chance = math.fsum((high - low) * at_least(even + left) for left, (low, high) in steps)
    return min(1.0, max(0.0, chance))


@lru_cache(maxsize=8)
def _table(attack_dice: int, defence_dice: int) -> list[list[float]]:
    """The attacker's chance, by the armies of both sides together and then by his own."""
    # Losing is tabulated too, as one minus a chance near 1 has no precision left.
    wins, losses = [[0.0]], [[1.0]]
    settled_rows = 0
    while settled_rows < min(attack_dice, defence_dice):
        total = len(wins)
        won, lost = [0.0], [1.0]
        for attackers in range(1, total):
            counts = throw_counts(min(attackers, attack_dice), min(total - attackers, defence_dice))
            pairs, ways = len(counts) - 1, sum(counts)
            for row, earlier in (won, wins), (lost, losses):
                after = earlier[total - pairs][attackers - pairs : attackers + 1]
                row.append(sum(map(mul, counts, after)) / ways)
        wins.append([*won, 1.0])
        losses.append([*lost, 0.0])
        if total >= attack_dice + defence_dice:
            comeback = max(wins[total][attack_dice - 1], losses[total][-defence_dice])
            settled_rows += comeback < math.exp(-_DEPTH)
    return wins


def _tail(counts: Sequence[int], throws: int) -> Callable[[int], float]:
    """The chance that `throws` throws kill at least so many defenders, by Fourier inversion."""
    ways = sum(counts)
    chances = [n / ways for n in counts]
    killed = sum(kills * n for kills, n in enumerate(counts))
    centre, remainder = divmod(throws * killed, ways)
    # By Hoeffding's inequality the sum strays no farther from its mean, so this can be taken as the period.
    reach = (len(counts) - 1) * (math.isqrt(throws * _DEPTH // 2) + 1) + 1
    period = 2 * reach + 1

    @lru_cache(maxsize=1)
    def waves() -> list[tuple[float, complex]]:
        # The characteristic function is below exp(-throws * decay * (1 - cos t)): few waves count.
        decay = sum(one * other for one, other in pairwise(chances))
        found = []
        for number in range(1, reach + 1):
            angle = math.tau * number / period
            if throws * decay * 2 * math.sin(angle / 2) ** 2 > _DEPTH:
                break
            exponent = throws * _log_characteristic(chances, killed / ways, angle)
            found.append((angle, cmath.exp(exponent + 1j * angle * remainder / ways) / math.sin(angle / 2)))
        return found

    def at_least(kills: int) -> float:
        if abs(kills - centre) > reach:
            return float(kills < centre)
        edge = kills - centre - 0.5
        ripple = sum(
            (wave * (cmath.rect(1, -angle * edge) - (-1) ** number)).imag
            for number, (angle, wave) in enumerate(waves(), start=1)
        )
        return 0.5 + (ripple - edge) / period

    return at_least


def _log_characteristic(chances: Sequence[float], mean: float, angle: float) -> complex:
    """Of one throw about its mean. Worked out from its distance to 1, as `throws` multiplies any error."""
    turns = [(chance, (kills - mean) * angle) for kills, chance in enumerate(chances)]
    real = -2 * sum(chance * math.sin(turn / 2) ** 2 for chance, turn in turns)
    imaginary = sum(chance * math.sin(turn) for chance, turn in turns)
    if real < -0.5:
        return cmath.log(complex(1 + real, imaginary))
    return complex(math.log1p(real * (2 + real) + imaginary**2) / 2, math.atan2(imaginary, 1 + real))
