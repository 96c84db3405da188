"""Names the ways in which a map would mislead those who play on it."""

from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise

from PIL import Image, ImageDraw

from moderator.editions.check import RGB, out_of_range
from moderator.editions.check_ids import Mention, stray_mistake, strays
from moderator.editions.edition import Edition
from moderator.editions.fields import likest
from moderator.editions.shapes import (
    BADGE_HEIGHT,
    BADGE_WIDTH,
    BANNER_HEIGHT,
    NAME_HEIGHT,
    Land,
    Line,
    Point,
    Shapes,
)

_SIDES = 400, 4000
_NEAR = 3  # Lands that come within so many pixels look as if they touched.
_SHORTEST_EDGE = 12


def map_mistakes(edition: Edition, shapes: Shapes) -> list[str]:
    """For an edition that has no mistakes of its own."""
    found = [*_keys(edition, shapes), *_numbers(shapes)]
    if found:
        return found  # The map cannot be painted.
    page = _Page(shapes)
    return [*_borders(edition, shapes, page), *_places(shapes, page), *_overlaps(shapes)]


def _keys(edition: Edition, shapes: Shapes) -> Iterator[str]:
    ends = [(f"routes[{n}].ends", key) for n, route in enumerate(shapes.routes, 1) for key in route.ends]
    tables: list[tuple[str, str, Mapping[str, object], Mapping[str, object], list[Mention]]] = [
        ("territories", "a territory", shapes.territories, edition.territories, ends),
        ("continents", "a continent", shapes.continents, edition.continents, []),
    ]
    for table, what, drawn, known, mentions in tables:
        missing = [key for key in known if key not in drawn]
        for word, places in strays([*((table, key) for key in drawn), *mentions], known).items():
            meant = likest(word, missing if word in drawn else known)
            if not meant and word in drawn and len(missing) == 1:
                meant = missing[0]
            yield stray_mistake(word, places, what, meant)
            missing = [key for key in missing if key != meant]
        yield from (f"{table}.{key}: it is missing" for key in missing)


