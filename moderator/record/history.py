"""Take-backs: what a log comes to once they are folded."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from moderator.record.events import Aside, Notice, Revealed, Undone
from moderator.rules.events import Event, Opened

State = TypeVar("State")


class Rewind(Generic[State]):
    """Keeps some state as each phase opens, and gives it back when the game returns there."""

    def __init__(self) -> None:
        self._openings: dict[tuple[int, str], State] = {}

    def follow(self, event: Event, state: State) -> State:
        if isinstance(event, Opened):
            self._openings[event.round, event.phase] = state
        return self._openings[event.round, event.phase] if isinstance(event, Undone) else state


def taken_back(events: Sequence[Event]) -> set[int]:
    """The indexes of the play that was undone. What people said and did around the board stands."""
    gone: set[int] = set()
    play: list[int] = []
    lengths = Rewind[int]()
    for index, event in enumerate(events):
        length = lengths.follow(event, len(play))
        gone.update(play[length:])
        del play[length:]
        is_cover = isinstance(event, Notice) and event.matter == "covered"  # It tells of the play.
        if is_cover or not isinstance(event, Aside | Revealed | Undone):
            play.append(index)
    return gone


def folded(events: Sequence[Event]) -> list[Event]:
    """The game as if nothing had needed taking back."""
    gone = taken_back(events)
    return [e for index, e in enumerate(events) if index not in gone and not isinstance(e, Undone)]


def since_take_back(events: Sequence[Event]) -> Sequence[Event]:
    """Of a log's tail: what was taken back is no news; the secrets that it revealed still are."""
    last = max((index for index, event in enumerate(events) if isinstance(event, Undone)), default=0)
    return [*(event for event in events[:last] if isinstance(event, Revealed)), *events[last:]]
