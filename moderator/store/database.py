"""The home's one database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from moderator.errors import ModeratorError
from moderator.store import rows
from moderator.store.addresses import AddressedRows
from moderator.store.editions import EditionRows
from moderator.store.engine import check_sqlite
from moderator.store.games import DUE, UNARCHIVED, GameRows
from moderator.store.inbox import InboxRows
from moderator.store.league import Identity, Join, Rematch, ResultRows, StoredResult
from moderator.store.outbox import SENDABLE, OutboxRows
from moderator.store.schema import MIGRATIONS, applied_migrations, migrate
from moderator.store.soundness import is_sound
from moderator.store.space import give_room_back
from moderator.store.submissions import SubmissionRows
from moderator.store.tables import Rows, parameters

FILE_NAME = "moderator.db"
_MEMORY = timedelta(days=30)
_NO_WIPING = "PRAGMA secure_delete = FAST"  # Or some builds write every sent report again, as zeros.
_PAST = (("occasions", "at"), ("outbox", "due"), ("inbox", "arrived"), ("submissions", "arrived"))


class Lost(Exception):
    """There should be a database here, and there is none."""


class Store:
    def __init__(self, path: Path, may_create: bool = True) -> None:
        check_sqlite()
        # Before SQLite sees an empty file: it would delete the write-ahead log beside it.
        if not (may_create or (path.exists() and path.stat().st_size)):
            raise Lost
        if not path.exists():
            path.touch(mode=0o600)
        db = self._db = sqlite3.connect(path, timeout=60, isolation_level=None)
        try:
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("PRAGMA temp_store = MEMORY")
            db.execute("PRAGMA cache_size = -8000")  # kB: a batch of reports.
            db.execute(_NO_WIPING)
            self._migrate(path, may_create)
        except BaseException:
            db.close()
            raise
        self.editions = EditionRows(db, "editions", rows.StoredEdition)
        self.people = Rows(db, "people", rows.Person)
        self.addresses = AddressedRows(db, "addresses", rows.Address)
        self.codes = AddressedRows(db, "codes", rows.Code)
        self.games = GameRows(db, "games", rows.GameRow)
        self.members = Rows(db, "members", rows.Member)
        self.tokens = Rows(db, "tokens", rows.Token)
        self.chronicles = Rows(db, "chronicles", rows.Chronicle)
        self.submissions = SubmissionRows(db)
        self.notes = Rows(db, "notes", rows.RelayedNote)
        self.inbox = InboxRows(db, "inbox", rows.Incoming)
        self.outbox = OutboxRows(db, "outbox", rows.Outgoing)
        self.results = ResultRows(db, "results", StoredResult)
        self.identities = Rows(db, "identities", Identity)
        self.joins = Rows(db, "joins", Join)
        self.rematches = Rows(db, "rematches", Rematch)

    def _migrate(self, path: Path, may_create: bool) -> None:
        applied = applied_migrations(self._db)
        if not (applied or may_create):
            raise Lost
        if applied - MIGRATIONS.keys():
            raise ModeratorError(f"{path} was written by a newer moderator: upgrade this one")
        if MIGRATIONS.keys() - applied:
            migrate(path)

    def close(self) -> None:
        self._db.close()

    def _sql(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, parameters(values)).fetchall()

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[None]:
        """All or nothing. One that is not `durable` survives a crash, but may be lost in a power cut."""
        if self._db.in_transaction:
            with self._savepoint():
                yield
            return
        self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._db.commit()
        except BaseException:
            self.submissions.forget_sums()
            self._db.rollback()
            raise

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        self._db.execute("SAVEPOINT part")
        try:
            yield
        except BaseException:
            self.submissions.forget_sums()
            if self._db.in_transaction:  # A full disk may have ended it all.
                self._db.execute("ROLLBACK TO part")
            raise
        finally:
            if self._db.in_transaction:
                self._db.execute("RELEASE part")

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as target:
            self._db.backup(target)

    def shrink(self) -> None:
        give_room_back(self._db)

    def is_sound(self) -> bool:
        return is_sound(self._db)

    def has_seen_later_than(self, time: datetime) -> bool:
        """Whether mail has come, or a running game begun, after that."""
        query = """SELECT EXISTS (SELECT 1 FROM inbox WHERE arrived > ?1)
            OR EXISTS (SELECT 1 FROM games JOIN events ON game = games.id AND number = 1
                WHERE status = 'running' AND json_extract(line, '$.at') > ?1)"""
        return bool(self._sql(query, time)[0][0])

    def rewind(self, now: datetime) -> None:
        """What a clock that was ahead dated later than now has happened by now."""
        self.submissions.forget_sums()
        for table, column in _PAST:
            self._sql(f"UPDATE {table} SET {column} = ?1 WHERE {column} > ?1", now)
        self._sql("DELETE FROM state WHERE key LIKE '%rests'")

    def has_work(self, now: datetime) -> bool:
        query = f"""SELECT EXISTS (SELECT 1 FROM inbox WHERE status = 'new')
            OR EXISTS (SELECT 1 FROM games WHERE {DUE}) OR EXISTS (SELECT 1 FROM games WHERE {UNARCHIVED})
            OR EXISTS (SELECT 1 FROM outbox WHERE {SENDABLE})"""
        return bool(self._sql(query, now, now)[0][0]) or self.recall("index") == "stale"

    def next_work(self, after: datetime) -> datetime | None:
        """The first deadline, reminder or try that comes later than that."""
        query = """SELECT min(at) FROM (SELECT min(wake) AS at FROM games WHERE wake > ?1
            UNION ALL SELECT min(due) FROM outbox WHERE status = 'queued' AND due > ?1)"""
        ((at,),) = self._sql(query, after)
        return datetime.fromisoformat(at) if at else None

    def recall(self, key: str) -> str:
        return next((value for (value,) in self._sql("SELECT value FROM state WHERE key = ?", key)), "")

    def recall_time(self, key: str) -> datetime | None:
        return datetime.fromisoformat(time) if (time := self.recall(key)) else None

    def remember(self, **values: str) -> None:
        for pair in values.items():
            self._sql("INSERT OR REPLACE INTO state VALUES (?, ?)", *pair)

    def count_occasions(self, key: str, since: datetime | None) -> int:
        return int(
            self._sql("SELECT count(*) FROM occasions WHERE key = ? AND at > ?", key, since or "")[0][0]
        )

    def add_occasion(self, key: str, now: datetime) -> None:
        self._sql("INSERT INTO occasions VALUES (?, ?)", key, now)

    def drop_occasion(self, key: str) -> None:
        self._sql("DELETE FROM occasions WHERE rowid = (SELECT max(rowid) FROM occasions WHERE key = ?)", key)

    def set_aside(self) -> list[tuple[str, int | str, str]]:
        """Each with its kind, its number or name, and its trouble."""
        return self._sql(
            """SELECT 'mail', id, trouble FROM inbox WHERE status = 'failed'
            UNION ALL SELECT kind, id, trouble FROM outbox WHERE status = 'failed'
            UNION ALL SELECT 'game', name, trouble FROM games WHERE trouble != ''"""
        )

    def put_back(self, now: datetime, trouble: str = "%") -> list[int | None]:
        """All that was set aside, or all with that trouble. Returns the game of each, where that is known."""
        game, mail = "trouble != '' AND trouble LIKE ?1", "status = 'failed' AND trouble LIKE ?1"
        games = self._sql(
            f"""SELECT id FROM games WHERE {game} UNION ALL SELECT game FROM outbox WHERE {mail}
            UNION ALL SELECT game FROM inbox LEFT JOIN members ON members.id = member WHERE {mail}""",
            trouble,
        )
        self._sql(f"UPDATE inbox SET status = 'new' WHERE {mail}", trouble)
        self._sql(f"UPDATE outbox SET status = 'queued', due = ?2 WHERE {mail}", trouble, now)
        self._sql(f"UPDATE games SET trouble = '', wake = ?2 WHERE {game}", trouble, now)
        return [key for (key,) in games]

    def forget_the_past(self, now: datetime) -> None:
        """Old mail's content goes, but not its key: a rescan must still know it for a duplicate."""
        self._sql("PRAGMA secure_delete = ON")
        long_ago, gone = now - _MEMORY, "DELETE FROM outbox WHERE status IN ('sent', 'dead') AND due < ?"
        self._sql(f"{gone} AND report IS NULL", long_ago)
        self._sql(gone, now - 12 * _MEMORY)
        self._sql(
            "UPDATE inbox SET raw = x'' WHERE status = 'done' AND arrived < ? AND length(raw)", long_ago
        )
        yesterday = now - timedelta(days=1)  # Until then a bounce may have a mail sent again.
        self._sql("UPDATE outbox SET raw = x'' WHERE status = 'sent' AND due < ? AND length(raw)", yesterday)
        self._sql("DELETE FROM occasions WHERE at < ? AND key NOT LIKE 'stranger %'", long_ago)
        self._sql("DELETE FROM codes WHERE expires < ?", now)
        self._sql("DELETE FROM chronicles WHERE game IN (SELECT id FROM games WHERE status = 'finished')")
        self._sql(_NO_WIPING)
