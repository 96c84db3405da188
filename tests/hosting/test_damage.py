"""A database that is lost or damaged is noticed, replaces no backup, and can be recovered."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from moderator.home.folder import OWN_BACKUP
from moderator.rules.events import Ordered
from moderator.store.database import Store
from tests.hosting.moving import halted, obey, reopen
from tests.hosting.operating import WITH_OPERATOR, command, do, run
from tests.hosting.playing import dealt, events, place, stage, titled
from tests.paths import TABLES

PAGE = 4096


def wipe(database, page):
    with database.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def wipe_table(database, table):
    with closing(sqlite3.connect(database)) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    wipe(database, page)


def start_afresh(database):
    """As the first release did."""
    database.unlink()
    Store(database).close()


RUINS = {
    "deleted": lambda database: database.unlink(),
    "emptied": lambda database: database.write_bytes(b""),
    "made anew": start_afresh,
    "cut short": lambda database: database.write_bytes(database.read_bytes()[: 9 * PAGE]),
    "without its header": lambda database: wipe(database, 1),
    "without its players": lambda database: wipe_table(database, "members"),
}


@pytest.mark.parametrize("ruin", RUINS)
def test_an_operator_who_never_made_a_backup_recovers(make_world, tmp_path, ruin):
    world, backup = dealt(make_world, WITH_OPERATOR), tmp_path / "war.zip"
    place(world, "PRONTO", players=["Ana"])
    world.tick()
    do(world, "backup", backup)
    good = backup.read_bytes()
    world.home.store.close()
    RUINS[ruin](world.path / "moderator.db")
    place_later = [world.report(who) for who in ("Bruno", "Carla")]
    for report in place_later:
        world.post(report.reply(report.example))

    error = halted(world)
    assert halted(world) == error == command(world, "backup", backup).err
    assert backup.read_bytes() == good
    status = command(world, "status", "--json")
    assert (status.status, status.err, json.loads(status.out)["healthy"]) == (1, error, False)

    obey(error)
    reopen(world)
    assert titled(world.tick(), "attention") == ["Op"]
    assert stage(world) == (1, "attack")
    assert all(order.placements for order in events(world, Ordered))
    do(world, "status")


def test_no_page_that_matters_can_be_wiped_unnoticed(make_world, tmp_path):
    world, hurt = dealt(make_world), tmp_path / "hurt.db"
    world.play_step()
    world.home.store._sql("UPDATE inbox SET raw = x''")
    world.home.store.close()
    whole = world.path / "moderator.db"

    def contents(path):
        with closing(sqlite3.connect(path)) as db:
            tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return [db.execute(f"SELECT * FROM {table}").fetchall() for (table,) in tables]

    good, unseen_by_sqlite = contents(whole), 0
    for page in range(1, whole.stat().st_size // PAGE + 1):
        wipe(shutil.copy(whole, hurt), page)
        try:
            with closing(Store(hurt)) as store:
                if store.is_sound():
                    assert contents(hurt) == good, page
                else:
                    unseen_by_sqlite += store._sql("PRAGMA integrity_check") == [("ok",)]
        except sqlite3.DatabaseError:
            continue
    assert unseen_by_sqlite


def test_a_wiped_line_of_the_log_is_mailed_to_nobody(make_world):
    world = dealt(make_world)
    world.home.store._sql("UPDATE events SET line = line || ? WHERE number = 1", "\0" * 600)
    do(world, "resend", "jogo")
    assert "is damaged" in halted(world)


def test_a_wiped_mail_is_not_sent(make_world):
    world = dealt(make_world)
    do(world, "pause", "jogo")
    for mail in world.home.store.outbox.find(status="queued"):
        world.home.store.outbox.update(mail.id, raw=mail.raw[:-600] + bytes(600))
    assert "is damaged" in halted(world)


def test_damage_that_no_tick_stumbles_on_stops_them_at_the_next_backup(make_world):
    world = dealt(make_world)
    good = (world.path / OWN_BACKUP).read_bytes()
    place(world)
    world.home.store.close()
    wipe_table(world.path / "moderator.db", "notes")
    assert "is damaged" in command(world, "status").err
    world.now = world.now.replace(day=3)
    assert "is damaged" in command(world, "tick").err
    assert "is damaged" in halted(world)
    assert (world.path / OWN_BACKUP).read_bytes() == good


@pytest.mark.parametrize("trace", ["tick.lock", "games/copa/log.jsonl"])
def test_a_loss_is_noticed_in_a_home_of_the_first_release(tmp_path, trace):
    with zipfile.ZipFile(next(TABLES.glob("*.zip"))) as archive:
        archive.extract("moderator.toml", tmp_path)
    (tmp_path / trace).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / trace).touch()
    assert "from your latest backup, run: moderator restore FILE.zip" in run("--home", tmp_path, "tick").err
    assert not (tmp_path / "moderator.db").exists()


def test_the_ticks_own_backups_are_private_rare_and_few(make_world):
    world = dealt(make_world, deadline="30d")
    folder = (world.path / OWN_BACKUP).parent
    (folder / ".draft-of-a-killed-tick").mkdir()
    counts = []
    for hours in (1, 22, 1, 24, 24, 24, 24, 24):
        place(world, players=["Ana"])
        world.tick(hours=hours)
        counts.append(len(list(folder.glob("*.zip"))))
    assert counts == [1, 1, 2, 3, 4, 5, 5, 5]
    assert [path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())] == [0] * 6
    last = (world.path / OWN_BACKUP).stat().st_ino
    world.tick(days=2)  # Idle.
    assert (world.path / OWN_BACKUP).stat().st_ino == last
    do(world, "pause", "jogo")
    world.tick()
    assert (world.path / OWN_BACKUP).stat().st_ino != last


def test_a_backup_that_cannot_be_written_stops_no_game(make_world):
    world = make_world(**WITH_OPERATOR)
    (world.path / "backups").touch()
    do(world, "new", "jogo", "--player", "ana@example.org", "--computers", 2)
    assert len(world.tick(healthy=False)) == 1
    assert titled(world.tick(hours=2), "attention") == ["Op"]
    assert "auto.zip cannot be written" in command(world, "status").err
    (world.path / "backups").unlink()
    assert world.tick(hours=1) == []
    do(world, "status")


def test_a_backup_of_a_damaged_database_is_not_restored(make_world, tmp_path):
    world, backup = dealt(make_world), tmp_path / "war.zip"
    world.home.store.close()
    wipe_table(world.path / "moderator.db", "notes")
    with zipfile.ZipFile(backup, "w") as archive:
        for name in ("moderator.toml", "moderator.db"):
            archive.write(world.path / name, name)
    assert "not a whole backup" in run("restore", backup, tmp_path / "new").err
    assert not (tmp_path / "new").exists()
