"""What players' mails did to their orders."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any, TypeVar

from moderator.store.rows import Submission
from moderator.store.tables import Rows

Sum = TypeVar("Sum")
_MOST_SUMS = 256


class SubmissionRows(Rows[Submission]):
    """Remembers what a player's rows came to, so that his thousandth mail costs no more than his first."""

    def __init__(self, db: Connection) -> None:
        super().__init__(db, "submissions", Submission)
        self._sums: dict[tuple[int, int], tuple[int, Any]] = {}  # Each with the last row that is in it.
        self._version = 0

    def summed(self, member: int, number: int, add: Callable[[Sum, list[Submission]], Sum], none: Sum) -> Sum:
        """Of that round. `add` is given only the rows that it has not had."""
        ((version,),) = self._sql("PRAGMA data_version")  # It changes when another process writes.
        if version != self._version or len(self._sums) > _MOST_SUMS:
            self.forget_sums()
        self._version = version
        total: Sum
        last, total = self._sums.get((member, number), (0, none))
        if rows := self._where("member = ? AND round = ? AND id > ? ORDER BY id", member, number, last):
            last, total = self._sums[member, number] = rows[-1].id, add(total, rows)
        return total

    def forget_sums(self) -> None:
        """Whenever a row changes or goes."""
        self._sums.clear()

    def update(self, key: int, /, **cells: object) -> None:
        self.forget_sums()
        super().update(key, **cells)

    def delete(self, **fields: object) -> None:
        self.forget_sums()
        super().delete(**fields)
