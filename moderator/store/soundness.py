"""Whether a database is whole."""

import sqlite3

# SQLite keeps no checksums. Where the last page of a long value is wiped, it sees nothing wrong.
WIPED = "\0" * 64
_IS_WIPED = f"substr(CAST([{{}}] AS BLOB), -{len(WIPED)}) = zeroblob({len(WIPED)})"
_ANY_BYTES = ("inbox", "raw")  # Other people's mail may end as it likes.
_JSON = (("events", "line"), ("editions", "body"))


class Damaged(sqlite3.DatabaseError):
    """What SQLite itself does not notice."""


def is_damage(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorname", "")
    return isinstance(error, Damaged) or code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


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
