"""The home's one database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from moderator.errors import ModeratorError
from moderator.store import rows
from moderator.store.addresses import AddressedRows
from moderator.store.editions import EditionRows
from moderator.store.games import DUE, UNARCHIVED, GameRows
from moderator.store.inbox import InboxRows
from moderator.store.outbox import SENDABLE, OutboxRows
from moderator.store.schema import migrations
from moderator.store.tables import Rows, parameters

FILE_NAME = "moderator.db"
_MEMORY = timedelta(days=30)


class Store:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            path.touch(mode=0o600)
        db = self._db = Database(path, execute_plugins=False)
        db.execute("PRAGMA busy_timeout = 60000")
        db.execute("PRAGMA foreign_keys = ON")
        try:
            self._migrate(path)
        except sqlite3.DatabaseError as error:
            raise ModeratorError(f"{path} cannot be opened: {error}") from error
        self.editions = EditionRows(db, "editions", rows.StoredEdition)
        self.people = Rows(db, "people", rows.Person)
        self.addresses = AddressedRows(db, "addresses", rows.Address)
        self.codes = AddressedRows(db, "codes", rows.Code)
        self.games = GameRows(db, "games", rows.GameRow)
        self.members = Rows(db, "members", rows.Member)
        self.tokens = Rows(db, "tokens", rows.Token)
        self.chronicles = Rows(db, "chronicles", rows.Chronicle)
        self.submissions = Rows(db, "submissions", rows.Submission)
        self.notes = Rows(db, "notes", rows.RelayedNote)
        self.inbox = InboxRows(db, "inbox", rows.Incoming)
        self.outbox = OutboxRows(db, "outbox", rows.Outgoing)

    def _migrate(self, path: Path) -> None:
        known = len(migrations.applied(self._db)) + len(pending := migrations.pending(self._db))
        if known > len(migrations.pending(Database(memory=True, execute_plugins=False))):
            raise ModeratorError(f"{path} was written by a newer moderator: upgrade this one")
        if pending:
            self._db.enable_wal()
            migrations.apply(self._db)

    def close(self) -> None:
        self._db.close()

    def _sql(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, parameters(values)).fetchall()

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[None]:
        """All or nothing. One that is not `durable` survives a crash, but may be lost in a power cut."""
        if self._db.conn.in_transaction:
            with self._db.atomic():
                yield
            return
        self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._db.commit()
        except BaseException:
            self._db.rollback()
            raise

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as target:
            self._db.conn.backup(target)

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

    def put_back(self, now: datetime) -> list[int | None]:
        """Everything that was set aside. Returns the game of each, where that is known."""
        games = self._sql(
            """SELECT id FROM games WHERE trouble != ''
            UNION ALL SELECT game FROM outbox WHERE status = 'failed'
            UNION ALL SELECT game FROM inbox LEFT JOIN members ON members.id = member
                WHERE status = 'failed'"""
        )
        self._sql("UPDATE inbox SET status = 'new' WHERE status = 'failed'")
        self._sql("UPDATE outbox SET status = 'queued', due = ? WHERE status = 'failed'", now)
        self._sql("UPDATE games SET trouble = '', wake = ? WHERE trouble != ''", now)
        return [key for (key,) in games]

    def forget_the_past(self, now: datetime) -> None:
        """Old mail's content goes, but not its key: a rescan must still know it for a duplicate."""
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
