"""Who has won when a round ends."""

from collections.abc import Collection, Mapping

from msgspec import UnsetType

from moderator.rules.board import Board, Objective, Rules, Seat
from moderator.rules.events import Ended
from moderator.rules.position import Position

Destroyers = Mapping[Seat, Collection[Seat]]


def is_met(board: Board, position: Position, seat: Seat, goal: Objective, destroyers: Destroyers) -> bool:
    if goal.destroy:
        return seat in destroyers.get(goal.destroy, ())
    if goal.territories:
        return sum(position.armies[key] >= goal.armies for key in position.held(seat)) >= goal.territories
    held = set(position.continents(board, seat))
    return held >= set(goal.continents) and len(held) >= len(goal.continents) + goal.others


def ending(board: Board, rules: Rules, position: Position, destroyers: Destroyers) -> Ended | None:
    living = position.living

    def meets(seat: Seat, goal: Objective | UnsetType | None) -> bool:
        return isinstance(goal, Objective) and is_met(board, position, seat, goal, destroyers)

    common = tuple(seat for seat in living if meets(seat, board.common_objective))
    winners = tuple(seat for seat in living if seat in common or meets(seat, position.objectives.get(seat)))
    if winners:
        return Ended("objective", winners, common)
    if len(living) == 1:
        return Ended("survivor", tuple(living))
    if rules.rounds and position.round >= rules.rounds:
        scores = {seat: (len(position.held(seat)), position.strength(seat)) for seat in living}
        return Ended("limit", tuple(seat for seat in living if scores[seat] == max(scores.values())))
    return None
