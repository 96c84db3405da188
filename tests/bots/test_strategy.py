from random import Random

import pytest
from msgspec.structs import replace

from moderator.bots.strategy import choose_orders
from moderator.editions.load import bundled, bundled_names
from moderator.rules import events as ev
from moderator.rules.board import JOKER, Objective, Rules
from moderator.rules.orders import Cut, Orders, Placement, Target
from moderator.rules.position import Position
from tests.benchmarks import bots as benchmark
from tests.record.games import small_edition
from tests.record.logs import Table

BOARD = bundled()


def position_with(phase="attack", **lands):
    """Verde holds, with one army, whatever is not given as (seat, armies)."""
    lands = dict.fromkeys(BOARD.territories, ("verde", 1)) | lands
    seats = {seat for seat, _ in lands.values()}
    return Position(
        round=1,
        phase=phase,
        owners={key: seat for key, (seat, _) in lands.items()},
        armies={key: armies for key, (_, armies) in lands.items()},
        hand_sizes=dict.fromkeys(seats, 0),
    )


def orders_of(position, board=BOARD):
    return choose_orders(board, Rules(), position, "azul", Random(1))


@pytest.mark.parametrize("pace", ["double", "single"])
@pytest.mark.parametrize("name", [*bundled_names(), "ring"])
def test_it_places_every_army_and_writes_no_faulty_line(name, pace):
    edition = small_edition(defence_dice=2, attack_dice=4) if name == "ring" else bundled(name)
    table = Table(1, 4, Rules(pace=pace, contested="choice"), edition).play(8)
    placed = [event for event in table.events if isinstance(event, ev.Placed)]
    legs = [leg for event in table.events if isinstance(event, ev.Marched) for leg in event.legs]
    assert len(placed) >= 4 and len(legs) >= 4
    assert not any(event.void or event.cut or event.trimmed or event.lost for event in placed)
    assert {leg.fault for leg in legs} == {None}


def test_its_orders_follow_from_its_own_view_and_its_seed():
    table = Table(2).play(3)
    for seat in table.seats:
        whole, own = (
            choose_orders(BOARD, Rules(), position, seat, Random(1))
            for position in (table.position, table.position.seen_by(seat))
        )
        assert whole == own != Orders()


def test_it_trades_and_places_what_the_trade_gives():
    position = position_with("placement", brasil=("azul", 1))
    hand = ("brasil", JOKER, "peru")
    orders = orders_of(replace(position, hands={"azul": hand}, hand_sizes={"azul": 3, "verde": 0}))
    assert sorted(orders.trades[0].cards) == sorted(hand)
    assert orders.placements == (Placement("brasil", 3 + 4),)


@pytest.mark.parametrize(("victim", "target"), [("branco", "peru"), ("preto", "argelia")])
def test_it_pursues_its_objective(victim, target):
    position = position_with(brasil=("azul", 6), peru=("branco", 2), argelia=("preto", 2))
    orders = orders_of(replace(position, objectives={"azul": Objective(destroy=victim)}))
    assert max(orders.attacks, key=lambda attack: attack.armies).target == target


def test_it_does_not_attack_against_the_odds():
    assert not orders_of(
        position_with(argentina=("azul", 3), peru=("verde", 30), brasil=("verde", 30))
    ).attacks


def test_it_brings_up_its_rear():
    (move,) = orders_of(position_with(argentina=("azul", 9), peru=("azul", 1), brasil=("azul", 1))).moves
    assert (move.origin, move.armies) == ("argentina", 8)


def test_it_commands_huge_stacks():
    orders = orders_of(position_with(brasil=("azul", 5_000_000), peru=("verde", 90_000)))
    assert 0 < sum(attack.armies for attack in orders.attacks) < 5_000_000


def test_it_cuts_the_armies_that_face_it():
    position = position_with("placement", brasil=("azul", 1), peru=("preto", 1), china=("preto", 1))
    written = ev.Ordered("preto", (Placement("peru", 3), Placement("china", 2)))
    position = replace(position, ordered={"preto": written}, questions=(ev.Exceeded("preto", 2, "azul", {}),))
    assert orders_of(position).cuts == (Cut("preto", "peru", 2),)


def test_it_answers_a_choice_of_target():
    position = position_with(brasil=("azul", 1), argentina=("preto", 1))
    question = ev.Contested("peru", ("azul", "preto"), {}, "azul")
    position = replace(position, forces={"peru": {"azul": 5, "preto": 4}}, questions=(question,))
    # A defender wins ties, so it is better to take the territory and let the rival attack.
    assert orders_of(position).targets == (Target("peru"),)


def test_a_seat_that_is_out_gives_no_orders():
    assert orders_of(position_with(brasil=("preto", 1))) == Orders()


def test_it_beats_random_players_far_more_often_than_chance(capsys):
    benchmark.strength("random", games=8, seed="quick")
    assert int(capsys.readouterr().out.split(": ")[1].split()[0]) >= 6
