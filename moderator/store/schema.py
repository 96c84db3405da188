"""The database's shape. A released migration is never edited: a change is a new one below it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Importing it is a sixth of a tick, so only a tick that migrates does.
    from sqlite_utils import Database

_SET = "moderator"
MIGRATIONS: dict[str, Callable[[Database], None]] = {}


def applied_migrations(db: Connection) -> set[str]:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'").fetchall():
        return set()
    return {
        name for (name,) in db.execute("SELECT name FROM _sqlite_migrations WHERE migration_set = ?", [_SET])
    }


def migrate(path: Path) -> None:
    from sqlite_utils import Database, Migrations

    migrations = Migrations(_SET)
    for name, step in MIGRATIONS.items():
        migrations(name=name)(step)
    with closing(Database(path, execute_plugins=False)) as db:
        db.execute("PRAGMA busy_timeout = 60000")
        db.enable_wal()
        migrations.apply(db)


def _migration(step: Callable[[Database], None]) -> None:
    MIGRATIONS[step.__name__] = step


@_migration
def first_schema(db: Database) -> None:
    for statement in _FIRST_SCHEMA.split(";"):
        db.execute(statement)


@_migration
def held_mail_keeps_its_reading(db: Database) -> None:
    db.execute("ALTER TABLE inbox ADD COLUMN reading TEXT NOT NULL DEFAULT ''")


@_migration
def addresses_at_any_spelling(db: Database) -> None:
    undotted = "replace(substr(address, 1, instr(address, '@') - 1), '.', '')"
    db.execute(f"CREATE INDEX addresses_undotted ON addresses ({undotted})")


@_migration
def submissions_keep_edits_and_questions(db: Database) -> None:
    for column in ("cancels TEXT", "questions TEXT NOT NULL DEFAULT ''", "settles TEXT"):
        db.execute(f"ALTER TABLE submissions ADD COLUMN {column}")


@_migration
def games_keep_moving(db: Database) -> None:
    for table, column in (
        ("members", "vote_until TEXT"),
        ("members", "autopilot TEXT"),
        ("members", "chased TEXT NOT NULL DEFAULT ''"),
        ("submissions", "automatic INTEGER NOT NULL DEFAULT 0"),
        ("games", "paused_until TEXT"),
        ("games", "delayed INTEGER NOT NULL DEFAULT 0"),
    ):
        db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")


@_migration
def pages_start_from_standing_orders(db: Database) -> None:
    # An older page would ignore the orders in a new link, and its mail would wipe them.
    db.execute("UPDATE games SET archived = 0")


@_migration
def mail_keeps_its_folder(db: Database) -> None:
    db.execute("ALTER TABLE inbox ADD COLUMN folder TEXT NOT NULL DEFAULT 'INBOX'")
    db.execute("CREATE INDEX inbox_arrival ON inbox (sender, folder, arrived)")


@_migration
def league(db: Database) -> None:
    for statement in _LEAGUE.split(";"):
        db.execute(statement)


@_migration
def fair_shares(db: Database) -> None:
    for column in ("rank TEXT NOT NULL DEFAULT 'report'", "cause TEXT NOT NULL DEFAULT ''", "gist TEXT"):
        db.execute(f"ALTER TABLE outbox ADD COLUMN {column}")
    # Any earlier receipt may be a warning.
    db.execute(
        """UPDATE outbox SET rank = CASE WHEN kind IN ('alert', 'courtesy') THEN kind
        WHEN kind IN ('note', 'notice') THEN 'chatter' ELSE 'warning' END
        WHERE kind != 'report' AND NOT restarts"""
    )
    db.execute("ALTER TABLE members ADD COLUMN voice TEXT")


@_migration
def autopilot_is_booked_ahead(db: Database) -> None:
    db.execute("ALTER TABLE members ADD COLUMN booking TEXT")


@_migration
def submissions_tell_a_wait(db: Database) -> None:
    db.execute("ALTER TABLE submissions ADD COLUMN waits INTEGER NOT NULL DEFAULT 0")


@_migration
def older_pauses_get_an_end(db: Database) -> None:
    db.execute("UPDATE games SET wake = '2000-01-01T00:00:00+00:00' WHERE paused = 'creator'")


@_migration
def a_draw_keeps_its_voters(db: Database) -> None:
    db.execute("ALTER TABLE members ADD COLUMN asked_until TEXT")


_LEAGUE = """
CREATE TABLE results (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL UNIQUE REFERENCES games, fingerprint TEXT, result TEXT
);
CREATE INDEX results_fingerprint ON results (fingerprint);
CREATE TABLE identities (
    id INTEGER PRIMARY KEY, person INTEGER NOT NULL UNIQUE REFERENCES people, member TEXT
);
CREATE TABLE joins (id INTEGER PRIMARY KEY, member TEXT NOT NULL UNIQUE, kept TEXT);
CREATE TABLE rematches (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, sequel INTEGER NOT NULL REFERENCES games
)
"""

_FIRST_SCHEMA = """
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE occasions (key TEXT NOT NULL, at TEXT NOT NULL);
CREATE INDEX occasions_key ON occasions (key, at);
CREATE TABLE editions (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, body TEXT, shapes TEXT);
CREATE TABLE people (
    id INTEGER PRIMARY KEY, name TEXT, address TEXT, language TEXT, stopped INTEGER
);
CREATE TABLE addresses (
    id INTEGER PRIMARY KEY, address TEXT NOT NULL UNIQUE, person INTEGER NOT NULL REFERENCES people
);
CREATE TABLE codes (
    id INTEGER PRIMARY KEY, address TEXT, person INTEGER NOT NULL REFERENCES people, code TEXT,
    expires TEXT, tries INTEGER
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY, name TEXT, key TEXT NOT NULL UNIQUE, edition INTEGER NOT NULL REFERENCES editions,
    options TEXT, creator INTEGER REFERENCES people, status TEXT, computers INTEGER,
    secret TEXT, phase_secret TEXT, position TEXT, names TEXT, luck TEXT, head TEXT, lines INTEGER,
    step INTEGER, news INTEGER, opened INTEGER, last_mail INTEGER, deadline TEXT, told TEXT, slipped INTEGER,
    reminder TEXT, hold TEXT, forced INTEGER, paused TEXT, closing TEXT, wake TEXT, trouble TEXT,
    archived INTEGER, listing TEXT
);
CREATE INDEX games_wake ON games (wake);
CREATE INDEX games_unarchived ON games (id) WHERE archived < lines;
CREATE TABLE members (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, person INTEGER REFERENCES people,
    name TEXT, role TEXT, seat TEXT, away TEXT, missed INTEGER, holidays INTEGER, back TEXT, vote TEXT,
    muted INTEGER, receipted INTEGER
);
CREATE INDEX members_game ON members (game);
CREATE INDEX members_person ON members (person);
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, person INTEGER NOT NULL REFERENCES people,
    member INTEGER REFERENCES members
);
CREATE INDEX tokens_person ON tokens (person, member);
CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, audience TEXT NOT NULL,
    line TEXT NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE chronicles (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, language TEXT, lines INTEGER,
    names TEXT, text TEXT, UNIQUE (game, language)
);
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY, member INTEGER NOT NULL REFERENCES members, round INTEGER, step INTEGER,
    arrived TEXT, orders TEXT, amends INTEGER, clears TEXT, undoes INTEGER, ready INTEGER
);
CREATE INDEX submissions_member ON submissions (member, round);
CREATE TABLE notes (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, author INTEGER NOT NULL REFERENCES members
);
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, sender TEXT, arrived TEXT, oversize INTEGER,
    status TEXT, member INTEGER REFERENCES members, round INTEGER, trouble TEXT, raw BLOB
);
CREATE INDEX inbox_status ON inbox (status, arrived);
CREATE INDEX inbox_sender ON inbox (sender);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY, kind TEXT, recipient TEXT, message_id TEXT, due TEXT,
    member INTEGER REFERENCES members, game INTEGER REFERENCES games, report TEXT, status TEXT,
    restarts INTEGER, refusals INTEGER, trouble TEXT, raw BLOB
);
CREATE INDEX outbox_status ON outbox (status, due);
CREATE INDEX outbox_game ON outbox (game, status)
"""
