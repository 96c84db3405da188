"""Joins an order that is spread over several lines: wrapped, a cell a line, or "De: / Para: / Exércitos:"."""

import re
from collections.abc import Callable, Sequence

from moderator.editions.names import name_key
from moderator.reader.commands import read_command
from moderator.reader.context import Context, Line
from moderator.reader.gazetteer import Gazetteer
from moderator.reader.grammar import VERBS
from moderator.reader.tidying import without_bullet
from moderator.reader.words import LINKS, NAMES, TALK, is_figure, kinds_of, meaningful
from moderator.rules.orders import Trade

JOINED = 3  # Lines that may follow an order's first.
WRAPPED = range(60, 100)  # The lengths at which mail clients break lines.
_CELLS = ("FROM", "TO", "ARMIES", "PLACES", "NUMBER", "TERRITORY")
_NAME_LENGTH = 40
_ARROW = re.compile(r"\s*[-–—=]*[>→➡]")
_CLOSED = re.compile(r"[.!?:;]\s*$")


def join(
    places: Gazetteer, read: Callable[[str], Line], context: Context, text: str, following: Sequence[str]
) -> tuple[Line, int]:
    """The reading of `text`, and how many of the lines after it are part of it."""
    alone = read(text)
    used = 0
    if not alone.words:
        return alone, 0
    if kinds_of(alone.words) == ["TERRITORY", "COLON"] and following and _ARROW.match(following[0]):
        return read(f"de {without_bullet(text)}"), 0  # The origin of the arrows below.
    while used < len(following) and _runs_on(places, text, alone, following[used]):
        text = f"{text} {following[used]}"
        alone = read(text)
        used += 1
    if _awaits_cards(alone):
        line, more = _with_cards(read, text, alone, following[used:])
    elif alone.problems or _is_a_cell(alone) or is_wrapped(text):
        line, more = _completed(read, context, text, alone, following[used:])
    else:
        line, more = alone, 0
    return line, used + more


def is_wrapped(text: str) -> bool:
    return len(text) in WRAPPED and not _CLOSED.search(text)


def _runs_on(places: Gazetteer, text: str, line: Line, following: str) -> bool:
    """The break is inside a name, or the line is full and stops after "coloquei" or "não"."""
    if is_wrapped(text) and line.words[-1].kind in TALK - {"WHEN"} | LINKS and not read_command(following):
        return True
    if not (text.rstrip()[-1:].isalpha() and following.lstrip()[:1].isalpha()):
        return False
    before = name_key(text[-_NAME_LENGTH:])
    if places.first_words.isdisjoint(before):
        return False
    after = name_key(following[:_NAME_LENGTH])
    return any(
        before[-left:] + after[:right] in places.exact
        for left in range(1, min(places.longest, len(before) + 1))
        if before[-left] in places.first_words
        for right in range(1, min(places.longest - left, len(after)) + 1)
    )


def _awaits_cards(line: Line) -> bool:
    return line.orders[-1:] == [Trade()] or any(
        fault.trouble == "three_cards" for fault in line.problems[-1:]
    )


def _with_cards(
    read: Callable[[str], Line], text: str, line: Line, following: Sequence[str]
) -> tuple[Line, int]:
    """Faulty cards join too: a bare TROCA would trade others."""
    for used, more in enumerate(following):
        below = read(more)
        words = below.words
        kinds = set(kinds_of(meaningful(words)))
        cards = not NAMES.isdisjoint(kinds) and kinds.isdisjoint(VERBS | TALK | {"TO"})
        cards = cards and not below.orders and kinds_of(words[:2]) != ["FROM", "COLON"]
        answer = text.rstrip().endswith(":") and (kinds == {"NEVER"} or [w.value for w in words] == ["sim"])
        if not _awaits_cards(line) or not (cards or answer) or any(map(is_figure, words)):
            return line, used
        text = f"{text} {without_bullet(more)}"
        line = read(text)
    return line, len(following)


def _is_a_cell(line: Line) -> bool:
    """A pasted table may come one cell a line."""
    return len(line.words) == 1 and line.words[0].kind in _CELLS


def _completed(
    read: Callable[[str], Line], context: Context, text: str, alone: Line, following: Sequence[str]
) -> tuple[Line, int]:
    dangling = alone.words[-1].kind in LINKS | VERBS | {"PLAYER"} or is_wrapped(text)
    delimiter = context.header.delimiter if context.header and context.in_table else ""
    for used, more in enumerate(following, 1):
        # Two rows that each lack a cell are not one order.
        if read_command(more) or (delimiter and delimiter in text + more):
            break
        by_itself = read(more)
        # A line that reads well by itself is left alone, unless the one above cries out for it.
        labelled = alone.words[0].kind == "FROM" and kinds_of(by_itself.words[:2]) == ["TARGET", "COLON"]
        needed = used == 1 and alone.problems and (dangling or labelled or _ARROW.match(more))
        if by_itself.orders and not by_itself.problems and not needed:
            break
        if not (alone.problems or by_itself.problems or _is_a_cell(alone)):
            break
        text = f"{text} {more}"
        joined = read(text)
        if [problem.trouble for problem in joined.problems] == ["empty_cell"]:
            return joined, used
        is_header = joined.context.header is not context.header
        if not joined.problems and (is_header or (joined.orders and joined.orders != alone.orders)):
            return joined, used
    return alone, 0
