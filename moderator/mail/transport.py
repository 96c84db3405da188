"""What the moderator asks of a mailbox, whichever way it is reached."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, Self, TypeVar

from msgspec import Struct

from moderator.errors import ModeratorError
from moderator.mail.limits import MAX_MESSAGE_BYTES

if TYPE_CHECKING:
    from moderator.mail.headers import Headers

BATCH_BYTES = 16_000_000
WHOLE_BYTES = 1_000_000  # Of a larger message, only some parts are fetched.
INBOX = "INBOX"

TroubleKind = Literal["unreachable", "certificate", "login", "busy", "quota", "lost", "refused"]
# Whose fault a refusal is. With "unclear" the recipient was turned down, in words that do not say why.
Blame = Literal["recipient", "unclear", "account"]
Wanted = Callable[["Headers"], bool]
IsTag = Callable[[str], bool]  # Whether mail is sent to NAME+this@, so that a folder may be named after it.
T = TypeVar("T")


class ServerTrouble(ModeratorError):
    """No mail can pass for now, whoever it is for. Nothing is lost: try again later."""

    def __init__(self, message: str, kind: TroubleKind) -> None:
        super().__init__(message)
        self.kind: TroubleKind = kind


class Undelivered(Exception):
    """The server turned down this recipient or this message, in these words. Other mail may still go."""

    def __init__(self, words: str, permanent: bool, blame: Blame = "recipient") -> None:
        super().__init__(words)
        self.permanent = permanent
        self.blame: Blame = blame


class Fetched(Struct, frozen=True):
    raw: bytes
    """Only the headers, if `oversize`. Of a large message, only the parts that can be read."""
    headers: "Headers"
    arrived: datetime
    oversize: bool = False
    folder: str = INBOX


class Withheld(Struct, frozen=True):
    """A message that is in the mailbox and cannot be had for now. Every poll asks for it again."""

    place: str
    arrived: datetime | None = None
    sender: str = ""


class Sign(NamedTuple):
    """Left in a mailbox by whoever reads it. Its spaces keep a sender from making one as a tag's folder."""

    number: int
    name: str

    def __str__(self) -> str:
        return f"Moderator in use ({self.number} {self.name})"


def signs_in(names: Iterable[str]) -> dict[Sign, str]:
    found = (re.search(r"Moderator in use \(([0-9]{1,9}) ([0-9a-f]+)\)$", name) for name in names)
    return {Sign(int(each[1]), each[2]): each.string for each in found if each}


class Batch(Struct, frozen=True):
    messages: list[Fetched]
    cursor: str
    """To be stored in the same transaction as the messages."""
    complete: bool
    """Whether all that was in the mailbox when this call began has now been seen, or is `withheld`."""
    withheld: tuple[Withheld, ...] = ()
    signs: tuple[Sign, ...] = ()


class Link(Protocol):
    """Connects when first used, and hangs up at the end of a `with` block."""

    def close(self, politely: bool = True) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self.close(politely=failure is None)


class Inbox(Link, Protocol):
    def poll(self, cursor: str, wanted: Wanted, limit: int) -> Batch:
        """Look at up to `limit` messages after `cursor` ("" at first), and return the wanted ones.

        In the server's order. Never alters the mailbox. A message may come twice, if moved or renumbered.
        """

    def wait(self, seconds: float) -> None:
        """Return when mail may have come since the last poll, or after so long."""

    def leave_sign(self, sign: Sign, instead_of: Sign | None) -> None: ...

    def clock(self) -> datetime | None:
        """The server's, where there is one and a sign has been left on it."""


class Outlet(Link, Protocol):
    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        """Hand one message over, or raise Undelivered or ServerTrouble."""


def one_batch(waiting: Iterable[T], size: Callable[[T], int], limit: int) -> list[T]:
    """The first of those waiting that fit in a batch: at least one, however large."""
    taken: list[T] = []
    total = 0
    for message in waiting:
        total += min(size(message), MAX_MESSAGE_BYTES)
        if taken and (len(taken) >= limit or total > BATCH_BYTES):
            break
        taken.append(message)
    return taken
