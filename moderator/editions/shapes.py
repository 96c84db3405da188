"""Where things lie on an edition's map: the content of map.json. docs/editions.md describes the file."""

from collections.abc import Mapping

from msgspec import Struct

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
