"""An inbox and an outlet on Maildirs, for an own server, rehearsals and the demo.

A file's mtime is its arrival, and rehearsals set it freely, so no time can mark how far the reading has got.
The cursor lists instead a short digest of every file that has been seen.
"""

import math
import os
import time
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import blake2b
from itertools import count, product
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from moderator.mail.folders import junk_folders, tag_folders
from moderator.mail.limits import MAX_HEADER_BYTES, MAX_MESSAGE_BYTES
from moderator.mail.transport import (
    INBOX,
    WHOLE_BYTES,
    Batch,
    Fetched,
    Inbox,
    IsTag,
    Outlet,
    ServerTrouble,
    Sign,
    Wanted,
    Withheld,
    one_batch,
    signs_in,
)

_GLANCE = 0.5  # Seconds between looks for new mail.
_deliveries = count()


class _File(NamedTuple):
    mtime_ns: int
    name: str
    path: str
    size: int
    digest: str
    folder: str

    @property
    def arrived(self) -> datetime:
        return datetime.fromtimestamp(self.mtime_ns / 1e9, UTC)


def create_maildir(folder: Path) -> None:
    for path in (folder, folder / "tmp", folder / "new", folder / "cur"):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)


def _with_line_feeds(raw: bytes) -> bytes:
    # Replacing one byte is ten times as quick as replacing two, and a lone CR is rare.
    bare = raw.replace(b"\r", b"")
    return bare if raw.count(b"\r\n") == len(raw) - len(bare) else raw.replace(b"\r\n", b"\n")


def deliver(folder: Path, raw: bytes, arrived: datetime | None = None) -> Path:
    """Add a message to a Maildir. Unlike those of the `mailbox` module, names sort in order of delivery."""
    seconds, microseconds = divmod(time.time_ns() // 1_000, 1_000_000)
    name = f"{seconds}.M{microseconds:06}P{os.getpid()}Q{next(_deliveries)}.eml"
    draft = folder / "tmp" / name
    try:
        with draft.open("xb") as file:
            file.write(_with_line_feeds(raw))
            file.flush()
            os.fsync(file.fileno())
        if arrived:
            os.utime(draft, (arrived.timestamp(), arrived.timestamp()))
        return draft.rename(folder / "new" / name)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


class MaildirInbox(Inbox):
    def __init__(self, folder: Path, since: datetime | None = None, is_tag: IsTag | None = None) -> None:
        self._folder, self._is_tag = folder, is_tag
        self._since_ns = since.timestamp() * 1e9 if since else -math.inf
        self._polled: set[Path] = set()

    def poll(self, cursor: str, wanted: Wanted, limit: int) -> Batch:
        try:
            self._polled = self._new_files()
            files, signs = self._files(), tuple(signs_in(path.name for path in self._folder.iterdir()))
        except OSError as error:
            raise ServerTrouble(f"cannot read {error.filename}: {error.strerror}", "unreachable") from error
        seen = files.keys() & cursor.split()
        waiting = sorted(file for digest, file in files.items() if digest not in seen)
        closed = {
            file for file in waiting if not os.access(file.path, os.R_OK) and os.path.lexists(file.path)
        }
        messages = []
        for file in one_batch((file for file in waiting if file not in closed), attrgetter("size"), limit):
            try:
                messages += _read(file, wanted)
            except FileNotFoundError:
                break  # A mail client has just moved it: the next call finds it.
            except OSError:
                closed.add(file)
            else:
                seen.add(file.digest)
        withheld = tuple(Withheld(file.path, file.arrived) for file in sorted(closed))
        return Batch(messages, " ".join(sorted(seen)), len(seen) + len(closed) == len(files), withheld, signs)

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, _GLANCE))
            with suppress(OSError):
                if self._new_files() - self._polled:
                    return

    def close(self, politely: bool = True) -> None:
        """Nothing is held open."""

    def leave_sign(self, sign: Sign, instead_of: Sign | None) -> None:
        try:
            (self._folder / str(sign)).touch()
            if instead_of:
                (self._folder / str(instead_of)).unlink(missing_ok=True)
        except OSError as error:
            raise ServerTrouble(f"cannot write to {self._folder}: {error.strerror}", "refused") from error

    def clock(self) -> None:
        """It is this machine's."""

    def _folders(self) -> dict[str, Path]:
        """In Maildir++, folder NAME is the directory .NAME. INBOX is last, as junk may be moved there."""
        listed = [((), b".", path.parent.name[1:]) for path in self._folder.glob(".*/cur")]
        names = (*junk_folders(listed), *tag_folders(listed, self._is_tag))
        return {name: self._folder / f".{name}" for name in names} | {INBOX: self._folder}

    def _new_files(self) -> set[Path]:
        return {file for path in self._folders().values() for file in (path / "new").iterdir()}

    def _files(self) -> dict[str, _File]:
        files = {}
        # new/ first: mail clients move files from there to cur/, adding flags to their names.
        for (folder, path), part in product(self._folders().items(), ("new", "cur")):
            for entry in list(os.scandir(path / part)):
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
                if status.st_mtime_ns >= self._since_ns:
                    files[digest] = _File(
                        status.st_mtime_ns, name, entry.path, status.st_size, digest, folder
                    )
        return files


def _read(file: _File, wanted: Wanted) -> list[Fetched]:
    # Not at the top: an idle tick has no headers to read.
    from moderator.mail.headers import read_headers
    from moderator.mail.slim import slim_file

    with Path(file.path).open("rb") as stream:
        start = stream.read(MAX_HEADER_BYTES + 1)
        headers = read_headers(start)
        if not wanted(headers):
            return []
        if file.size <= WHOLE_BYTES:
            return [Fetched(start + stream.read(), headers, file.arrived, folder=file.folder)]
        raw = slim_file(stream) if file.size <= MAX_MESSAGE_BYTES else b""
    return [Fetched(raw or headers.block or start, headers, file.arrived, not raw, file.folder)]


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
