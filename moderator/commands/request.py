"""One mail from a known person, while it is being handled, and the reply that it will get."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from moderator.game.game import Game
from moderator.game.outbox import follows
from moderator.game.views import view_for, words_for
from moderator.home.home import Home
from moderator.inbox.feedback import is_about_a_command
from moderator.mail.headers import Headers
from moderator.mail.incoming import Letter
from moderator.reader.reading import Command, Reading
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.store.rows import Incoming, MailKind, Member, Person

ONE_WORD_ORDERS = ("ready", "wait", "pass", "undo")
# These only answer a question of ours, or end a message.
ANSWERS = ("yes", "no", "send", "end")


class Refusal(Exception):
    """A command is not carried out, for the reason that this sentence gives."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts


@dataclass
class Reply:
    doc: Document
    kind: MailKind = "courtesy"  # For a mail that came to nothing.
    title: str = "reply"
    topic: str = ""
    has_orders: bool = False
    asks: bool = False  # About a mail that is held.
    elsewhere: bool = False  # Another mail is its answer.
    allowed: bool | None = None  # By the caps, once they have been asked.
    last_of: str = ""  # The cap that it fills.


@dataclass
class Visit:
    home: Home
    mail: Incoming
    headers: Headers
    person: Person
    reply: Reply
    game: Game | None = None
    member: Member | None = None
    round: int = 0  # The round that it answers.
    topic: str = ""
    verified: bool = False
    doubts: list[str] = field(default_factory=list)  # The games that it might be for, if that is unclear.
    letter: Letter = field(default_factory=Letter)
    reading: Reading = field(default_factory=Reading)
    faulty: bool = False
    has_joined: bool = False

    @property
    def doc(self) -> Document:
        return self.reply.doc

    @property
    def place(self) -> tuple[Game, Member]:
        assert self.game and self.member
        return self.game, self.member

    @property
    def view(self) -> View:
        return view_for(*self.place, self.person.language)

    @property
    def commands(self) -> list[Command]:
        return [command for command in dict.fromkeys(self.reading.commands) if command.name not in ANSWERS]

    @property
    def gives_orders(self) -> bool:
        return bool(self.reading.orders.kinds) or self.reading.says(*ONE_WORD_ORDERS)

    @property
    def has_orders(self) -> bool:
        """Counting those that could not be read."""
        return self.gives_orders or not all(map(is_about_a_command, self.reading.problems))

    def is_about(self, key: str) -> bool:
        return bool(self.game and self.game.row.key == key)

    def sit(self, game: Game | None) -> None:
        """From here on the mail is about this game, in its words."""
        if self.game and self.game is not game:
            self.game.touch()
        member = game.member_for(self.person) if game else None
        self.game, self.member = game, member if member and member.role != "left" else None
        self.doc.words = words_for(self.home, game, self.person.language)

    def refuse(self, key: str, /, **facts: object) -> None:
        self.faulty = True
        self.doc.warn(key, **facts)

    @contextmanager
    def explaining_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal.key, **refusal.facts)

    def has_role(self, *roles: str) -> bool:
        return bool(self.member and self.member.role in roles)

    def has_status(self, *statuses: str) -> bool:
        return bool(self.game and self.member and self.game.row.status in statuses)

    @property
    def is_dealt_in(self) -> bool:
        return bool(self.game and self.member and follows(self.game, self.member))

    @property
    def is_playing(self) -> bool:
        return self.has_status("running") and self.member in self.place[0].living

    @property
    def is_creator(self) -> bool:
        return bool(self.game and self.member and self.game.row.creator == self.person.id)
