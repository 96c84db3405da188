"""Luck: battles won, in attack and in defence, less those that the odds promised."""

from collections.abc import Iterable, Mapping

from moderator.record.events import Undone
from moderator.rules.board import Board, Seat
from moderator.rules.events import Battle, Event, Opened
from moderator.rules.odds import win_chance


def with_battle(board: Board, luck: Mapping[Seat, float], battle: Battle) -> dict[Seat, float]:
    surprise = battle.won - win_chance(board, *battle.armies)
    return {
        **luck,
        battle.attacker: luck.get(battle.attacker, 0) + surprise,
        battle.defender: luck.get(battle.defender, 0) - surprise,
    }


def luck_of(board: Board, events: Iterable[Event]) -> dict[Seat, float]:
    luck: dict[Seat, float] = {}
    openings = {}
    for event in events:
        if isinstance(event, Battle):
            luck = with_battle(board, luck, event)
        elif isinstance(event, Opened):
            openings[event.round, event.phase] = luck
        elif isinstance(event, Undone):
            luck = openings[event.round, event.phase]
    return luck
