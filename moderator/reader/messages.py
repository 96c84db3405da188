"""A MENSAGEM: whom it is for, and where it ends."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from moderator.editions.names import name_key
from moderator.reader.commands import in_capitals, opening, read_command
from moderator.reader.cues import cue
from moderator.reader.lexer import Lexer
from moderator.reader.reading import Note, Problem
from moderator.reader.words import folded, keyword
from moderator.rules.board import Seat

_CLOSING = re.compile(r"\s(?:/ )?(?:FIM|END)\W*$")
_ADDRESSED = re.compile(r"\W*\w+ (?:para|pra|pro|to)\b", re.IGNORECASE)
_LONGEST_NAME = 8  # Words.


class Misaddressed(NamedTuple):
    """A message that cannot be sent."""

    problem: Problem
    text: str  # As far as any orders.
    hidden: int | None  # The line where those begin.


def read_note(
    lexer: Lexer,
    lines: Sequence[str],
    at: int,
    first_order: Callable[[Sequence[str]], int | None],
    split: bool,
    writer: Seat | None,
) -> tuple[Note | Misaddressed, int] | None:
    """The message that opens here, and the index after it. Only FIM vouches that all of it is a message.

    `first_order` says where orders would begin in some lines, if they stood outside a message.
    """
    head = _head(lexer, lines[at])
    if not head:
        return None
    readers, first = head
    body, after, is_closed = [first], at + 1, _is_closed(first)
    while after < len(lines) and not is_closed and not _head(lexer, lines[after]):
        is_end = opening(lines[after]) == "end" and bool(read_command(lines[after]))
        body.append("" if is_end else lines[after])
        after, is_closed = after + 1, is_end or _is_closed(lines[after])
    strays = (
        [] if is_closed else [first_order(body[1:]), first_aside(body[1:], _others(lexer, readers, writer))]
    )
    stray = min((each for each in strays if each is not None), default=None)
    if isinstance(readers, Problem):
        text = _CLOSING.sub("", "\n".join(body if stray is None else body[: stray + 1]).strip())
        hidden = None if stray is None else at + stray + 1
        return Misaddressed(replace(readers, of_command=True), text, hidden), after
    if split and stray is not None:
        body, after, stray, is_closed = body[: stray + 1], at + stray + 1, None, True
        while len(body) > 1 and not body[-1].strip():
            body.pop()
    if is_closed:
        body[-1] = _CLOSING.sub("", body[-1])
    return Note(readers, "\n".join(body).strip(), stray is not None), after


def _others(lexer: Lexer, readers: tuple[Seat, ...] | Problem, writer: Seat | None) -> list[str]:
    """The names of those who are not to read a private message."""
    if not readers or isinstance(readers, Problem):
        return []
    return [" ".join(name) for name, seat in lexer.players.items() if seat not in (*readers, writer)]


def first_aside(lines: Sequence[str], others: Iterable[str]) -> int | None:
    """Where words for the moderator begin, or for one of these other players."""
    names = "|".join(re.escape(folded(name)) for name in others) or "(?!)"
    masked = (re.sub(rf"\b(?:{names})\b", "P", folded(line)) for line in lines)
    return next((at for at, line in enumerate(masked) if cue("ASIDE|^FOR_ANOTHER").search(line)), None)


def with_asides_apart(lines: Iterable[str]) -> Iterator[str]:
    """One on a message's first line gets a line of its own, so that the message can end before it."""
    for line in lines:
        start = line.find(":") + 1 if ":" in line and opening(line) == "message" else 0
        found = cue("ASIDE").search(folded(line), start) if start else None
        is_after_text = found and line[start : found.start()].strip()
        yield from (line[: found.start()], line[found.start() :]) if found and is_after_text else [line]


def _is_closed(line: str) -> bool:
    """FIM also counts at the end of a line, where its capitals stand out."""
    return bool(_CLOSING.search(line[-20:])) and not line.isupper()


def _head(lexer: Lexer, text: str) -> tuple[tuple[Seat, ...] | Problem, str] | None:
    command = read_command(text) if opening(text) == "message" else None
    if not command or not (command.values[0] or ":" in text):
        return None
    names, first = command.values
    readers, whole = _readers(lexer, names)
    if whole:
        return readers, first
    if readers and ":" not in text:
        return Problem("bad_command", text.strip(), text.split()[0]), ""
    if ":" in text or in_capitals(text) or _ADDRESSED.match(text):
        return Problem("unknown_player", text.partition(":")[0], names), first
    return None


def _readers(lexer: Lexer, text: str) -> tuple[tuple[Seat, ...], bool]:
    """The seats named, none for everyone, and whether the text is just that."""
    words = name_key(text)
    readers: dict[Seat, None] = {}
    while words:
        size = next((n for n in range(_LONGEST_NAME, 0, -1) if words[:n] in lexer.players), 0)
        if size:
            readers[lexer.players[words[:size]]] = None
        elif not readers and (
            words == ("todo", "mundo") or (len(words) == 1 and keyword(words[0]) in ("ALL", "REST"))
        ):
            return (), True
        elif words[0] not in ("e", "and", "o", "a", "para", "pra", "pro", "to"):
            break
        words = words[size or 1 :]
    return tuple(readers), bool(readers) and not words
