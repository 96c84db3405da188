"""The title and the legend, below the map."""

import math
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, get_args

from moderator.editions.edition import Language
from moderator.reports.map.arrows import draw_arrow
from moderator.reports.map.badges import draw_badge, draw_burst
from moderator.reports.map.canvas import Box, Canvas
from moderator.reports.map.style import FRAME, INK, SEA, UNOWNED, WHITE, Rgb, blend, fit
from moderator.reports.words import sentence

TITLE_HEIGHT = 68
_ROW = 64
_MARGIN = 20
_COLUMN = 440  # The narrowest that an entry of the legend may be.

Sign = Literal["won", "lost", "conquered"]


class Entry(NamedTuple):
    outline: int
    colour: Rgb
    text: str


def legend_height(width: int, entries: int) -> int:
    return math.ceil(entries / _columns(width, entries)) * _ROW + 16 if entries else 0


def _columns(width: int, entries: int) -> int:
    """As few as hold the entries in the fewest rows."""
    return math.ceil(entries / math.ceil(entries / max(1, width // _COLUMN, min(2, width // 360))))


def draw_title(
    canvas: Canvas, width: int, top: int, title: str, language: Language, signs: Collection[Sign]
) -> None:
    """The title, and at its right what the signs in use mean."""
    canvas.rounded(Box(-1, top, width, top + TITLE_HEIGHT), 0, FRAME)
    y, right = top + TITLE_HEIGHT / 2, float(width - _MARGIN)
    for sign in reversed(get_args(Sign)):
        if sign in signs and right > width / 2 + 100:
            lettering = fit(sentence(language, f"sign.{sign}"), 150, 24, 24)
            canvas.text((right - lettering.width / 2, y), lettering, WHITE, FRAME)
            right -= lettering.width + 10
            if sign == "conquered":
                draw_burst(canvas, Box.around((right - 22, y), 22, 22), 10)
            else:
                draw_arrow(canvas, [(right - 48, y), (right - 2, y)], UNOWNED, sign == "won")
            right -= 72
    lettering = fit(title, right - _MARGIN, 40, 24)
    canvas.text((_MARGIN + lettering.width / 2, y), lettering, WHITE, FRAME)


def draw_legend(canvas: Canvas, width: int, top: int, entries: Sequence[Entry]) -> None:
    if not entries:
        return
    canvas.rounded(Box(-1, top, width, top + legend_height(width, len(entries))), 0, FRAME)
    columns = _columns(width, len(entries))
    room = (width - _MARGIN) / columns
    for index, entry in enumerate(entries):
        left, y = _MARGIN + index % columns * room, top + 8 + (index // columns + 0.5) * _ROW
        swatch = Box.around((left + 34, y), 68, 54)
        canvas.rounded(swatch, 8, SEA)
        canvas.rounded(swatch.grown(-1.5), 7, entry.colour)
        draw_badge(canvas, Box.around(swatch.centre, 42, 42), entry.outline, entry.colour)
        lettering = fit(entry.text, room - 80 - _MARGIN, 36, 26)
        canvas.text((left + 80 + lettering.width / 2, y), lettering, WHITE, FRAME)


def draw_credit(canvas: Canvas, width: int, height: int, credit: str) -> None:
    lettering = fit(credit, width / 3, 13, 11)
    canvas.text((8 + lettering.width / 2, height - 11), lettering, blend(SEA, INK, 2 / 3), SEA)
