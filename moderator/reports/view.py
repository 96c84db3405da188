"""A game as one reader may see it. Mail is written from this, never from the game itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from moderator.editions.edition import Edition
from moderator.editions.notation import write_order
from moderator.reports.words import Words
from moderator.rules.board import Rules, Seat
from moderator.rules.orders import Order, Orders
from moderator.rules.position import Position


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
    paused: str
    early: str
    seat: Seat | None  # None for a watcher.
    away: str
    orders: Orders  # His own, of the kinds that are still open.
    ready: bool

    @property
    def edition(self) -> Edition:
        return self.words.edition

    @property
    def player(self) -> Seat | None:
        """The reader's seat, while it has a part to play."""
        return self.seat if self.seat in self.position.living and not self.position.ended else None

    @property
    def title(self) -> str:
        return self.words(f"title.{self.position.stage}", round=self.position.round)

    def write(self, order: Order) -> str:
        return write_order(self.edition, self.names, self.words.language, order)
