"""Turns a parsed file into its struct, and names every key that does not fit: msgspec stops at the first."""

import difflib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import UNSET, Struct, UnsetType

from moderator.errors import ModeratorError

Parsed = TypeVar("Parsed", bound=Struct)
_KINDS: dict[object, str] = {int: "a whole number", bool: "true or false"}


class BadEdition(ModeratorError):
    def __init__(self, path: Path, found: list[str]) -> None:
        more = f" (and {len(found) - 1} more: run `moderator edition check`)" if len(found) > 1 else ""
        super().__init__(f"{path}: {found[0]}{more}")
        self.path = path
        self.mistakes = found


def likest(word: object, known: Iterable[str]) -> str | None:
    spellings = {key.lower(): key for key in known}
    near = difflib.get_close_matches(str(word).lower()[:80], spellings, n=1, cutoff=0.7)
    return spellings[near[0]] if near else None


def unknown(word: object, what: str, meant: str | None) -> str:
    return f"{_shown(word)} is not {what}" + (f"; did you mean {meant!r}?" if meant else "")


def format_mistake(found: object, supported: int) -> str | None:
    if not isinstance(found, int) or found == supported:
        return None
    advice = "upgrade moderator to read it" if found > supported else f"write {supported}"
    return f"format: this moderator reads format {supported}, not {found}: {advice}"


def convert(content: object, kind: type[Parsed], supported: int) -> tuple[Parsed | None, list[str]]:
    """With mistakes too there is a struct, good for finding more, unless a required value is lost."""
    if isinstance(content, dict) and (wrong := format_mistake(content.get("format"), supported)):
        return None, [wrong]
    try:
        return msgspec.convert(content, kind), []
    except msgspec.ValidationError:
        found: list[str] = []
        rest = _salvage(content, kind, "", found)
        return None if rest is UNSET else msgspec.convert(rest, kind), found


def _salvage(value: object, kind: Any, where: str, found: list[str]) -> object:
    """What fits of the value, or UNSET."""
    origin, arguments = get_origin(kind), get_args(kind)
    if UnsetType in arguments:
        return _salvage(value, arguments[0], where, found)
    if origin is Literal:
        if value not in arguments:
            found.append(f"{where}: {_shown(value)} is not one of {', '.join(map(repr, arguments))}")
        return value if value in arguments else arguments[0]
    if origin is tuple and arguments[-1] is ...:
        if not isinstance(value, list):
            return _misfit(value, "a list", where, found)
        items = [_salvage(item, arguments[0], f"{where}[{n}]", found) for n, item in enumerate(value, 1)]
        return UNSET if UNSET in items else items
    if origin is Mapping or (isinstance(kind, type) and issubclass(kind, Struct)):
        if not isinstance(value, dict):
            return _misfit(value, "a table", where, found)
        if origin is None:
            return _salvage_struct(value, kind, where, found)
        entries = {
            _salvage(key, arguments[0], where, found): _salvage(item, arguments[1], f"{where}.{key}", found)
            for key, item in value.items()
        }
        return UNSET if UNSET in entries.values() else entries
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        wanted = f"a pair of {'whole numbers' if int in arguments else 'ids'}" if origin is tuple else None
        return _misfit(value, wanted or _KINDS.get(kind, "text in quotes"), where, found)


def _salvage_struct(table: dict[str, object], kind: type[Struct], where: str, found: list[str]) -> object:
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    prefix = f"{where}." if where else ""
    kept = {}
    for key, value in table.items():
        if key not in fields:
            found.append(f"{where or 'top level'}: {unknown(key, 'a key here', likest(key, fields))}")
        elif (rest := _salvage(value, fields[key].type, prefix + key, found)) is not UNSET:
            kept[key] = rest
    lost = [key for key, field in fields.items() if field.required and key not in kept]
    written = {key if key in fields else likest(key, fields) for key in table}
    found += [f"{prefix}{key}: it is missing" for key in lost if key not in written]
    return UNSET if lost else kept


def _misfit(value: object, wanted: str, where: str, found: list[str]) -> object:
    found.append(f"{where or 'top level'}: {_shown(value)} is not {wanted}")
    return UNSET


def _shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 50 else f"{text[:47]}..."
