"""From a log's events to the position and the names at the table."""

from collections.abc import Iterable

from moderator.record.events import Named, Notice, Started
from moderator.record.history import Rewind
from moderator.rules.board import Seat
from moderator.rules.events import Event
from moderator.rules.position import Position, apply


def renamed(names: dict[Seat, str], event: Event) -> dict[Seat, str]:
    """The seats' public names after `event`."""
    if isinstance(event, Started):
        return event.players
    if isinstance(event, Notice) and event.matter == "replaced" and event.seat and event.detail:
        return names | {event.seat: event.detail}
    return names


class Replay:
    """Works on whatever part of a log its reader may see."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.position = Position()
        self.names: dict[Seat, str] = {}
        self.identities: dict[Seat, str] = {}  # Who sat in anonymous seats, as far as this reader knows.
        self._rewind = Rewind[Position]()
        for event in events:
            self.follow(event)

    def follow(self, event: Event) -> None:
        if isinstance(event, Named):
            self.identities[event.seat] = event.name
        self.position = self._rewind.follow(event, apply(self.position, event))
        self.names = renamed(self.names, event)
