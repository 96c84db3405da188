"""Finds the places of routes, badges and names."""

import math

import numpy as np
import shapely
from scipy import ndimage
from shapely.ops import nearest_points

from moderator.editions.edition import LANGUAGES, Continent, Edition, name_of
from moderator.editions.shapes import BADGE_HEIGHT, BADGE_WIDTH, NAME_HEIGHT, Point, Route
from moderator.reports.map.layout import banner_label
from moderator.reports.map.style import NAME_SIZE, font
from tools.maps.plan import Crossing, Plan
from tools.maps.stretch import Lands, paint

_INLAND = 5  # How far from the coast a route's port lies.
_LEEWAY = 15  # How far a badge may lie from where the plan wants it.
_WIDEST_NAME = 124


def route(crossing: Crossing, lands: Lands, width: int) -> Route:
    shores = [lands[key].buffer(-_INLAND) for key in crossing.ends]
    if crossing.via:
        x, y = crossing.via
        aims = (0, width) if crossing.wraps else (x, x)
        ports = [nearest_points(shore, shapely.Point(x, y))[0] for shore, x in zip(shores, aims, strict=True)]
    else:
        ports = nearest_points(*(max(shapely.get_parts(shore), key=shapely.area) for shore in shores))
    start, end = ((round(port.x), round(port.y)) for port in ports)
    if crossing.wraps:
        y = (start[1] + end[1]) // 2
        return Route(ends=crossing.ends, lines=((start, (0, y)), ((width, y), end)))
    return Route(ends=crossing.ends, lines=((start, end),))


def banner_room(continent: Continent) -> int:
    boxes = (banner_label(name_of(continent, language), (0, 0), math.inf).box for language in LANGUAGES)
    return math.ceil(max(box.right - box.left for box in boxes))


def labels(edition: Edition, lands: Lands, routes: list[Route], plan: Plan) -> dict[str, dict[str, object]]:
    """Each badge with its name below or above, where they best keep to their own land."""
    pixels = paint({key: lands[key] for key in edition.territories}, plan, 1)
    ways = shapely.MultiLineString([line for way in routes for line in way.lines]).buffer(7)
    busy = paint({"routes": ways}, plan, 1) > 0
    taken = np.zeros_like(busy)
    found = {}
    for key in sorted(edition.territories, key=lambda key: lands[key].area):
        names = (name_of(edition.territories[key], language) for language in LANGUAGES)
        room = min(_WIDEST_NAME, math.ceil(max(map(font(NAME_SIZE).getlength, names))))
        own = pixels == edition.rank[key] + 1
        cost = np.select([busy, own, pixels == 0], [8, 0, 1], 3).astype(float)
        if pin := plan.claims[key].badge:
            rows, columns = np.indices(own.shape)
            own &= np.hypot(columns - pin[0], rows - pin[1]) < _LEEWAY
        (x, y), drop = _best_spot(own, cost, taken, room)
        for row, wide, high in (y, BADGE_WIDTH, BADGE_HEIGHT), (y + drop, room, NAME_HEIGHT):
            taken[row - high // 2 : row + high // 2 + 1, x - wide // 2 : x + wide // 2 + 1] = True
        found[key] = {"badge": (x, y), "label": (x, y + drop), "room": room}
    return found


def _best_spot(own: np.ndarray, cost: np.ndarray, taken: np.ndarray, room: int) -> tuple[Point, int]:
    def total(field: np.ndarray, wide: int, high: int, beyond: int = 9) -> np.ndarray:
        return (
            ndimage.uniform_filter(field.astype(float), (high, wide), mode="constant", cval=beyond)
            * wide
            * high
        )

    badge = total(cost, BADGE_HEIGHT + 8, BADGE_HEIGHT) + 0.2 * total(cost, BADGE_WIDTH, BADGE_HEIGHT)
    badge += 1e3 * total(taken, BADGE_WIDTH + 4, BADGE_HEIGHT + 4) + 1e6 * ~own
    # Arrows need room between neighbours.
    badge += 0.1 * total(taken, 3 * BADGE_WIDTH - 40, 4 * BADGE_HEIGHT, beyond=0)
    name = 1.5 * total(cost, room + 4, NAME_HEIGHT) + 1e3 * total(taken, room + 4, NAME_HEIGHT + 4)
    depth = ndimage.gaussian_filter(own.astype(float), 30, truncate=2)
    choices = []
    for side, dislike in (1, 0), (-1, 500):
        drop = side * (BADGE_HEIGHT + NAME_HEIGHT + 2) // 2
        score = badge + np.roll(name, -drop, 0) - 1500 * np.roll(depth, -drop // 3, 0) + dislike
        y, x = np.unravel_index(score.argmin(), score.shape)
        choices.append((score.min(), (int(x), int(y)), drop))
    return min(choices)[1:]
