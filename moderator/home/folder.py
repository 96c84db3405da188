"""What lies in a home's folder beside its settings, and what that tells of its past."""

import fcntl
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from moderator.errors import Halted
from moderator.store.database import FILE_NAME

ARCHIVE = "games"
OWN_BACKUP = Path("backups/auto.zip")
SCHEMA_LOCK = "schema.lock"
TICK_LOCK = "tick.lock"  # Made only once the database is, and never written to.
_EARLIER_BACKUPS = 4


class Busy(Exception):
    """Another process holds the home."""


@contextmanager
def locked(path: Path, wait: bool = True) -> Iterator[None]:
    # The system drops this lock when its process dies, however it dies.
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            raise Busy from None
        yield


def place_of(home: Path) -> str:
    """The same for as long as the folder lasts, and different in any copy of it."""
    status = (home / TICK_LOCK).stat()
    return f"{status.st_ino} {status.st_ctime_ns}"


def published_logs(home: Path) -> Iterator[Path]:
    return (home / ARCHIVE).glob("*/log.jsonl")


def had_a_database(home: Path) -> bool:
    return (home / TICK_LOCK).exists() or any(published_logs(home))


def generations(backup: Path) -> list[Path]:
    """Its own name, and those of the earlier ones, newest first."""
    numbers = range(1, _EARLIER_BACKUPS + 1)
    return [backup, *(backup.with_stem(f"{backup.stem}.earlier-{number}") for number in numbers)]


def command_for(home: Path, command: str) -> str:
    return f"moderator --home {shlex.quote(str(home.absolute()))} {command}"


def ruined(home: Path, state: str = "damaged") -> Halted:
    home = home.absolute()
    backup = next(filter(Path.exists, generations(home / OWN_BACKUP)), None)
    source = "" if backup else " from your latest backup"
    command = shlex.join(["moderator", "restore", str(backup or "FILE.zip"), str(home)])
    return Halted(f"{home / FILE_NAME} is {state}. To recover{source}, run: {command}")
