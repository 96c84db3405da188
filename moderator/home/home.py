"""A home: its settings, database, clock and source of secrets."""

import hashlib
import hmac
import secrets
import sqlite3
from base64 import b32encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from moderator.errors import ModeratorError
from moderator.home.config import read_config
from moderator.home.folder import (
    SCHEMA_LOCK,
    TICK_LOCK,
    had_a_database,
    locked,
    place_of,
    published_logs,
    ruined,
)
from moderator.home.pulse import Pulse
from moderator.store.database import FILE_NAME, Lost, Store
from moderator.store.soundness import is_damage

Clock = Callable[[], datetime]
Entropy = Callable[[int], bytes]
JUMP = timedelta(days=120)  # A clock that moves so far between two ticks is more likely wrong than right.


class Home:
    def __init__(
        self, path: Path, clock: Clock | None = None, entropy: Entropy = secrets.token_bytes
    ) -> None:
        self.path = path
        self.config = read_config(path)
        self.has_real_clock = clock is None
        self.clock = clock or (lambda: datetime.now(UTC))
        self._entropy = entropy
        self.troubles: list[str] = []  # What the operator should hear of this run.
        self.cause = ""  # Whose mail is being handled: what it sets off comes out of his budget.
        self.pulse = Pulse(path)
        # Two first runs at once must not both make the tables.
        with locked(path / SCHEMA_LOCK):
            self.store = _open_store(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        try:
            if isinstance(error, Exception) and not isinstance(error, ModeratorError | OSError):
                self.check_database()  # Damage shows as all sorts of errors, and none of them helps.
        finally:
            self.store.close()

    def check_database(self) -> None:
        if not self.store.is_sound():
            raise ruined(self.path)

    def now(self) -> datetime:
        return self.clock().astimezone(UTC)

    @contextmanager
    def on_clock(self, clock: Clock) -> Iterator[None]:
        own, self.clock = self.clock, clock
        try:
            yield
        finally:
            self.clock = own

    @contextmanager
    def caused_by(self, sender: str) -> Iterator[None]:
        self.cause = sender
        try:
            yield
        finally:
            self.cause = ""

    def secret(self) -> str:
        return self._entropy(32).hex()

    def draw(self, *purpose: object) -> bytes:
        """The next secret for that purpose. A restored home draws the same again, as it replays its mail."""
        label = hashlib.sha256(repr(purpose).encode()).hexdigest()[:32]
        number = int(self.store.recall(f"drawn {label}") or 0)
        self.store.remember(**{f"drawn {label}": str(number + 1)})
        return hmac.digest(self.seed().encode(), f"{label} {number}".encode(), "sha256")

    def seed(self) -> str:
        if not self.store.recall("seed"):
            self.store.remember(seed=self.secret())
        return self.store.recall("seed")

    def key(self, length: int, *purpose: object) -> str:
        """Letters and digits that survive any change of case: drawn for a purpose, or else random."""
        return b32encode(self.draw(*purpose) if purpose else self._entropy(length)).decode().lower()[:length]

    def number(self, digits: int) -> str:
        return str(int.from_bytes(self._entropy(16)) % 10**digits).zfill(digits)

    @contextmanager
    def alone(self, wait: bool = True) -> Iterator[None]:
        with locked(self.path / TICK_LOCK, wait):
            if not self.store.recall("place"):
                self.store.remember(place=place_of(self.path))
            yield

    @contextmanager
    def change(self) -> Iterator[None]:
        """For the operator's commands: one transaction, between ticks."""
        with self.alone(), self.store.transaction():
            ticked = self.store.recall_time("ticked")
            if ticked and abs(self.now() - ticked) > JUMP and self.store.games.has_running_clocks():
                raise ModeratorError(
                    f"the clock reads {self.now():%Y-%m-%d}, but the last tick was on {ticked:%Y-%m-%d}: "
                    "mend the clock, or let ticks run first"
                )
            yield
            self.store.remember(backed_up="")  # No mail could bring this change back.


def _open_store(home: Path) -> Store:
    try:
        store = Store(home / FILE_NAME, may_create=not had_a_database(home))
        # The first release made a new database in the place of a lost one.
        if not store.games.count() and any(published_logs(home)):
            store.close()
            raise Lost
    except Lost:
        raise ruined(home, "missing or empty, though this home has been in use") from None
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise ruined(home) from error
        raise ModeratorError(f"{home / FILE_NAME} cannot be opened: {error}") from error
    return store
