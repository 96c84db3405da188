"""What a mail asks, and what comes of it. Both are frozen: whatever changes is in the game and the store."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Concatenate, Literal, ParamSpec

from msgspec import structs

from moderator.game.ballots import ballot_on
from moderator.game.game import Game
from moderator.game.marks import Mark as Stamp
from moderator.game.marks import board_of, marks_in
from moderator.game.standing import standing_of
from moderator.game.views import view_for, words_for
from moderator.home.home import Home
from moderator.home.references import VOTE
from moderator.mail.headers import Headers
from moderator.mail.incoming import Letter, Refused
from moderator.reader.commands import opening
from moderator.reader.reading import ANSWERS, Command, Reading
from moderator.reports.document import Document
from moderator.reports.view import Ballot, View
from moderator.reports.words import Words
from moderator.store.rows import Member, Person, Token

Facts = ParamSpec("Facts")


@dataclass(frozen=True)
class Mail:
    id: int
    key: str
    arrived: datetime
    raw: bytes
    headers: Headers
    letter: Letter
    over_limit: Refused | None = None


@dataclass(frozen=True)
class Request:
    home: Home
    mail: Mail
    person: Person  # Of a stranger, one that is not stored.
    is_stranger: bool = False  # Or a player with another's token.
    token: Token | None = None
    verified: bool = False  # By his token, or by the provider.
    game: Game | None = None
    doubts: tuple[str, ...] = ()  # The games that it might be for, if that is unclear.
    round: int = 0  # The round that it answers.
    topic: str = ""
    reading: Reading = field(default_factory=Reading)
    is_faulty: bool = False  # An earlier line of it was refused.

    @property
    def member(self) -> Member | None:
        member = self.game.member_for(self.person) if self.game else None
        return member if member and member.role != "left" else None

    @property
    def place(self) -> tuple[Game, Member]:
        assert self.game and self.member
        return self.game, self.member

    @property
    def words(self) -> Words:
        return words_for(self.home, self.game, self.person.language)

    @property
    def view(self) -> View:
        return view_for(*self.place, self.person.language)

    @property
    def commands(self) -> list[Command]:
        return [command for command in dict.fromkeys(self.reading.commands) if command.name not in ANSWERS]

    def spells(self, name: str) -> bool:
        """A line of it is that command's own word, and no mere way of saying it."""
        return any(len(line.split()) == 1 and opening(line) == name for line in self.mail.letter.lines)

    def saying(self, commands: tuple[Command, ...]) -> "Request":
        return replace(self, reading=structs.replace(self.reading, commands=commands))

    @property
    def predates_the_step(self) -> bool:
        """It was already here when its game's open step began."""
        return bool(self.game and self.mail.id <= self.game.row.last_mail)

    @property
    def answers_this_step(self) -> bool | None:
        """By the board that our latest mail in its thread was written on, if it has any such mail."""
        marks = self._marks
        return max(marks).board == board_of(self.place[0].position) if marks else None

    @property
    def crosses_his_last_receipt(self) -> bool:
        """It answers a mail from before his last orders, so he may not have read what came of those."""
        mails, written = standing_of(*self.place).mails, [mark.written for mark in self._marks]
        return bool(mails and written) and max(written) < mails[-1].arrived.replace(microsecond=0)

    @property
    def _marks(self) -> list[Stamp]:
        return list(marks_in(self.mail.headers.references, self.place[0].row.secret))

    @property
    def ballot(self) -> Ballot | None:
        """The one whose mail it answers, while that is open."""
        is_asked = self.topic.startswith(VOTE)
        return ballot_on(self.place[0], self.topic.removeprefix(VOTE)) if is_asked else None

    def is_about(self, key: str) -> bool:
        return bool(self.game and self.game.row.key == key)

    def has_role(self, *roles: str) -> bool:
        return bool(self.member and self.member.role in roles)

    def has_status(self, *statuses: str) -> bool:
        return bool(self.game and self.member and self.game.row.status in statuses)

    @property
    def is_dealt_in(self) -> bool:
        return bool(self.game and self.member and self.game.is_followed_by(self.member))

    @property
    def has_a_voice(self) -> bool:
        return self.is_playing and self.place[1].away != "resigned"

    @property
    def is_playing(self) -> bool:
        return self.has_status("running") and self.member in self.place[0].living

    @property
    def other_games(self) -> list[str]:
        """Those in which he also gives orders."""
        seats = self.home.store.members.find(person=self.person.id, role="player")
        ids = tuple(
            each.game for each in seats if each.game != self.place[0].row.id and not (each.away or each.muted)
        )
        return [name for (name,) in self.home.store.games.cells("name", id=ids, status="running")]

    @property
    def is_creator(self) -> bool:
        return bool(self.game and self.member and self.game.row.creator == self.person.id)


Mark = Literal[
    "idle",  # Nothing in the mail was understood. If that is its only mark, the reply is a mere courtesy.
    "refusal",  # Something in it was wrong.
    "orders",  # It had some, taken or not. The first of each step is always answered.
    "receipt",
    "recap",  # It took his seat back, so its reply tells what no other mail will.
    "question",  # It is held.
    "elsewhere",  # Another mail answers it, so it needs no reply unless there is more to say.
    "report",  # The present report goes with the reply.
]
Grant = Literal["yes", "last", "no"]  # Whether the limits leave room for a reply.


@dataclass(frozen=True)
class Outcome:
    """Those of a mail's parts are added up. Its passages hold facts, and are worded only if a reply goes."""

    passages: tuple[Callable[[Document], None], ...] = ()
    marks: frozenset[Mark] = frozenset()
    topic: str = ""  # What an answer to the reply will be about.
    request: Request | None = None  # In place of the first, where the mail has moved to another game.
    grant: Grant | None = None  # Where the reply has been counted already.

    def __add__(self, later: "Outcome") -> "Outcome":
        return Outcome(
            self.passages + later.passages,
            self.marks | later.marks,
            self.topic or later.topic,
            later.request or self.request,
            self.grant or later.grant,
        )


def marked(*marks: Mark) -> Outcome:
    return Outcome(marks=frozenset(marks))


NOTHING, ELSEWHERE = Outcome(), marked("elsewhere")


def show(
    write: Callable[Concatenate[Document, Facts], None], /, *args: Facts.args, **facts: Facts.kwargs
) -> Outcome:
    return Outcome((lambda doc: write(doc, *args, **facts),))


def say(key: str, /, **facts: object) -> Outcome:
    return show(Document.say, key, **facts)


def warn(key: str, /, **facts: object) -> Outcome:
    return show(Document.warn, key, **facts)


def refusal(key: str, /, **facts: object) -> Outcome:
    return warn(key, **facts) + marked("refusal")
