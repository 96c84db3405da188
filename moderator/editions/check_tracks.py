"""Finds where the eye, following a route, could go on along another: to a border that does not exist."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, product
from typing import NamedTuple

from moderator.editions.check_map import map_mistakes
from moderator.editions.edition import Edition
from moderator.editions.shapes import Line, Route, Shapes

_NEAR = 6  # Lines that come within so many pixels look like one.
_STEP = 2
_LONGEST_CROSSING = 4 * _NEAR  # So far do lines stay near that cross at 30 degrees.


class _Dot(NamedTuple):
    spot: complex
    heading: complex


def doubts(edition: Edition, shapes: Shapes) -> list[str]:
    """These stop no game: a diagram is the best there is, and maps older than this check must still open."""
    undrawn = [mistake for mistake in map_mistakes(edition, shapes) if mistake.startswith("territories.")]
    return [*undrawn, *merged_tracks(shapes)]


def merged_tracks(shapes: Shapes) -> Iterator[str]:
    tracks = [(route, list(_dots(line))) for route in shapes.routes for line in route.lines]
    squares: dict[tuple[int, int], list[tuple[int, _Dot]]] = defaultdict(list)
    for number, (_, dots) in enumerate(tracks):
        for dot in dots:
            squares[_square(dot)].append((number, dot))
    named: set[frozenset[Route]] = set()
    for number, (route, dots) in enumerate(tracks):
        beside: dict[int, dict[int, _Dot]] = defaultdict(
            dict
        )  # Each other track's dot nearest to each of ours.
        for index, dot in enumerate(dots):
            x, y = _square(dot)
            around = (each for key in product((x - 1, x, x + 1), (y - 1, y, y + 1)) for each in squares[key])
            near = [(n, other) for n, other in around if n != number and abs(other.spot - dot.spot) < _NEAR]
            for n, other in sorted(near, key=lambda each: abs(each[1].spot - dot.spot)):
                beside[n].setdefault(index, other)
        for n, theirs in beside.items():
            rival = tracks[n][0]
            pair = frozenset((route, rival))
            if len(pair) == 2 and pair not in named and (spot := _meeting(route, rival, dots, theirs)):
                named.add(pair)
                place = [round(spot.real), round(spot.imag)]
                yield f"the routes {'–'.join(route.ends)} and {'–'.join(rival.ends)} run together at {place}"


def _meeting(route: Route, rival: Route, dots: list[_Dot], theirs: dict[int, _Dot]) -> complex | None:
    """Where they are near, and neither cross cleanly nor part at once from a territory that both leave."""
    ends = (route.lines[0][0], route.lines[-1][-1])
    ports = [complex(*port) for key, port in zip(route.ends, ends, strict=True) if key in rival.ends]
    for _, stretch in groupby(enumerate(theirs), key=lambda each: each[1] - each[0]):
        indexes = [index for _, index in stretch]
        first, last = dots[indexes[0]].spot, dots[indexes[-1]].spot
        sides = [
            ((dots[n].spot - theirs[n].spot) / theirs[n].heading).imag for n in (indexes[0], indexes[-1])
        ]
        crosses = min(sides) <= -_NEAR / 3 and max(sides) >= _NEAR / 3
        parts = any(abs(port - spot) <= _NEAR for port in ports for spot in (first, last))
        if len(indexes) * _STEP > _LONGEST_CROSSING or not (crosses or parts):
            return first
    return None


def _square(dot: _Dot) -> tuple[int, int]:
    return int(dot.spot.real // _NEAR), int(dot.spot.imag // _NEAR)


def _dots(line: Line) -> Iterator[_Dot]:
    for one, other in pairwise(complex(*point) for point in line):
        steps = math.ceil(abs(other - one) / _STEP)
        for step in range(steps):
            yield _Dot(one + (other - one) * step / steps, (other - one) / abs(other - one))
