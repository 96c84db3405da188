"""Where things lie on an edition's map: the content of map.json. docs/editions.md describes the file."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from moderator.editions.edition import Edition
from moderator.editions.fields import BadEdition, convert
from moderator.editions.load import bundled, bundled_names, edition_path, read_edition

MAP_FORMAT = 1
MAP_FILE = "map.json"

Point = tuple[int, int]  # Pixels from the top left corner.
Line = tuple[Point, ...]
Polygon = tuple[Point, ...]  # Closes by itself, and has no holes.

# What a map must leave free around a badge's spot and a name's, and the height of a continent's label.
BADGE_WIDTH, BADGE_HEIGHT = 88, 54
NAME_HEIGHT = 20
BANNER_HEIGHT = 38


class Land(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    polygons: tuple[Polygon, ...]
    badge: Point  # The centre of the army count.
    label: Point  # The centre of the name.
    room: int = 130  # A name wider than this is set smaller.


class Route(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A border between territories that do not touch."""

    ends: tuple[str, str]
    lines: tuple[Line, ...]  # From the first end to the second; two lines if it wraps round the edges.
    dashed: bool = True


class Region(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a continent is marked."""

    label: Point
    room: int = 260
    rgb: str = "#dfe6e9"
    halo: tuple[Polygon, ...] = ()  # Painted in `rgb` under its territories.


class Shapes(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int
    width: int
    height: int
    credit: str = ""
    territories: Mapping[str, Land]
    routes: tuple[Route, ...] = ()
    continents: Mapping[str, Region] = {}
    frontiers: tuple[Line, ...] = ()  # Where continents meet on land.
    backdrop: tuple[Polygon, ...] = ()  # Land that is out of play.


def continent_tint(index: int) -> str:
    """Pale, so that nobody takes it for a player's colour."""
    tints = ("#f2d3a7", "#c5e3b4", "#d5c6ee", "#f3c3c6", "#eeeab2", "#a4e0da", "#e6c4e0", "#d9cfc0")
    return tints[index % len(tints)]


def read_shapes(edition_file: Path) -> Shapes | None:
    """The map beside an edition file, if there is one. Raises BadEdition unless it tells the truth."""
    # It is built on this module, and brings in Pillow.
    from moderator.editions.check_map import map_mistakes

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
    from moderator.editions.diagram import diagram  # It is built on this module.

    return diagram(msgspec.json.decode(edition, type=Edition))


def _geography(edition: Edition) -> dict[str, tuple[str, set[str]]]:
    return {key: (land.continent, set(land.neighbours)) for key, land in edition.territories.items()}
