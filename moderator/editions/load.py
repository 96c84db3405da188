"""Finds and reads edition files."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from moderator.editions.check import mistakes
from moderator.editions.edition import Edition
from moderator.errors import ModeratorError
from moderator.resources import data

FILE_NAME = "edition.toml"


class BadEdition(ModeratorError):
    def __init__(self, path: Path, found: list[str]) -> None:
        more = f" (and {len(found) - 1} more: run `moderator edition check`)" if len(found) > 1 else ""
        super().__init__(f"{path}: {found[0]}{more}")
        self.mistakes = found


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in data("games").glob(f"*/{FILE_NAME}"))


def edition_path(name_or_path: str) -> Path:
    if name_or_path in bundled_names():
        return data("games") / name_or_path / FILE_NAME
    path = Path(name_or_path)
    path = path / FILE_NAME if path.is_dir() else path
    if not path.is_file():
        names = ", ".join(bundled_names())
        raise ModeratorError(f"no edition '{name_or_path}': give one of {names}, or an edition file's path")
    return path


def read_edition(path: Path) -> Edition:
    try:
        edition = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Edition)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, UnicodeDecodeError) as error:
        raise BadEdition(path, [str(error)]) from error
    if found := mistakes(edition):
        raise BadEdition(path, found)
    return edition


@cache
def bundled(name: str = "classic") -> Edition:
    return read_edition(edition_path(name))
