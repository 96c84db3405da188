import pytest

from moderator.bots.forces import fight, throw_of
from moderator.editions.load import bundled
from moderator.rules import battle
from moderator.rules.dice import SecretDice
from moderator.rules.odds import win_chance
from tests.benchmarks.bots import wilson
from tests.benchmarks.chi_square import p_value

BOARD = bundled()


def test_a_small_fight_has_the_exact_odds():
    for armies in (1, 1), (3, 2), (7, 4), (40, 25), (2, 40):
        assert fight(throw_of(BOARD), *armies).chance == pytest.approx(win_chance(BOARD, *armies))


@pytest.mark.parametrize("armies", [(3, 1), (7, 4), (200, 1), (200, 60), (50, 200)], ids=str)
def test_the_armies_left_are_about_those_of_real_battles(armies):
    dice = SecretDice("forces")
    left = [
        battle.fight(BOARD, dice, "peru", ("azul", "verde"), armies).left
        for _ in range(20_000 // sum(armies))
    ]
    means = [sum(side) / len(left) for side in zip(*left, strict=True)]
    assert list(fight(throw_of(BOARD), *armies)[1:]) == pytest.approx(means, abs=0.03 * sum(armies))


def test_the_benchmarks_statistics_match_tabulated_values():
    assert wilson(90, 100) == pytest.approx((0.8256, 0.9448), abs=1e-4)
    # Statistics of 4 with one degree of freedom, and of 8 with three.
    assert p_value([60, 40]) == pytest.approx(0.0455, abs=1e-4)
    assert p_value([35, 15, 25, 25]) == pytest.approx(0.0460, abs=1e-4)
