from collections import Counter

import pytest

from moderator.editions.load import bundled
from moderator.rules.board import JOKER, Objective
from moderator.rules.deal import deal
from moderator.rules.dice import SecretDice
from tests.benchmarks.chi_square import p_value
from tests.rules.games import dealt

BOARD = bundled()
COLOURS = list(BOARD.colours)


@pytest.mark.parametrize(
    ("shares", "jokers_in_deck", "spare"),
    [([14] * 3, 2, 0), ([10, 10, 11, 11], 0, 0), ([8, 8, 8, 9, 9], 0, 1), ([7] * 6, 2, 0)],
)
def test_territories_jokers_and_deck(shares: list[int], jokers_in_deck: int, spare: int) -> None:
    seats = COLOURS[: len(shares)]
    for seed in range(10):
        position = dealt(BOARD, seats, seed)
        assert position.armies == dict.fromkeys(BOARD.territories, 1)
        assert sorted(len(position.held(seat)) for seat in seats) == shares
        for seat in seats:
            assert position.hands[seat] == ((JOKER,) if len(position.held(seat)) < max(shares) else ())
        assert sorted(position.deck) == sorted([*BOARD.territories, *[JOKER] * jokers_in_deck])
        assert position.spare_jokers == spare


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_objectives_are_drawn_from_the_cards_that_can_be_met(players: int) -> None:
    seats = COLOURS[:players]
    seen = set()
    for seed in range(60):
        objectives = dealt(BOARD, seats, seed).objectives
        assert sorted(objectives) == sorted(seats)
        assert all(goal.destroy != seat for seat, goal in objectives.items())
        cards = [goal for goal in objectives.values() if goal != BOARD.fallback_objective]
        assert len(cards) == len(set(cards))
        seen.update(objectives.values())
    assert seen == {goal for goal in BOARD.objectives if goal.destroy in (None, *seats)}


def test_drawing_your_own_colour_means_24_territories() -> None:
    seats, deals = COLOURS[:4], 300
    drawn = Counter(goal for seed in range(deals) for goal in dealt(BOARD, seats, seed).objectives.values())
    # Of the twelve cards in play, two give a seat this objective: its own card, and that of his colour.
    assert drawn[Objective(territories=24)] / (4 * deals) == pytest.approx(2 / 12, abs=0.03)


def test_no_seat_is_favoured() -> None:
    seats = COLOURS[:4]
    positions = [dealt(BOARD, seats, seed) for seed in range(300)]
    jokers = Counter(seat for position in positions for seat in seats if position.hands[seat])
    brazil = Counter(position.owners["brasil"] for position in positions)
    for counts in jokers, brazil:
        assert p_value([counts[seat] for seat in seats]) > 0.01


def test_the_order_of_the_seats_changes_nothing() -> None:
    assert deal(BOARD, COLOURS[:5], SecretDice("s")) == deal(BOARD, COLOURS[4::-1], SecretDice("s"))
