"""A drawing in a palette's colours.

Shapes have hard edges, which a screen smooths as it scales them: smoothing them here took most of a report's
time and a third of its bytes. Text goes on last, at the scale of each picture.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from moderator.reports.map.style import Lettering, Rgb, blend, font

Spot = tuple[float, float]
_HALO = ((-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1))
MOST_COLOURS = 256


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
        return bool(self.overlapping([other]))

    def overlapping(self, boxes: Iterable["Box"]) -> list["Box"]:
        left, top, right, bottom = self
        return [
            box
            for box in boxes
            if box.left < right and box.right > left and box.top < bottom and box.bottom > top
        ]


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
        if colour in inks:
            return inks[colour]
        if len(inks) == MOST_COLOURS:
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

    def recoloured(self, colours: Mapping[Rgb, Rgb]) -> "Canvas":
        """A copy of its shapes, with those colours changed."""
        twin = Canvas(0, 0, next(iter(self._inks)))
        inks = [twin._ink(colours.get(colour, colour)) for colour in self._inks]
        twin._image = self._image.point(inks + [0] * (MOST_COLOURS - len(inks)))
        twin._pen = ImageDraw.Draw(twin._image)
        return twin

    def picture(self, scale: float = 1, lowest: float = math.inf) -> Image.Image:
        """With no text that is centred below `lowest`."""
        size = round(self._image.width * scale), round(self._image.height * scale)
        image = self._image.resize(size, Image.Resampling.NEAREST)
        pen = ImageDraw.Draw(image)
        for (x, y), lettering, inks, has_halo in (text for text in self._texts if text.centre[1] <= lowest):
            stencils = _stencils(lettering, scale, has_halo)
            width, height = stencils[0].size
            corner = round(x * scale) - width // 2, round(y * scale) - height // 2
            for stencil, ink in zip(stencils, inks, strict=True):
                pen.bitmap(corner, stencil, ink)
        image.putpalette(b"".join(map(bytes, self._inks)))
        return image


def _from(least: int, grey: Image.Image) -> Image.Image:
    return Image.frombytes("L", grey.size, grey.tobytes().translate(bytes(least) + b"\xff" * (256 - least)))


@lru_cache(maxsize=256)
def _grey(lettering: Lettering) -> Image.Image:
    text, size, width = lettering
    grey = Image.new("L", (math.ceil(width) + 10, size * 3 // 2 + 4))
    # Capitals and digits are 0.71 of the size tall; this centres them.
    ImageDraw.Draw(grey).text((5, round(grey.height // 2 + size * 0.355)), text, 255, font(size), "ls")
    return grey


@lru_cache(maxsize=512)
def _stencils(lettering: Lettering, scale: float, has_halo: bool) -> Sequence[Image.Image]:
    """Masks of its halo, edge and body."""
    grey = _grey(lettering)
    grey = grey.resize((round(grey.width * scale), round(grey.height * scale)), Image.Resampling.BICUBIC)
    edge, body = _from(64, grey), _from(160, grey)
    if not has_halo:
        return edge, body
    halo = Image.new("L", grey.size)
    for shift in _HALO:
        halo.paste(255, shift, body)
    return halo, edge, body
