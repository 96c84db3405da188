"""A diagram gives each border a line of its own, and the check finds lines that run together."""

import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from moderator.cli.main import main
from moderator.editions.check_map import map_mistakes
from moderator.editions.check_tracks import doubts, merged_tracks
from moderator.editions.diagram import diagram
from moderator.editions.load import bundled, read_edition
from moderator.editions.shapes import Route, Shapes
from tests.paths import FIFTY, ISLANDS


def board(size, pairs):
    islands = read_edition(ISLANDS)
    lands = {
        f"t{n}": replace(
            islands.territories["farol"],
            name=f"Ilha {n}",
            english="",
            continent=[*islands.continents][n % 3],
            neighbours=tuple(f"t{other}" for other in range(size) if other != n and {n, other} in pairs),
        )
        for n in range(size)
    }
    return replace(islands, territories=lands)


def assert_true(edition):
    shapes = diagram(edition)
    assert [*map_mistakes(edition, shapes), *merged_tracks(shapes)] == []


@pytest.mark.parametrize("edition", [bundled(), bundled("roma"), *map(read_edition, (ISLANDS, FIFTY))])
def test_the_diagram_of_a_real_board_is_true(edition):
    assert_true(edition)


@pytest.mark.parametrize(("size", "extra"), [(3, 0), (5, 20), (9, 60), (12, 0), (20, 25), (33, 30), (60, 40)])
def test_the_diagram_of_a_random_board_is_true(size, extra):
    lots = Random(size)
    pairs = [{n, lots.randrange(n)} for n in range(1, size)]
    assert_true(board(size, pairs + [set(lots.sample(range(size), 2)) for _ in range(extra)]))


def test_a_border_with_no_room_for_a_line_is_named_and_not_drawn():
    edition = board(36, [{0, n} for n in range(1, 36)])
    shapes = diagram(edition)
    undrawn = shapes.credit.split(", ")
    assert len(shapes.routes) + len(undrawn) == 35
    assert all(border.startswith("+ Ilha 0 – Ilha ") for border in undrawn)
    assert ["no route" in doubt for doubt in doubts(edition, shapes)] == [True] * len(undrawn)


ROAD = Route(ends=("a", "b"), lines=(((0, 100), (200, 100)),))
OTHERS = {
    "shares its track": (True, "cd", [(50, 0), (50, 100), (150, 100), (150, 200)]),
    "runs beside it": (True, "cd", [(0, 104), (200, 104)]),
    "crosses it flatly": (True, "cd", [(0, 80), (200, 120)]),
    "turns back on it": (True, "cd", [(50, 0), (100, 99), (150, 0)]),
    "ends on it": (True, "cd", [(100, 0), (100, 100)]),
    "branches off it": (True, "ad", [(0, 100), (100, 100), (100, 200)]),
    "crosses it squarely": (False, "cd", [(100, 0), (100, 200)]),
    "crosses it at half a right angle": (False, "cd", [(0, 0), (200, 200)]),
    "keeps a lane away": (False, "cd", [(0, 112), (200, 112)]),
    "leaves the same port": (False, "ad", [(0, 100), (100, 200)]),
}


@pytest.mark.parametrize("name", OTHERS)
def test_what_misleads_the_eye(name):
    misleads, ends, line = OTHERS[name]
    other = Route(ends=tuple(ends), lines=(tuple(line),))
    for routes in (ROAD, other), (other, ROAD):
        shapes = Shapes(format=1, width=400, height=400, territories={}, routes=routes)
        assert len(list(merged_tracks(shapes))) == misleads


def test_a_map_whose_routes_merge_gets_a_warning_and_still_opens(tmp_path, capsys):
    content = msgspec.to_builtins(diagram(read_edition(ISLANDS)))
    content["routes"] = [*content["routes"], content["routes"][0] | {"dashed": True}]
    (tmp_path / "map.json").write_text(json.dumps(content))
    (tmp_path / "edition.toml").write_bytes(ISLANDS.read_bytes())
    assert main(["edition", "check", str(tmp_path)]) == 0
    _, warning = capsys.readouterr().out.splitlines()
    assert "map.json: warning: the routes " in warning and "run together at [" in warning
