"""Finds an edition's shapes: its own map, a bundled one, or a diagram."""

import json
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from moderator.editions.edition import Edition
from moderator.editions.fields import BadEdition, convert
from moderator.editions.load import bundled, bundled_names, edition_path, read_edition
from moderator.editions.shapes import MAP_FILE, MAP_FORMAT, Shapes


def read_shapes(edition_file: Path) -> Shapes | None:
    """The map beside an edition file, if there is one. Raises BadEdition unless it tells the truth."""
    from moderator.editions.check_map import map_mistakes  # It brings in Pillow.

    path = edition_file.with_name(MAP_FILE)
    if not path.is_file():
        return None
    try:
        content = json.loads(path.read_text("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise BadEdition(path, [f"not valid JSON in UTF-8: {error}"]) from error
    shapes, found = convert(content, Shapes, MAP_FORMAT)
    if shapes:
        found += map_mistakes(read_edition(edition_file), shapes)
    if found:
        raise BadEdition(path, found)
    return shapes


def shapes_for(edition: Edition) -> Shapes:
    """A bundled map if one tells the truth about this board, else a diagram."""
    for name in sorted(bundled_names(), key=lambda name: name != edition.id):
        if _geography(bundled(name)) == _geography(edition):
            return _bundled_shapes(name)
    return _diagram(msgspec.json.encode(edition))


@cache
def _bundled_shapes(name: str) -> Shapes:
    """Unchecked, to spare each tick the time: the tests check them."""
    return msgspec.json.decode(edition_path(name).with_name(MAP_FILE).read_bytes(), type=Shapes)


@lru_cache(maxsize=8)
def _diagram(edition: bytes) -> Shapes:
    """Takes the edition as JSON, which can be a key."""
    from moderator.editions.diagram import diagram  # Most homes never need it.

    return diagram(msgspec.json.decode(edition, type=Edition))


def _geography(edition: Edition) -> dict[str, tuple[str, set[str]]]:
    return {key: (land.continent, set(land.neighbours)) for key, land in edition.territories.items()}
