"""The sheet of paper that one step of the rules writes on."""

from moderator.rules.board import Board, Rules
from moderator.rules.events import RuleEvent
from moderator.rules.position import Position, apply


class Play:
    """Collects events and keeps the position they lead to."""

    def __init__(self, board: Board, rules: Rules, position: Position) -> None:
        self.board = board
        self.rules = rules
        self.position = position
        self.events: list[RuleEvent] = []

    def emit(self, event: RuleEvent) -> None:
        self.position = apply(self.position, event)
        self.events.append(event)
