"""Finds and reads edition files."""

import tomllib
from functools import cache
from pathlib import Path

from moderator.editions.check import mistakes
from moderator.editions.edition import FORMAT, Edition
from moderator.editions.fields import BadEdition, convert
from moderator.errors import ModeratorError
from moderator.resources import data

FILE_NAME = "edition.toml"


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
        content = tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadEdition(path, ["not UTF-8 text: save the file again with that encoding"]) from error
    except (ValueError, RecursionError) as error:
        raise BadEdition(path, [f"not valid TOML: {error}"]) from error
    if content.get("jokers") == 0:
        content.setdefault("short_deal", {})  # A deck with no jokers has none to deal.
    edition, found = convert(content, Edition, FORMAT)
    if edition:
        found += mistakes(edition)
    if found or not edition:
        raise BadEdition(path, found)
    return edition


@cache
def bundled(name: str = "classic") -> Edition:
    return read_edition(edition_path(name))
