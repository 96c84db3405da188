"""An inbox and an outlet on Maildirs, for rehearsals and the demo.

A file's mtime is its arrival, and rehearsals set it freely, so no time can mark how far the reading has got.
The cursor lists instead a short digest of every file that has been seen.
"""

import os
import time
from datetime import UTC, datetime
from hashlib import blake2b
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from moderator.mail.fields import header_block
from moderator.mail.headers import read_headers
from moderator.mail.limits import MAX_HEADER_BYTES, MAX_MESSAGE_BYTES
from moderator.mail.transport import Batch, Fetched, Inbox, Outlet, ServerTrouble, Wanted, one_batch

_deliveries = count()


class _File(NamedTuple):
    mtime_ns: int
    name: str
    path: str
    size: int
    digest: str


def create_maildir(folder: Path) -> None:
    for path in (folder, folder / "tmp", folder / "new", folder / "cur"):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)


def deliver(folder: Path, raw: bytes, arrived: datetime | None = None) -> Path:
    """Add a message to a Maildir. Unlike those of the `mailbox` module, names sort in order of delivery."""
    seconds, microseconds = divmod(time.time_ns() // 1_000, 1_000_000)
    name = f"{seconds}.M{microseconds:06}P{os.getpid()}Q{next(_deliveries)}.eml"
    draft = folder / "tmp" / name
    try:
        with draft.open("xb") as file:
            file.write(raw.replace(b"\r\n", b"\n"))
            file.flush()
            os.fsync(file.fileno())
        if arrived:
            os.utime(draft, (arrived.timestamp(), arrived.timestamp()))
        return draft.rename(folder / "new" / name)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


class MaildirInbox(Inbox):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def poll(self, cursor: str, wanted: Wanted, limit: int) -> Batch:
        try:
            files = self._files()
            seen = files.keys() & cursor.split()
            waiting = sorted(file for digest, file in files.items() if digest not in seen)
            messages = []
            for file in one_batch(waiting, attrgetter("size"), limit):
                try:
                    messages += _read(file, wanted)
                except FileNotFoundError:
                    break  # A mail client has just moved it: the next call finds it.
                seen.add(file.digest)
        except OSError as error:
            raise ServerTrouble(f"cannot read {error.filename}: {error.strerror}", "unreachable") from error
        return Batch(messages, " ".join(sorted(seen)), complete=len(seen) == len(files))

    def close(self, politely: bool = True) -> None:
        """Nothing is held open."""

    def _files(self) -> dict[str, _File]:
        files = {}
        # new/ first: mail clients move files from there to cur/, adding flags to their names.
        for part in ("new", "cur"):
            for entry in list(os.scandir(self._folder / part)):
                if entry.name.startswith(".") or not entry.is_file():
                    continue
                try:
                    status = entry.stat()
                except FileNotFoundError:
                    continue
                name = entry.name.partition(":2,")[0]
                # With time and size, so that a file put in the place of another is read too.
                identity = os.fsencode(f"{name} {int(status.st_mtime)} {status.st_size}")
                digest = blake2b(identity, digest_size=8).hexdigest()
                files[digest] = _File(status.st_mtime_ns, name, entry.path, status.st_size, digest)
        return files


def _read(file: _File, wanted: Wanted) -> list[Fetched]:
    with Path(file.path).open("rb") as stream:
        start = stream.read(MAX_HEADER_BYTES + 1)
        headers = read_headers(start)
        if not wanted(headers):
            return []
        oversize = file.size > MAX_MESSAGE_BYTES
        raw = header_block(start, 0, len(start)) if oversize else start + stream.read()
    return [Fetched(raw, headers, datetime.fromtimestamp(file.mtime_ns / 1e9, UTC), oversize)]


class MaildirOutlet(Outlet):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        try:
            deliver(self._folder, raw)
        except OSError as error:
            raise ServerTrouble(f"cannot write to {self._folder}: {error.strerror}", "unreachable") from error

    def close(self, politely: bool = True) -> None:
        """Nothing is held open."""
