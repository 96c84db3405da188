"""A map for an edition that has none: a tile for each territory and a line for each border."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from moderator.editions.diagram_grid import arrange, centre
from moderator.editions.edition import LANGUAGES, Continent, Edition, Territory, name_of
from moderator.editions.shapes import (
    MAP_FORMAT,
    Land,
    Line,
    Point,
    Polygon,
    Region,
    Route,
    Shapes,
    continent_tint,
)

_TILE_HEIGHT = 92
_WIDEST_TILE = 280
_GUTTER = 52
_LETTER = 10  # About the width of one letter of a name.
_CLEARANCE = 7  # Between a line and a tile that it passes.
_LANES = (0, 7, -7, 14, -14)  # Lines that turn at the same corner keep apart.
_NARROWEST = 760  # Leaves room for the title and the legend.


def diagram(edition: Edition) -> Shapes:
    keys = list(edition.territories)
    # A continent's label may be set smaller than a name, and reach into the gutter.
    wanted = (
        _longest(edition.territories.values()) * _LETTER + 8,
        _longest(edition.continents.values()) * 8 + 26,
    )
    wide = min(_WIDEST_TILE, max(128, *wanted))
    spots, width, height = _spots(edition, wide + _GUTTER, _TILE_HEIGHT + _GUTTER)
    tiles = dict(zip(keys, spots, strict=False))
    streets = _Streets(spots, wide)
    borders = [
        (one, other)
        for one in keys
        for other in edition.territories[one].neighbours
        if edition.rank[one] < edition.rank[other]
    ]
    return Shapes(
        format=MAP_FORMAT,
        width=width,
        height=height,
        territories={
            key: Land(
                polygons=(_tile((x, y), wide, _TILE_HEIGHT, 14),),
                badge=(x, y - 12),
                label=(x, y + 28),
                room=wide - 12,
            )
            for key, (x, y) in tiles.items()
        },
        routes=tuple(
            Route(ends=(one, other), lines=(streets.line(tiles[one], tiles[other]),), dashed=False)
            for one, other in borders
        ),
        continents={
            key: Region(
                label=spot,
                room=wide + _GUTTER - 12,
                rgb=continent_tint(index),
                halo=tuple(
                    _tile(member, wide + _GUTTER, _TILE_HEIGHT + _GUTTER, 0)
                    for member in (spot, *(tiles[member] for member in edition.members[key]))
                ),
            )
            for index, (key, spot) in enumerate(zip(edition.continents, spots[len(keys) :], strict=True))
        },
    )


def _longest(things: Iterable[Territory | Continent]) -> int:
    return max(len(name_of(thing, language)) for thing in things for language in LANGUAGES)


def _spots(edition: Edition, across: int, down: int) -> tuple[list[Point], int, int]:
    """The centres of the territories, then of the continents' labels, and the size that holds them."""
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
    cells = [(round(centre(cell).real * across), cell[1] * down) for cell in arrange(links, groups)]
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    width = max(_NARROWEST, max(xs) - min(xs) + across + _GUTTER)
    height = max(ys) - min(ys) + down + _GUTTER
    right, lower = (width - max(xs) - min(xs)) // 2, (height - max(ys) - min(ys)) // 2
    return [(x + right, y + lower) for x, y in cells], width, height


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


class _Streets:
    """Finds lines between tiles that pass through no other."""

    def __init__(self, spots: Sequence[Point], wide: int) -> None:
        self._spots = spots
        self._half = wide / 2, _TILE_HEIGHT / 2
        self._reach = 1.3 * (wide + _GUTTER)
        across, down = (wide + _GUTTER) // 2, (_TILE_HEIGHT + _GUTTER) // 2
        self._corners = sorted(
            {(x + side * across, y + end * down) for x, y in spots for side in (-1, 1) for end in (-1, 1)}
        )
        self._turns: Counter[Point] = Counter()
        self._links: dict[Point, list[Point]] = {}

    def line(self, start: Point, end: Point) -> Line:
        points = [start, end]
        if not self._clear(start, end, (start, end)):
            points = self._straighten(self._detour(start, end))
            points = self._take_lanes(points)
        return (self._rim(start, points[1]), *points[1:-1], self._rim(end, points[-2]))

    def _clear(self, one: Point, other: Point, ends: tuple[Point, ...]) -> bool:
        wide, high = self._half[0] + _CLEARANCE, self._half[1] + _CLEARANCE
        (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        dx, dy = other[0] - one[0], other[1] - one[1]
        shadow = wide * abs(dy) + high * abs(dx)
        return not any(
            left - wide < x < right + wide
            and top - high < y < bottom + high
            and abs((x - one[0]) * dy - (y - one[1]) * dx) < shadow
            and (x, y) not in ends
            for x, y in self._spots
        )

    def _corners_from(self, point: Point) -> list[Point]:
        if point not in self._links:
            seen = [corner for corner in self._corners if self._near(point, corner)]
            self._links[point] = [corner for corner in seen if self._clear(point, corner, (point,))]
        return self._links[point]

    def _near(self, one: Point, other: Point) -> bool:
        return 0 < math.dist(one, other) < self._reach

    def _detour(self, start: Point, end: Point) -> list[Point]:
        """The shortest way by corners, shunning those in use."""
        last_turns = set(self._corners_from(end))
        queue = [(0.0, 0.0, [start])]
        seen = set()
        while queue:
            _, cost, path = heapq.heappop(queue)
            here = path[-1]
            if here in last_turns:
                return [*path, end]
            if here not in seen:
                seen.add(here)
                for corner in self._corners_from(here):
                    further = cost + math.dist(here, corner) + 60 * self._turns[corner]
                    heapq.heappush(queue, (further + math.dist(corner, end), further, [*path, corner]))
        return [start, end]

    def _straighten(self, path: list[Point]) -> list[Point]:
        ends, kept = (path[0], path[-1]), [path[0]]
        for corner, following in pairwise(path[1:]):
            if not self._clear(kept[-1], following, tuple({kept[-1], following} & set(ends))):
                kept.append(corner)
        return [*kept, path[-1]]

    def _take_lanes(self, path: list[Point]) -> list[Point]:
        corners = path[1:-1]
        busiest = max((self._turns[corner] for corner in corners), default=0)
        self._turns.update(corners)
        for turn in range(len(_LANES)):
            lane = _LANES[(busiest + turn) % len(_LANES)]
            moved = [path[0], *((x + lane, y + lane) for x, y in corners), path[-1]]
            if all(self._clear(one, other, (path[0], path[-1])) for one, other in pairwise(moved)):
                return moved
        return path

    def _rim(self, spot: Point, towards: Point) -> Point:
        """Where a line from a tile's centre is about to leave it."""
        dx, dy = towards[0] - spot[0], towards[1] - spot[1]
        # This curve follows the rounded corners; a rectangle would stick out of them.
        share = ((dx / (self._half[0] - 3)) ** 8 + (dy / (self._half[1] - 3)) ** 8) ** (-1 / 8)
        return round(spot[0] + dx * share), round(spot[1] + dy * share)
