"""The map in a report: a position and what happened in it, as a small PNG."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image

from moderator.editions.edition import Edition, Language
from moderator.editions.shapes import BANNER_HEIGHT, Shapes
from moderator.reports.map import frame, front
from moderator.reports.map.arrows import draw_arrow
from moderator.reports.map.badges import draw_badge, draw_burst, draw_tag, tag_lettering
from moderator.reports.map.canvas import Box, Canvas
from moderator.reports.map.ground import ground
from moderator.reports.map.layout import BONUS_WIDTH, Label, Layout
from moderator.reports.map.png import png
from moderator.reports.map.style import GOLD, INK, UNOWNED, WHITE, Rgb, fit, ink_on, parse_rgb

# A phone has about so many pixels across. A wider map is sent smaller, but with names that still can be read.
_WIDEST, _SMALLER = 1200, 2 / 3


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


class Drawing:
    """Made once for all of a game's readers, who each get the whole and a part of it."""

    def __init__(self, edition: Edition, shapes: Shapes, language: Language, scene: Scene) -> None:
        self._layout = Layout(edition, shapes, language, scene.armies)
        self._canvas = _draw(edition, shapes, language, scene, self._layout)

    @cached_property
    def full_size(self) -> Image.Image:
        """For close-ups, which never show the legend."""
        return self._canvas.picture(lowest=self._layout.page.bottom)

    @cached_property
    def whole(self) -> bytes:
        return png(self._canvas.picture(scale=_SMALLER if self._layout.page.right > _WIDEST else 1))

    def close_up(self, weights: Mapping[str, int]) -> bytes:
        """Empty if the whole can be read on a phone, or if nothing has any weight."""
        layout = self._layout
        if not weights or layout.page.right <= front.WIDTH:
            return b""
        labels = {key: Box.enclosing([layout.badges[key], layout.names[key].box]) for key in weights}
        return png(self.full_size, front.window(layout.page, labels, weights))


def draw_map(edition: Edition, shapes: Shapes, language: Language, scene: Scene) -> bytes:
    return Drawing(edition, shapes, language, scene).whole


def _draw(edition: Edition, shapes: Shapes, language: Language, scene: Scene, layout: Layout) -> Canvas:
    colours = {seat: parse_rgb(colour.rgb) for seat, colour in edition.colours.items()}
    outlines = {seat: index for index, seat in enumerate(colours)}
    fills = {key: colours.get(scene.owners.get(key, ""), UNOWNED) for key in shapes.territories}
    legend_top = shapes.height + frame.TITLE_HEIGHT
    canvas = ground(shapes, legend_top + frame.legend_height(shapes.width, len(scene.legend)), fills)
    for key, banner in layout.banners.items():
        _draw_banner(canvas, banner, parse_rgb(shapes.continents[key].rgb), edition.continents[key].bonus)
    for key, box in layout.badges.items():
        if key in scene.conquered:
            draw_burst(canvas, box)
    _draw_orders(canvas, layout, scene, colours)
    for key, name in layout.names.items():
        canvas.text(name.box.centre, name.lettering, ink_on(fills[key]), fills[key], halo=True)
        if key in scene.owners:
            count = str(scene.armies.get(key, 0))
            draw_badge(canvas, layout.badges[key], outlines[scene.owners[key]], fills[key], count)

    frame.draw_credit(canvas, shapes.width, shapes.height, shapes.credit)
    frame.draw_title(canvas, shapes.width, shapes.height, scene.title, language, _signs(scene))
    entries = [frame.Entry(outlines[seat], colours[seat], text) for seat, text in scene.legend.items()]
    frame.draw_legend(canvas, shapes.width, legend_top, entries)
    return canvas


def _draw_banner(canvas: Canvas, banner: Label, tint: Rgb, bonus: int) -> None:
    box, radius = banner.box, BANNER_HEIGHT / 2
    divide, y = box.right - BONUS_WIDTH, box.centre[1]
    canvas.rounded(box, radius, INK)
    canvas.rounded(Box(box.left + 2, box.top + 2, divide, box.bottom - 2), radius - 2, tint)
    canvas.text(((box.left + divide) / 2 + 1, y), banner.lettering, ink_on(tint), tint)
    canvas.text(((divide + box.right) / 2 - 2, y), fit(f"+{bonus}", BONUS_WIDTH - 10, 26, 12), WHITE, INK)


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
