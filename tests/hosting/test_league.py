"""Members, their pages, RANKING and the last mail, in whole homes."""

import json
import re
import subprocess
import sys

import pytest

from moderator.admin.backup import restore
from moderator.errors import ModeratorError
from moderator.store.games import GameRows
from tests.hosting.clubs import finish, log_file, members, set_seasons
from tests.hosting.operating import command, do, refusal
from tests.hosting.playing import all_say, dealt, says, send
from tests.hosting.tables import TABLE_NAMES, RestoredWorld
from tests.hosting.world import World
from tests.paths import ISLANDS


def pages(folder):
    return {path.stem: path for path in (folder / "liga.membros").glob("*")}


def winners(world, name="jogo"):
    game = world.table(name)
    return [member.name for member in game.players if member.seat in game.position.ended.winners]


@pytest.mark.no_net
def test_a_game_counts_once_it_ends_and_its_last_mail_says_so(make_world):
    world = dealt(make_world, {"public_url": "https://example.org/war"}, rounds=1)
    assert says(world.write("Ana", "RANKING"), "começa quando a primeira partida terminar")
    world.play_step(silent=["Carla"])
    do(world, "close", "jogo")
    world.tick(minutes=1)
    world.play_out()
    table = members(world)
    assert {name: (row["games"], row["deadlines_met"]) for name, row in table.items()} == {
        "Ana": (1, 1),
        "Bruno": (1, 1),
        "Carla": (1, 0.5),
    }
    assert [name for name, row in table.items() if row["wins"]] == winners(world)
    for name, row in table.items():
        change = re.escape(f"{row['rating'] - 1000:+}")
        assert re.search(rf"{name}.*{change}.*{row['rating']}", world.report("Bruno").text)
        assert re.search(rf"{row['id']} +{row['rating']} .* {name}\n", do(world, "league"))
    assert set(pages(world.path / "games")) == {row["id"] for row in table.values()}
    answer = world.write("Carla", "ranking?")
    assert says(answer, f"entre 3, com {table['Carla']['rating']} pontos") and says(answer, "Carla (você)")
    assert says(answer, "Prazos cumpridos: 50%") and says(answer, "https://example.org/war/index.html#league")
    assert says(world.write("Ana", "LANGUAGE English\nLEAGUE"), "All-time ranking")
    assert f"jogo: finished, won by {winners(world)[0]}" in do(world, "status")


def test_an_id_survives_new_addresses_a_new_name_and_a_restore(make_world, tmp_path):
    world = dealt(make_world, rounds=1)
    do(world, "backup", tmp_path / "early.zip")
    world.play_out()
    before = members(world)["Ana"]["id"]

    code = re.search(r"\d{8}", world.write("Ana", "ENDEREÇO ana@example.net").text)[0]
    send(world, world.write_afresh("ana@example.net", f"CODIGO {code}"), "SIM")
    players = ["Aninha <ana@example.net>", "bruno@example.org", "Ana <outra@example.org>"]
    do(world, "new", "dois", "--edition", ISLANDS, "--set", "rounds=1", "--player", *players)
    do(world, "readdress", "dois", "Aninha", "nova@example.org")
    world.tick()
    world.play_out("dois")
    table = members(world)
    assert (table["Aninha"]["id"], table["Aninha"]["games"], table["Ana"]["games"]) == (before, 2, 1)
    assert "Também jogou como Ana." in pages(world.path / "games")[before].read_text("utf-8")

    do(world, "backup", tmp_path / "late.zip")
    for name in "late", "early":
        restore(tmp_path / f"{name}.zip", tmp_path / name)
    late, early = World(tmp_path / "late"), World(tmp_path / "early")
    late.tick()
    assert members(late) == table and len(pages(late.path / "games")) == 4
    do(early, "resend", "jogo")
    early.tick()
    early.play_out()
    assert members(early)["Ana"]["id"] == before
    assert members(finish(make_world(seed=2)))["Ana"]["id"] != before  # The address has no part in it.


def test_two_anas_are_two_members_until_they_are_joined(make_world, tmp_path):
    world = finish(make_world(public_folder=str(tmp_path / "www")))
    do(world, "import", log_file(tmp_path, 1), log_file(tmp_path, 2))
    here, there = sorted(
        (row for row in members(world).values() if row["name"] == "Ana"), key=lambda row: row["games"]
    )
    assert (here["games"], there["games"]) == (1, 2)
    index = (tmp_path / "www/index.html").read_text("utf-8")
    assert all(f"Ana ({row['id'][:4]})" in index for row in (here, there))
    assert "several members" in refusal(world, "join", "Ana", here["id"])
    assert "no member" in refusal(world, "join", "Zeca", here["id"])
    assert "one member already" in refusal(world, "join", here["label"], here["id"])
    rival = next(row for row in members(world).values() if (row["name"], row["games"]) == ("Bruno", 1))
    assert "against each other in jogo" in refusal(world, "join", here["id"], rival["id"])

    do(world, "join", there["id"], here["id"])
    world.tick()
    assert (members(world)["Ana"]["id"], members(world)["Ana"]["games"]) == (there["id"], 3)
    assert says(world.write("Ana", "RANKING"), "3 partidas")
    assert set(pages(tmp_path / "www")) == {row["id"] for row in members(world).values()}
    assert f"{there['id']} {here['id']}" in refusal(world, "join", here["id"], there["id"], "--undo")
    do(world, "join", there["id"], here["id"], "--undo")
    assert members(world)[here["label"]] == here


