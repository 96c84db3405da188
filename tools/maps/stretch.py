"""Puts the territories on the page and evens out their areas, so that each has room for its armies."""

from functools import partial

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import fft, ndimage
from scipy.interpolate import PchipInterpolator
from shapely.affinity import scale, translate

from tools.maps.plan import OUTSIDE, Plan

Lands = dict[str, shapely.Geometry]
_CELL = 4  # Pixels in a cell of the density grid.
_BLURS = (9, 7, 5, 4)  # In cells, one for each pass; less blur is more exact, and more contorted.
_STEPS = 20


def stretch(lands: Lands, plan: Plan) -> Lands:
    across, down = (PchipInterpolator(*zip(*axis, strict=True)) for axis in (plan.meridians, plan.parallels))
    lands = {
        key: shapely.transform(land.segmentize(0.2), lambda x, y: (across(x), down(y)), interleaved=False)
        for key, land in lands.items()
    }
    for move in plan.moves:
        centre = shapely.GeometryCollection([lands[key] for key in move.territories]).centroid
        for key in move.territories:
            lands[key] = translate(scale(lands[key], *move.scale, origin=centre), *move.shift)
    areas = {key: land.area for key, land in lands.items() if key != OUTSIDE}
    middling = np.median(list(areas.values()))
    wanted = {
        key: plan.area * plan.claims[key].size * (area / middling) ** plan.realism
        for key, area in areas.items()
    }
    for blur in _BLURS:
        density = ndimage.gaussian_filter(_density(lands, wanted, plan), blur)
        flow = partial(_flow, density=density, flux=_flux(density))
        lands = {key: shapely.transform(land, flow) for key, land in lands.items()}
    return lands


def paint(lands: Lands, plan: Plan, zoom: float) -> np.ndarray:
    """For each pixel, 0 for the sea or the number of its claim, from 1."""
    image = Image.new("L", (round(plan.width * zoom), round(plan.height * zoom)))
    parts = [
        (part, number) for number, land in enumerate(lands.values(), 1) for part in shapely.get_parts(land)
    ]
    for part, number in sorted(parts, key=lambda pair: -shapely.Polygon(pair[0].exterior).area):
        for ring, fill in [(part.exterior, number), *((hole, 0) for hole in part.interiors)]:
            ImageDraw.Draw(image).polygon([(x * zoom, y * zoom) for x, y in ring.coords], fill)
    return np.array(image)


def _density(lands: Lands, wanted: dict[str, float], plan: Plan) -> np.ndarray:
    page = plan.width * plan.height
    rest = (page - sum(wanted.values())) / (page - sum(lands[key].area for key in wanted))
    growth = [rest, *(wanted[key] / land.area if key in wanted else rest for key, land in lands.items())]
    return np.array(growth)[paint(lands, plan, 1 / _CELL)]


def _flux(density: np.ndarray) -> list[np.ndarray]:
    """The flow that levels the density, as in Gastner, Seguy and More's cartograms."""
    down, across = (np.pi * np.arange(size) / size for size in density.shape)
    waves = down[:, None] ** 2 + across**2
    waves[0, 0] = np.inf
    return np.gradient(fft.idctn(-fft.dctn(density) / waves))


def _flow(points: np.ndarray, density: np.ndarray, flux: list[np.ndarray]) -> np.ndarray:
    cells = points.T[::-1] / _CELL
    for step in range(_STEPS):
        here, *push = (ndimage.map_coordinates(f, cells, order=1, mode="nearest") for f in (density, *flux))
        time = (step + 0.5) / _STEPS
        cells = cells + np.array(push) / ((1 - time) * here + time * density.mean()) / _STEPS
    return cells[::-1].T * _CELL
