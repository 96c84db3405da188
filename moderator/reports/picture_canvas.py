"""A surface with smooth edges: shapes are drawn at twice the size and reduced, and text goes on top."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from moderator.reports.picture_style import Lettering, Rgb, font

Spot = tuple[float, float]
_SCALE = 2


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, spot: Spot, width: float, height: float) -> "Box":
        return cls(spot[0] - width / 2, spot[1] - height / 2, spot[0] + width / 2, spot[1] + height / 2)

    @property
    def centre(self) -> Spot:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, spot: Spot) -> bool:
        return self.left <= spot[0] <= self.right and self.top <= spot[1] <= self.bottom

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        if other.left >= self.right or other.right <= self.left:
            return 0
        if other.top >= self.bottom or other.bottom <= self.top:
            return 0
        across = min(self.right, other.right) - max(self.left, other.left)
        return across * (min(self.bottom, other.bottom) - max(self.top, other.top))


def walk(line: Sequence[Spot], step: float) -> Iterator[Spot]:
    """Points along a line, `step` apart."""
    ahead = 0.0
    for (x, y), (next_x, next_y) in pairwise(line):
        length = math.hypot(next_x - x, next_y - y)
        while ahead < length:
            yield x + (next_x - x) * ahead / length, y + (next_y - y) * ahead / length
            ahead += step
        ahead -= length


class Canvas:
    """Its y is 0 at the map's top; the title lies above, at negative y."""

    def __init__(self, width: int, top: int, bottom: int, colour: Rgb) -> None:
        self._top = top
        self._image = Image.new("RGB", (width * _SCALE, (bottom - top) * _SCALE), colour)
        self._pen = ImageDraw.Draw(self._image)
        self._texts: list[tuple[Spot, Lettering, Rgb, Rgb | None]] = []

    def _scaled(self, spots: Iterable[Spot]) -> list[Spot]:
        return [(round(x * _SCALE), round((y - self._top) * _SCALE)) for x, y in spots]

    def polygon(self, spots: Iterable[Spot], colour: Rgb) -> None:
        self._pen.polygon(self._scaled(spots), colour)

    def line(self, spots: Iterable[Spot], colour: Rgb, width: float) -> None:
        self._pen.line(self._scaled(spots), colour, round(width * _SCALE))

    def rounded(self, box: Box, radius: float, colour: Rgb) -> None:
        corners = self._scaled([(box.left, box.top), (box.right, box.bottom)])
        self._pen.rounded_rectangle(corners, round(radius * _SCALE), colour)

    def dot(self, spot: Spot, radius: float, colour: Rgb) -> None:
        self._pen.circle(self._scaled([spot])[0], radius * _SCALE, colour)

    def text(self, centre: Spot, lettering: Lettering, colour: Rgb, halo: Rgb | None = None) -> None:
        self._texts.append((centre, lettering, colour, halo))

    def finish(self) -> Image.Image:
        image = self._image.reduce(_SCALE)
        pen = ImageDraw.Draw(image)
        for (x, y), (text, size, _), colour, halo in self._texts:
            # Capitals and digits are 0.71 of the size tall; this centres them.
            baseline = round(x), round(y - self._top + size * 0.355)
            pen.text(
                baseline, text, colour, font(size), "ms", stroke_width=2 if halo else 0, stroke_fill=halo
            )
        return image
