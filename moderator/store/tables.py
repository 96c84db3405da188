"""Typed rows in and out of a table."""

from collections.abc import Callable, Mapping, Sized
from datetime import UTC, datetime
from sqlite3 import Connection
from types import NoneType
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin

import msgspec

from moderator.store.rows import Row
from moderator.store.soundness import check_cells

R = TypeVar("R", bound=Row)
Convert = Callable[[Any], Any]


def stamp(time: datetime) -> str:
    """Always the same width and zone, so that SQL can compare times as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def parameters(values: tuple[object, ...]) -> list[object]:
    return [stamp(value) if isinstance(value, datetime) else value for value in values]


def marks(values: Sized) -> str:
    return ", ".join("?" * len(values))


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


def _matching(fields: Mapping[str, object]) -> tuple[Any, ...]:
    """A condition, and its values."""
    tests, values = ["1"], list[object]()
    for name, value in fields.items():
        options = value if isinstance(value, tuple) else (value,)
        tests.append(f"{name} IN ({marks(options)})" if options is value else f"{name} IS ?")
        values += options
    return " AND ".join(tests), *values


class Rows(Generic[R]):
    """Keywords choose rows by their fields, and a tuple stands for any of its values."""

    def __init__(self, db: Connection, table: str, shape: type[R]) -> None:
        self._db, self._table, self._shape = db, table, shape
        self._codecs = {field.name: _codec(field.type) for field in msgspec.structs.fields(shape)}
        self._columns = [name for name in self._codecs if name != "id"]

    def find(self, **fields: object) -> list[R]:
        condition, *values = _matching(fields)
        return self._where(f"{condition} ORDER BY id", *values)

    def first(self, **fields: object) -> R | None:
        return next(iter(self.find(**fields)), None)

    def get(self, key: int) -> R:
        (row,) = self._where("id = ?", key)
        return row

    def cells(self, *names: str, **fields: object) -> list[Any]:
        """These columns as they are stored, which can be read even where the row cannot."""
        condition, *values = _matching(fields)
        return self._sql(
            f"SELECT {', '.join(names)} FROM {self._table} WHERE {condition} ORDER BY id", *values
        )

    def count(self, **fields: object) -> int:
        return self._count(*_matching(fields))

    def add(self, row: R) -> R:
        query = f"INSERT INTO {self._table} ({', '.join(self._columns)}) VALUES ({marks(self._columns)})"
        row.id = self._db.execute(query, self._cells(row)).lastrowid or 0
        return row

    def save(self, row: R) -> None:
        self.update(row.id, **dict(zip(self._columns, self._cells(row), strict=True)))

    def update(self, key: int, /, **cells: object) -> None:
        assignments = ", ".join(f"{name} = ?" for name in cells)
        self._sql(f"UPDATE {self._table} SET {assignments} WHERE id = ?", *cells.values(), key)

    def delete(self, **fields: object) -> None:
        condition, *values = _matching(fields)
        self._sql(f"DELETE FROM {self._table} WHERE {condition}", *values)

    def _sql(self, query: str, *values: object) -> list[Any]:
        rows = self._db.execute(query, parameters(values)).fetchall()
        check_cells(self._table, rows)
        return rows

    def _where(self, condition: str, *values: object) -> list[R]:
        query = f"SELECT {', '.join(self._codecs)} FROM {self._table} WHERE {condition}"
        return [self._row(cells) for cells in self._sql(query, *values)]

    def _last(self, condition: str, *values: object) -> R | None:
        return next(iter(self._where(f"{condition} ORDER BY id DESC LIMIT 1", *values)), None)

    def _ids(self, condition: str, *values: object) -> list[int]:
        return [key for (key,) in self._sql(f"SELECT id FROM {self._table} WHERE {condition}", *values)]

    def _count(self, condition: str, *values: object) -> int:
        return int(self._sql(f"SELECT count(*) FROM {self._table} WHERE {condition}", *values)[0][0])

    def _cells(self, row: R) -> list[object]:
        values = ((name, getattr(row, name)) for name in self._columns)
        return [None if value is None else self._codecs[name][0](value) for name, value in values]

    def _row(self, cells: tuple[object, ...]) -> R:
        fields: dict[str, Any] = {
            name: None if cell is None else decode(cell)
            for (name, (_, decode)), cell in zip(self._codecs.items(), cells, strict=True)
        }
        return self._shape(**fields)
