"""Decides where labels, badges, tags and arrows go, so that none hides another."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product, repeat
from typing import NamedTuple

from moderator.editions.edition import Edition, Language, name_of
from moderator.editions.shapes import BANNER_HEIGHT, NAME_HEIGHT, Shapes
from moderator.reports.map.badges import badge_box, tag_box
from moderator.reports.map.canvas import Box, Spot, walk
from moderator.reports.map.style import NAME_SIZE, Lettering, fit

BONUS_WIDTH = 46
_STEP = 6  # Between the points of an arrow.
_CELL = 12
_BENDS = (0.1, -0.1, 0.3, -0.3, 0.55, -0.55, 0.85, -0.85)
_WORTH_A_BEND = 3  # No further bend is tried that could save at most this.
_ASTRAY = 30  # The cost of an arrow that stops short of its target's land.
_SHIFTS = sorted(product((0, -16, 16, -32, 32), repeat=2), key=lambda shift: math.hypot(*shift))
_Cell = tuple[int, int]
_SHORTEST = 9  # Steps: a head, a tag and a little shaft.


class Label(NamedTuple):
    box: Box
    lettering: Lettering


def banner_label(name: str, spot: Spot, room: float) -> Label:
    lettering = fit(name, room - BONUS_WIDTH - 20, 24, 13)
    return Label(Box.around(spot, lettering.width + BONUS_WIDTH + 20, BANNER_HEIGHT), lettering)


class Layout:
    """Names and badges are where the map says; each tag and arrow then takes the freest place left."""

    def __init__(
        self, edition: Edition, shapes: Shapes, language: Language, armies: Mapping[str, int]
    ) -> None:
        self._shapes = shapes
        self.page = Box(0, 0, shapes.width, shapes.height)
        self.badges = {
            key: badge_box(land.badge, armies.get(key, 0)) for key, land in shapes.territories.items()
        }
        self.names = {}
        for key, land in shapes.territories.items():
            lettering = fit(name_of(edition.territories[key], language), land.room, NAME_SIZE, 13)
            self.names[key] = Label(Box.around(land.label, lettering.width, NAME_HEIGHT), lettering)
        self.banners = {
            key: banner_label(name_of(edition.continents[key], language), region.label, region.room)
            for key, region in shapes.continents.items()
        }
        labels = [label.box for label in (*self.names.values(), *self.banners.values())]
        self._taken = [*self.badges.values(), *labels]
        self._crowding: dict[_Cell, int] = {}
        for boxes, weight in (self.badges.values(), 8), (labels, 3):
            for box in boxes:
                self._crowding.update(dict.fromkeys(_cells(box), weight))

    def tag_beside(self, key: str, lettering: Lettering) -> Box | None:
        badge = self.badges[key]
        (x, y), size = badge.centre, tag_box((0, 0), lettering)
        beside, above = badge.right - x + size.right + 1, badge.top - size.bottom - 1
        spots = [(x + side * beside, y + down) for down in (-14, 0, -28, 12) for side in (1, -1)]
        spots += [(x + dx, row) for row in (above, 2 * y - above) for dx in (0, 24, -24)]
        # A tag covers a route only as a last resort.
        lines = (line for route in self._shapes.routes if key in route.ends for line in route.lines)
        ways = [spot for line in lines for spot in (*walk(line, 2 * _STEP), line[-1])]
        spots.sort(key=lambda spot: any(map(tag_box(spot, lettering).grown(4).holds, ways)))
        return self._place_tag(spots, lettering)

    def tag_on(self, path: Sequence[Spot], lettering: Lettering) -> Box | None:
        """On the shaft if there is room, else against it."""
        shaft = path[: max(1, len(path) - 5)]
        spots = sorted(shaft, key=lambda spot: math.dist(spot, shaft[len(shaft) // 2]))[:12]
        places = (self._place_tag([(x + dx, y + dy) for x, y in spots], lettering) for dx, dy in _SHIFTS)
        return next(filter(None, places), None)

    def arrow(self, origin: str, target: str) -> list[list[Spot]]:
        """Its path from badge to badge: two pieces if it wraps round the edges."""
        start, end = self.badges[origin].centre, self.badges[target].centre
        lines, dashed = self._route(origin, target)
        if len(lines) > 1:
            legs = [(start, lines[0][-1]), (lines[-1][0], end)]
        elif lines and len(lines[0]) > 2 and not dashed:
            # A diagram's line turns to avoid tiles, and so must the arrow.
            return [self._freest(_lanes([start, *lines[0][1:-1], end]), origin, target)]
        else:
            legs = [(start, end)]
        return [self._freest((_arc(*leg, bend) for bend in _BENDS), origin, target) for leg in legs]

    def _route(self, origin: str, target: str) -> tuple[Sequence[Sequence[Spot]], bool]:
        for route in self._shapes.routes:
            if route.ends == (origin, target):
                return route.lines, route.dashed
            if route.ends == (target, origin):
                return [line[::-1] for line in reversed(route.lines)], route.dashed
        return (), False

    def _freest(self, lines: Iterable[Sequence[Spot]], origin: str, target: str) -> list[Spot]:
        best, least, crowding = [], math.inf, self._crowding
        start, end = ((self.badges[key], self.names[key].box) for key in (origin, target))
        for rank, line in enumerate(lines):
            if rank + _WORTH_A_BEND >= least:
                break
            path, cells, cost = _course(tuple(line), start, end, self.page)
            cost += rank + sum(map(crowding.get, cells, repeat(0)))
            if cost < least and not self._is_in(path[-1], target):
                cost += _ASTRAY
            if cost < least:
                best, least = path, cost
        for column, row in {_cell(spot) for spot in best}:
            for across, down in (0, 0), (0, 0), (-1, 0), (1, 0), (0, -1), (0, 1):
                cell = column + across, row + down
                crowding[cell] = crowding.get(cell, 0) + 1
        # No tag may hide the head.
        self._taken.append(Box.around(best[max(0, len(best) - 3)], 22, 22))
        return best

    def _is_in(self, spot: Spot, key: str) -> bool:
        x, y = spot
        crossings = sum(
            x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for polygon in self._shapes.territories[key].polygons
            for (x1, y1), (x2, y2) in pairwise((*polygon, polygon[0]))
            if (y1 > y) != (y2 > y)
        )
        return crossings % 2 == 1

    def _place_tag(self, spots: Sequence[Spot], lettering: Lettering) -> Box | None:
        """The first place that hides nothing. With none, the number is left to the report's text."""
        xs, ys = zip(*spots, strict=True)
        near = Box(min(xs), min(ys), max(xs), max(ys)).grown(lettering.width + 20).overlapping(self._taken)
        for spot in spots:
            box = tag_box(spot, lettering)
            on_page = self.page.holds((box.left, box.top)) and self.page.holds((box.right, box.bottom))
            if on_page and not box.overlapping(near):
                self._taken.append(box)
                self._crowding.update(dict.fromkeys(_cells(box), 6))
                return box
        return None


