"""The events that frame a game: its start, its secrets, and what people did around the board."""

from typing import Literal

from moderator.editions.edition import Edition
from moderator.rules.board import Rules, Seat
from moderator.rules.events import Event, Phase, Private, RuleEvent

LOG_FORMAT = 1

Authority = Literal["moderator", "operator", "creator", "vote", "player"]
Matter = Literal[
    "paused",
    "resumed",
    "extended",
    "closed",
    "entered",
    "readdressed",
    "peeked",
    "retried",
    "restored",
    "resigned",
    "absent",
    "returned",
    "replaced",
    "holiday",
    "voted",
    "covered",
]


class Started(Event, frozen=True):
    format: int
    game: str
    at: str
    players: dict[Seat, str]
    computers: tuple[Seat, ...]
    options: Rules
    commitment: str
    edition: Edition


class Named(Private, frozen=True):
    """Who sits in an anonymous seat."""

    name: str


class Revealed(Event, frozen=True):
    """The secret of the phase that was opened last."""

    secret: str


class Unsealed(Event, frozen=True):
    """The last line: the game's secret, and the digest of all private and sealed lines."""

    secret: str
    digest: str


class Notice(Event, frozen=True):
    matter: Matter
    by: Authority
    at: str
    seat: Seat | None = None
    detail: str = ""
    until: str = ""


class Said(Event, frozen=True):
    """A public message."""

    seat: Seat
    text: str
    at: str


class Undone(Event, frozen=True):
    """The game goes back to where this phase was last opened."""

    round: int
    phase: Phase
    mode: Literal["redo", "reopen"]
    at: str


Aside = Named | Notice | Said  # These change no position.
AnyEvent = RuleEvent | Started | Named | Revealed | Unsealed | Notice | Said | Undone
