"""What users stored with a released version opens whole, and their games go on."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from moderator.admin.backup import restore
from moderator.cli.main import main
from moderator.record.log import read_events
from moderator.record.verify import check_extends, verify
from moderator.resources import data
from moderator.rules.events import Ordered
from tests.hosting.playing import says, stage, standing, titled
from tests.hosting.tables import TABLE_NAMES, RestoredWorld
from tests.hosting.world import Mail, World

RELEASED = sorted(path.parent for path in Path(__file__).parent.glob("*/home.zip"))


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_a_released_home_plays_on(folder, tmp_path):
    restore(folder / "home.zip", tmp_path / "home")
    world = World(tmp_path / "home", seed=2)
    world.now = datetime.fromisoformat((folder / "now.txt").read_text())
    with world.home:
        world.tick()
        assert world.verify("antigo").finished
        assert "Você entrou" in world.answer(Mail((folder / "invitation.eml").read_bytes()), "ENTRAR").text
        assert "Atacar" in world.answer(Mail((folder / "confirmation.eml").read_bytes()), "SIM").text

        world.tick(hours=25)
        attackers = {
            e.seat for e in read_events(world.table().log(None)) if isinstance(e, Ordered) and e.attacks
        }
        assert attackers == {"vermelho", "azul"}
        assert "boa sorte" in (world.path / "games/jogo/historico.txt").read_text("utf-8")
        check_extends(world.play_out(), verify((folder / "mailed-log.jsonl").read_text("utf-8")))


def test_held_mail_and_a_queued_outbox_of_format_1_are_taken_up(tmp_path):
    folder = RELEASED[0] / "waiting"
    restore(folder / "home.zip", tmp_path / "home")
    world = World(tmp_path / "home", seed=2)
    world.now = datetime.fromisoformat((folder / "now.txt").read_text())
    with world.home:
        queued = world.tick()
        assert titled(queued, "recibo") == titled(queued, "ataque") == ["Davi", "Eva", "Fabio"]
        for why, answer, who, order in (
            ("unconfirmed", "SIM", "Ana", "Alasca, 1"),
            ("ambiguous", "ORDENS", "Bruno", "Mackenzie, 2"),
            ("stale", "SIM", "Carla", "Ottawa, 3"),
        ):
            world.answer(Mail((folder / f"{why}.eml").read_bytes()), answer)
            assert standing(world, who) == [order]
        assert "| paz?" in world.last("Ana", "Mensagem de Bruno").text
        assert world.play_out("outro").finished
        world.tick(days=2)
        assert world.play_out().finished


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_a_backup_in_mid_phase_restores_plays_on_and_verifies(name, tmp_path):
    world = RestoredWorld(name, tmp_path / "home")
    with world.home:
        before = stage(world, "copa")
        for who in world.facts["seats"]:
            assert says(world.say(who, "PRONTO")[0], "PRONTO anotado")
        world.tick(days=3)  # Zeca never writes.
        assert stage(world, "copa") != before
        world.play_step("copa")
        assert world.verify("copa").rounds >= before[0]


def test_a_creators_pause_of_format_1_ends_a_week_after_the_upgrade(tmp_path):
    old = shutil.copytree(RELEASED[0], tmp_path / "old")
    shutil.unpack_archive(old / "home.zip", old / "home")
    with closing(sqlite3.connect(old / "home" / "moderator.db")) as database, database:
        database.execute("UPDATE games SET paused = 'creator', wake = NULL WHERE name = 'jogo'")
    restore(Path(shutil.make_archive(old / "paused", "zip", old / "home")), tmp_path / "home")
    world = World(tmp_path / "home", seed=2)
    world.now = datetime.fromisoformat((old / "now.txt").read_text())
    with world.home:
        world.tick()
        assert world.table().row.paused
        world.tick(days=7)
        assert not world.table().row.paused


def test_the_example_game_verifies_and_imports(tmp_path):
    log = data("games") / "example" / "log.jsonl"
    assert main(["init", str(tmp_path / "home"), "--address", "war@example.org"]) == 0
    assert main(["--home", str(tmp_path / "home"), "import", str(log)]) == 0
    assert (tmp_path / "home/games/demo/log.jsonl").read_bytes() == log.read_bytes()


def test_a_database_from_a_newer_version_is_refused(tmp_path, capsys):
    restore(RELEASED[0] / "home.zip", tmp_path / "home")
    with closing(sqlite3.connect(tmp_path / "home" / "moderator.db")) as database, database:
        database.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('moderator', 'to_come')"
        )
    assert main(["--home", str(tmp_path / "home"), "tick"]) == 1
    assert "newer moderator" in capsys.readouterr().err
