"""The home's one database."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from moderator.errors import ModeratorError
from moderator.store import rows
from moderator.store.schema import migrations
from moderator.store.tables import Rows, parameters

FILE_NAME = "moderator.db"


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
        self.editions = Rows(db, "editions", rows.StoredEdition)
        self.people = Rows(db, "people", rows.Person)
        self.addresses = Rows(db, "addresses", rows.Address)
        self.codes = Rows(db, "codes", rows.Code)
        self.games = Rows(db, "games", rows.GameRow)
        self.members = Rows(db, "members", rows.Member)
        self.tokens = Rows(db, "tokens", rows.Token)
        self.chronicles = Rows(db, "chronicles", rows.Chronicle)
        self.submissions = Rows(db, "submissions", rows.Submission)
        self.notes = Rows(db, "notes", rows.RelayedNote)
        self.inbox = Rows(db, "inbox", rows.Incoming)
        self.outbox = Rows(db, "outbox", rows.Outgoing)

    def _migrate(self, path: Path) -> None:
        known = len(migrations.applied(self._db)) + len(pending := migrations.pending(self._db))
        if known > len(migrations.pending(Database(memory=True, execute_plugins=False))):
            raise ModeratorError(f"{path} was written by a newer moderator: upgrade this one")
        if pending:
            self._db.enable_wal()
            migrations.apply(self._db)

    def close(self) -> None:
        self._db.close()

    def sql(self, query: str, *values: object) -> list[Any]:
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

    def recall(self, key: str) -> str:
        return next((value for (value,) in self.sql("SELECT value FROM state WHERE key = ?", key)), "")

    def remember(self, key: str, value: str) -> None:
        self.sql("INSERT OR REPLACE INTO state VALUES (?, ?)", key, value)

    def allows(self, key: str, now: datetime, most: int = 1, since: datetime | None = None) -> bool:
        """Counts one more occasion of this kind, unless there were `most` of them already."""
        query = "SELECT count(*) FROM occasions WHERE key = ? AND at > ?"
        if self.sql(query, key, since or "")[0][0] >= most:
            return False
        self.sql("INSERT INTO occasions VALUES (?, ?)", key, now)
        return True

    def forgive(self, key: str) -> None:
        self.sql("DELETE FROM occasions WHERE rowid = (SELECT max(rowid) FROM occasions WHERE key = ?)", key)

    def append_line(self, game: int, number: int, audience: str, line: str) -> None:
        self.sql("INSERT INTO events VALUES (?, ?, ?, ?)", game, number, audience, line)

    def log(self, game: int, audiences: Sequence[str] | None, after: int = 0, most: int = -1) -> list[str]:
        """A game's lines for these audiences, or for all."""
        gate = "" if audiences is None else f"AND audience IN ({', '.join('?' * len(audiences))})"
        query = f"SELECT line FROM events WHERE game = ? AND number > ? {gate} ORDER BY number LIMIT ?"
        return [line for (line,) in self.sql(query, game, after, *(audiences or ()), most)]
