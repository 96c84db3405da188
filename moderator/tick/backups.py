"""Writes backups: the operator's, and those that the tick keeps unasked."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from moderator.errors import describe
from moderator.game.outbox import tell_operator
from moderator.home.config import CONFIG_NAME
from moderator.home.folder import OWN_BACKUP, generations, ruined
from moderator.home.home import Home
from moderator.home.pulse import FATAL
from moderator.store.database import FILE_NAME, Store
from moderator.store.tables import stamp
from moderator.tick.lease import mark_as_restored

_DRAFT, _WORK = ".draft-", "backup"


def write_backup(home: Home, target: Path) -> None:
    """The last backup stays whole until this one is known to be, and then stays as an earlier one."""
    with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=target.parent) as folder:
        database, draft = Path(folder, FILE_NAME), Path(folder, "backup.zip")
        home.store.copy_to(database)
        with closing(Store(database)) as copy:
            if not copy.is_sound():
                raise ruined(home.path)
            mark_as_restored(copy)  # Also for one who unpacks it by hand.
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(home.path / CONFIG_NAME, CONFIG_NAME)
            archive.write(database, FILE_NAME)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        for older, newer in pairwise(reversed([draft, *generations(target)])):
            if newer.exists():
                newer.replace(older)


def keep_own_backup(home: Home) -> None:
    store, target = home.store, home.path / OWN_BACKUP
    earlier_trouble = store.recall("backup_trouble")
    cause = FATAL if home.pulse.kills(_WORK) else _try(home, target)
    trouble = cause and f"the backup {target} cannot be written: {cause}"
    with store.transaction(durable=False):
        store.remember(backed_up=stamp(home.now()), backup_trouble=trouble, new_seed="")
        if trouble and trouble != earlier_trouble:
            tell_operator(home, trouble)


def _try(home: Home, target: Path) -> str:
    try:
        with home.pulse.doing(_WORK):
            target.parent.mkdir(mode=0o700, exist_ok=True)
            for leftover in target.parent.glob(f"{_DRAFT}*"):
                shutil.rmtree(leftover)
            write_backup(home, target)
    except (OSError, sqlite3.OperationalError) as error:
        return describe(error)
    return ""
