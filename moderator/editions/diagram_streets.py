"""Lines between a diagram's tiles. Each has a track of its own, and meets others only by crossing them."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from moderator.editions.shapes import Line, Point

LANE = 12  # Lines that turn follow a lattice of this pitch.
_STEPS = (LANE, 0), (0, LANE), (-LANE, 0), (0, -LANE)
_BERTH = 5  # Between a line and a tile that it passes.
_CLEARANCE = 10  # Between two lines.
_STEEP = math.sin(math.radians(40))  # The flattest crossing.
# What a line pays, in steps.
_TURN, _CROSSING, _CLOSE = 4, 5, 0.6
_HASTE = 1.3  # How much the search favours the way ahead: a little longer lines, found many times faster.

Pair = tuple[Point, Point]


class Streets:
    def __init__(self, spots: Sequence[Point], tile: Point, page: Point) -> None:
        """`spots` are the tiles' centres. They and the tiles' sides lie on the lattice."""
        self._spots = spots
        self._half = half = tile[0] // 2, tile[1] // 2
        self._free = {(x, y) for x in range(LANE, page[0], LANE) for y in range(LANE, page[1], LANE)}
        self._close: set[Point] = set()  # Beside a tile or a line.
        for spot in spots:
            self._free.difference_update(_lattice(spot, *half))
            self._close.update(_lattice(spot, half[0] + LANE, half[1] + LANE))
        self._headings: dict[Point, complex] = {}  # Of the line that passes each point, if one does.
        self._tips: set[Point] = set()  # Where a line turns or ends, or two cross.

    def join(self, pairs: Iterable[Pair], persist: bool) -> dict[Pair, Line]:
        """Straight lines first, then those that turn; of each, the shortest first.

        Unless it must `persist`, it stops at the first pair for which there is no way."""
        shortest_first = sorted(pairs, key=lambda pair: math.dist(*pair))
        lines = {}
        for pair in shortest_first:
            if line := self._straight(*pair):
                self._lay(line)
                lines[pair] = line
        for pair in [pair for pair in shortest_first if pair not in lines]:
            if line := self._winding(*pair):
                self._lay(line)
                lines[pair] = _rounded(line)
            elif not persist:
                break
        return lines

    def _straight(self, start: Point, end: Point) -> Line | None:
        if any(self._is_in_the_way(spot, start, end) for spot in self._spots if spot not in (start, end)):
            return None
        line = self._rim(start, end), self._rim(end, start)
        heading = _heading(*line)
        passed = {_nearest(spot) for spot in _along(*line)}
        if any(_nearest(_complex(tip)) in self._headings for tip in line):
            return None
        return line if all(self._may_pass(point, heading) for point in passed) else None

    def _is_in_the_way(self, spot: Point, one: Point, other: Point) -> bool:
        wide, high = self._half[0] + _BERTH, self._half[1] + _BERTH
        (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        (x, y), dx, dy = spot, other[0] - one[0], other[1] - one[1]
        beside = left - wide < x < right + wide and top - high < y < bottom + high
        return beside and abs((x - one[0]) * dy - (y - one[1]) * dx) < wide * abs(dy) + high * abs(dx)

    def _rim(self, spot: Point, towards: Point) -> Point:
        """Where a line from a tile's centre is about to leave it."""
        dx, dy = towards[0] - spot[0], towards[1] - spot[1]
        # This curve follows the rounded corners; a rectangle would stick out of them.
        share = ((dx / (self._half[0] - 3)) ** 8 + (dy / (self._half[1] - 3)) ** 8) ** (-1 / 8)
        return round(spot[0] + dx * share), round(spot[1] + dy * share)

    def _may_pass(self, point: Point, heading: complex) -> bool:
        other = self._headings.get(point)
        return other is None or (point not in self._tips and abs((heading / other).imag) >= _STEEP)

    def _ports(self, spot: Point) -> Iterator[tuple[Point, Point]]:
        """The free points on a tile's sides, each with the step that leads away."""
        for dx, dy in _STEPS:
            side = spot[0] + dx // LANE * self._half[0], spot[1] + dy // LANE * self._half[1]
            for port in _lattice(side, *((0, self._half[1] - LANE) if dx else (self._half[0] - 2 * LANE, 0))):
                if port not in self._headings:
                    yield port, (dx, dy)

    def _winding(self, start: Point, end: Point) -> Line | None:
        """A cheap way along the lattice, by A*. A state is a point and the step that reached it."""
        goals = {(port, (-dx, -dy)) for port, (dx, dy) in self._ports(end)}
        queue: list[tuple[float, float, Pair, Pair | None]] = [
            (0, 0, way, None) for way in self._ports(start)
        ]
        heapq.heapify(queue)
        came: dict[Pair, Pair | None] = {}
        while queue and goals:
            _, cost, state, before = heapq.heappop(queue)
            if state in came:
                continue
            came[state] = before
            if state in goals:
                return _traced(state, came)
            (x, y), (dx, dy) = state
            may_turn = before is not None and (x, y) not in self._headings
            for step in ((dx, dy), (dy, dx), (-dy, -dx)) if may_turn else ((dx, dy),):
                point = x + step[0], y + step[1]
                is_open = point in self._free and self._may_pass(point, complex(*step) / LANE)
                if (is_open or (point, step) in goals) and (point, step) not in came:
                    further = cost + 1 + _TURN * (step != (dx, dy)) + _CLOSE * (point in self._close)
                    further += _CROSSING * (point in self._headings)
                    left = sum(max(0, abs(point[n] - end[n]) - self._half[n]) for n in (0, 1)) / LANE
                    heapq.heappush(queue, (further + left * _HASTE, further, (point, step), state))
        return None

    def _lay(self, line: Line) -> None:
        passed: dict[Point, complex] = {}
        for one, other in pairwise(line):
            passed |= dict.fromkeys(_around(_along(one, other), _CLEARANCE), _heading(one, other))
        self._tips.update(passed.keys() & self._headings.keys(), _around(map(_complex, line), _CLEARANCE))
        self._headings |= passed
        self._close.update((x + dx, y + dy) for x, y in passed for dx, dy in _STEPS)


