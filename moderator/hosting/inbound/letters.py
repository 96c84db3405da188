"""Joins the reader of mail to the reader of orders."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import TypeVar

from msgspec.structs import replace

from moderator.editions.edition import Edition
from moderator.mail.incoming import Letter, OwnMail, Sheet, read_letter
from moderator.mail.limits import MAX_MESSAGE_BYTES, Refused
from moderator.reader.reading import Problem, Reading, Remark
from moderator.reader.text import Reader
from moderator.rules.board import Seat
from moderator.rules.orders import KIND_OF, gather

Item = TypeVar("Item")

# A client that mistakes the charset turns one sign into several, or into none.
_GAME = r"War\s+Simult\S{0,8}neo"
_DOT = r"[*_]?\s*+\S{0,6}(?:[·•∙⋅\ufffd∑]|&middot;|&#183;|=B7)|\s++\?{1,2}\s"
OWN_MAIL = OwnMail(
    first=re.compile(rf"{_GAME}(?:{_DOT})|War Simultneo(?!\.)", re.IGNORECASE),
    last=re.compile(
        rf"(?:Moderador\s+autom\S{{0,8}}tico\s+de|Automatic\s+moderator\s+of)\s+{_GAME}\.?", re.IGNORECASE
    ),
    # Phones and browsers rename a second download to "log (1).zip" or "log-2.zip".
    attachments=re.compile(
        r"(?:log|hist\S{1,2}rico|history|mapa)(?:[-_ ]?[(\[]?\d+[)\]]?)*(?:\.(?:jsonl|zip|txt|png))+\Z",
        re.IGNORECASE,
    ),
)
# In a signature these are a year, a postcode or a telephone, and no army.
_ADDRESS_NUMBER = re.compile(r"\b(?:19|20)\d\d\b|\d{5}|\d{4}\W\d{3}|\+\d\d\W+\d")
_ROUND_TAB = re.compile(r"\b(?:rodada|turno|round|turn|r)[\W_]*(\d+)", re.IGNORECASE)


def open_letter(raw: bytes, oversize: bool = False) -> Letter:
    if oversize:
        raise Refused("size", MAX_MESSAGE_BYTES)
    return read_letter(raw, OWN_MAIL)


def read_mail(edition: Edition, players: Mapping[Seat, str], letter: Letter) -> Reading:
    """Each text is read alone, so that the table header of one does not govern another."""
    reader = Reader(edition, players)
    body = reader.read(letter.lines)
    strays = reader.strays(line for line in letter.signature if not _ADDRESS_NUMBER.search(line))
    problems = (
        *(Problem("unread_file", name) for name in letter.unread),
        *(Problem("in_signature", line) for line in strays),
    )
    return reduce(_merge, (body, *_read_sheets(reader, letter.sheets), Reading(problems=problems)))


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
