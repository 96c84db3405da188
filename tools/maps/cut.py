"""Shares Natural Earth's units among the territories, in longitude and latitude."""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry import shape

from tools.maps.plan import Plan

_DATE_LINE = -168.9  # The Bering Strait: what lies west of it belongs at the right edge.


def cut(world: Path, plan: Plan) -> dict[str, shapely.Geometry]:
    shared = defaultdict(list)
    for feature in json.loads(world.read_text("utf-8"))["features"]:
        if claimants := _claimants(plan, feature["properties"]):
            for part in shapely.get_parts(shape(feature["geometry"]).buffer(0)):
                shared[claimants].append(translate(part, 360) if part.bounds[2] < _DATE_LINE else part)
    (west, _), *_, (east, _) = plan.meridians
    (south, _), *_, (north, _) = plan.parallels
    frame = shapely.box(west, south, east, north) - shapely.union_all(
        [shapely.box(*box) for box in plan.omit]
    )
    pieces = defaultdict(list)
    for claimants, parts in shared.items():
        land = shapely.union_all(parts) & frame
        for key, share in _shares(plan, claimants, frame).items():
            pieces[key].append(land & share)
    dry = shapely.union_all([piece for share in pieces.values() for piece in share])
    for key, claim in plan.claims.items():
        pieces[key] += [shapely.box(*box) - dry for box in claim.fill]
    return {key: shapely.union_all(pieces[key]).buffer(0.02) for key in plan.claims}


def _claimants(plan: Plan, unit: dict[str, str]) -> tuple[str, ...]:
    for name in f"{unit['country']}:{unit['name'].replace(' ', '_')}", unit["country"], "*":
        if found := tuple(key for key, claim in plan.claims.items() if name in claim.units.split()):
            return found
    return ()


def _shares(plan: Plan, claimants: tuple[str, ...], frame: shapely.Geometry) -> dict[str, shapely.Geometry]:
    if len(claimants) == 1:
        return {claimants[0]: frame}
    towns = [(key, town) for key in claimants for town in plan.claims[key].towns]
    points = shapely.MultiPoint([town for _, town in towns])
    cells = shapely.voronoi_polygons(points, extend_to=frame, ordered=True).geoms
    shares = {}
    for key in claimants:
        share = shapely.union_all(
            [cell for (owner, _), cell in zip(towns, cells, strict=True) if owner == key]
        )
        share = (share & frame.envelope.buffer(2)).segmentize(plan.wiggle)
        shares[key] = shapely.transform(share, lambda places: _wiggled(places, plan.wiggle)).buffer(0)
    return shares


def _wiggled(places: np.ndarray, reach: float) -> np.ndarray:
    """The same waves for all, so that neighbours still fit."""
    x, y = places.T / (reach * 4)
    across = np.sin(y + 0.4 * x) + 0.5 * np.sin(2.3 * y - 0.9 * x + 1)
    down = np.sin(x - 0.3 * y + 2) + 0.5 * np.sin(2.6 * x + 0.7 * y)
    return places + np.column_stack([across, down]) * reach * 0.7
