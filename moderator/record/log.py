"""The log as JSON Lines. Public lines are numbered and chained; the others say who may see them."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from moderator.errors import ModeratorError
from moderator.record.events import LOG_FORMAT, AnyEvent, Started
from moderator.rules.board import Seat
from moderator.rules.events import Event, Private, Sealed

EVERYONE = ""
NOBODY = "*"
# A line carries only the start of the chain's hash: the whole of it would double a mailed log.
CHECK_LENGTH = 12
_LONGEST_REASON = 300
_MOST_SUSPECTS = 8
_ENVELOPE = {"n": int, "to": str, "check": str}


class WrongLine(ModeratorError):
    def __init__(self, number: int, reason: str, others: Sequence[int] = ()) -> None:
        """`others` are lines that could be the false one instead."""
        # The reason may quote the log, which anyone can have written.
        shown = "".join(letter if letter.isprintable() else "?" for letter in reason[:_LONGEST_REASON])
        shown += "..." * (len(reason) > _LONGEST_REASON)
        if others:
            lines = " or ".join(map(str, others[:_MOST_SUSPECTS])) + "..." * (len(others) > _MOST_SUSPECTS)
            shown += f" (or else line {lines} is false: this log alone cannot show which)"
        super().__init__(f"line {number}: {shown}")
        self.number, self.reason, self.others = number, reason, others


class Head(Struct, frozen=True):
    """How far a log has got. `sealed` is itself a secret until the game ends."""

    count: int = 0
    chain: str = ""
    sealed: str = ""


class Entry(NamedTuple):
    number: int
    event: AnyEvent
    fields: dict[str, Any]


class _Holder(Struct):
    """msgspec studies a struct's types once, but a bare union's at every call."""

    event: AnyEvent


def audience(event: Event) -> str:
    return event.seat if isinstance(event, Private) else NOBODY if isinstance(event, Sealed) else EVERYONE


def audiences(seat: Seat | None) -> tuple[str, ...]:
    """The one gate for secrets in a running game's log: whose lines this reader gets."""
    return (EVERYONE, seat) if seat else (EVERYONE,)


def advance(head: Head, fields: dict[str, Any]) -> Head:
    """The head after a line, given without its check."""
    body = msgspec.json.encode(fields)
    if "to" in fields:
        return Head(head.count, head.chain, hashlib.sha256(head.sealed.encode() + body).hexdigest())
    return Head(head.count + 1, hashlib.sha256(head.chain.encode() + body).hexdigest(), head.sealed)


def write_line(head: Head, event: Event) -> tuple[Head, str]:
    reader = audience(event)
    fields: dict[str, Any] = {"to": reader} if reader else {"n": head.count + 1}
    fields |= msgspec.to_builtins(event)
    head = advance(head, fields)
    if not reader:
        fields["check"] = head.chain[:CHECK_LENGTH]
    return head, msgspec.json.encode(fields).decode()


def read_line(number: int, line: str) -> Entry:
    try:
        fields = msgspec.json.decode(line, type=dict[str, Any])
        if fields.get("type") == "started" and (found := fields.get("format")) != LOG_FORMAT:
            raise WrongLine(number, f"log format {found} is unknown: it may need a newer moderator")
        if any(type(fields[key]) is not kind for key, kind in _ENVELOPE.items() if key in fields):
            raise WrongLine(number, "not a log entry ('n' is a number; 'to' and 'check' are text)")
        payload = {key: value for key, value in fields.items() if key not in _ENVELOPE}
        return Entry(number, msgspec.convert({"event": payload}, _Holder).event, fields)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        reason = str(error).replace(" - at `$.event`", "").replace("$.event", "$")
        raise WrongLine(number, f"not a log entry ({reason})") from error


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. Only a line feed ends one: a message may hold U+2028."""
    number, end = 1, 0
    for found in re.finditer(r"\S.*", text):
        number += text.count("\n", end, found.start())
        end = found.end()
        yield number, found[0]


def read_events(lines: Iterable[str]) -> list[AnyEvent]:
    lines = list(lines)
    with suppress(WrongLine):
        return [_event(line) for line in lines if line.strip()]
    return [read_line(number, line).event for number, line in enumerate(lines, 1) if line.strip()]


@lru_cache(maxsize=1024)  # A phase's lines are read for each report, for the chronicle and for the page.
def _event(line: str) -> AnyEvent:
    return read_line(0, line).event


def start_of(events: list[AnyEvent]) -> Started:
    if not events or not isinstance(events[0], Started):
        raise WrongLine(1, "a log begins with a 'started' entry")
    return events[0]
