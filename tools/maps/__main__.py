"""python -m tools.maps EDITION WORLD.geojson writes games/EDITION/map.json."""

import argparse
from itertools import combinations
from pathlib import Path

import msgspec
import shapely

from moderator.editions.edition import Edition
from moderator.editions.load import edition_path, read_edition
from moderator.editions.shapes import MAP_FILE, MAP_FORMAT, Land, Line, Region, Shapes, continent_tint
from tools.maps import marks
from tools.maps.coasts import trace
from tools.maps.cut import cut
from tools.maps.plan import OUTSIDE, Plan, read_plan
from tools.maps.stretch import Lands, stretch

_HALO = 9


def build(edition: Edition, plan: Plan, world: Path) -> Shapes:
    borders = {
        frozenset((key, other)) for key, land in edition.territories.items() for other in land.neighbours
    }
    overland = borders - {frozenset(crossing.ends) for crossing in plan.routes}
    lands = trace(stretch(cut(world, plan), plan), plan, overland)
    routes = [marks.route(crossing, lands, plan.width) for crossing in plan.routes]
    labels = marks.labels(edition, lands, routes, plan)
    continents = {
        key: shapely.union_all([lands[member] for member in members])
        for key, members in edition.members.items()
    }
    halos = _halos(continents)
    return Shapes(
        format=MAP_FORMAT,
        width=plan.width,
        height=plan.height,
        credit="Natural Earth",
        territories={key: Land(polygons=_rings(lands[key]), **labels[key]) for key in edition.territories},
        routes=tuple(routes),
        continents={
            key: Region(
                label=plan.banners[key],
                room=marks.banner_room(edition.continents[key]),
                rgb=continent_tint(index),
                halo=_rings(halos[key]),
            )
            for index, key in enumerate(continents)
        },
        frontiers=_frontiers(continents),
        backdrop=_rings(lands[OUTSIDE]) if OUTSIDE in lands else (),
    )


def _halos(continents: Lands) -> Lands:
    """A band round each continent; where two would meet, each keeps to its own side."""
    halos = dict(continents)
    for reach in range(1, _HALO + 1, 2):
        for key, land in continents.items():
            others = shapely.union_all([halo for other, halo in halos.items() if other != key])
            halos[key] = land.buffer(reach + 3).buffer(-3).simplify(0.3) - others
    return {key: halo.buffer(-1).buffer(1.5).simplify(1) for key, halo in halos.items()}


def _frontiers(continents: Lands) -> tuple[Line, ...]:
    meetings = (one.boundary & other.buffer(0.1) for one, other in combinations(continents.values(), 2))
    lines = (line for meeting in meetings for line in shapely.get_parts(shapely.line_merge(meeting)))
    return tuple(_points(line) for line in lines if line.length > 2)


def _rings(land: shapely.Geometry) -> tuple[Line, ...]:
    """The largest first. The format has no holes, so a piece that has one is cut in two through it."""
    rings: list[Line] = []
    for part in sorted(shapely.get_parts(land), key=shapely.area, reverse=True):
        if holes := [hole for hole in part.interiors if shapely.Polygon(hole).area > 50]:
            left, top, _, bottom = part.bounds
            half = shapely.box(left, top, round(holes[0].centroid.x), bottom)
            rings += [*_rings((part & half).buffer(0)), *_rings(part - half)]
        elif part.area > 20:
            rings.append(_points(part.exterior)[:-1])
    return tuple(rings)


def _points(line: shapely.LineString) -> Line:
    points = [(round(x), round(y)) for x, y in line.coords]
    return tuple(point for point, before in zip(points, [None, *points], strict=False) if point != before)


def _text(shapes: Shapes) -> bytes:
    """JSON with a line for each territory, route and continent, so that a change shows in a diff."""
    text = msgspec.json.encode(shapes)
    for key in (*shapes.territories, *shapes.continents):
        text = text.replace(f'"{key}":{{'.encode(), f'\n"{key}":{{'.encode())
    for start in b'{"ends"', b'"frontiers"', b'"backdrop"':
        text = text.replace(start, b"\n" + start)
    return text + b"\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.maps", description=__doc__)
    parser.add_argument("edition", help="a bundled edition that has a plan in tools/maps")
    parser.add_argument("world", type=Path, help="Natural Earth's units, as tools/README.md describes")
    args = parser.parse_args()
    path = edition_path(args.edition)
    plan = read_plan(Path(__file__).with_name(f"{args.edition}.toml"))
    path.with_name(MAP_FILE).write_bytes(_text(build(read_edition(path), plan, args.world)))


main()
