"""A finished game in a few lines: all that the league needs of its log."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from moderator.record.events import AnyEvent, Named, Notice, Started
from moderator.record.history import folded
from moderator.record.log import start_of
from moderator.record.standings import surprise
from moderator.rules import events as ev
from moderator.rules.board import Seat

Fate = Literal["won", "drew", "lost", "dropped"]
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)


class Stint(Struct):
    """One person's time in a seat."""

    seat: Seat
    name: str
    replacement: bool = False
    fate: Fate = "lost"
    deadlines: int = 0
    met: int = 0
    luck: float = 0.0
    member: str = ""  # The home says who he is; the log does not.


class Result(Struct):
    fingerprint: str
    ended: datetime  # When its last phase opened: a log has no later time that every game has.
    ending: ev.Ending
    rounds: int
    stints: list[Stint]  # In the order in which they began. Computer players have none.


def fingerprint(start: Started) -> str:
    """Tells a game by its secret, whatever it and its players are called. Seeded demos share secrets."""
    facts = (start.commitment, start.edition.id, *sorted(start.players))
    return hashlib.sha256(" ".join(facts).encode()).hexdigest()


def result_of(events: list[AnyEvent]) -> Result:
    start, play = start_of(events), folded(events)
    seats = _Seats(start)
    for event in play:
        seats.follow(event)
    last = next(event for event in reversed(play) if isinstance(event, ev.Opened))
    end = next(event for event in reversed(play) if isinstance(event, ev.Ended))
    seats.settle(end, [event.seat for event in play if isinstance(event, ev.Eliminated)])
    return Result(fingerprint(start), moment(last.at), end.reason, last.round, seats.stints)


def moment(text: str) -> datetime:
    """No check of a log looks at its times, so one from elsewhere may have anything there."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return _UNDATED
    return time.replace(tzinfo=time.tzinfo or UTC) if 1 < time.year < 9999 else _UNDATED


class _Seats:
    def __init__(self, start: Started) -> None:
        self._start = start
        people = {seat: name for seat, name in start.players.items() if seat not in start.computers}
        self._holders = {seat: Stint(seat, name) for seat, name in people.items()}
        self.stints = list(self._holders.values())
        self._away: dict[Seat, str] = {}
        self._covered: set[Seat] = set()  # By the safety net, in this phase.
        self._has_deadline = True

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Opened():
                self._has_deadline = event.phase == "placement" or self._start.options.pace == "double"
                self._covered = set()
            case ev.Ordered(seat=seat) if self._has_deadline and seat in self._holders:
                # The computer's orders for an absent player are none of his. One who resigned owes none.
                self._holders[seat].deadlines += self._away.get(seat) != "resigned"
                self._holders[seat].met += not (event.silent or seat in self._away or seat in self._covered)
            case ev.Battle():
                gain = surprise(self._start.edition, event)
                for seat, luck in (event.attacker, gain), (event.defender, -gain):
                    if seat in self._holders:
                        self._holders[seat].luck += luck
            case Named(seat=seat) if seat in self._holders:
                self._holders[seat].name = event.name
            case Notice(matter="absent" | "resigned", seat=str(seat)):
                self._away[seat] = event.matter
            case Notice(matter="covered", seat=str(seat)):
                self._covered.add(seat)
            case Notice(matter="returned", seat=str(seat)):
                self._away.pop(seat, None)
            case Notice(matter="replaced", seat=str(seat)):
                self._hand_over(seat, event.detail or self._start.players.get(seat, seat))

    def _hand_over(self, seat: Seat, name: str) -> None:
        if seat in self._holders:
            self._holders[seat].fate = "dropped"
        self._away.pop(seat, None)
        self._holders[seat] = Stint(seat, name, replacement=True)
        self.stints.append(self._holders[seat])

    def settle(self, end: ev.Ended, eliminated: Sequence[Seat]) -> None:
        for seat, stint in self._holders.items():
            if seat in self._away:
                stint.fate = "dropped"
            elif seat in end.winners:
                stint.fate = "won"
            elif end.reason == "draw" and seat not in eliminated:
                stint.fate = "drew"
