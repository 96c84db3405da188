"""How the last ticks ended, and what a killed one was doing.

It is a file apart, overwritten in place: it must outlast a rollback, and be written on a full disk.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from moderator.errors import describe

PULSE_NAME = "tick.json"
TRIES = 3  # Work that a tick has died in so often, with no success between, is taken for the cause.
FATAL = "ticks keep dying in it, perhaps for want of memory; it will be tried again now and then"
_PADDING = 1024


class Record(msgspec.Struct):
    unfinished: int = 0  # Ticks in a row, with the one that is at work.
    error: str = ""  # What the last of them raised, if any did.
    doing: str = ""
    deaths: dict[str, int] = {}


class Pulse:
    """Only who holds the home's lock may write it."""

    def __init__(self, home: Path) -> None:
        self._path, self._file = home / PULSE_NAME, -1
        self.record = Record()
        self.pardoned = ""  # Work that gets one more try in this tick.

    def read(self) -> Record:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Record)
        except (OSError, ValueError, msgspec.DecodeError):
            return Record()

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)

    @contextmanager
    def beating(self) -> Iterator[Record]:
        """One tick."""
        record = self.record = self.read()
        if record.doing:
            record.deaths[record.doing] = record.deaths.get(record.doing, 0) + 1
        record.unfinished, record.doing, self.pardoned = record.unfinished + 1, "", ""
        with suppress(OSError):
            self._file = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600)
        self._write()
        try:
            yield record
            record.unfinished, record.error = 0, ""
        except Exception as error:
            record.error = describe(error)
            raise
        finally:
            self._write()
            with suppress(OSError):
                os.close(self._file)
            self._file, self.record = -1, Record()

    def kills(self, work: str) -> bool:
        return self.record.deaths.get(work, 0) >= TRIES and work != self.pardoned

    @contextmanager
    def doing(self, work: str) -> Iterator[None]:
        record = self.record
        outer, record.doing = record.doing, work
        self._write()
        try:
            yield
        finally:
            record.doing = outer
            record.deaths.pop(work, None)
            self._write()

    def _write(self) -> None:
        with suppress(OSError):  # Outside a tick there is no file, and no tick fails for want of it.
            size = max(_PADDING, os.fstat(self._file).st_size)
            os.pwrite(self._file, msgspec.json.encode(self.record).ljust(size), 0)
