import math
import tomllib
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path
from statistics import NormalDist

import pytest
from msgspec.structs import replace

from moderator.editions.load import bundled
from moderator.rules.battle import fight
from moderator.rules.board import Board
from moderator.rules.dice import SecretDice
from moderator.rules.odds import throw_counts, win_chance

PUBLISHED = tomllib.loads((Path(__file__).parents[1] / "data" / "published-odds.toml").read_text("utf-8"))
WAR = bundled()
RISK = replace(WAR, defence_dice=2)


@cache
def every_roll(attack_dice: int, defence_dice: int) -> Counter[int]:
    def rolls(dice: int) -> list[list[int]]:
        return [sorted(faces, reverse=True) for faces in product(range(6), repeat=dice)]

    return Counter(
        sum(high > low for high, low in zip(attack, defence, strict=False))
        for attack, defence in product(rolls(attack_dice), rolls(defence_dice))
    )


def plain_recursion(board: Board, attackers: int, defenders: int) -> dict[tuple[int, int], float]:
    chances: dict[tuple[int, int], float] = {}
    for a, d in product(range(attackers + 1), range(defenders + 1)):
        if not a or not d:
            chances[a, d] = float(a > 0)
            continue
        dice = min(a, board.attack_dice), min(d, board.defence_dice)
        outcomes = every_roll(*dice).items()
        chances[a, d] = sum(n * chances[a - min(dice) + k, d - k] for k, n in outcomes) / 6 ** sum(dice)
    return chances


@pytest.mark.parametrize("row", PUBLISHED["throws"], ids=lambda row: f"{row['attack']}v{row['defence']}")
def test_one_throw_matches_the_published_counts(row: dict[str, int]) -> None:
    counts = throw_counts(row["attack"], row["defence"])
    assert {"losses": list(counts), "out_of": sum(counts)}.items() <= row.items()


@pytest.mark.parametrize(("board", "name", "tolerance"), [(WAR, "war", 1e-7), (RISK, "risk", 5e-4)])
def test_fights_match_the_published_tables(board: Board, name: str, tolerance: float) -> None:
    for attackers, row in enumerate(PUBLISHED[name], start=1):
        ours = [win_chance(board, attackers, defenders) for defenders in range(1, 11)]
        assert ours == pytest.approx(row, abs=tolerance)


@pytest.mark.parametrize("dice", [(3, 3), (3, 2), (2, 3), (1, 1), (4, 1), (1, 3)], ids=str)
def test_fights_within_and_beyond_the_table_match_a_plain_recursion(dice: tuple[int, int]) -> None:
    board = replace(WAR, attack_dice=dice[0], defence_dice=dice[1])
    expected = plain_recursion(board, 200, 90)
    for armies in product([1, 2, 3, *range(4, 201, 28)], [1, 2, 3, 35, 36, 70, 90]):
        assert win_chance(board, *armies) == pytest.approx(expected[armies], abs=1e-14), armies


def test_hundreds_of_armies_match_a_plain_recursion() -> None:
    expected = plain_recursion(WAR, 520, 300)
    for attackers in range(300, 521, 11):
        assert win_chance(WAR, attackers, 300) == pytest.approx(expected[attackers, 300], abs=1e-13)


@pytest.mark.parametrize("attackers", [99_999, 10**12])
def test_a_huge_fight_obeys_the_recursion_and_the_normal_limit(attackers: int) -> None:
    throw = {kills: n / 6**6 for kills, n in every_roll(3, 3).items()}
    mean = sum(kills * chance for kills, chance in throw.items())
    variance = sum((kills - mean) ** 2 * chance for kills, chance in throw.items())
    defenders = round(attackers * mean / (3 - mean)) - math.isqrt(attackers)
    chance = win_chance(WAR, attackers, defenders)

    after = sum(p * win_chance(WAR, attackers - 3 + k, defenders - k) for k, p in throw.items())
    assert chance == pytest.approx(after, abs=1e-9)
    throws = (attackers + defenders) / 3
    normal = NormalDist(throws * mean, math.sqrt(throws * variance))
    assert chance == pytest.approx(1 - normal.cdf(defenders), abs=1 / math.sqrt(attackers))


@pytest.mark.parametrize(
    ("attackers", "defenders", "chance"),
    [(0, 4, 0), (0, 0, 0), (-1, 2, 0), (4, 0, 1), (99_999, 3, 1), (3, 99_999, 0), (10**400, 7, 1)],
    ids=range(7),
)
def test_foregone_conclusions(attackers: int, defenders: int, chance: float) -> None:
    assert win_chance(WAR, attackers, defenders) == chance


def test_the_referee_fights_by_these_odds() -> None:
    dice, fights = SecretDice("odds"), 2000
    won = sum(fight(WAR, dice, "brasil", ("azul", "verde"), (7, 4)).won for _ in range(fights))
    chance = win_chance(WAR, 7, 4)
    assert abs(won - fights * chance) < 3 * math.sqrt(fights * chance * (1 - chance))
