"""Rows of cells, from CSV or from a workbook, as lines with tabs between the cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from moderator.mail.characters import one_line, plain
from moderator.mail.limits import Budget, Unreadable

_SEPARATORS = "\t;|,"  # Ties go to the first: a comma is the likeliest to be part of a cell.
_DECLARED = re.compile(r'"?sep=([^\n"])"?\n', re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?[eE][+-]\d{1,2}")
_QUOTED = re.compile(r'"[^"\n]*"')
# Apple's Numbers writes a table's name above it and in its tab's, and lists them all in a tab of its own.
_TABLE_NAME = re.compile(r"(?:^|^[^\t:]+: | - )Tab(?:le|ela|la|leau|elle|ella|el) \d+(?:-\d+)*$")
_EXPORT_SUMMARY = re.compile(r"Numbers[^\t]*\t[^\t]*Numbers[^\t]*\t[^\t]*Excel")


@dataclass(frozen=True)
class Sheet:
    title: str
    """The name of a workbook's tab; "" for any other file."""
    lines: tuple[str, ...]


def sheet_of(title: str, rows: Iterable[list[str]], budget: Budget) -> Sheet:
    lines: list[str] = []
    for row in rows:
        for line in _row_lines([cell and plain(cell).strip() for cell in row], budget):
            budget.keep(line)
            if _EXPORT_SUMMARY.search(line[:200]):
                return Sheet("", ())
            if (line or (lines and lines[-1])) and not _TABLE_NAME.fullmatch(line.strip()):
                lines.append(line)
    title = _TABLE_NAME.sub("", one_line(title)[:100])
    return Sheet(title, tuple(lines[:-1] if lines and not lines[-1] else lines))


def _row_lines(cells: list[str], budget: Budget) -> list[str]:
    filled = [cell for cell in cells if cell]
    # A cell alone in its row may hold a whole text; among others, it is only wrapped.
    if len(filled) == 1 and "\n" in filled[0]:
        budget.body_lines.spend(filled[0].count("\n"))
        return filled[0].split("\n")
    return ["\t".join(" ".join(cell.split()) for cell in cells).rstrip()]


def csv_rows(text: str, budget: Budget) -> Iterator[list[str]]:
    budget.body_lines.spend(text.count("\n"))
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        # csv.Sniffer is misled by a title, and by two tables of different widths.
        sample = _QUOTED.sub("", text[:20_000]).split("\n")
        separator = max(_SEPARATORS, key=lambda sign: sum(sign in line for line in sample))
    if text.count('"') % 2:
        text = text.replace('"', "")  # A stray one would swallow every row below it.
    lines = (f"{line}\n" for line in text.split("\n"))
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
            budget.sheet_elements.spend(len(row))
            # A cell in scientific format is saved as it is shown: 12 as "1,20E+01".
            yield [f"{float(c.replace(',', '.')):.12g}" if _SCIENTIFIC.fullmatch(c) else c for c in row]
    except (csv.Error, ValueError) as error:
        raise Unreadable from error
