"""Army counts, in a badge whose outline tells the seat without colour, and the tags beside them."""

import math
from functools import lru_cache

from moderator.editions.shapes import BADGE_HEIGHT, BADGE_WIDTH
from moderator.reports.map.canvas import Box, Canvas, Spot
from moderator.reports.map.style import GOLD, INK, Lettering, Rgb, badge_fill, fit, ink_on

_RIM = 3
_TAG_HEIGHT = 28

# Outlines in a square from -1 to 1, in the order of the edition's colours.
_OUTLINES: tuple[tuple[Spot, ...], ...] = (
    tuple((math.cos(math.tau * step / 32), math.sin(math.tau * step / 32)) for step in range(32)),  # circle
    ((-0.9, -0.88), (0.9, -0.88), (0.9, 0.88), (-0.9, 0.88)),  # square
    ((-1, 0), (-0.5, -0.9), (0.5, -0.9), (1, 0), (0.5, 0.9), (-0.5, 0.9)),  # hexagon
    ((-0.92, -0.9), (0.92, -0.9), (0.92, 0.45), (0, 1), (-0.92, 0.45)),  # shield
    ((0, -1), (0.92, -0.45), (0.92, 0.9), (-0.92, 0.9), (-0.92, -0.45)),  # house
    ((-0.55, -0.86), (1, -0.86), (0.55, 0.86), (-1, 0.86)),  # slanted
    ((-1, -0.88), (1, -0.88), (0.7, 0), (1, 0.88), (-1, 0.88), (-0.7, 0)),  # spool
    ((-0.55, -0.88), (0.55, -0.88), (1, 0.88), (-1, 0.88)),  # bell
    ((-1, -0.88), (1, -0.88), (0.55, 0.88), (-0.55, 0.88)),  # cup
    ((-0.9, -0.88), (0.45, -0.88), (1, 0), (0.45, 0.88), (-0.9, 0.88)),  # signpost
)


def badge_box(spot: Spot, armies: int) -> Box:
    digits = len(str(armies))
    return Box.around(spot, min(BADGE_WIDTH, BADGE_HEIGHT + 14 * (digits - 1)), BADGE_HEIGHT)


def draw_badge(canvas: Canvas, box: Box, outline: int, colour: Rgb, text: str = "") -> None:
    fill = badge_fill(colour)
    canvas.polygon(_outline(box, outline), ink_on(fill))
    canvas.polygon(_outline(box.grown(-_RIM), outline), fill)
    if text:
        size = 42 if len(text) == 1 else 38
        canvas.text(box.centre, fit(text, box.right - box.left - 22, size, 12), ink_on(fill), fill)


@lru_cache(maxsize=1024)
def _outline(box: Box, outline: int) -> list[Spot]:
    """A wide badge is drawn out at the middle, so that its ends keep their shape."""
    (x, y), half = box.centre, (box.bottom - box.top) / 2
    extra = (box.right - box.left) / 2 - half
    return [
        (x + across * half + (math.copysign(extra, across) if abs(across) > 0.01 else 0), y + down * half)
        for across, down in _OUTLINES[outline % len(_OUTLINES)]
    ]


def draw_burst(canvas: Canvas, box: Box, reach: float = 15) -> None:
    """The mark of a conquest, behind a badge."""
    (x, y), wide, high = box.centre, (box.right - box.left) / 2, (box.bottom - box.top) / 2
    spikes = []
    for step in range(28):
        out, angle = reach if step % 2 else reach / 5, math.tau * step / 28
        spikes.append((x + (wide + out) * math.cos(angle), y + (high + out) * math.sin(angle)))
    canvas.polygon(spikes, GOLD)
    canvas.line([*spikes, spikes[0]], INK, 1.5)


def tag_lettering(text: str) -> Lettering:
    return fit(text, 62, 23, 12)


def tag_box(spot: Spot, lettering: Lettering) -> Box:
    return Box.around(spot, max(_TAG_HEIGHT, lettering.width + 12), _TAG_HEIGHT)


def draw_tag(canvas: Canvas, box: Box, lettering: Lettering, fill: Rgb) -> None:
    canvas.rounded(box, _TAG_HEIGHT / 2, ink_on(fill))
    canvas.rounded(box.grown(-2), _TAG_HEIGHT / 2 - 2, fill)
    canvas.text(box.centre, lettering, ink_on(fill), fill)
