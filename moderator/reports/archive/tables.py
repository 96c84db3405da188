"""Writes a game's tables as CSV files and as one SQLite file."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from moderator.record.log import read_events
from moderator.reports.archive.rows import TABLES, Cell, Row, Tabulated, references, tabulate

DATABASE_NAME = "game.sqlite"

# A spreadsheet set to Portuguese splits at semicolons, so a cell may begin in the middle of ours.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[-=+@＝＋－＠])""")


def write_tables(lines: Sequence[str], directory: Path) -> None:
    """`lines` must be safe to publish. Earlier files are replaced, each one whole or not at all."""
    tables = tabulate(read_events(lines))
    directory.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=directory) as scratch:
        for name, rows in tables.items():
            _write_csv(Path(scratch, f"{name}.csv"), list(TABLES[name].columns), rows)
        _write_database(Path(scratch, DATABASE_NAME), tables)
        for path in list(Path(scratch).iterdir()):
            path.replace(directory / path.name)


def _write_csv(path: Path, columns: list[str], rows: list[Row]) -> None:
    # Without the byte order mark, Excel garbles accents.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(map(_as_text, row) for row in rows)


def _as_text(cell: Cell) -> Cell:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def _write_database(path: Path, tables: Tabulated) -> None:
    with Database(path) as database, database.atomic():
        for name, (key, columns) in TABLES.items():
            database.create_table(name, columns, pk=key, foreign_keys=references(name))
            database.conn.executemany(
                f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", tables[name]
            )
