"""Typed rows in and out of a table."""

from collections.abc import Callable
from datetime import UTC, datetime
from types import NoneType
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin

import msgspec
from sqlite_utils import Database

from moderator.store.rows import Row

R = TypeVar("R", bound=Row)
Convert = Callable[[Any], Any]


def stamp(time: datetime) -> str:
    """Always the same width and zone, so that SQL can compare times as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def parameters(values: tuple[object, ...]) -> list[object]:
    return [stamp(value) if isinstance(value, datetime) else value for value in values]


def _same(value: Any) -> Any:
    return value


def _codec(hint: Any) -> tuple[Convert, Convert]:
    options = get_args(hint)
    plain = options[0] if len(options) == 2 and options[1] is NoneType else hint
    if plain is datetime:
        return stamp, datetime.fromisoformat
    if plain is bool:
        return _same, bool
    if plain in (int, str, bytes) or Literal in (get_origin(plain), *map(get_origin, options)):
        return _same, _same
    return lambda value: msgspec.json.encode(value).decode(), msgspec.json.Decoder(plain).decode


class Rows(Generic[R]):
    def __init__(self, db: Database, table: str, shape: type[R]) -> None:
        self._db, self._table, self._shape = db, table, shape
        self._codecs = {field.name: _codec(field.type) for field in msgspec.structs.fields(shape)}
        self._columns = [name for name in self._codecs if name != "id"]

    def where(self, condition: str, *values: object) -> list[R]:
        """`condition` is SQL of our own, and may end in ORDER BY or LIMIT; anything else goes in `values`."""
        query = f"SELECT {', '.join(self._codecs)} FROM {self._table} WHERE {condition}"
        return [self._row(cells) for cells in self._db.execute(query, parameters(values)).fetchall()]

    def first(self, condition: str, *values: object) -> R | None:
        return next(iter(self.where(f"{condition} LIMIT 1", *values)), None)

    def get(self, key: int) -> R:
        (row,) = self.where("id = ?", key)
        return row

    def ids(self, condition: str, *values: object) -> list[int]:
        query = f"SELECT id FROM {self._table} WHERE {condition}"
        return [key for (key,) in self._db.execute(query, parameters(values))]

    def count(self, condition: str, *values: object) -> int:
        query = f"SELECT count(*) FROM {self._table} WHERE {condition}"
        return int(self._db.execute(query, parameters(values)).fetchone()[0])

    def add(self, row: R) -> R:
        marks = ", ".join("?" * len(self._columns))
        query = f"INSERT INTO {self._table} ({', '.join(self._columns)}) VALUES ({marks})"
        row.id = self._db.execute(query, self._cells(row)).lastrowid or 0
        return row

    def save(self, row: R) -> None:
        assignments = ", ".join(f"{name} = ?" for name in self._columns)
        self._db.execute(f"UPDATE {self._table} SET {assignments} WHERE id = ?", [*self._cells(row), row.id])

    def delete(self, condition: str, *values: object) -> None:
        self._db.execute(f"DELETE FROM {self._table} WHERE {condition}", parameters(values))

    def _cells(self, row: R) -> list[object]:
        values = ((name, getattr(row, name)) for name in self._columns)
        return [None if value is None else self._codecs[name][0](value) for name, value in values]

    def _row(self, cells: tuple[object, ...]) -> R:
        fields: dict[str, Any] = {
            name: None if cell is None else decode(cell)
            for (name, (_, decode)), cell in zip(self._codecs.items(), cells, strict=True)
        }
        return self._shape(**fields)
