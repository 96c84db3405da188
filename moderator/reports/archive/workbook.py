"""Tables as the sheets of one workbook, written a row at a time."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from xlsxwriter import Workbook

from moderator.reports.archive.rows import Row

# More is slow to write and to open. With two columns or more, it also keeps a sheet within Excel's rows.
MOST_CELLS = 2_000_000
_LONGEST_TEXT = 32_767  # Excel's, in UTF-16 units.
_WIDE = {"name", "label", "game", "edition", "text", "detail", "objective", "cards", "dice", "note"}
_WIDE |= {"started", "opened", "ended", "at", "until"}


class Sheet(NamedTuple):
    name: str
    columns: Sequence[str]
    length: int
    rows: Iterable[Row]

    @property
    def cells(self) -> int:
        return len(self.columns) * self.length


def write_workbook(path: Path, sheets: Sequence[Sheet], elsewhere: str) -> list[str]:
    """The largest tables are left out whole until the rest fit. Returns their names."""
    kept = sorted(sheets, key=lambda sheet: sheet.cells)
    left_out = []
    while sum(sheet.cells for sheet in kept) > MOST_CELLS:
        left_out.append(kept.pop().name)
    note = f"Too long for a workbook: see {elsewhere}"
    contents = [(sheet.name, sheet.length, note if sheet.name in left_out else None) for sheet in sheets]
    with Workbook(path, {"constant_memory": True, "tmpdir": str(path.parent)}) as workbook:
        for sheet in Sheet("contents", ("table", "rows", "note"), len(contents), contents), *sheets:
            if sheet.name not in left_out:
                _write_sheet(workbook, sheet)
    return left_out


def _write_sheet(workbook: Workbook, sheet: Sheet) -> None:
    page, bold = workbook.add_worksheet(sheet.name), workbook.add_format({"bold": True})
    under_its_title = workbook.add_format({"align": "left"})
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, sheet.length, len(sheet.columns) - 1)
    for column, title in enumerate(sheet.columns):
        page.set_column(column, column, 26 if title in _WIDE else 16, under_its_title)
        page.write_string(0, column, title, bold)
    for number, row in enumerate(sheet.rows, 1):
        for column, cell in enumerate(row):
            if isinstance(cell, str):  # Never `write`, which would take some text for a formula or a link.
                page.write_string(number, column, _clipped(cell))
            elif cell is not None:
                page.write_number(number, column, cell)


def _clipped(text: str) -> str:
    if len(text) > _LONGEST_TEXT // 2 and len(units := text.encode("utf-16-le")) > 2 * _LONGEST_TEXT:
        return units[: 2 * _LONGEST_TEXT - 2].decode("utf-16-le", "ignore") + "…"
    return text
