"""SQLite keeps the room of what is deleted, and every backup copies it."""

import sqlite3
from contextlib import suppress

_FEW_PAGES = 500


def give_room_back(db: sqlite3.Connection) -> None:
    """Once most of the file is empty, so that ordinary play never pays for rewriting it."""
    free, pages = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("freelist_count", "page_count"))
    if free > max(_FEW_PAGES, pages // 2):
        db.execute("PRAGMA temp_store = FILE")  # The copy may not fit in memory.
        with suppress(sqlite3.OperationalError):  # Nor on the disk, and then nothing has changed.
            db.execute("VACUUM")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        db.execute("PRAGMA temp_store = MEMORY")
