"""Reads a mail: its body, its signature and its sheets."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import Protocol, TypeVar

from msgspec.structs import replace

from moderator.reader.reading import Problem, Reading, Remark, Situation
from moderator.reader.text import Reader
from moderator.reader.withdrawal import sounds_like_withdrawing
from moderator.rules.orders import KIND_OF, gather

Item = TypeVar("Item")

# In a signature these are a year, a postcode or a telephone, and no army.
_ADDRESS_NUMBER = re.compile(r"\b(?:19|20)\d\d\b|\d{5}|\d{4}\W\d{3}|\+\d\d\W+\d")
_ROUND_TAB = re.compile(r"\b(?:rodada|turno|round|turn|r)[\W_]*(\d+)", re.IGNORECASE)


class Sheet(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def lines(self) -> Sequence[str]: ...


class Texts(Protocol):
    """As in a `mail.incoming.Letter`."""

    @property
    def lines(self) -> Sequence[str]: ...
    @property
    def signature(self) -> Sequence[str]: ...
    @property
    def sheets(self) -> Sequence[Sheet]: ...
    @property
    def unread(self) -> Sequence[str]: ...


def read(letter: Texts, situation: Situation, split: bool = False) -> Reading:
    """Each text is read alone, so that the table header of one does not govern another.

    With `split`, a message that was left open ends where the orders below it begin.
    """
    reader = Reader(situation.edition, situation.names, split)
    body = reader.read(letter.lines)
    strays = reader.strays(line for line in letter.signature if not _ADDRESS_NUMBER.search(line))
    problems = (
        *(Problem("unread_file", name) for name in letter.unread),
        *(Problem("in_signature", line) for line in strays),
    )
    whole = reduce(_merge, (body, *_read_sheets(reader, letter.sheets), Reading(problems=problems)))
    is_silent = not (whole.orders.kinds or whole.notes or whole.says("pass", "undo"))
    return replace(whole, withdraws=is_silent and sounds_like_withdrawing(letter.lines))


def _read_sheets(reader: Reader, sheets: Sequence[Sheet]) -> list[Reading]:
    """In a workbook with a tab for each round, the latest round that has orders is the one meant."""
    readings: dict[Sheet, Reading] = {}
    latest = 0
    for sheet in sorted(sheets, key=_round_of, reverse=True):
        if 0 < _round_of(sheet) < latest:
            readings[sheet] = Reading(remarks=(Remark("talk", sheet.title),))
        else:
            # Nothing that is attached is ever relayed.
            readings[sheet] = replace(reader.read(sheet.lines, sheet.title), notes=())
            latest = latest or (_round_of(sheet) if readings[sheet].has_order_lines else 0)
    return [readings[sheet] for sheet in sheets]


def _round_of(sheet: Sheet) -> int:
    found = _ROUND_TAB.search(sheet.title)
    return int(found[1]) if found else 0


def _merge(one: Reading, other: Reading) -> Reading:
    orders = [
        line for kind in KIND_OF.values() for line in _union(one.orders.of(kind), other.orders.of(kind))
    ]
    return Reading(
        gather(orders),
        _union(one.commands, other.commands),
        _union(one.notes, other.notes),
        _union(one.problems, other.problems),
        _union(one.remarks, other.remarks),
    )


def _union(first: tuple[Item, ...], second: tuple[Item, ...]) -> tuple[Item, ...]:
    """People paste a table and attach it too: what both say counts once."""
    return (*first, *(Counter(second) - Counter(first)).elements())
