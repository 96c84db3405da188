"""Draws the board: continents, territories, frontiers and routes."""

from collections.abc import Mapping

from moderator.editions.shapes import Route, Shapes
from moderator.reports.map.canvas import Canvas, walk
from moderator.reports.map.style import BACKDROP, INK, WHITE, Rgb, blend, parse_rgb

_NEARLY_BLACK = 200  # The sum of the channels, below which an inked border would not show.


def draw_ground(canvas: Canvas, shapes: Shapes, fills: Mapping[str, Rgb]) -> None:
    for polygon in shapes.backdrop:
        canvas.polygon(polygon, BACKDROP)
    for region in shapes.continents.values():
        for polygon in region.halo:
            canvas.polygon(polygon, parse_rgb(region.rgb))
    for key, land in shapes.territories.items():
        for polygon in land.polygons:
            canvas.polygon(polygon, fills[key])
    # Black lands go first, in grey, which is then left only where no lighter land is beside them.
    for key in sorted(shapes.territories, key=lambda key: sum(fills[key])):
        pen = blend(fills[key], WHITE, 0.5) if sum(fills[key]) < _NEARLY_BLACK else INK
        for polygon in shapes.territories[key].polygons:
            canvas.line((*polygon, polygon[0]), pen, 3)
    # Beaded, since a plain pale line would pass for a strait.
    for frontier in shapes.frontiers:
        canvas.line(frontier, INK, 7)
        for point in frontier:
            canvas.dot(point, 3, INK)
        for spot in walk(frontier, 7):
            canvas.dot(spot, 2, WHITE)
    for route in shapes.routes:
        _draw_route(canvas, route)


def _draw_route(canvas: Canvas, route: Route) -> None:
    for line in route.lines:
        if route.dashed:
            steps = [*walk(line, 3), line[-1]]
            for start in range(0, len(steps) - 1, 3):
                canvas.line(steps[start : start + 3], INK, 3)
        else:
            canvas.line(line, INK, 3)
    for port in route.lines[0][0], route.lines[-1][-1]:
        canvas.dot(port, 5, INK)
        canvas.dot(port, 3, WHITE)
