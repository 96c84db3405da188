"""What the league keeps: summaries of finished games, and who is who."""

import msgspec

from moderator.record.results import Result
from moderator.store.rows import Row
from moderator.store.tables import Rows


class StoredResult(Row):
    game: int
    fingerprint: str
    result: Result


class Identity(Row):
    """A person's public id in the league."""

    person: int
    member: str


class Join(Row):
    """Two ids are one person's."""

    member: str
    kept: str


class Rematch(Row):
    game: int
    sequel: int


class ResultRows(Rows[StoredResult]):
    def missing(self) -> list[tuple[int, str]]:
        """The finished games that have none, with their names."""
        return self._sql(
            """SELECT id, name FROM games WHERE id NOT IN (SELECT game FROM results) AND status = 'finished'
            ORDER BY id"""
        )

    def by_name(self) -> dict[str, Result]:
        """Games that were played here come first: only those know who their players are."""
        query = "SELECT name, result FROM results JOIN games ON games.id = game ORDER BY secret = '', key"
        return {name: msgspec.json.decode(result, type=Result) for name, result in self._sql(query)}
