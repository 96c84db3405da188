"""The map in a report: a position and what happened in it, as a small PNG."""

import io
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from PIL import Image

from moderator.editions.edition import Edition, Language
from moderator.editions.shapes import BANNER_HEIGHT, Shapes
from moderator.reports.map import frame
from moderator.reports.map.arrows import draw_arrow
from moderator.reports.map.badges import draw_badge, draw_burst, draw_tag, tag_lettering
from moderator.reports.map.canvas import Box, Canvas
from moderator.reports.map.ground import draw_ground
from moderator.reports.map.layout import BONUS_WIDTH, Label, Layout
from moderator.reports.map.style import (
    GOLD,
    INK,
    SEA,
    UNOWNED,
    WHITE,
    Rgb,
    fit,
    ink_on,
    palette,
    parse_rgb,
)

_MOST_BYTES = 150_000


@dataclass(frozen=True)
class Arrow:
    origin: str
    target: str
    seat: str
    armies: int
    won: bool | None  # None until it is fought.


@dataclass(frozen=True)
class Scene:
    title: str
    owners: Mapping[str, str]
    armies: Mapping[str, int]
    legend: Mapping[str, str]  # Each seat's player and score.
    placed: Mapping[str, int] = field(default_factory=dict)
    arrows: Sequence[Arrow] = ()
    conquered: Collection[str] = ()


def draw_map(edition: Edition, shapes: Shapes, language: Language, scene: Scene) -> bytes:
    colours = {seat: parse_rgb(colour.rgb) for seat, colour in edition.colours.items()}
    outlines = {seat: index for index, seat in enumerate(colours)}
    fills = {key: colours.get(scene.owners.get(key, ""), UNOWNED) for key in shapes.territories}
    tints = {key: parse_rgb(region.rgb) for key, region in shapes.continents.items()}
    layout = Layout(edition, shapes, language, scene.armies)
    bottom = shapes.height + frame.legend_height(shapes.width, len(scene.legend))
    canvas = Canvas(shapes.width, -frame.TITLE_HEIGHT, bottom, SEA)

    draw_ground(canvas, shapes, fills)
    for key, banner in layout.banners.items():
        _draw_banner(canvas, banner, tints[key], edition.continents[key].bonus)
    for key, box in layout.badges.items():
        if key in scene.conquered:
            draw_burst(canvas, box)
    _draw_orders(canvas, layout, scene, colours)
    for key, name in layout.names.items():
        canvas.text(name.box.centre, name.lettering, ink_on(fills[key]), halo=fills[key])
        if key in scene.owners:
            count = str(scene.armies.get(key, 0))
            draw_badge(canvas, layout.badges[key], outlines[scene.owners[key]], fills[key], count)

    frame.draw_credit(canvas, shapes.width, shapes.height, shapes.credit)
    frame.draw_title(canvas, shapes.width, scene.title, language, _signs(scene))
    entries = [frame.Entry(outlines[seat], colours[seat], text) for seat, text in scene.legend.items()]
    frame.draw_legend(canvas, shapes.width, shapes.height, entries)

    inks = palette(colours.values(), tints.values())
    png = _png(canvas.smooth(), inks)
    # A crowded picture gives up its smooth edges to stay small.
    return png if len(png) < _MOST_BYTES else _png(canvas.sharp(), inks)


def _png(image: Image.Image, inks: Image.Image) -> bytes:
    file = io.BytesIO()
    file.name = "map.png"  # Told the format by a name, Pillow loads one plugin instead of five.
    image.quantize(palette=inks, dither=Image.Dither.NONE).save(file)
    return file.getvalue()


def _draw_banner(canvas: Canvas, banner: Label, tint: Rgb, bonus: int) -> None:
    box, radius = banner.box, BANNER_HEIGHT / 2
    divide, y = box.right - BONUS_WIDTH, box.centre[1]
    canvas.rounded(box, radius, INK)
    canvas.rounded(Box(box.left + 2, box.top + 2, divide, box.bottom - 2), radius - 2, tint)
    canvas.text(((box.left + divide) / 2 + 1, y), banner.lettering, ink_on(tint))
    canvas.text(((divide + box.right) / 2 - 2, y), fit(f"+{bonus}", BONUS_WIDTH - 10, 26, 12), WHITE)


def _draw_orders(canvas: Canvas, layout: Layout, scene: Scene, colours: Mapping[str, Rgb]) -> None:
    """Arrows first and all tags after them, so that no arrow covers a number."""
    tags = []
    for key in layout.badges:
        if armies := scene.placed.get(key):
            lettering = tag_lettering(f"{armies:+}")
            tags.append((layout.tag_beside(key, lettering), lettering, GOLD))
    paths = [(arrow, path) for arrow in scene.arrows for path in layout.arrow(arrow.origin, arrow.target)]
    for arrow, path in sorted(paths, key=lambda pair: bool(pair[0].won)):
        draw_arrow(canvas, path, colours[arrow.seat], arrow.won)
    # The shortest arrows have the fewest places for a tag, so they choose first.
    for arrow, path in sorted(paths, key=lambda pair: len(pair[1])):
        lettering = tag_lettering(str(arrow.armies))
        tags.append((layout.tag_on(path, lettering), lettering, colours[arrow.seat]))
    for box, lettering, fill in tags:
        if box:
            draw_tag(canvas, box, lettering, fill)


def _signs(scene: Scene) -> set[frame.Sign]:
    signs: set[frame.Sign] = {
        "won" if arrow.won else "lost" for arrow in scene.arrows if arrow.won is not None
    }
    return signs | {"conquered"} if scene.conquered else signs
