"""Whether a database is whole."""

import sqlite3
from typing import Any

# SQLite keeps no checksums. Where the last page of a long value is wiped, it sees nothing wrong.
_WIPED = "\0" * 64
_IS_WIPED = f"substr(CAST([{{}}] AS BLOB), -{len(_WIPED)}) = zeroblob({len(_WIPED)})"
_ANY_BYTES = ("inbox", "raw")  # Other people's mail may end as it likes.
_JSON = (("events", "line"), ("editions", "body"))


class Damaged(sqlite3.DatabaseError):
    """What SQLite itself does not notice."""


def is_damage(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorname", "")
    return isinstance(error, Damaged) or code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def check_cells(table: str, rows: list[Any]) -> None:
    """For what is about to be used: a wiped log must not be mailed, nor a wiped mail sent."""
    for row in rows:
        for cell in row:
            if type(cell) is str:
                is_wiped = cell.endswith(_WIPED)
            else:
                is_wiped = type(cell) is bytes and table != _ANY_BYTES[0] and cell.endswith(_WIPED.encode())
            if is_wiped:
                raise Damaged(f"part of the table {table} is wiped")


def is_sound(db: sqlite3.Connection) -> bool:
    """Reads all of it."""
    try:
        if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            return False
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return not any(_has_lost_text(db, table) for (table,) in tables)
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def _has_lost_text(db: sqlite3.Connection, table: str) -> bool:
    columns = [name for _, name, kind, *_ in db.execute(f"PRAGMA table_info([{table}])") if kind != "INTEGER"]
    tests = [_IS_WIPED.format(name) for name in columns if (table, name) != _ANY_BYTES]
    tests += [f"NOT json_valid([{name}])" for name in columns if (table, name) in _JSON]
    return bool(db.execute(f"SELECT 1 FROM [{table}] WHERE {' OR '.join(tests) or 0} LIMIT 1").fetchall())
