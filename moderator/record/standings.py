"""Who is ahead. Luck is battles won, in attack and in defence, less those that the odds promised."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from moderator.record.history import folded
from moderator.rules.board import Board, Seat
from moderator.rules.events import Battle, Event
from moderator.rules.odds import win_chance
from moderator.rules.position import Position


class Standing(Struct, frozen=True):
    seat: Seat
    territories: int
    armies: int  # Those on the march too.
    cards: int
    continents: list[str]
    luck: float
    out: bool


def standings(board: Board, position: Position, luck: Mapping[Seat, float]) -> list[Standing]:
    """Winners first, then by territories and armies; of those who are out, whoever lasted longer."""
    rows = [
        Standing(
            seat,
            len(position.held(seat)),
            position.strength(seat) + sum(force.get(seat, 0) for force in position.forces.values()),
            cards,
            position.continents(board, seat),
            luck.get(seat, 0.0),
            seat in position.out,
        )
        for seat, cards in position.hand_sizes.items()
    ]
    winners = position.ended.winners if position.ended else ()
    lasted = {seat: place for place, seat in enumerate(position.out)}
    return sorted(
        rows,
        key=lambda row: (row.seat in winners, row.territories, row.armies, lasted.get(row.seat, 0)),
        reverse=True,
    )


def surprise(board: Board, battle: Battle) -> float:
    """The attacker's luck in one battle, from -1 to 1. The defender's is the opposite."""
    return battle.won - win_chance(board, *battle.armies)


def with_battle(board: Board, luck: Mapping[Seat, float], battle: Battle) -> dict[Seat, float]:
    gain = surprise(board, battle)
    return {
        **luck,
        battle.attacker: luck.get(battle.attacker, 0) + gain,
        battle.defender: luck.get(battle.defender, 0) - gain,
    }


def luck_of(board: Board, events: Sequence[Event]) -> dict[Seat, float]:
    luck: dict[Seat, float] = {}
    for event in folded(events):
        if isinstance(event, Battle):
            luck = with_battle(board, luck, event)
    return luck
