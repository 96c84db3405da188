"""Joins the reader of mail to the reader of orders."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from moderator.editions.edition import Edition
from moderator.mail.incoming import Letter, OwnMail, Sheet, read_letter
from moderator.mail.limits import MAX_MESSAGE_BYTES, Refused
from moderator.orders.reader import read_text
from moderator.orders.reading import Problem, Reading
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
# A postcode, a year or a telephone: no army is that large.
_ADDRESS_NUMBER = re.compile(r"\d{4}|\+\d\d\W+\d")


def open_letter(raw: bytes, oversize: bool = False) -> Letter:
    if oversize:
        raise Refused("size", MAX_MESSAGE_BYTES)
    return read_letter(raw, OWN_MAIL)


def read_mail(edition: Edition, players: Mapping[Seat, str], letter: Letter) -> Reading:
    """Each text is read alone, so that the table header of one does not govern another."""
    reading = read_text(edition, players, letter.lines)
    for sheet in letter.sheets:
        # Nothing that is attached is ever relayed.
        reading = _merge(reading, replace(_read_sheet(edition, players, sheet), notes=()))
    unread = [Problem("unread_file", name) for name in letter.unread]
    misplaced = [
        Problem("in_signature", line) for line in letter.signature if is_an_order(edition, players, line)
    ]
    return _merge(reading, Reading(problems=(*unread, *misplaced)))


def _read_sheet(edition: Edition, players: Mapping[Seat, str], sheet: Sheet) -> Reading:
    reading = read_text(edition, players, sheet.lines)
    heading = f"{sheet.title}:"
    # A tab named "Remanejamento" is a heading; one named "Pronto" or "Brasil 2" must do nothing.
    if not (sheet.title and reading.orders.attacks) or read_text(edition, players, [heading]) != Reading():
        return reading
    titled = read_text(edition, players, (heading, *sheet.lines))
    return (
        titled
        if titled.orders != reading.orders and len(titled.problems) <= len(reading.problems)
        else reading
    )


def is_an_order(edition: Edition, players: Mapping[Seat, str], line: str) -> bool:
    if _ADDRESS_NUMBER.search(line):
        return False
    reading = read_text(edition, players, [line])
    return bool(reading.orders.kinds) and not reading.problems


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
