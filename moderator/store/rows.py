"""One class a table. Fields that are not plain values are stored as JSON."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from moderator.editions.edition import Language
from moderator.record.log import Head
from moderator.rules.board import Seat
from moderator.rules.events import Phase
from moderator.rules.orders import Orders, Step
from moderator.rules.position import Position


class Row(Struct, kw_only=True):
    id: int = 0


class StoredEdition(Row):
    digest: str
    body: str
    shapes: str  # Empty where the edition came without a map.


class Person(Row):
    name: str
    address: str  # Where reports go.
    language: Language
    stopped: bool = False


class Address(Row):
    address: str
    person: int


class Code(Row):
    """Mailed to a person, and good for adding `address` when it comes back from there."""

    address: str
    person: int
    code: str
    expires: datetime
    tries: int = 0


class Closing(Struct):
    """The last phase whose orders were revealed: what it takes to play it again."""

    round: int
    phase: Phase
    step: int
    secret: str
    last_mail: int
    cutoffs: dict[Step, datetime] = {}  # The last arrival that counted.
    authors: dict[Step, dict[Seat, int]] = {}  # The members who held the seats; the computer had the rest.
    computed: dict[Seat, Orders] = {}  # At single pace a computer, too, writes its attacks blind.


Pauser = Literal["moderator", "operator", "creator", "vote"]


class GameRow(Row):
    name: str
    key: str
    edition: int
    options: dict[str, Any]
    creator: int | None = None
    status: Literal["lobby", "cancelled", "running", "finished"] = "lobby"
    computers: int = 0
    secret: str = ""
    phase_secret: str = ""

    # What the log comes to, so that a tick need not replay it.
    position: Position = Position()
    names: dict[Seat, str] = {}
    luck: dict[Seat, float] = {}
    head: Head = Head()
    lines: int = 0

    # The open step: a phase, or the decision after one.
    step: int = 0
    news: int = 0  # The log's length before what this step's report tells.
    opened: int = 0  # And after it.
    last_mail: int = 0  # The inbox's last id when it opened.
    deadline: datetime | None = None
    told: datetime | None = None  # When its clock started: when reports could be sent.
    slipped: bool = False  # The deadline has moved since somebody was mailed it.
    reminder: datetime | None = None
    hold: datetime | None = None  # It waits so long for a confirmation.
    forced: bool = False
    paused: Literal[""] | Pauser = ""
    paused_until: datetime | None = None  # When its creator's pause ends, or players are told of theirs.
    closing: Closing | None = None
    delayed: int = 0  # The seconds by which its creator has moved deadlines.

    wake: datetime | None = None  # When a tick must next look at it.
    trouble: str = ""
    archived: int = 0
    listing: str = ""


class Autopilot(Struct, frozen=True):
    """For how long a player has asked the computer to play. Phases are numbered by `turn_of`."""

    first: int
    until: datetime
    last: int = 0  # None, where only the time counts.


class Booking(Struct, frozen=True):
    """Days on which the computer is to play for him, and that have not yet begun."""

    start: datetime
    until: datetime


class Voice(Struct, frozen=True):
    """A player's latest messages, as far as it takes to tell him from his away robot."""

    run: int = 0
    words: frozenset[int] = frozenset()  # Digests, of the last one's.
    answered: str = ""  # The Message-ID that it answered.


class Member(Row):
    """A person's place in a game. A computer player has no person."""

    game: int
    person: int | None
    name: str
    role: Literal["invited", "player", "watcher", "left"]
    seat: Seat = ""
    away: Literal["", "absent", "resigned"] = ""
    missed: int = 0
    holidays: int = 0
    back: datetime | None = None
    vote: str = ""
    vote_until: datetime | None = None
    asked_until: datetime | None = None  # A draw was put to him, and so long it needs his vote.
    autopilot: Autopilot | None = None
    booking: Booking | None = None
    chased: Literal["", "reminder", "nudge"] = ""  # It waits to be sent.
    muted: bool = False
    receipted: int = 0  # The last step in which his orders got a receipt.
    voice: Voice | None = None


class Token(Row):
    token: str
    person: int
    member: int | None


class Chronicle(Row):
    """The readable log as far as it has been written."""

    game: int
    language: Language
    lines: int = 0
    names: dict[Seat, str] = {}
    text: str = ""


class Submission(Row):
    """What one mail did to a player's orders."""

    member: int
    round: int
    step: int
    arrived: datetime
    orders: Orders = Orders()
    amends: bool = False  # Only in rows of format 1: its lines replace those about the same things.
    clears: tuple[str, ...] = ()
    undoes: int = 0
    ready: bool | None = None
    waits: bool = False  # He said ESPERAR.
    automatic: bool = False  # No mail: the moderator answered for him.
    cancels: Orders | None = None  # With these, its orders join those that stand, and replace no kind.
    questions: str = ""  # Those of its receipt, as JSON.
    settles: datetime | None = None  # The step does not close early before then.


class RelayedNote(Row):
    key: str
    author: int


Held = Literal["unconfirmed", "stale", "ambiguous", "guessed", "robotic", "which_game"]


class Incoming(Row):
    key: str
    sender: str
    arrived: datetime
    oversize: bool = False
    folder: str = "INBOX"
    status: Literal["new", "late", "done", "failed"] | Held = "new"
    member: int | None = None
    round: int = 0
    trouble: str = ""
    reading: str = ""  # While it is held: what its writer was shown.
    raw: bytes = b""


class ReportOrder(Struct, frozen=True):
    """A report is written only when it can be sent."""

    since: int  # It tells the log from here.
    step: int = 0  # The step that it opens, whose clock waits for it; 0 for a copy.
    first: bool = False
    answers: str | None = None  # The Message-ID of the mail that asked for it.
    is_receipt: bool = False  # That mail had his orders, and gets no other answer.
    is_return: bool = False  # He has taken his seat back from the computer.
    was_piloted: bool = False  # The autopilot was on for him in the step that has closed.


UNSENT = ("queued", "failed", "dead")
# One of kind "orders" is a receipt that tells of nothing else, so the next makes it useless.
MailKind = Literal[
    "report", "notice", "alert", "warning", "receipt", "orders", "reminder", "note", "courtesy"
]
Rank = Literal["alert", "report", "warning", "receipt", "chatter", "watcher", "courtesy"]


class Gist(Struct, frozen=True):
    """A message or a notice, as a digest would tell it."""

    at: datetime
    topic: str
    lead: str
    text: str


class Outgoing(Row):
    kind: MailKind
    recipient: str
    message_id: str
    due: datetime  # The next try, or when it was sent or given up.
    member: int | None = None
    game: int | None = None
    report: ReportOrder | None = None
    status: Literal["queued", "sent", "dead", "failed"] = "queued"
    restarts: int = 0  # For a notice: the step whose clock starts again, and waits for it as for a report.
    refusals: int = 0
    trouble: str = ""
    raw: bytes = b""
    rank: Rank = "report"
    cause: str = ""  # Whose mail brought it about, if anybody's.
    gist: list[Gist] | None = None  # Of chatter that waits under a quota.

    @property
    def step(self) -> int:
        """The step that waits for this mail, or 0."""
        return self.report.step if self.report else self.restarts
