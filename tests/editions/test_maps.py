"""The bundled maps tell the truth, and a map that does not is caught."""

import json
import shutil

import pytest
from msgspec.structs import replace

from moderator.editions.atlas import read_shapes, shapes_for
from moderator.editions.check_map import map_mistakes
from moderator.editions.check_tracks import doubts
from moderator.editions.load import BadEdition, bundled, bundled_names, edition_path


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_map_passes_the_check_and_is_the_one_used(name):
    assert read_shapes(edition_path(name)) == shapes_for(bundled(name))
    assert doubts(bundled(name), shapes_for(bundled(name))) == []


def test_house_rules_keep_the_map_and_a_new_border_loses_it():
    classic = bundled()
    assert shapes_for(replace(classic, id="ours", defence_dice=2)) == shapes_for(classic)
    lands = dict(classic.territories)
    for one, other in ("japao", "borneu"), ("borneu", "japao"):
        lands[one] = replace(lands[one], neighbours=(*lands[one].neighbours, other))
    changed = replace(classic, territories=lands)
    assert len(shapes_for(changed).routes) == 80
    assert map_mistakes(changed, shapes_for(changed)) == []


def route(content, *ends):
    return next(route for route in content["routes"] if set(route["ends"]) == set(ends))


def land(content, key):
    return content["territories"][key]


def bridge(content):
    (x, y), (far_x, far_y) = land(content, "suecia")["badge"], land(content, "alemanha")["badge"]
    land(content, "suecia")["polygons"].append([[x, y], [x + 20, y], [far_x, far_y - 5]])


LIES = {
    "territories.brasil: borders argelia, but they have no route": lambda m: m["routes"].remove(
        route(m, "brasil", "argelia")
    ),
    "territories.suecia: touches alemanha, which it does not border": bridge,
    "joins brasil and congo, which do not border": lambda m: route(m, "brasil", "argelia").update(
        ends=["brasil", "congo"]
    ),
    "its end at [5, 990] is not in argelia": lambda m: route(m, "brasil", "argelia")["lines"][0].append(
        [5, 990]
    ),
    "crosses peru on its way": lambda m: route(m, "brasil", "argelia")["lines"][0].insert(
        1, land(m, "peru")["badge"]
    ),
    "territories.japao.badge: [900, 960] is not in japao": lambda m: land(m, "japao").update(
        badge=[900, 960]
    ),
    "territories.japao.label: overlaps territories.china.badge": lambda m: land(m, "japao").update(
        label=land(m, "china")["badge"]
    ),
    "pixels run off the map": lambda m: land(m, "japao").update(label=[3, 3]),
    "territories.japao: it is missing": lambda m: m["territories"].pop("japao"),
    "continents: 'lemuria' is not a continent": lambda m: m["continents"].update(lemuria={"label": [9, 9]}),
    "continents.asia.rgb: 'red' is not a colour": lambda m: m["continents"]["asia"].update(rgb="red"),
    "territories.peru.polygons: each needs at least 3": lambda m: land(m, "peru")["polygons"].append(
        [[1, 1]]
    ),
    "territories.peru.badge: [1.5, 2] is not a pair": lambda m: land(m, "peru").update(badge=[1.5, 2]),
    "frontiers: [99999, 0] is off the map": lambda m: m["frontiers"].append([[0, 0], [99999, 0]]),
    "width: 100000 is not between": lambda m: m.update(width=100_000),
    "reads format 1, not 7": lambda m: m.update(format=7),
}


@pytest.mark.parametrize("expected", LIES)
def test_a_mistake_in_a_map_is_named(expected, tmp_path):
    shutil.copytree(edition_path("classic").parent, tmp_path, dirs_exist_ok=True)
    content = json.loads((tmp_path / "map.json").read_text())
    LIES[expected](content)
    (tmp_path / "map.json").write_text(json.dumps(content))
    with pytest.raises(BadEdition) as caught:
        read_shapes(tmp_path / "edition.toml")
    assert any(expected in mistake for mistake in caught.value.mistakes), caught.value.mistakes


@pytest.mark.parametrize("typo", ["brazil", "xyz"])
def test_an_id_that_is_mistyped_throughout_a_map_is_named_once(typo, tmp_path):
    shutil.copytree(edition_path("classic").parent, tmp_path, dirs_exist_ok=True)
    (tmp_path / "map.json").write_text((tmp_path / "map.json").read_text().replace('"brasil"', f'"{typo}"'))
    with pytest.raises(BadEdition) as caught:
        read_shapes(tmp_path / "edition.toml")
    expected = f"territories and 1 more: '{typo}' is not a territory; did you mean 'brasil'?"
    assert caught.value.mistakes == [expected]