def _cell(spot: Spot) -> _Cell:
    return int(spot[0] // _CELL), int(spot[1] // _CELL)


@lru_cache(maxsize=512)
def _cells(box: Box) -> list[_Cell]:
    (left, top), (right, bottom) = _cell((box.left, box.top)), _cell((box.right, box.bottom))
    return list(product(range(left, right + 1), range(top, bottom + 1)))


@lru_cache(maxsize=1024)
def _course(
    line: Sequence[Spot], origin: Sequence[Box], target: Sequence[Box], page: Box
) -> tuple[list[Spot], list[_Cell], int]:
    """What lies between the labels at the line's two ends, its cells, and its cost on an empty map."""
    spots = list(walk(line, _STEP))

    def under(boxes: Sequence[Box], margin: int) -> list[int]:
        return [
            index
            for left, top, right, bottom in (box.grown(margin) for box in boxes)
            for index, (x, y) in enumerate(spots)
            if left <= x <= right and top <= y <= bottom
        ]

    between = spots[max(under(origin, 1), default=-1) + 1 : min(under(target, 2), default=len(spots))]
    path = between if len(between) > 1 else [line[0], line[-1]]
    cost = 5 * max(0, _SHORTEST - len(path)) + 8 * (len(path) - sum(map(page.holds, path)))
    return path, list(map(_cell, path)), cost


@lru_cache(maxsize=1024)
def _arc(start: Spot, end: Spot, bend: float) -> list[Spot]:
    first, last = complex(*start), complex(*end)
    chord = last - first
    # A long arrow bends no further than a middling one, lest it stray over other lands.
    pull = (first + last) / 2 + chord * 1j * bend * min(1, 150 / (abs(chord) or 1))
    points = (
        (1 - t) ** 2 * first + 2 * t * (1 - t) * pull + t**2 * last for t in (n / 12 for n in range(13))
    )
    return [(point.real, point.imag) for point in points]


def _lanes(line: Sequence[Spot]) -> Iterator[list[Spot]]:
    for shift in 0, 14, -14:
        yield [line[0], *((x + shift, y + shift) for x, y in line[1:-1]), line[-1]]
