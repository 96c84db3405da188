"""Smooths the coasts, opens the straits, drops the islets, and traces what is left as polygons."""

from itertools import combinations, groupby

import numpy as np
import shapely
from scipy import ndimage

from tools.maps.plan import OUTSIDE, Plan
from tools.maps.stretch import Lands, paint

_ZOOM = 2
_SMOOTHING = 1.6  # All lengths are in the map's pixels.
_STRAIT = 13
_FERRY = 30  # The least water under a route, which must show a few dashes.
_ISLET = 230
_LAKE = 700


def trace(lands: Lands, plan: Plan, overland: set[frozenset[str]]) -> Lands:
    """`overland` holds the pairs of territories that may touch."""
    keys = list(lands)
    pixels = _smoothed(paint(lands, plan, _ZOOM), [plan.claims[key].grow for key in keys])
    ferries = {frozenset(route.ends) for route in plan.routes}
    for (one, first), (other, second) in combinations(enumerate(keys, 1), 2):
        pair = frozenset((first, second))
        if pair not in overland and OUTSIDE not in pair:
            width = _FERRY if pair in ferries else _STRAIT
            if lands[first].envelope.distance(lands[second].envelope) < 2 * width:
                _open_strait(pixels, one, other, width * _ZOOM)
    pixels = _tidied(_smoothed(pixels, [0] * len(keys)))
    traced = shapely.coverage_simplify(_polygons(pixels, len(keys)), 2.2)
    return {key: shapely.transform(land, np.round).buffer(0) for key, land in zip(keys, traced, strict=True)}


def _smoothed(pixels: np.ndarray, growths: list[float]) -> np.ndarray:
    away, nearest = ndimage.distance_transform_edt(pixels == 0, return_indices=True)
    owners = pixels[tuple(nearest)]
    land = away <= np.array([0, *growths])[owners] * _ZOOM
    land = ndimage.gaussian_filter(land.astype(np.float32), _SMOOTHING * _ZOOM) > 0.45
    return np.where(land, ndimage.median_filter(owners, 3 * _ZOOM + 1), 0)


def _open_strait(pixels: np.ndarray, one: int, other: int, width: int) -> None:
    boxes = ndimage.find_objects(pixels)
    window = tuple(
        slice(max(0, max(a.start, b.start) - width), min(a.stop, b.stop) + width)
        for a, b in zip(boxes[one - 1], boxes[other - 1], strict=True)
    )
    part = pixels[window]
    if (part == one).any() and (part == other).any():
        to_one, to_other = (ndimage.distance_transform_edt(part != number) for number in (one, other))
        # Each shore gives up half of the water that is missing.
        for shore, away in (one, to_other), (other, to_one):
            facing = ndimage.distance_transform_edt(np.abs(to_one - to_other) > 1.5)
            part[(part == shore) & (facing < width / 2) & (away < width)] = 0


def _tidied(pixels: np.ndarray) -> np.ndarray:
    """Islets sink; lakes and scraps of a territory go to what surrounds them."""
    pixels = np.where(_small(pixels > 0, _ISLET), 0, pixels)
    scraps = _small(pixels == 0, _LAKE)
    for number in range(1, pixels.max() + 1):
        scraps |= _small(pixels == number, _ISLET)
    return pixels[tuple(ndimage.distance_transform_edt(scraps, return_distances=False, return_indices=True))]


def _small(mask: np.ndarray, area: float) -> np.ndarray:
    pieces, _ = ndimage.label(mask)
    return mask & (np.bincount(pieces.ravel()) < area * _ZOOM**2)[pieces]


def _polygons(pixels: np.ndarray, count: int) -> list[shapely.Geometry]:
    runs: list[list[shapely.Geometry]] = [[] for _ in range(count + 1)]
    for y, row in enumerate(pixels.tolist()):
        x = 0
        for number, run in groupby(row):
            length = len(list(run))
            runs[number].append(shapely.box(x / _ZOOM, y / _ZOOM, (x + length) / _ZOOM, (y + 1) / _ZOOM))
            x += length
    # A vertex at every pixel makes neighbours' edges identical, which simplifying them together needs.
    return [shapely.union_all(boxes).segmentize(1 / _ZOOM) for boxes in runs[1:]]
