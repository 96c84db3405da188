"""A game as one reader may see it. Mail is written from this, never from the game itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from moderator.editions.edition import Edition
from moderator.editions.notation import write_order
from moderator.reports.words import Words
from moderator.rules.board import Rules, Seat
from moderator.rules.events import Question
from moderator.rules.orders import Order, Orders
from moderator.rules.position import Position
from moderator.rules.referee import needs_an_answer
from moderator.rules.steps import can_order, due_kinds, step_of


class Stint(NamedTuple):
    """For how long the computer plays for him: this phase, the next, to the end of a round or to a time."""

    extent: Literal["phase", "next", "round", "time"]
    end: int | datetime


class Ballot(NamedTuple):
    choice: str
    ayes: Sequence[Seat]
    missing: Sequence[Seat]
    until: datetime


@dataclass(frozen=True, kw_only=True)
class View:
    game: str
    words: Words
    rules: Rules
    names: Mapping[Seat, str]
    computers: frozenset[Seat]
    position: Position
    deadline: datetime | None
    is_overdue: bool
    paused: str  # By whom; "own" to the creator who did it, and "vote" if any player may end his.
    early: str
    seat: Seat | None  # None for a watcher.
    away: str
    orders: Orders  # His own, of the kinds that are still open.
    has_ordered: bool  # Of the kinds that are due now, or PASSO.
    ready: bool
    autopilot: Stint | None
    has_booking: bool
    has_net: bool  # As his orders stand, the safety net would place for him.
    is_last_chance: bool  # If he misses this phase too, the computer takes his seat.
    on_holiday: frozenset[Seat]
    ballots: Sequence[Ballot]
    paused_until: datetime | None

    @property
    def edition(self) -> Edition:
        return self.words.edition

    @property
    def player(self) -> Seat | None:
        """The reader's seat, while it has a part to play."""
        return self.seat if self.seat in self.position.living and not self.position.ended else None

    @property
    def is_idle(self) -> bool:
        """He has no possible order in this phase, and is not waited for."""
        seat, position = self.player, self.position
        if not (seat and self.ready) or position.questions:
            return False
        return not can_order(self.edition, self.rules, position, seat)

    @property
    def has_passed(self) -> bool:
        return self.has_ordered and not self.orders.only(*due_kinds(self.rules, step_of(self.position))).kinds

    @property
    def owes_a_move(self) -> bool:
        """A trade alone leaves all his armies to place."""
        return not self.has_ordered or self.orders.is_only_a_trade

    @property
    def is_just_dealt(self) -> bool:
        return (self.position.round, self.position.stage) == (1, "placement")

    @property
    def questions(self) -> list[Question]:
        """Those that the table waits for."""
        return [each for each in self.position.questions if needs_an_answer(self.position, each)]

    @property
    def title(self) -> str:
        stage = self.position.stage
        is_whole_round = stage == "placement" and self.rules.pace == "single"
        return self.words(f"title.{'single' if is_whole_round else stage}", round=self.position.round)

    def write(self, order: Order) -> str:
        return write_order(self.edition, self.names, self.words.language, order)
