"""A home: its settings, database, clock and source of secrets."""

import fcntl
import secrets
from base64 import b32encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from moderator.home.config import read_config
from moderator.store.database import FILE_NAME, Store

Clock = Callable[[], datetime]
Entropy = Callable[[int], bytes]
ARCHIVE = "games"


class Busy(Exception):
    """Another process holds the home."""


class Home:
    def __init__(
        self, path: Path, clock: Clock | None = None, entropy: Entropy = secrets.token_bytes
    ) -> None:
        self.path = path
        self.config = read_config(path)
        self._clock = clock or (lambda: datetime.now(UTC))
        self._entropy = entropy
        self.troubles: list[str] = []  # What the operator should hear of this run.
        # Two first runs at once must not both make the tables.
        with self._lock("schema.lock", wait=True):
            self.store = Store(path / FILE_NAME)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    def now(self) -> datetime:
        return self._clock().astimezone(UTC)

    def secret(self) -> str:
        return self._entropy(32).hex()

    def key(self, length: int) -> str:
        """Random letters and digits that survive any change of case."""
        return b32encode(self._entropy(length)).decode().lower()[:length]

    def number(self, digits: int) -> str:
        return str(int.from_bytes(self._entropy(16)) % 10**digits).zfill(digits)

    @contextmanager
    def _lock(self, name: str, wait: bool) -> Iterator[None]:
        # The system drops this lock when its process dies, however it dies.
        with (self.path / name).open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            except BlockingIOError:
                raise Busy from None
            yield

    @contextmanager
    def alone(self, wait: bool = True) -> Iterator[None]:
        with self._lock("tick.lock", wait):
            yield

    @contextmanager
    def change(self) -> Iterator[None]:
        """For the operator's commands: one transaction, between ticks."""
        with self.alone(), self.store.transaction():
            yield
