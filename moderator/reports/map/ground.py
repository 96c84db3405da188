"""Draws the board: continents, territories, frontiers and routes."""

from collections.abc import Mapping

from moderator.editions.shapes import Route, Shapes
from moderator.reports.map.canvas import Canvas, walk
from moderator.reports.map.style import BACKDROP, INK, SEA, WHITE, Rgb, blend, parse_rgb

_NEARLY_BLACK = 200  # The sum of the channels, below which an inked border would not show.
_MOST_CACHED = 90  # Territories: each takes two colours of a palette.
_last: list[tuple[Shapes, int, Canvas]] = []


def ground(shapes: Shapes, height: int, fills: Mapping[str, Rgb]) -> Canvas:
    """A tick's games mostly share a board, so it is drawn once in stand-in colours and then recoloured."""
    pens = {key: blend(fill, WHITE, 0.5) if sum(fill) < _NEARLY_BLACK else INK for key, fill in fills.items()}
    if len(fills) > _MOST_CACHED:
        return _draw(shapes, height, fills, pens)
    lands = {key: (1, 1, index) for index, key in enumerate(shapes.territories)}
    borders = {key: (1, 2, index) for index, key in enumerate(shapes.territories)}
    if not any(drawn is shapes and tall == height for drawn, tall, _ in _last):
        _last[:] = [(shapes, height, _draw(shapes, height, lands, borders))]
    colours = {lands[key]: fills[key] for key in lands} | {borders[key]: pens[key] for key in borders}
    return _last[0][2].recoloured(colours)


def _draw(shapes: Shapes, height: int, fills: Mapping[str, Rgb], pens: Mapping[str, Rgb]) -> Canvas:
    canvas = Canvas(shapes.width, height, SEA)
    for polygon in shapes.backdrop:
        canvas.polygon(polygon, BACKDROP)
    for region in shapes.continents.values():
        for polygon in region.halo:
            canvas.polygon(polygon, parse_rgb(region.rgb))
    for key, land in shapes.territories.items():
        for polygon in land.polygons:
            canvas.polygon(polygon, fills[key])
    for key, land in shapes.territories.items():
        for polygon in land.polygons:
            canvas.line((*polygon, polygon[0]), pens[key], 3)
    # Beaded, since a plain pale line would pass for a strait.
    for frontier in shapes.frontiers:
        canvas.line(frontier, INK, 7)
        for point in frontier:
            canvas.dot(point, 3, INK)
        for spot in walk(frontier, 7):
            canvas.dot(spot, 2, WHITE)
    for route in shapes.routes:
        _draw_route(canvas, route)
    return canvas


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
