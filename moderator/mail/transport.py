"""What the moderator asks of a mailbox, whichever way it is reached."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Literal, Protocol, Self, TypeVar

from moderator.errors import ModeratorError
from moderator.mail.limits import MAX_MESSAGE_BYTES

if TYPE_CHECKING:
    from moderator.mail.headers import Headers

BATCH_BYTES = 16_000_000

TroubleKind = Literal["unreachable", "certificate", "login", "quota", "lost", "refused"]
Wanted = Callable[["Headers"], bool]
T = TypeVar("T")


class ServerTrouble(ModeratorError):
    """No mail can pass for now, whoever it is for. Nothing is lost: try again later."""

    def __init__(self, message: str, kind: TroubleKind) -> None:
        super().__init__(message)
        self.kind: TroubleKind = kind


class Undelivered(Exception):
    """The server turned down this recipient or this message, in these words. Other mail may still go."""

    def __init__(self, words: str, permanent: bool) -> None:
        super().__init__(words)
        self.permanent = permanent


@dataclass(frozen=True)
class Fetched:
    raw: bytes
    """Only the headers, if `oversize`."""
    headers: "Headers"
    arrived: datetime
    oversize: bool = False


@dataclass(frozen=True)
class Batch:
    messages: list[Fetched]
    cursor: str
    """To be stored in the same transaction as the messages."""
    complete: bool
    """Whether all that was in the mailbox when this call began has now been seen."""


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

        Oldest first. Never alters the mailbox. A message may come twice, if it was moved or renumbered.
        """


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
