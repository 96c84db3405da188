"""Draws an attack: bold if it won, hollow-headed until it is fought, thin and crossed out if it lost."""

from collections.abc import Sequence

from moderator.reports.map.canvas import Canvas, Spot
from moderator.reports.map.style import INK, WHITE, Rgb

_HEAD = 22


def draw_arrow(canvas: Canvas, path: Sequence[Spot], colour: Rgb, won: bool | None) -> None:
    points = [complex(*spot) for spot in path]
    tip = points[-1]
    length = _HEAD / 2 if won is False else _HEAD
    shaft = [point for point in points if abs(point - tip) >= length] or points[:1]
    ahead = (tip - shaft[-1]) / (abs(tip - shaft[-1]) or 1)
    neck = tip - ahead * length
    shaft = [*shaft, neck + ahead * 3]
    # An arrow starts on land of its own colour and may cross any other, so it has two casings.
    for paint, extra in (WHITE, 4), (INK, 1.75), (colour, 0):
        if won is False:
            canvas.line(_spots(shaft), paint, 3.5 + 2 * extra)
            for arm in ahead * (1 + 1j), ahead * (1 - 1j):
                reach = arm * (7.5 + extra * 0.7)
                canvas.line(_spots([neck - reach, neck + reach]), paint, 4 + 2 * extra)
        else:
            canvas.line(_spots(shaft), paint, (9 if won else 6) + 2 * extra)
            canvas.polygon(_head(neck, ahead, extra), paint)
    if won is None:
        canvas.polygon(_head(neck, ahead, 0), WHITE)


def _head(neck: complex, ahead: complex, extra: float) -> list[Spot]:
    base, wing = neck - ahead * extra, ahead * 1j * (12 + extra * 1.7)
    return _spots([neck + ahead * (_HEAD - 3 + extra * 1.9), base + wing, base - wing])


def _spots(points: Sequence[complex]) -> list[Spot]:
    return [(point.real, point.imag) for point in points]
