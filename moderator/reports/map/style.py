"""The map's colours and lettering."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import ImageFont

from moderator.resources import data

Rgb = tuple[int, int, int]

INK: Rgb = (24, 30, 40)
WHITE: Rgb = (255, 255, 255)
SEA: Rgb = (176, 208, 224)
BACKDROP: Rgb = (206, 218, 220)
UNOWNED: Rgb = (170, 170, 166)
FRAME: Rgb = (32, 48, 66)
GOLD: Rgb = (255, 170, 30)

NAME_SIZE = 19
_LONGEST_TEXT = 200
# What the font lacks would show as a box: it has Latin, Greek, Cyrillic and common punctuation.
_UNDRAWABLE = re.compile("[^ -~\xa1-\u024f\u0370-\u04ff\u1e00-\u1eff\u2010-\u2027€−]")


class Lettering(NamedTuple):
    text: str
    size: int
    width: float


def parse_rgb(text: str) -> Rgb:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


@lru_cache(maxsize=256)
def blend(one: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def is_dark(colour: Rgb) -> bool:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] < 135


def ink_on(colour: Rgb) -> Rgb:
    return WHITE if is_dark(colour) else INK


def badge_fill(colour: Rgb) -> Rgb:
    """Further from the ink than the land is, so that the number stands out."""
    return blend(colour, (0, 0, 0), 0.3) if is_dark(colour) else blend(colour, WHITE, 0.55)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so the picture is the same everywhere.
    path = data("templates") / "fonts" / "Roboto-Bold.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def fit(text: str, room: float, size: int, smallest: int) -> Lettering:
    """One line no wider than `room`: set smaller, and then cut in the middle, since a score comes last."""
    text = " ".join(_UNDRAWABLE.sub(" ", unicodedata.normalize("NFC", text)).split())
    shown, kept = text, min(len(text), _LONGEST_TEXT)
    while True:
        if kept < len(text):
            shown = f"{text[: kept - kept // 2].rstrip()}…{text[len(text) - kept // 2 :].lstrip()}"
        width = font(size).getlength(shown)
        if width <= room or not kept:
            return Lettering(shown, size, width)
        if size > smallest:
            size = max(smallest, min(size - 1, int(size * room / width)))
        else:
            kept = max(0, min(kept - 1, int(kept * room / width)))
