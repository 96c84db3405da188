"""A drawing in a palette's colours, from which pictures of any part are cut.

Shapes have hard edges, which a screen smooths as it scales them: smoothing them here took most of a report's
time and a third of its bytes. Text is set afresh in each picture, at that picture's scale.
"""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from moderator.reports.map.style import Lettering, Rgb, blend, font

Spot = tuple[float, float]
_HALO = ((0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (3, 4), (1, 4), (0, 3))
_MOST_COLOURS = 256


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, spot: Spot, width: float, height: float) -> "Box":
        return cls(spot[0] - width / 2, spot[1] - height / 2, spot[0] + width / 2, spot[1] + height / 2)

    @classmethod
    def enclosing(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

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


class _Text(NamedTuple):
    centre: Spot
    lettering: Lettering
    inks: tuple[int, ...]  # One for each of its stencils.
    has_halo: bool


class Canvas:
    def __init__(self, width: int, height: int, colour: Rgb) -> None:
        self._image = Image.new("P", (width, height), 0)
        self._pen = ImageDraw.Draw(self._image)
        self._inks = {colour: 0}
        self._texts: list[_Text] = []

    def _ink(self, colour: Rgb) -> int:
        inks = self._inks
        if len(inks) == _MOST_COLOURS and colour not in inks:
            colour = min(inks, key=lambda other: math.dist(colour, other))
        return inks.setdefault(colour, len(inks))

    def polygon(self, spots: Sequence[Spot], colour: Rgb) -> None:
        self._pen.polygon(spots, self._ink(colour))

    def line(self, spots: Sequence[Spot], colour: Rgb, width: float) -> None:
        self._pen.line(spots, self._ink(colour), round(width))

    def rounded(self, box: Box, radius: float, colour: Rgb) -> None:
        self._pen.rounded_rectangle(box, round(radius), self._ink(colour))

    def dot(self, spot: Spot, radius: float, colour: Rgb) -> None:
        self._pen.circle((round(spot[0]), round(spot[1])), radius, self._ink(colour))

    def text(self, centre: Spot, lettering: Lettering, colour: Rgb, ground: Rgb, halo: bool = False) -> None:
        """Its edges fade into `ground`, with which a halo also surrounds it."""
        shades = *[ground] * halo, blend(ground, colour, 0.5), colour
        self._texts.append(_Text(centre, lettering, tuple(map(self._ink, shades)), halo))

    def picture(self, part: Box | None = None, scale: float = 1) -> Image.Image:
        left, top, right, bottom = map(round, part or (0, 0, *self._image.size))
        size = round((right - left) * scale), round((bottom - top) * scale)
        image = self._image.resize(size, Image.Resampling.NEAREST, (left, top, right, bottom))
        pen = ImageDraw.Draw(image)
        for (x, y), (text, height, width), inks, has_halo in self._texts:
            if left - width < x < right + width and top - height < y < bottom + height:
                stencils, across, down = _stencils(text, round(height * scale), has_halo)
                # Capitals and digits are 0.71 of the size tall; this centres them.
                baseline = round(y + height * 0.355)
                corner = across + round((round(x) - left) * scale), down + round((baseline - top) * scale)
                for stencil, ink in zip(stencils, inks, strict=True):
                    pen.bitmap(corner, stencil, ink)
        image.putpalette([channel for colour in self._inks for channel in colour])
        return image


def png(image: Image.Image, effort: int = 6) -> bytes:
    file = io.BytesIO()
    file.name = "map.png"  # Told the format by a name, Pillow loads one plugin instead of five.
    image.save(file, compress_level=effort)
    return file.getvalue()


def _from(least: int) -> list[int]:
    return [255 * (level >= least) for level in range(256)]


_EDGE, _BODY = _from(56), _from(168)


@lru_cache(maxsize=1024)
def _stencils(text: str, size: int, has_halo: bool) -> tuple[Iterable[Image.Image], int, int]:
    """Masks of its halo, edge and body, and their corner as seen from the middle of its baseline."""
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor="ms"))
    grey = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(grey).text((2 - left, 2 - top), text, 255, font(size), "ms")
    stencils = [grey.point(_EDGE, "1"), grey.point(_BODY, "1")]
    if has_halo:
        halo = Image.new("1", grey.size)
        for across, down in _HALO:
            halo.paste(1, (across - 2, down - 2), stencils[1])
        stencils.insert(0, halo)
    return stencils, left - 2, top - 2
