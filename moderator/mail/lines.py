"""A body as lines that know whether they are quoted, and how plain text becomes them."""

import re
from typing import NamedTuple

from moderator.mail.limits import Budget
from moderator.mail.signed import without_armour

SIGNATURE_MARK = "-- "
# It looks like a quoted line, and opens history that has no marks.
GROUPWISE = re.compile(r">>> .{1,200}\d:\d\d.{0,10} >>>\s*$")
_QUOTE_MARKS = re.compile(r" {0,3}>(?: ?>)*+ ?")
_NARROWEST_WRAP, _WIDEST_WRAP = 60, 80


class Line(NamedTuple):
    text: str
    quoted: int = 0
    """How deeply."""
    aside: bool = False
    """Probably not written for this message: a scrap of the history."""
    boxed: bool = False
    """In the element that a mail program keeps for the signature."""
    contact: bool = False
    """A street and its number, a telephone or the like."""


def typed_line(text: str, boxed: bool = False) -> Line:
    marks = _QUOTE_MARKS.match(text)
    if marks and not GROUPWISE.match(text):
        return Line(text[marks.end() :], quoted=marks[0].count(">"))
    return Line(text, boxed=boxed)


def text_lines(text: str, parameters: dict[str, str], budget: Budget) -> list[Line]:
    budget.body_lines.spend(text.count("\n"))
    rows = without_armour(text).split("\n")
    if parameters.get("format", "").lower() == "flowed":
        return _flowed(rows, parameters.get("delsp", "").lower() == "yes")
    return _wrapped(rows)


def _flowed(rows: list[str], delete_space: bool) -> list[Line]:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    paragraphs: list[tuple[int, list[str]]] = []
    goes_on = False
    for row in rows:
        text = row.lstrip(">")
        depth = len(row) - len(text)
        text = text.removeprefix(" ")
        if not goes_on or depth != paragraphs[-1][0] or text == SIGNATURE_MARK:
            paragraphs.append((depth, []))
        goes_on = text.endswith(" ") and text != SIGNATURE_MARK
        paragraphs[-1][1].append(text[:-1] if goes_on and delete_space else text)
    return [
        Line("".join(pieces), quoted=depth) if depth else typed_line("".join(pieces))
        for depth, pieces in paragraphs
    ]


def _wrapped(rows: list[str]) -> list[Line]:
    """A program that wraps a quote after marking it leaves the end of each long line unmarked."""
    lines = [typed_line(row) for row in rows]
    width = max((len(row.rstrip()) for row, line in zip(rows, lines, strict=True) if line.quoted), default=0)
    if width > _WIDEST_WRAP:
        return lines
    width = max(width, _NARROWEST_WRAP)
    for index, (above, line) in enumerate(zip(rows, lines[1:], strict=False), start=1):
        under_a_quote = lines[index - 1].quoted or lines[index - 1].aside
        words = line.text.split(maxsplit=1)
        if under_a_quote and words and not line.quoted and len(f"{above.rstrip()} {words[0]}") > width:
            lines[index] = Line(line.text, aside=True)
    return lines
