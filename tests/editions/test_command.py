"""`moderator edition`, and the files that docs/editions.md shows."""

import re

import pytest
from PIL import Image

from moderator.cli.main import main
from tests.paths import ISLANDS, manual_page

MANUAL = manual_page("editions.md")


@pytest.mark.parametrize("edition", ["classic", "roma", str(ISLANDS)])
def test_a_good_edition_is_checked_and_drawn(edition, tmp_path, capsys):
    assert main(["edition", "check", edition]) == 0
    assert "no mistakes" in capsys.readouterr().out
    assert main(["edition", "draw", edition, str(tmp_path / "map.png"), "--language", "en"]) == 0
    with Image.open(tmp_path / "map.png") as picture:
        assert picture.format == "PNG"


def test_each_mistake_gets_a_line_and_draw_gives_the_first(tmp_path, capsys):
    text = ISLANDS.read_text("utf-8").replace("jokers = 1", "jokers = -1").replace('"Wreck"', '"Reef"')
    (tmp_path / "edition.toml").write_text(text, "utf-8")
    assert main(["edition", "check", str(tmp_path)]) == 1
    out, error = capsys.readouterr()
    assert [line.split(": ")[1] for line in out.splitlines()] == ["jokers", "territories.naufragio.english"]
    assert error.startswith("moderator: 2 mistakes in ")
    assert main(["edition", "draw", str(tmp_path), str(tmp_path / "map.png")]) == 1
    assert "jokers: -1 is not between 0 and 20 (and 1 more" in capsys.readouterr().err


def test_a_name_that_orders_need_and_a_broken_map_are_named(tmp_path, capsys):
    (tmp_path / "edition.toml").write_text(ISLANDS.read_text("utf-8").replace("Baía", "Pará"), "utf-8")
    (tmp_path / "map.json").write_text("{")
    assert main(["edition", "check", str(tmp_path)]) == 1
    first, second = capsys.readouterr().out.splitlines()
    assert "edition.toml: territories.enseada.aliases: orders use the word 'para'" in first
    assert "map.json: not valid JSON" in second


def test_no_game_starts_on_a_name_that_orders_need(tmp_path, capsys):
    (tmp_path / "edition.toml").write_text(ISLANDS.read_text("utf-8").replace("Baía", "Pará"), "utf-8")
    home = str(tmp_path / "home")
    assert main(["init", home, "--address", "war@example.org"]) == 0
    players = [f"--player={name} <{name}@example.org>" for name in ("ana", "bruno", "carla")]
    assert main(["--home", home, "new", "copa", *players, "--edition", str(tmp_path)]) == 1
    assert "orders use the word 'para'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["check", "atlantis"], "give one of classic, roma"), (["draw", "roma", "map.jpg"], "must end in .png")],
)
def test_a_wrong_argument_is_explained(arguments, cause, capsys):
    assert main(["edition", *arguments]) == 1
    assert cause in capsys.readouterr().err


def test_the_manuals_example_is_a_good_edition_with_a_true_map(tmp_path, capsys):
    for kind, name in ("toml", "edition.toml"), ("json", "map.json"):
        (tmp_path / name).write_text(re.findall(f"```{kind}\n(.*?)```", MANUAL, re.S)[0], "utf-8")
    assert main(["edition", "check", str(tmp_path)]) == 0
    assert "with map.json" in capsys.readouterr().out
