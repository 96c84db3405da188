"""A surface with smooth edges: shapes are drawn at twice the size and reduced, and text goes on top."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from moderator.reports.map.style import Lettering, Rgb, font

Spot = tuple[float, float]
_SCALE = 2
_HALO = ((-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1))
_STRIP = 32  # Rows reduced at a time.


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

    def overlaps(self, other: "Box") -> bool:
        across = other.left < self.right and other.right > self.left
        return across and other.top < self.bottom and other.bottom > self.top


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
        # With a palette it takes a quarter of the memory.
        self._image = Image.new("P", (width * _SCALE, (bottom - top) * _SCALE), colour)
        self._pen = ImageDraw.Draw(self._image)
        self._texts: list[tuple[Spot, Lettering, Rgb, Rgb | None]] = []

    def _scaled(self, spots: Iterable[Spot]) -> list[Spot]:
        return [(x * _SCALE, (y - self._top) * _SCALE) for x, y in spots]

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

    def smooth(self) -> Image.Image:
        width, height = self._image.size
        image = Image.new("RGB", (width // _SCALE, height // _SCALE), None)
        for top in range(0, height, _STRIP):
            strip = self._image.crop((0, top, width, top + _STRIP)).convert("RGB")
            image.paste(strip.reduce(_SCALE), (0, top // _SCALE))
        return self._lettered(image, "L")

    def sharp(self) -> Image.Image:
        size = self._image.width // _SCALE, self._image.height // _SCALE
        return self._lettered(self._image.resize(size, Image.Resampling.NEAREST).convert("RGB"), "1")

    def _lettered(self, image: Image.Image, mode: str) -> Image.Image:
        pen = ImageDraw.Draw(image)
        for (x, y), (text, size, _), colour, halo in self._texts:
            stencil, left, top = _stencil(text, size, mode)
            # Capitals and digits are 0.71 of the size tall; this centres them.
            left, top = left + round(x), top + round(y - self._top + size * 0.355)
            for right, down in _HALO if halo else ():
                pen.bitmap((left + right, top + down), stencil, halo)
            pen.bitmap((left, top), stencil, colour)
        return image


@lru_cache(maxsize=512)
def _stencil(text: str, size: int, mode: str) -> tuple[Image.Image, int, int]:
    """The text as a mask, and its corner as seen from the middle of its baseline."""
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor="ms"))
    stencil = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(stencil).text((-left, -top), text, 255, font(size), "ms")
    return stencil.convert(mode, dither=Image.Dither.NONE), left, top
