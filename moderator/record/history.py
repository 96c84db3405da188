"""The log with its take-backs folded."""

from collections.abc import Sequence

from moderator.record.events import Revealed, Undone
from moderator.rules.events import Event


def since_take_back(events: Sequence[Event]) -> Sequence[Event]:
    """What was taken back is no news; the secrets that it revealed still are."""
    last = max((index for index, event in enumerate(events) if isinstance(event, Undone)), default=0)
    return [*(event for event in events[:last] if isinstance(event, Revealed)), *events[last:]]
