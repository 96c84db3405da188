"""A map for an edition that has none: a tile for each territory and a line for each border."""

import math
from collections.abc import Iterable

from moderator.editions.diagram_grid import Cell, arrange, centre
from moderator.editions.diagram_streets import LANE, Streets
from moderator.editions.edition import LANGUAGES, Continent, Edition, Territory, name_of
from moderator.editions.shapes import (
    MAP_FORMAT,
    Land,
    Point,
    Polygon,
    Region,
    Route,
    Shapes,
    continent_tint,
)

# In multiples of two lanes, so that every tile's sides lie on the streets' lattice.
_TILE_HEIGHT = 8 * LANE
_NARROWEST_TILE, _WIDEST_TILE = 12 * LANE, 24 * LANE
_GUTTERS = 4 * LANE, 6 * LANE, 10 * LANE
_LETTER = 10  # About the width of one letter of a name.
_NARROWEST = 64 * LANE  # Leaves room for the title and the legend.


def diagram(edition: Edition) -> Shapes:
    """With the narrowest gutters that give each border a line of its own.

    A border that finds none even in the widest is named in the small print, and not drawn falsely."""
    cells = _cells(edition)
    # A continent's label may be set smaller than a name, and reach into the gutter.
    wanted = (
        _longest(edition.territories.values()) * _LETTER + 8,
        _longest(edition.continents.values()) * 8 + 26,
    )
    wide = min(_WIDEST_TILE, max(_NARROWEST_TILE, *wanted))
    for gutter in _GUTTERS:
        shapes = _drawn(edition, cells, math.ceil(wide / (2 * LANE)) * 2 * LANE, gutter)
        if not shapes.credit:
            break
    return shapes


def _drawn(edition: Edition, cells: list[Cell], wide: int, gutter: int) -> Shapes:
    lands = edition.territories
    spots, width, height = _spots(cells, wide + gutter, _TILE_HEIGHT + gutter)
    tiles = dict(zip(lands, spots, strict=False))
    borders = {
        (tiles[one], tiles[other]): (one, other)
        for one, land in lands.items()
        for other in land.neighbours
        if edition.rank[one] < edition.rank[other]
    }
    lines = Streets(spots, (wide, _TILE_HEIGHT), (width, height)).join(
        borders, persist=gutter == _GUTTERS[-1]
    )
    undrawn = (ends for pair, ends in borders.items() if pair not in lines)
    return Shapes(
        format=MAP_FORMAT,
        width=width,
        height=height,
        credit=", ".join(f"+ {lands[one].name} – {lands[other].name}" for one, other in undrawn),
        territories={
            key: Land(
                polygons=(_tile((x, y), wide, _TILE_HEIGHT, 14),),
                badge=(x, y - 12),
                label=(x, y + 28),
                room=wide - 12,
            )
            for key, (x, y) in tiles.items()
        },
        routes=tuple(Route(ends=borders[pair], lines=(line,), dashed=False) for pair, line in lines.items()),
        continents={
            key: Region(
                label=spot,
                room=wide + LANE,
                rgb=continent_tint(index),
                halo=tuple(
                    _tile(member, wide + gutter, _TILE_HEIGHT + gutter, 0)
                    for member in (spot, *(tiles[member] for member in edition.members[key]))
                ),
            )
            for index, (key, spot) in enumerate(zip(edition.continents, spots[len(lands) :], strict=True))
        },
    )


def _longest(things: Iterable[Territory | Continent]) -> int:
    return max(len(name_of(thing, language)) for thing in things for language in LANGUAGES)


def _cells(edition: Edition) -> list[Cell]:
    """Those of the territories, then those of the continents' labels."""
    lands = edition.territories
    groups = [*(land.continent for land in lands.values()), *edition.continents]
    links = [
        {
            edition.rank[other]: 1.5 if lands[other].continent == land.continent else 1
            for other in land.neighbours
        }
        for land in lands.values()
    ]
    for members in edition.members.values():
        label = {edition.rank[member]: 1.5 / len(members) for member in members}
        for node, pull in label.items():
            links[node][len(links)] = pull
        links.append(label)
    return arrange(links, groups)


def _spots(cells: list[Cell], across: int, down: int) -> tuple[list[Point], int, int]:
    """The cells' centres, and the size that holds them."""
    xs, ys = [round(centre(cell).real * across) for cell in cells], [row * down for _, row in cells]
    width = max(_NARROWEST, max(xs) - min(xs) + across + 4 * LANE)
    height = max(ys) - min(ys) + down + 4 * LANE
    right, lower = (width - max(xs) - min(xs)) // (2 * LANE) * LANE, (height - max(ys) - min(ys)) // 2
    return [(x + right, y + lower) for x, y in zip(xs, ys, strict=True)], width, height


def _tile(spot: Point, width: int, height: int, radius: int) -> Polygon:
    points = [
        (
            round(spot[0] + side * (width / 2 - radius) + radius * math.cos(angle)),
            round(spot[1] + end * (height / 2 - radius) + radius * math.sin(angle)),
        )
        for quarter, (side, end) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
        for angle in (math.pi / 2 * (quarter + step / 4) for step in range(5))
    ]
    return tuple(dict.fromkeys(points))