def test_a_seat_that_changed_hands_counts_for_both(make_world):
    world = finish(make_world(), "antes", ["Ana", "Davi", "Eva"])
    world.new(rounds=1, computers=1, anonymous="yes")
    send(world, world.report("Bruno"), "DESISTIR")
    game = json.loads(do(world, "status", "--json"))["games"][1]
    ((colour, why),) = game["dropped_out"].items()
    assert (
        why == "resigned" and colour != "Bruno" and f"dropped out: {colour} (resigned)" in do(world, "status")
    )
    do(world, "replace", "jogo", colour, "Davi <davi@example.org>")
    world.tick()
    world.play_out()
    table = {name: (row["games"], row["dropped"]) for name, row in members(world).items()}
    assert table == {"Ana": (2, 0), "Bruno": (1, 1), "Carla": (1, 0), "Davi": (2, 0), "Eva": (1, 0)}


def test_nothing_of_the_league_moves_while_a_game_runs(make_world, tmp_path):
    world = finish(make_world(), "antes")

    def league():
        files = {path: path.stat().st_mtime_ns for path in pages(world.path / "games").values()}
        index = (world.path / "games/index.html").read_text("utf-8")
        ranking = world.answer(world.report("Ana", "antes"), "RANKING").text
        return members(world), files, index[index.index('id="league"') :], ranking

    before = league()
    world.new(players=["Ana", "Bruno", "Zuleica"], edition=ISLANDS, anonymous="yes", rounds=1)
    world.play_step()
    seat = next(member.seat for member in world.table().players if member.name == "Ana")
    do(world, "readdress", "jogo", seat, "nova@example.org")
    world.tick()
    assert league() == before
    do(world, "export", "--all", tmp_path / "all")
    assert b"Zuleica" not in (tmp_path / "all/archive.sqlite").read_bytes()

    world.post(world.report("Bruno", "jogo").reply("PRONTO"))
    script = "import sys; from moderator.cli.main import main; main(); assert 'openskill' not in sys.modules"
    subprocess.run(
        [sys.executable, "-c", script, "--home", world.path, "--now", world.now.isoformat(), "tick"],
        check=True,
    )
    world.play_out()
    assert members(world)["Zuleica"]["games"] == 1


def test_seasons_are_published_as_soon_as_they_are_set(make_world):
    world = finish(make_world())
    set_seasons(world, '"Verão" = [2027-01-01, 2027-03-20]\nvelha = [2020-01-01, 2020-12-31]')
    world.tick()
    assert "Temporada Verão" in (world.path / "games/index.html").read_text("utf-8")
    answer = world.write("Ana", "RANKING").text.lower()
    assert "temporada verão" in answer and "velha" not in answer
    facts = json.loads(do(world, "league", "--json"))
    assert [(each["last"], each["members"]) for each in facts["seasons"]] == [
        ("2027-03-20", facts["members"]),
        ("2020-12-31", []),
    ]


@pytest.mark.parametrize(
    ("days", "cause"), [("[2027-02-01, 2027-01-01]", "ends before"), ('"2027"', "first and last days")]
)
def test_a_bad_season_is_named(make_world, days, cause):
    with pytest.raises(ModeratorError, match=f"season 'x' .*{cause}"):
        set_seasons(make_world(), f"x = {days}")


def test_a_log_is_read_once_and_a_damaged_one_harms_no_other(make_world, monkeypatch):
    world = finish(finish(make_world(), "antes"))
    table = members(world)
    with monkeypatch.context() as patch:
        patch.delattr(GameRows, "log")
        assert members(world) == table
    with world.home.change():  # As an older release left it.
        world.home.store.results.delete()
        world.home.store.identities.delete()
    assert members(world) == table
    with world.home.change():
        world.home.store.results.delete()
        world.home.store._sql("UPDATE events SET line = '{}' WHERE game = 1 AND number = 5")
    result = command(world, "league")
    assert result.status == 1 and "game antes cannot be read" in result.err and "Carla" in result.out
    result = command(world, "export", "--all", world.path / "all")
    assert (
        result.status == 1
        and "antes cannot be read, and is left out:" in result.err
        and "Wrote" in result.out
    )


def test_a_game_begun_under_the_first_release_counts(tmp_path):
    world = RestoredWorld(TABLE_NAMES[0], tmp_path / "home")
    players = [member.name for member in world.table("copa").present]
    do(world, "resend", "copa")
    world.tick()
    all_say(world, "VOTAR EMPATE", players, "copa")
    assert {name for name, row in members(world).items() if row["draws"]} == set(players)
    assert "copa: finished, draw" in do(world, "status")
