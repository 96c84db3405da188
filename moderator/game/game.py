"""One game, loaded: its row, its members and its log."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from typing import Self

import msgspec

from moderator.editions.atlas import shapes_for
from moderator.editions.names import fold, name_key
from moderator.editions.shapes import Shapes
from moderator.errors import ModeratorError
from moderator.home.home import Home
from moderator.home.options import Options
from moderator.home.schedule import duration
from moderator.record.events import Undone
from moderator.record.log import audience, audiences, read_events, write_line
from moderator.record.replay import Replay, renamed
from moderator.record.standings import luck_of, with_battle
from moderator.rules.board import Seat
from moderator.rules.events import Battle, Event
from moderator.rules.position import Position, apply
from moderator.rules.steps import due_kinds, open_kinds, step_of
from moderator.store.database import Store
from moderator.store.rows import GameRow, Member, Person


class Game:
    def __init__(self, home: Home, row: GameRow) -> None:
        self.home, self.store, self.row = home, home.store, row
        self.edition = home.store.editions.edition(row.edition)
        self.options = msgspec.convert(row.options, Options)
        self.members = home.store.members.find(game=row.id)
        self._log: list[tuple[str, str]] = []
        self._saved = {member.id: msgspec.structs.astuple(member) for member in self.members}

    @classmethod
    def load(cls, home: Home, key: int) -> Self:
        return cls(home, home.store.games.get(key))

    @classmethod
    def find(cls, home: Home, name: str) -> Self | None:
        row = home.store.games.first(key=fold(name))
        return cls(home, row) if row else None

    @classmethod
    def named(cls, home: Home, name: str) -> Self:
        if game := cls.find(home, name):
            return game
        raise ModeratorError(f"no game '{name}' in {home.path}; `moderator status` lists the games")

    def save(self) -> None:
        self.row.options = msgspec.to_builtins(self.options)
        self.store.games.save(self.row)
        for member in self.members:
            if self._saved.get(member.id) != (fields := msgspec.structs.astuple(member)):
                self.store.members.save(member)
                self._saved[member.id] = fields

    def touch(self) -> None:
        """Saves it, and has the tick look at it."""
        self.row.wake = self.home.now()
        self.save()

    @contextmanager
    def changing(self) -> Iterator[Self]:
        yield self
        self.touch()

    @property
    def position(self) -> Position:
        return self.row.position

    @property
    def shapes(self) -> Shapes:
        return _shapes(self.store, self.row.edition)

    @property
    def due_kinds(self) -> tuple[str, ...]:
        return due_kinds(self.options.rules, step_of(self.position))

    @property
    def open_kinds(self) -> tuple[str, ...]:
        return open_kinds(self.options.rules, step_of(self.position))

    @property
    def is_running(self) -> bool:
        return self.row.status == "running"

    @property
    def cutoff(self) -> datetime:
        """The last arrival that is on time."""
        assert self.row.deadline
        return self.row.deadline + duration("0" if self.row.forced else self.options.grace)

    @property
    def seated(self) -> int:
        """Before the start, when computer players are only a number."""
        return len(self.players) + self.row.computers

    @property
    def players(self) -> list[Member]:
        """In play they go by seat: the order in which they joined would tell who holds an anonymous one."""
        players, seats = [member for member in self.members if member.role == "player"], list(self.row.names)
        return (
            sorted(players, key=lambda member: seats.index(member.seat))
            if self.is_running and seats
            else players
        )

    @property
    def living(self) -> list[Member]:
        return [member for member in self.players if member.seat not in self.position.out]

    @property
    def present(self) -> list[Member]:
        """The living who give their own orders."""
        return [member for member in self.living if member.person and not member.away]

    @property
    def readers(self) -> list[Member]:
        """Who is mailed reports and announcements. The end is news to those who have resigned, too."""
        return [
            member
            for member in self.members
            if member.person and member.role in ("player", "watcher") and not member.muted
            if member.away != "resigned" or not self.is_running
        ]

    def is_followed_by(self, member: Member) -> bool:
        """Whether he gets the reports of a game that has begun, so that mail to him says what is due."""
        return self.row.status in ("running", "finished") and member.role in ("player", "watcher")

    def add(self, member: Member) -> Member:
        self.members.append(self.store.members.add(member))
        return member

    def member(self, key: int) -> Member:
        return next(member for member in self.members if member.id == key)

    def member_for(self, person: Person) -> Member | None:
        return next((member for member in self.members if member.person == person.id), None)

    def person(self, member: Member) -> Person:
        assert member.person
        return self.store.people.get(member.person)

    def player_called(self, name: str) -> Member | None:
        """By his public name, or else by his colour."""
        key, colours = name_key(name), self.edition.colours
        by_name = (member for member in self.players if name_key(self.row.names[member.seat]) == key)
        by_colour = (
            member
            for member in self.players
            if key in (name_key(colours[member.seat].name), name_key(colours[member.seat].english))
        )
        return next(by_name, None) or next(by_colour, None) if key else None

    def log(self, seat: Seat | None, after: int = 0) -> list[str]:
        """What this seat, or the public, may see."""
        gate = None if self.row.status == "finished" else audiences(seat)
        if len(self._log) != self.row.lines:  # Each of a game's readers is sent the whole of it.
            self._log = self.store.games.log_with_audiences(self.row.id)
        return [line for line, audience in self._log[after:] if gate is None or audience in gate]

    def record(self, *events: Event) -> None:
        row = self.row
        for event in events:
            row.head, line = write_line(row.head, event)
            row.lines += 1
            self.store.games.append_line(row.id, row.lines, audience(event), line)
            row.position = apply(row.position, event)
            row.names = renamed(row.names, event)
            if isinstance(event, Battle):
                row.luck = with_battle(self.edition, row.luck, event)
            elif isinstance(event, Undone):
                history = read_events(self.store.games.log(row.id))
                row.position, row.luck = Replay(history).position, luck_of(self.edition, history)


@lru_cache(maxsize=8)
def _shapes(store: Store, edition: int) -> Shapes:
    drawing = store.editions.get(edition).shapes
    return (
        msgspec.json.decode(drawing, type=Shapes) if drawing else shapes_for(store.editions.edition(edition))
    )
