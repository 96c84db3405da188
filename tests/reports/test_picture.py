"""The picture is judged by its pixels, apart from the checks of `moderator edition check`."""

import io
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from moderator.editions.atlas import shapes_for
from moderator.editions.edition import LANGUAGES, name_of
from moderator.editions.load import bundled, read_edition
from moderator.reports.map import front
from moderator.reports.map.badges import draw_badge, tag_lettering
from moderator.reports.map.canvas import Box, Canvas, walk
from moderator.reports.map.ground import ground
from moderator.reports.map.layout import Layout
from moderator.reports.map.picture import Arrow, Drawing, Scene, draw_map
from moderator.reports.map.style import INK, WHITE, fit, parse_rgb
from tests.paths import ISLANDS

EDITIONS = {
    "classic": bundled("classic"),
    "roma": bundled("roma"),
    "islands": read_edition(ISLANDS),
}
every_edition = pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)


def borders(edition):
    return [(key, other) for key, land in edition.territories.items() for other in land.neighbours]


def scene_of(edition, armies=3, attacks=0):
    lots = random.Random(attacks)
    owners = {key: lots.choice(list(edition.colours)) for key in edition.territories}
    pairs = lots.sample(borders(edition), min(attacks, len(borders(edition))))
    arrows = [
        Arrow(one, other, owners[one], armies, lots.choice([True, False, None])) for one, other in pairs
    ]
    legend = {seat: f"Conceição {seat} · 7" for seat in edition.colours}
    conquered = {arrow.target for arrow in arrows if arrow.won}
    return Scene("Rodada 3", owners, dict.fromkeys(owners, armies), legend, {}, arrows, conquered)


def picture(edition, scene, language="pt"):
    """At full size and without the legend, so that its pixels are the map's."""
    shapes = shapes_for(edition)
    return (
        Drawing(edition, shapes, language, scene)
        .full_size.crop((0, 0, shapes.width, shapes.height))
        .convert("RGB")
    )


def changed(one, other):
    return Box(*ImageChops.difference(one, other).getbbox())


@every_edition
def test_every_border_is_an_edge_or_a_route_and_nothing_else_touches(edition):
    shapes, keys = shapes_for(edition), dict(enumerate(edition.territories, 1))
    canvas = ground(shapes, shapes.height, {key: (number, 250, 1) for number, key in keys.items()})
    numbers, _, blue = canvas.picture().convert("RGB").split()
    lands = ImageChops.multiply(numbers, blue.point(lambda value: 255 * (value == 1)))
    contact = Counter()
    for turned in lands, lands.transpose(Image.Transpose.TRANSPOSE):
        pixels = turned.tobytes()
        # Twelve pixels reach across the thickest line that is drawn between two lands.
        for pair, count in Counter(zip(pixels, pixels[12:], strict=False)).items():
            if all(pair) and pair[0] != pair[1]:
                contact[frozenset(keys[number] for number in pair)] += count
    routes = {frozenset(route.ends) for route in shapes.routes}
    assert contact.keys() == set(map(frozenset, borders(edition))) - routes
    assert {pair: count for pair, count in contact.items() if count < 60} == {}

    final = picture(edition, scene_of(edition)).convert("L")
    for route in shapes.routes:
        assert edition.borders(*route.ends)
        spots = [spot for line in route.lines for spot in walk(line, 1) if spot[0] < shapes.width]
        assert sum(final.getpixel(spot) < 90 for spot in spots) > len(spots) / 3, route.ends


@every_edition
def test_each_territory_shows_its_owners_colour(edition):
    scene, shapes = scene_of(edition), shapes_for(edition)
    image = picture(edition, scene)
    for key, land in shapes.territories.items():
        canvas = Canvas(shapes.width, image.height, (0, 0, 0))
        canvas.polygon(land.polygons[0], WHITE)
        bands = image.histogram(canvas.picture().convert("1"))
        commonest = [max(range(256), key=bands[start : start + 256].__getitem__) for start in (0, 256, 512)]
        assert tuple(commonest) == parse_rgb(edition.colours[scene.owners[key]].rgb), key