def _numbers(shapes: Shapes) -> Iterator[str]:
    def points(where: str, lines: tuple[Line, ...], least: int) -> Iterator[str]:
        if any(len(line) < least for line in lines):
            yield f"{where}: each needs at least {least} points"
        margin = 50  # Shapes may run a little over the edge.
        for x, y in (point for line in lines for point in line):
            if not (-margin <= x <= shapes.width + margin and -margin <= y <= shapes.height + margin):
                yield f"{where}: [{x}, {y}] is off the map"
                break

    yield from out_of_range("width", shapes.width, *_SIDES)
    yield from out_of_range("height", shapes.height, _SIDES[0] // 2, _SIDES[1])
    for key, land in shapes.territories.items():
        if not land.polygons:
            yield f"territories.{key}.polygons: give at least one"
        yield from points(f"territories.{key}.polygons", land.polygons, 3)
        yield from out_of_range(f"territories.{key}.room", land.room, 20, 600)
    for key, region in shapes.continents.items():
        if not RGB.fullmatch(region.rgb):
            yield f"continents.{key}.rgb: {region.rgb!r} is not a colour like '#f2d3a7'"
        yield from points(f"continents.{key}.halo", region.halo, 3)
        yield from out_of_range(f"continents.{key}.room", region.room, 100, 600)
    for number, route in enumerate(shapes.routes, 1):
        if len(route.lines) not in (1, 2):
            yield f"routes[{number}].lines: give one line, or two if it wraps round the edges"
        yield from points(f"routes[{number}].lines", route.lines, 2)
    yield from points("frontiers", shapes.frontiers, 2)
    yield from points("backdrop", shapes.backdrop, 3)


class _Page:
    """The map with each territory painted in its number, as the picture paints it."""

    def __init__(self, shapes: Shapes) -> None:
        self._keys = [None, *shapes.territories]
        self._image = Image.new("L", (shapes.width, shapes.height))
        for number, land in enumerate(shapes.territories.values(), 1):
            for polygon in land.polygons:
                ImageDraw.Draw(self._image).polygon(polygon, number)
        self._numbers = self._image.tobytes()

    def at(self, point: Point) -> str | None:
        if not (0 <= point[0] < self._image.width and 0 <= point[1] < self._image.height):
            return None
        return self._keys[self._numbers[point[1] * self._image.width + point[0]]]

    def beside(self, land: Land) -> dict[str, float]:
        """The territories at its outline, each with about the length of outline that it takes."""
        xs, ys = zip(*(point for polygon in land.polygons for point in polygon), strict=True)
        left, top = min(xs) - _NEAR, min(ys) - _NEAR
        window = self._image.crop((left, top, max(xs) + _NEAR + 1, max(ys) + _NEAR + 1))
        band = Image.new("1", window.size)
        for polygon in land.polygons:
            ring = [(x - left, y - top) for x, y in (*polygon, *polygon[:2])]
            ImageDraw.Draw(band).line(ring, 1, 2 * _NEAR + 1, "curve")
        counts = zip(self._keys, window.histogram(band), strict=False)
        return {key: count / _NEAR for key, count in counts if key and count}


def _borders(edition: Edition, shapes: Shapes, page: _Page) -> Iterator[str]:
    beside = {key: page.beside(land) for key, land in shapes.territories.items()}
    routes = {frozenset(route.ends) for route in shapes.routes}
    for one, other in combinations(edition.territories, 2):
        edge = (beside[one].get(other, 0) + beside[other].get(one, 0)) / 2
        if not edition.borders(one, other):
            if edge:
                yield f"territories.{one}: touches {other}, which it does not border"
        elif edge < _SHORTEST_EDGE and frozenset((one, other)) not in routes:
            yield f"territories.{one}: borders {other}, but they have no route and no edge that can be seen"
    for number, route in enumerate(shapes.routes, 1):
        one, other = route.ends
        if not edition.borders(one, other):
            yield f"routes[{number}]: joins {one} and {other}, which do not border"
        for key, port in (one, route.lines[0][0]), (other, route.lines[-1][-1]):
            if page.at(port) != key:
                yield f"routes[{number}]: its end at {list(port)} is not in {key}"
        crossed = {page.at(point) for line in route.lines for point in _along(line)}
        for key in sorted(filter(None, crossed - {one, other})):
            yield f"routes[{number}]: crosses {key} on its way from {one} to {other}"


def _along(line: Line) -> Iterator[Point]:
    for (x, y), (next_x, next_y) in pairwise(line):
        steps = max(abs(next_x - x), abs(next_y - y)) // _NEAR + 1
        for step in range(steps):
            yield x + (next_x - x) * step // steps, y + (next_y - y) * step // steps


def _places(shapes: Shapes, page: _Page) -> Iterator[str]:
    for key, land in shapes.territories.items():
        if page.at(land.badge) != key:
            yield f"territories.{key}.badge: {list(land.badge)} is not in {key}"


def _overlaps(shapes: Shapes) -> Iterator[str]:
    boxes = [
        *(
            (f"territories.{k}.badge", v.badge, BADGE_WIDTH, BADGE_HEIGHT)
            for k, v in shapes.territories.items()
        ),
        *((f"territories.{k}.label", v.label, v.room, NAME_HEIGHT) for k, v in shapes.territories.items()),
        *((f"continents.{k}.label", v.label, v.room, BANNER_HEIGHT) for k, v in shapes.continents.items()),
    ]
    for index, (where, (x, y), wide, high) in enumerate(boxes):
        if not (wide <= 2 * x <= 2 * shapes.width - wide and high <= 2 * y <= 2 * shapes.height - high):
            yield f"{where}: its {wide} by {high} pixels run off the map"
        for other, (other_x, other_y), other_wide, other_high in boxes[:index]:
            if 2 * abs(x - other_x) < wide + other_wide and 2 * abs(y - other_y) < high + other_high:
                yield f"{where}: overlaps {other}"
