"""Joins lines that are one (wrapped, a cell or a field a line, cards under TROCA), and parts sentences."""

import re
from collections.abc import Iterator
from itertools import islice

from moderator.reader.words import (
    AMOUNTS,
    BREAKS,
    LINKS,
    NAMES,
    VERBS,
    Word,
    is_figure,
    kinds_of,
    meaningful,
    with_next,
)

WRAPPED = range(60, 100)  # The lengths at which mail clients break lines.
_LONGEST, _LONGEST_LIST = 1_000, 20  # Words and signs.
_TITLES = frozenset({"FROM", "TO", "TARGET", "ARMIES", "PLACES"})
_CELLS = AMOUNTS | {"TERRITORY", "SEMICOLON", "COUNTED"}
_OPEN_ENDED = ("DID", "NEVER", "FILLER", "WILL", "PLACE", "ATTACK", "MOVE", "SEND", "IF", "MUSE")
_ABBREVIATIONS = ("vs", "qtd", "exerc", "p", "c")
_HONORIFICS = ("sr", "sra", "srta", "dr", "dra", "prof", "profa", "mr", "mrs")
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
        if line:
            may_go_on = 0 < len(current) < _LONGEST
            pause = _pause_between(text, current, last, line, blank) if may_go_on else None
            if pause is None:
                yield from [current] * bool(current) + [[]] * blank
                current = []
            current += [Word(pause, "", line[0].start, line[0].start), *line] if pause else line
        last, blank = line or last, not line
    yield current


def rows_of(line: Line) -> Iterator[Line]:
    """Under a header, cells that came one a line make a row as far as each number."""
    start = 0
    for at in range(2, len(line)):
        if line[at].kind == "LINE" and line[at - 1].kind in AMOUNTS and line[start].kind == "TERRITORY":
            yield line[start:at]
            start = at + 1
    yield line[start:]


def sentences(words: Line) -> Iterator[Line]:
    sentence: Line = []
    only_names = True
    for word, after, then in with_next(words):
        # A phone puts a full stop for two spaces: "Brasil. Argélia. 3". And "vs." ends nothing.
        is_cell = only_names and after.kind in ("TERRITORY", "PLAYER", "NUMBER")
        is_field = after.kind in ("TO", "TARGET", "ARMIES") and then.kind == "COLON"
        is_cell |= (
            kinds_of(sentence[-2:]) == ["NUMBER", "ARMIES"]
            and "TERRITORY" not in kinds_of(sentence[-5:])
            and after.kind == "TERRITORY"
        )
        last = sentence[-1].value if sentence else ""
        if (
            word.value == "."
            and after.kind
            and (
                last in _HONORIFICS
                or kinds_of([*sentence[-1:], after]) == ["ARMIES", "COLON"]
                or (last in ("ex", "exs") and after.kind in LINKS)
            )
        ):
            continue
        if word.value == "." and sentence and (is_cell or is_field or sentence[-1].value in _ABBREVIATIONS):
            word = word._replace(kind="CELL")
        if word.kind != "STOP":
            sentence.append(word)
            only_names &= word.kind in ("TERRITORY", "PLAYER", "CELL", "TO", "CUT") or word.value in (
                "mover",
                "move",
            )
        if sentence and (word.kind == "STOP" or word.value == "?" or not after.kind):
            yield sentence
            sentence, only_names = [], True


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
    """The pause that the line break stands for; None where it ends the sentence."""
    if _awaits_cards(current) and _are_cards(line):
        return "" if current[-1].kind in ("COLON", "CELL") else "CELL"
    if _awaits_places(current) and {*kinds_of(line)} <= {"TERRITORY", "CELL", "AND", "STOP"}:
        return "" if current[-1].kind in ("COLON", "CELL") else "CELL"
    titles = [len(each) == 1 and each[0].kind in _TITLES for each in (last, line)]
    if any(titles):
        return "CELL" if all(titles) else None
    if _is_a_cell(text, last) and _is_a_cell(text, line):
        return "SEMICOLON" if blank and len(line) > 1 else "LINE"
    return (
        None
        if blank or {*kinds_of(last)} <= _TITLES | BREAKS | {"PLUS"}
        else _in_a_sentence(text, last, line)
    )


def _in_a_sentence(text: str, last: Line, line: Line) -> str | None:
    end, first = last[-1], line[0]
    is_lower = text[first.start].islower()
    is_open = (
        end.kind in VERBS - {"TRADE"} and "TERRITORY" in kinds_of(last) and "NEVER" not in kinds_of(last[-2:])
    )
    is_open &= kinds_of(last[-3:-1]) != ["NUMBER", "CELL"]  # "Aral | Índia | 6 | ataque"
    if end.kind in LINKS | {"AND"} or is_open:
        return ""
    if is_wrapped(text[last[0].start : end.end]):
        if is_lower or end.kind in _OPEN_ENDED:
            return ""
        return "SEMICOLON" if end.kind in NAMES | AMOUNTS else None
    tail, is_linked = kinds_of(meaningful(last[-3:]))[-1:], first.kind in LINKS and is_lower
    if tail == ["TERRITORY"] and end.kind != "COLON" and (is_linked or first.value == ">"):
        return "CELL"
    is_a_route = kinds_of(last) == ["TO", "TERRITORY"] and kinds_of(meaningful(line)) == ["NUMBER"]
    if is_a_route:
        return "CELL"  # "de Peru⏎para Brasil⏎2 exércitos"
    if tail == ["NUMBER"] and is_linked and first.kind == "IN" and not any(map(is_figure, line[:3])):
        return "CELL"
    return "" if end.value == "," and tail == ["TERRITORY"] and first.kind == "NUMBER" else None


def _is_a_cell(text: str, line: Line) -> bool:
    """With its title, or without."""
    line = line[1:] if line[0].kind == "SEND" and len(line) > 3 else line  # "Sai de: Peru"
    is_titled = line[0].kind in _TITLES and kinds_of(line[1:2]) == ["COLON"]
    kinds = kinds_of(line[2 * is_titled :])
    is_a_name = kinds == ["WORD"] and (is_titled or text[line[0].start].isupper())
    return is_a_name or (len(kinds) == 1 and kinds[0] in _CELLS)


def _awaits_places(line: Line) -> bool:
    """Under "1 em cada:"."""
    kinds = (
        word.kind for word in reversed(line[-_LONGEST_LIST:]) if word.kind not in ("TERRITORY", "CELL", "AND")
    )
    return [*islice(kinds, 2)] == ["COLON", "EACH"]


def _awaits_cards(line: Line) -> bool:
    kinds = kinds_of(meaningful(line[-12:]))
    cards = kinds[kinds.index("TRADE") + 1 :] if "TRADE" in kinds else None
    return cards is not None and len(cards) < 3 and {*cards} <= NAMES | {"WORD"}


def _are_cards(line: Line) -> bool:
    """Faulty cards join too: a bare TROCA would trade others."""
    kinds = set(kinds_of(meaningful(line)))
    if len(line) == 1 and (kinds == {"NEVER"} or line[0].value in ("sim", "yes")):
        return True
    is_field = kinds_of(line[:2]) == ["FROM", "COLON"]
    return bool(kinds & NAMES) and kinds <= NAMES | {"WORD", "FROM", "PLUS", "STOP"} and not is_field