@every_edition
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_label_overlaps_or_is_cut_however_crowded(edition, language):
    shapes = shapes_for(edition)
    layout = Layout(edition, shapes, language, dict.fromkeys(edition.territories, 9999))
    for key, label in [*layout.names.items(), *layout.banners.items()]:
        assert label.lettering.text == name_of({**edition.continents, **edition.territories}[key], language)
    assert min(label.lettering.size for label in layout.names.values()) >= 18
    placements = [layout.tag_beside(key, tag_lettering("+88")) for key in edition.territories]
    assert all(placements)
    paths = [path for pair in borders(edition) for path in layout.arrow(*pair)]
    tags = filter(None, [layout.tag_on(path, tag_lettering("88")) for path in paths])
    labels = [label.box for label in (*layout.names.values(), *layout.banners.values())]
    boxes = [*layout.badges.values(), *labels, *placements, *tags]
    assert not [pair for pair in combinations(boxes, 2) if pair[0].overlaps(pair[1])]
    page = Box(0, 0, shapes.width, shapes.height)
    assert all(page.holds(box[:2]) and page.holds(box[2:]) for box in boxes)


@every_edition
def test_any_attack_runs_from_its_origin_to_its_target_and_has_its_number(edition):
    for origin, target in borders(edition):
        layout = Layout(edition, shapes_for(edition), "pt", dict.fromkeys(edition.territories, 12))
        paths = layout.arrow(origin, target)
        for key, spot in (origin, paths[0][0]), (target, paths[-1][-1]):
            assert any(box.grown(10).holds(spot) for box in (layout.badges[key], layout.names[key].box))
        assert any(layout.tag_on(path, tag_lettering("12")) for path in paths), (origin, target)


@every_edition
@pytest.mark.parametrize(("armies", "attacks"), [(1, 0), (12, 25), (8888, 200)])
def test_it_is_under_150_kb(edition, armies, attacks):
    scene = replace(scene_of(edition, armies, attacks), placed=dict.fromkeys(edition.territories, armies))
    assert len(draw_map(edition, shapes_for(edition), "pt", scene)) < 150_000


@every_edition
def test_a_close_up_shows_what_matters_most_with_names_of_11_px_on_a_phone(edition):
    shapes, scene = shapes_for(edition), scene_of(edition)
    drawing, whole = Drawing(edition, shapes, "pt", scene), picture(edition, scene)
    layout = Layout(edition, shapes, "pt", scene.armies)
    labels = {key: Box.enclosing([box, layout.names[key].box]) for key, box in layout.badges.items()}
    for key, label in labels.items():
        weights = dict.fromkeys(labels, 1) | {key: 100}
        part = front.window(layout.page, labels, weights)
        assert Box.enclosing([part, label]) == part and Box.enclosing([part, layout.page]) == layout.page
        assert layout.names[key].lettering.size * 366 / (part.right - part.left) >= 10.9
    close_up = Image.open(io.BytesIO(drawing.close_up(weights))).convert("RGB")
    assert ImageChops.difference(close_up, whole.crop(part)).getbbox() is None
    assert drawing.close_up({}) == b""


def test_seats_differ_in_the_shape_of_their_badges():
    def badge(outline):
        canvas = Canvas(60, 60, WHITE)
        draw_badge(canvas, Box(3, 3, 57, 57), outline, INK)
        return canvas.picture().convert("1", dither=Image.Dither.NONE)

    for one, other in combinations(map(badge, range(10)), 2):
        assert ImageChops.logical_xor(one, other).histogram()[255] > 100


def test_each_fact_is_drawn_where_it_belongs():
    edition = EDITIONS["classic"]
    scene = scene_of(edition)
    plain = picture(edition, scene)
    near = Box.around(shapes_for(edition).territories["brasil"].badge, 190, 100)
    facts = [
        {"armies": {**scene.armies, "brasil": 1234}},
        {"placed": {"brasil": 4}},
        {"conquered": ["brasil"]},
    ]
    for fact in facts:
        box = changed(plain, picture(edition, replace(scene, **fact)))
        assert near.holds(box[:2]) and near.holds(box[2:]), fact
    attacks = [Arrow("brasil", "argelia", "azul", 2, won) for won in (True, False, None)]
    pictures = [picture(edition, replace(scene, arrows=[arrow])) for arrow in attacks]
    assert all(changed(one, other).overlaps(near) for one, other in combinations([plain, *pictures], 2))
    assert changed(plain, picture(edition, scene, "en")).overlaps(near)


def test_a_players_name_keeps_its_accents_and_its_score_whatever_it_holds():
    assert fit("Joa\u0303o 🎲\n· 7", 400, 36, 26).text == "João · 7"
    long = fit("Maria " * 5000 + "· 12", 400, 36, 26)
    assert long.width <= 400 and long.text.startswith("Maria") and long.text.endswith("· 12")
    edition = EDITIONS["islands"]
    blank = picture(edition, replace(scene_of(edition), title="", legend={"roxo": "🎲"}))
    assert blank.width == shapes_for(edition).width
