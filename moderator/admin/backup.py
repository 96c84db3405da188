"""A home in one zip file: its settings and its database. The archive is rebuilt from those."""

import os
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from moderator.errors import ModeratorError
from moderator.home.config import CONFIG_NAME, INBOX, SENT, Config
from moderator.home.home import ARCHIVE, Home
from moderator.mail.maildir import create_maildir
from moderator.store.database import FILE_NAME


def back_up(home: Home, target: Path) -> None:
    if target.resolve().is_relative_to((home.path / ARCHIVE).resolve()):
        raise ModeratorError(f"a backup holds every secret, and {home.path / ARCHIVE} is for publishing")
    if target.exists() and not _is_a_backup(target):
        raise ModeratorError(f"{target} exists and is not a backup: give the name of a zip file to write")
    if not target.parent.is_dir():
        raise ModeratorError(f"there is no folder {target.parent}")
    # Beside the target and private, so that the last backup stays whole until this one is.
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        database, draft = Path(folder, FILE_NAME), Path(folder, "backup.zip")
        home.store.copy_to(database)
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(home.path / CONFIG_NAME, CONFIG_NAME)
            archive.write(database, FILE_NAME)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def _is_a_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return FILE_NAME in archive.namelist()
    except (zipfile.BadZipFile, IsADirectoryError):
        return False


def restore(backup: Path, directory: Path) -> Config:
    if directory.exists() and any(directory.iterdir()):
        raise ModeratorError(f"{directory} is not empty: restore into a new folder")
    directory.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=directory.parent) as folder:
        draft = Path(folder, "home")
        draft.mkdir(mode=0o700)
        try:
            with zipfile.ZipFile(backup) as archive:
                for name in (CONFIG_NAME, FILE_NAME):
                    (draft / name).touch(mode=0o600)
                    with archive.open(name) as packed, (draft / name).open("wb") as file:
                        shutil.copyfileobj(packed, file)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError) as error:
            raise ModeratorError(f"{backup} is not a whole backup ({error})") from error
        with Home(draft) as home:
            home.store.games.unarchive_all()
            if home.config.is_rehearsal:
                create_maildir(draft / INBOX)
                create_maildir(draft / SENT)
        draft.replace(directory)
    return home.config
