"""The rows of an XLSX workbook, as its owner sees them.

openpyxl builds an object for every style and cell, which a small file can turn into many seconds.
Only the values are wanted here, and each byte and element is paid for from the message's budget.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, timedelta
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from moderator.mail.limits import Budget

_DATE_FORMATS = {str(number) for number in (*range(14, 23), 45, 46, 47)}
_LITERAL = re.compile(r'"[^"]*"|\[[^]]*\]|[\\_*].')
_WIDEST_GAP = 50
_HIDDEN = ("1", "true", "hidden", "veryHidden")
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, ValueError)


class Damaged(Exception):
    """Not a workbook, or one that is broken or has a password."""


def read_workbook(content: bytes, budget: Budget) -> list[tuple[str, list[list[str]]]]:
    """The title and rows of each visible tab."""
    budget.zip_entries.spend(content.count(b"PK\x01\x02"))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return list(_Workbook(archive, budget).tabs())
    except (*_DAMAGE, RuntimeError, OverflowError) as error:  # zipfile's two for passwords and odd offsets.
        raise Damaged from error


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, budget: Budget) -> None:
        self._archive = archive
        self._budget = budget
        links = self._xml("xl/_rels/workbook.xml.rels")
        self._paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
        by_kind = {link.get("Type", "").rpartition("/")[2]: self._paths[link.get("Id")] for link in links}
        strings, styles = (
            self._xml(by_kind[kind]) if kind in by_kind else Element("")
            for kind in ("sharedStrings", "styles")
        )
        self._strings = [_text(string) for string in strings]
        self._date_styles = _date_styles(styles)

    def tabs(self) -> Iterator[tuple[str, list[list[str]]]]:
        for tab in self._xml("xl/workbook.xml").iterfind("sheets/sheet"):
            self._budget.parts.spend(1)
            if tab.get("state") not in _HIDDEN:
                link = next((value for name, value in tab.items() if name.endswith(":id")), None)
                rows = self._xml(self._paths[link]).iterfind("sheetData/row")
                yield tab.get("name", ""), list(self._rows(rows))

    def _rows(self, rows: Iterator[Element]) -> Iterator[list[str]]:
        previous = 0
        for row in rows:
            number = int(row.get("r", previous + 1))
            if number > previous + 1:
                yield []
            previous = number
            if row.get("hidden") not in _HIDDEN:
                yield self._cells(row)

    def _cells(self, row: Element) -> list[str]:
        cells: list[str] = []
        column = 0
        for cell in row:
            column = _column(cell.get("r", "")) or column + 1
            if len(cell) and (value := self._value(cell)):
                cells += [""] * min(column - 1 - len(cells), _WIDEST_GAP) + [value]
        # One stored string can fill every cell.
        self._budget.text_bytes.spend(sum(map(len, cells)) + len(cells))
        return cells

    def _value(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v", "")
        if kind == "inlineStr":
            return "".join(map(_text, cell.iterfind("is")))
        if not value:
            return "#N/A" if kind == "n" and cell.find("f") is not None else ""  # Never calculated.
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if kind != "n":
            return value
        # A spreadsheet turns "3/4" into a date, and stores that as a large number.
        if cell.get("s") in self._date_styles and 0 <= float(value) < 100_000:
            return f"{date(1899, 12, 30) + timedelta(float(value)):%d/%m/%Y}"
        return f"{float(value):.12g}"

    def _xml(self, path: str) -> Element:
        entry = self._archive.getinfo(path)
        # zipfile stops at the size it is asked for only with these two methods.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Damaged
        with self._archive.open(entry) as file:
            source = file.read(self._budget.sheet_bytes.left + 1)
        self._budget.sheet_bytes.spend(len(source))
        self._budget.sheet_elements.spend(source.count(b"<") - source.count(b"</"))
        builder = TreeBuilder()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda name, attributes: builder.start(
            name.rpartition(":")[2], attributes
        )
        parser.EndElementHandler = lambda name: builder.end(name.rpartition(":")[2])
        parser.CharacterDataHandler = builder.data
        parser.StartDoctypeDeclHandler = _refuse_entities
        parser.Parse(source, True)
        return builder.close()


def _refuse_entities(*_: object) -> None:
    raise Damaged


def _text(string: Element) -> str:
    text = "".join(run.text or "" for run in (*string.iterfind("t"), *string.iterfind("r/t")))
    return text.replace("_x000D_", "")


def _date_styles(styles: Element) -> set[str]:
    formats = _DATE_FORMATS | {
        custom.get("numFmtId", "")
        for custom in styles.iterfind("numFmts/numFmt")
        if re.search("[dmyh]", _LITERAL.sub("", custom.get("formatCode", "")[:100].lower()))
    }
    cell_styles = styles.iterfind("cellXfs/xf")
    return {str(index) for index, style in enumerate(cell_styles) if style.get("numFmtId") in formats}


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789")[:3]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
