import shutil
import zipfile

from moderator.home.home import Home
from moderator.rules.events import Ordered
from tests.hosting.operating import do, refusal, run
from tests.hosting.playing import dealt, events, place, placement


def test_a_restored_home_plays_on_where_the_backup_left_off(make_world, tmp_path):
    world, backup = dealt(make_world, rounds=1), tmp_path / "war.zip"
    place(world, "PRONTO", players=["Ana", "Bruno"])
    world.tick()
    shown = do(world, "show", "jogo", "--json")
    do(world, "backup", backup)
    with world.home.change():  # A tick is at work, and what it has not committed is left out.
        world.home.store._sql("DELETE FROM submissions")
        assert do(world, "backup", backup) == ""
    world.home.store.close()
    shutil.rmtree(world.path)
    assert run("restore", backup, world.path).status == 0
    assert [path.stat().st_mode & 0o077 for path in (backup, world.path, world.path / "moderator.db")] == [
        0
    ] * 3
    world.home = Home(world.path, lambda: world.now)
    assert do(world, "show", "jogo", "--json") == shown
    assert world.tick() == []
    assert world.verify().rounds == 1
    world.write("Carla", f"{placement(world, 'Carla')}\nPRONTO")
    assert [len(order.placements) for order in events(world, Ordered)] == [1, 1, 1]
    assert world.play_out().finished


def test_a_backup_overwrites_only_a_backup_and_is_never_published(make_world, tmp_path):
    world, photos = dealt(make_world), tmp_path / "photos.zip"
    with zipfile.ZipFile(photos, "w") as archive:
        archive.writestr("praia.jpg", "")
    for target in (photos, tmp_path, world.path / "moderator.db"):
        assert "not a backup" in refusal(world, "backup", target)
    assert "no folder" in refusal(world, "backup", tmp_path / "missing/war.zip")
    assert "for publishing" in refusal(world, "backup", world.path / "games/war.zip")


def test_earlier_backups_are_kept_beside_the_last(make_world, tmp_path):
    world, folder, made = dealt(make_world), tmp_path / "safe", []
    folder.mkdir()
    for _ in range(6):
        world.tick(minutes=1)
        do(world, "backup", folder / "war.zip")
        made.insert(0, (folder / "war.zip").read_bytes())
    names = ["war.zip", *(f"war.earlier-{number}.zip" for number in range(1, 5))]
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == dict(
        zip(names, made[:5], strict=True)
    )


def test_a_failed_restore_leaves_nothing_and_overwrites_nothing(make_world, tmp_path):
    world, backup, target = dealt(make_world), tmp_path / "war.zip", tmp_path / "new/home"
    do(world, "backup", backup)
    assert "not empty" in refusal(world, "restore", backup, world.path)
    whole = backup.read_bytes()
    for damaged in (whole[:2000], whole[:2000] + bytes(50) + whole[2050:], b""):
        backup.write_bytes(damaged)
        assert "not a whole backup" in refusal(world, "restore", backup, target)
        assert list(target.parent.iterdir()) == []
