"""Questions about games, and their logs."""

from datetime import datetime
from typing import NamedTuple

from moderator.store.rows import GameRow
from moderator.store.tables import Rows

DUE = "wake <= ? AND trouble = ''"
UNARCHIVED = "archived < lines AND trouble = ''"


class Place(NamedTuple):
    """A person's, in a game."""

    game: int
    name: str
    status: str
    role: str
    round: int


class GameRows(Rows[GameRow]):
    def due(self, now: datetime, most: int) -> list[int]:
        return self._ids(f"{DUE} ORDER BY wake LIMIT ?", now, most)

    def wake_all(self, now: datetime) -> None:
        self._sql("UPDATE games SET wake = ?1 WHERE wake > ?1", now)

    def has_running_clocks(self) -> bool:
        """Not of a game that is only dealt: a rehearsal may play that at any date."""
        has_begun = "(told IS NOT NULL OR step > 1)"
        return bool(self._ids(f"status = 'running' AND paused = '' AND {has_begun} LIMIT 1"))

    def unarchived(self) -> list[int]:
        return self._ids(UNARCHIVED)

    def unarchive_all(self) -> None:
        self._sql("UPDATE games SET archived = 0")

    def places_of(self, person: int) -> list[Place]:
        # A game whose position is damaged must not cost its players their other games.
        query = """SELECT games.id, games.name, status, role,
            CASE WHEN json_valid(position) THEN json_extract(position, '$.round') ELSE 0 END
            FROM members JOIN games ON games.id = members.game
            WHERE person = ? AND role != 'left' ORDER BY games.id"""
        return [Place(*cells) for cells in self._sql(query, person)]

    def prolong_hold(self, game: int, now: datetime, until: datetime | None) -> None:
        query = "UPDATE games SET wake = ?, hold = max(hold, ?) WHERE id = ? AND hold IS NOT NULL"
        self._sql(query, now, until or "", game)

    def append_line(self, game: int, number: int, audience: str, line: str) -> None:
        self._sql("INSERT INTO events VALUES (?, ?, ?, ?)", game, number, audience, line)

    def erase_log(self, game: int) -> None:
        self._sql("DELETE FROM events WHERE game = ?", game)

    def log_with_audiences(self, game: int) -> list[tuple[str, str]]:
        return self._sql("SELECT line, audience FROM events WHERE game = ? ORDER BY number", game)

    def log(self, game: int, most: int = -1) -> list[str]:
        """With its secrets: `Game.log` is the gate for readers."""
        query = "SELECT line FROM events WHERE game = ? ORDER BY number LIMIT ?"
        return [line for (line,) in self._sql(query, game, most)]
