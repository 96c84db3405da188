"""What a web server and a chat program get of the archive."""

import os
import shutil
import stat

import pytest
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from moderator.errors import ModeratorError
from moderator.tick import archive
from tests.hosting.operating import do
from tests.hosting.playing import dealt
from tests.hosting.world import World
from tests.paths import ROOT

SITE = "https://example.org/war/"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_pasted_link_shows_the_map_that_the_reports_drew(make_world, monkeypatch):
    world = dealt(make_world, {"public_url": SITE})
    monkeypatch.delattr(archive, "drawing_of")
    folder = world.path / "games/jogo"

    def tags():
        found = LexborHTMLParser((folder / "index.html").read_text("utf-8")).css("meta[property]")
        return {tag.attributes["property"]: tag.attributes["content"] for tag in found}

    before = tags()
    world.play_step()
    world.write("Ana", "MENSAGEM TODOS: paz")
    *_, mailed = (
        part for part in world.report("Ana").message.walk() if part.get_content_maintype() == "image"
    )
    assert mailed.get_content() == (folder / "mapa.png").read_bytes()
    assert tags()["og:image"].startswith(f"{SITE}jogo/mapa.png?")
    assert tags()["og:image"] != before["og:image"]
    assert (tags()["og:title"], tags()["og:url"]) == ("jogo · War Simultâneo", f"{SITE}jogo/index.html")
    assert tags()["og:description"].startswith("Rodada 1. ")
    assert (folder / "historico.txt").read_bytes().startswith(b"\xef\xbb\xbfPartida jogo")


def test_a_game_that_mailed_no_report_has_its_picture_too(make_world, tmp_path):
    world, other = dealt(make_world, rounds=1), make_world()
    world.play_out()
    do(world, "export", "jogo", tmp_path / "out")
    do(other, "import", tmp_path / "out")
    for folder in tmp_path / "out", other.path / "games/jogo":
        with Image.open(folder / "mapa.png") as picture:
            assert picture.width > 600


def test_the_public_folder_is_kept_current_and_readable(make_world, tmp_path):
    public, mask = tmp_path / "www/war", os.umask(0o077)
    try:
        world = dealt(make_world, {"public_folder": str(public)})
        world.play_step()
    finally:
        os.umask(mask)
    assert contents(public) == contents(world.path / "games")
    assert len(contents(public)) >= 5
    for path in public.parent, *public.parent.rglob("*"):
        assert stat.S_IMODE(path.stat().st_mode) == (0o755 if path.is_dir() else 0o644)
    assert stat.S_IMODE(world.path.stat().st_mode) == 0o700
    shutil.rmtree(public)
    assert world.tick() == []
    assert contents(public) == contents(world.path / "games")


def test_a_folder_named_later_is_filled_unless_it_holds_another_site(make_world, tmp_path):
    world, public = dealt(make_world), tmp_path / "www"
    public.mkdir()
    (public / "index.html").write_text("My cats")
    settings = world.path / "moderator.toml"
    settings.write_text(settings.read_text().replace('public_folder = ""', f'public_folder = "{public}"'))
    again = World(world.path)
    with again.home:
        again.tick(healthy=False)
        assert "another site's index.html" in again.home.troubles[0]
        assert list(contents(public).values()) == [b"My cats"]
        (public / "index.html").unlink()
        again.tick()
    assert contents(public) == contents(world.path / "games")


@pytest.mark.parametrize(
    ("folder", "fault"), [("www", "whole path"), ("{}/home/www", "apart"), ("{}", "apart")]
)
def test_the_public_folder_lies_apart_from_the_home(tmp_path, folder, fault):
    with pytest.raises(ModeratorError, match=fault):
        World(tmp_path / "home", public_folder=folder.format(tmp_path))


def test_an_upgrade_rewrites_the_pages_that_an_older_release_left(tmp_path):
    released, home = ROOT / "tests/formats/1", tmp_path / "home"
    home.mkdir(mode=0o700)
    shutil.unpack_archive(released / "home.zip", home)  # In place, as `restore` rewrites every page anyway.
    world = World(home)
    with world.home:
        assert world.home.store.games.count(archived=0) == world.home.store.games.count() > 1