def _traced(last: Pair, came: dict[Pair, Pair | None]) -> Line:
    """The corners of the way to `last`, with both ends a little inside their tiles."""
    states = [last]
    while before := came[states[-1]]:
        states.append(before)
    states.reverse()
    ((x, y), (dx, dy)), ((end_x, end_y), (end_dx, end_dy)) = states[0], last
    corners = [point for (point, step), (_, next_step) in pairwise(states) if step != next_step]
    return (x - dx // 4, y - dy // 4), *corners, (end_x + end_dx // 4, end_y + end_dy // 4)


def _rounded(line: Line) -> Line:
    """With corners cut, so that none looks like a junction; and a point by each end, for arrows to go by."""

    def towards(point: Point, other: Point, length: int) -> Point:
        spot = _complex(point) + _heading(point, other) * length
        return round(spot.real), round(spot.imag)

    points = [line[0], towards(line[0], line[1], 6)]
    for before, corner, after in zip(line, line[1:], line[2:], strict=False):
        points += towards(corner, before, LANE // 2), towards(corner, after, LANE // 2)
    return tuple(dict.fromkeys([*points, towards(line[-1], line[-2], 6), line[-1]]))


def _complex(point: Point) -> complex:
    return complex(*point)


def _heading(one: Point, other: Point) -> complex:
    return (_complex(other) - _complex(one)) / math.dist(one, other)


def _along(one: Point, other: Point) -> list[complex]:
    steps = math.ceil(math.dist(one, other) / 4)
    return [_complex(one) + (_complex(other) - _complex(one)) * step / steps for step in range(steps + 1)]


def _nearest(spot: complex) -> Point:
    return round(spot.real / LANE) * LANE, round(spot.imag / LANE) * LANE


def _around(spots: Iterable[complex], reach: float) -> set[Point]:
    """The lattice's points within reach of any of these."""
    near = ((spot, point) for spot in spots for point in _lattice(_nearest(spot), LANE, LANE))
    return {point for spot, point in near if abs(_complex(point) - spot) <= reach}


def _lattice(centre: Point, across: int, down: int) -> list[Point]:
    x, y = centre
    return [
        (x + dx, y + dy) for dx in range(-across, across + 1, LANE) for dy in range(-down, down + 1, LANE)
    ]
