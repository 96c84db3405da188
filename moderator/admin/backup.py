"""A home in one zip file: its settings and its database. The archive is rebuilt from those."""

import shutil
import tempfile
import time
import zipfile
import zlib
from pathlib import Path

from moderator.errors import Halted, ModeratorError
from moderator.home.config import CONFIG_NAME, INBOX, SENT, Config, read_config
from moderator.home.folder import ARCHIVE, SCHEMA_LOCK, TICK_LOCK, locked
from moderator.home.home import Home
from moderator.home.pulse import Pulse
from moderator.mail.maildir import create_maildir
from moderator.store.database import FILE_NAME
from moderator.tick.alarm import end_alarm
from moderator.tick.backups import write_backup
from moderator.tick.lease import mark_as_restored


def back_up(home: Home, target: Path) -> None:
    if target.resolve().is_relative_to((home.path / ARCHIVE).resolve()):
        raise ModeratorError(f"a backup holds every secret, and {home.path / ARCHIVE} is for publishing")
    if target.exists() and not _is_a_backup(target):
        raise ModeratorError(f"{target} exists and is not a backup: give the name of a zip file to write")
    if not target.parent.is_dir():
        raise ModeratorError(f"there is no folder {target.parent}")
    write_backup(home, target)


def _is_a_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return FILE_NAME in archive.namelist()
    except (zipfile.BadZipFile, IsADirectoryError):
        return False


def restore(backup: Path, directory: Path) -> Config:
    """Into a new folder, or into a home that waits for a backup. That keeps all but its database."""
    is_a_home = directory.exists() and any(directory.iterdir())
    if is_a_home and not _needs_a_backup(directory):
        raise ModeratorError(f"{directory} is not empty, nor a damaged home: restore into a new folder")
    directory.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=directory if is_a_home else directory.parent) as folder:
        draft = Path(folder, "home")
        config = _unpack(backup, draft)
        if not is_a_home:
            draft.replace(directory)
        elif config.address != read_config(directory).address:
            raise ModeratorError(f"{backup} is of another home, that of {config.address}")
        else:
            _replace_database(directory, draft / FILE_NAME)
    return read_config(directory)


def _needs_a_backup(directory: Path) -> bool:
    if not (directory / CONFIG_NAME).exists():
        return False
    try:
        with Home(directory) as home:
            home.check_database()
            return bool(home.store.recall("fork"))
    except Halted:
        return True


def _unpack(backup: Path, draft: Path) -> Config:
    draft.mkdir(mode=0o700)
    (draft / TICK_LOCK).touch()  # So that an empty database is not taken for a new home's.
    try:
        with zipfile.ZipFile(backup) as archive:
            for name in (CONFIG_NAME, FILE_NAME):
                (draft / name).touch(mode=0o600)
                with archive.open(name) as packed, (draft / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
        with Home(draft) as home, home.store.transaction():
            home.check_database()
            home.store.games.unarchive_all()
            mark_as_restored(home.store)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, Halted) as error:
        why = "its database is damaged" if isinstance(error, Halted) else error
        raise ModeratorError(f"{backup} is not a whole backup ({why})") from error
    if home.config.is_rehearsal:
        create_maildir(draft / INBOX)
        create_maildir(draft / SENT)
    return home.config


def _replace_database(home: Path, database: Path) -> None:
    """What is left of the old one is kept, for whoever can salvage it."""
    kept = f"replaced-{time.time_ns()}.db"
    with locked(home / TICK_LOCK), locked(home / SCHEMA_LOCK):
        for suffix in ("", "-wal", "-shm"):
            if (old := home / f"{FILE_NAME}{suffix}").exists():
                old.rename(home / f"{kept}{suffix}")
        database.replace(home / FILE_NAME)
        Pulse(home).forget()
        end_alarm(home)
