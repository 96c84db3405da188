"""The visible tabs and rows of a workbook: XLSX, XLS and ODS by calamine, and Excel's XML of 2003."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import groupby, islice
from xml.etree import ElementTree

import msgspec
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from moderator.mail.apart import run_apart
from moderator.mail.files import OLE, ZIP
from moderator.mail.limits import Budget
from moderator.mail.packages import packed, unpacked

Tab = tuple[str, list[list[str]]]

_WIDEST_GAP = 50
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_TYPES_OF_2003: dict[str, Callable[[str], object]] = {
    "Number": float,
    "Boolean": lambda text: text == "1",
    "DateTime": lambda text: date.fromisoformat(text[:10]),
}
# MS-XLS: the record that opens a tab, and a row's record with its number and its flags.
_XLS_TAB = re.compile(rb"\x09\x08\x10\x00\x00\x06\x10\x00")
_XLS_ROW = re.compile(rb"\x08\x02\x10\x00(..).{10}(.)", re.DOTALL)


def read_workbook(content: bytes, budget: Budget) -> list[Tab]:
    members = {}
    if content.startswith(ZIP):
        members = unpacked(content, budget)
    elif not content.startswith(OLE):
        budget.take_xml(content)
        if _ODS in content:  # Flat: all of an ODS in one XML file.
            members = {"mimetype": _ODS, "META-INF/manifest.xml": b"", "content.xml": content}

    def work() -> bytes:
        if members or content.startswith(OLE):
            return msgspec.json.encode(list(_tabs(packed(members) if members else content)))
        return msgspec.json.encode(list(_tabs_of_2003(content)))

    tabs = msgspec.json.decode(run_apart(work, budget), type=list[Tab])
    budget.parts.spend(len(tabs))
    return tabs


def _tabs(content: bytes) -> Iterator[Tab]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    records = _XLS_TAB.split(content)[1:]
    for tab, record in zip(tabs, records if len(records) == len(tabs) else [b""] * len(tabs), strict=True):
        if tab.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(tab.name)
            hidden = {
                int.from_bytes(at, "little") for at, flags in _XLS_ROW.findall(record) if flags[0] & 0x20
            }
            rows = enumerate(sheet.to_python(), sheet.start[0] if sheet.start else 0)
            yield tab.name, [_cells(row) for number, row in rows if number not in hidden]


def _tabs_of_2003(content: bytes) -> Iterator[Tab]:
    for tab in ElementTree.fromstring(content.lstrip()).iter(f"{_SS}Worksheet"):
        if "Hidden" not in tab.findtext(".//{*}Visible", ""):
            rows: list[list[str]] = []
            for row in tab.iter(f"{_SS}Row"):
                rows += [[]] * (f"{_SS}Index" in row.attrib)
                rows += [_cells(_values_of_2003(row))] * (row.get(f"{_SS}Hidden") != "1")
            yield tab.get(f"{_SS}Name", ""), rows


def _values_of_2003(row: ElementTree.Element) -> list[object]:
    values: list[object] = []
    for cell in row:
        values += [""] * (int(cell.get(f"{_SS}Index", 0)) - 1 - len(values))
        data = cell.find(f"{_SS}Data")
        text, kind = ("", "") if data is None else ("".join(data.itertext()), data.get(f"{_SS}Type", ""))
        values.append(_TYPES_OF_2003.get(kind, str)(text) if text else "")
        values += [""] * int(cell.get(f"{_SS}MergeAcross", 0))
    return values


def _cells(values: Iterable[object]) -> list[str]:
    cells: list[str] = []
    for value, run in groupby(map(_shown, values)):
        cells += islice(run, None if value else _WIDEST_GAP)
    return cells


def _shown(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, date):  # A spreadsheet turns "3/4" into one.
        return f"{value:%d/%m/%Y}"
    return f"{value:.12g}" if isinstance(value, float) else str(value).upper()
