"""Joins lines that are one: a wrapped sentence, a cell or a field a line, and the cards under TROCA."""

import re
from collections.abc import Iterator, Sequence

from moderator.reader.words import AMOUNTS, BREAKS, LINKS, NAMES, VERBS, Word, is_figure, kinds_of, meaningful

WRAPPED = range(60, 100)  # The lengths at which mail clients break lines.
_TITLES = frozenset({"FROM", "TO", "TARGET", "ARMIES", "PLACES"})
# A letter a cell: n is a number, a is "todos", t is a territory and w is any other word.
# Two numbers in a row show where a row ends. One row alone needs its names to show it.
_NUMBERED = re.compile(r"(?:n[tw]{2}[na]){2,}|(?:n[tw]n){2,}|(?<!t)ntt[na]")
_LETTERS = {"NUMBER": "n", "ALL": "a", "TERRITORY": "t", "WORD": "w"}

Line = list[Word]


def is_wrapped(text: str) -> bool:
    return len(text) in WRAPPED and not text.rstrip().endswith(tuple(".!?:;"))


def joined(text: str, lines: list[Line]) -> Iterator[Line]:
    """A blank line is an empty one."""
    current: Line = []
    last: Line = []
    blank = False
    for line in _without_row_numbers(lines):
        if not line:
            blank = True
            continue
        pause = _pause_between(text, current, last, line, blank) if current else None
        if pause is None:
            yield from [current] * bool(current) + [[]] * blank
            current = []
        current += [Word(pause, "", line[0].start, line[0].start)] * bool(pause) + line if pause else line
        last, blank = line, False
    yield current


def _without_row_numbers(lines: list[Line]) -> list[Line]:
    """In a table that was pasted one cell a line they look like armies."""
    filled = [line for line in lines if line]
    shape = "".join(_LETTERS.get(line[0].kind, " ") if len(line) == 1 else " " for line in filled)
    numbers: set[Word] = set()
    for table in _NUMBERED.finditer(shape):
        column = [line[0] for line in filled[table.start() : table.end() : 3 if table[0][2] == "n" else 4]]
        if all(word.value == str(number) for number, word in enumerate(column, 1)):
            numbers.update(column)
    return [[line[0]._replace(kind="SEMICOLON")] if line and line[0] in numbers else line for line in lines]


def _pause_between(text: str, current: Line, last: Line, line: Line, blank: bool) -> str | None:
    """What the line break stands for; None where it ends the sentence."""
    if _awaits_cards(current) and _are_cards(line):
        return "" if current[-1].kind in ("COLON", "CELL") else "CELL"
    if _is_a_title(last) or _is_a_title(line):
        return "CELL" if _is_a_title(last) and _is_a_title(line) else None
    if _is_a_cell(text, last) and _is_a_cell(text, line):
        return "SEMICOLON" if blank and len(line) > 1 else "LINE"
    if blank:
        return None
    end, first = last[-1], line[0]
    is_lower = text[first.start].islower()
    if {*kinds_of(last)} <= _TITLES | BREAKS | {"PLUS"}:
        return None
    if end.kind in LINKS | {"AND"} or (end.kind in VERBS - {"TRADE"} and "TERRITORY" in kinds_of(last)):
        return ""
    if is_wrapped(text[last[0].start : end.end]):
        return (
            "SEMICOLON"
            if end.kind in NAMES | AMOUNTS and not is_lower
            else ""
            if is_lower
            or end.kind in ("DID", "NEVER", "FILLER", "WILL", "PLACE", "ATTACK", "MOVE", "SEND", "IF", "MUSE")
            else None
        )
    tail = kinds_of(meaningful(last[-3:]))[-1:]
    if (
        tail == ["TERRITORY"]
        and end.kind != "COLON"
        and (first.value == ">" or (first.kind in LINKS and is_lower))
    ):
        return "CELL"
    if tail == ["NUMBER"] and first.kind == "IN" and is_lower and not any(map(is_figure, line[:3])):
        return "CELL"
    return "" if end.value == "," and tail == ["TERRITORY"] and first.kind == "NUMBER" else None


def _is_a_title(line: Line) -> bool:
    return len(line) == 1 and line[0].kind in _TITLES


def _is_a_cell(text: str, line: Line) -> bool:
    """With its title, or without."""
    kinds = kinds_of(line[2:] if line[0].kind in _TITLES and kinds_of(line[1:2]) == ["COLON"] else line)
    return (len(kinds) == 1 and kinds[0] in AMOUNTS | {"TERRITORY", "SEMICOLON", "COUNTED"}) or (
        kinds == ["WORD"] and (len(line) > 2 or text[line[0].start].isupper())
    )


def _awaits_cards(line: Sequence[Word]) -> bool:
    kinds = kinds_of(meaningful(line[-12:]))
    cards = kinds[kinds.index("TRADE") + 1 :] if "TRADE" in kinds else ["none"]
    return len(cards) < 3 and {*cards} <= NAMES | {"WORD"}


def _are_cards(line: Line) -> bool:
    """Faulty cards join too: a bare TROCA would trade others."""
    kinds = set(kinds_of(meaningful(line)))
    is_answer = len(line) == 1 and (kinds == {"NEVER"} or line[0].value in ("sim", "yes"))
    is_field = kinds_of(line[:2]) == ["FROM", "COLON"]
    return is_answer or (
        bool(kinds & NAMES) and kinds <= NAMES | {"WORD", "FROM", "PLUS", "STOP"} and not is_field
    )
