"""Full disks, overlapping ticks, and things that raise. Kills are in tests/faults."""

import errno
import json
import resource
import shutil
import sqlite3
import subprocess
import sys
from datetime import timedelta
from functools import partial

import pytest

from moderator.game import phases
from moderator.inbox import handle
from moderator.record.events import Notice
from moderator.rules.events import Ordered
from moderator.tick import fetch, work
from moderator.tick.printer import Printer
from tests.hosting.operating import WITH_OPERATOR, command, do
from tests.hosting.outages import Servers
from tests.hosting.playing import answered, dealt, events, game, place, post, reports, says, stage, titled
from tests.hosting.world import PLAYERS
from tests.paths import ISLANDS


@pytest.fixture(autouse=True)
def no_debugging(monkeypatch):
    monkeypatch.delenv("MODERATOR_DEBUG", raising=False)


def break_when(monkeypatch, owner, name, condition, error=None):
    function = getattr(owner, name)

    def broken(*arguments):
        result = function(*arguments)  # So that there is something to roll back.
        if condition(*arguments):
            raise error or ValueError("a secret order")
        return result

    monkeypatch.setattr(owner, name, broken)


def alerts(mails):
    return [mail for mail in mails if mail.to == "op@example.org"]


def set_aside(world):
    result = command(world, "status", "--json")
    kinds = [each["kind"] for each in json.loads(result.out)["set_aside"]]
    assert result.status == bool(kinds)
    assert "secret" not in result.out + result.err
    return kinds


def expect_one_clean_close(world):
    assert stage(world) == (1, "attack")
    assert [len(order.placements) for order in events(world, Ordered)] == [1, 1, 1]
    assert answered(world.sent) == titled(world.sent, "ataque") == list(PLAYERS)
    assert world.verify().rounds == 1


@pytest.mark.parametrize("kilobytes", [0, 100, 300])
def test_a_full_disk_loses_nothing(make_world, kilobytes):
    world = dealt(make_world)
    place(world, "PRONTO")
    world.home.store._sql("PRAGMA wal_checkpoint(TRUNCATE)")
    full = subprocess.run(
        [
            sys.executable,
            "-B",
            "-m",
            "moderator",
            "--home",
            world.path,
            "--now",
            world.now.isoformat(),
            "tick",
        ],
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (kilobytes * 1024,) * 2),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, full.stderr.count("\n")) == (1, 1), full.stderr
    assert "disk" in full.stderr
    assert not kilobytes or "did not finish: disk" in command(world, "status").err
    world.tick()
    world.sent = list({mail.message["Message-ID"]: mail for mail in world.sent}.values())
    expect_one_clean_close(world)
    assert set_aside(world) == []


def test_a_database_that_cannot_grow_blames_no_mail_or_game(make_world):
    world = dealt(make_world)
    store = world.home.store
    place(world, "PRONTO")
    store._sql("VACUUM")
    ((pages,),) = store._sql("PRAGMA page_count")
    failures = 0
    for room in range(0, 200, 4):
        store._sql(f"PRAGMA max_page_count = {pages + room}")
        try:
            world.tick()
            break
        except sqlite3.OperationalError as error:
            assert "full" in str(error)
            failures += 1
    assert failures > 2
    expect_one_clean_close(world)


def test_a_mail_keeps_its_turn_when_the_machine_is_at_fault(make_world, monkeypatch):
    world = dealt(make_world)
    place(world, "PRONTO")
    with monkeypatch.context() as patch:
        break_when(patch, handle, "handle", lambda *_: True, OSError(errno.ENOSPC, "No space left"))
        assert command(world, "tick") == (1, "", "moderator: [Errno 28] No space left\n")
    world.tick()
    expect_one_clean_close(world)


def test_a_tick_that_finds_another_at_work_leaves_quietly(make_world):
    world = dealt(make_world)
    place(world, "PRONTO")
    with world.home.change():
        assert command(world, "tick") == (0, "", "")
    assert stage(world) == (1, "placement")
    world.tick()
    expect_one_clean_close(world)


@pytest.mark.parametrize("error", [None, sqlite3.OperationalError("no such secret column")])
def test_a_mail_that_raises_is_set_aside_and_its_writer_gets_time(make_world, monkeypatch, error):
    world = dealt(make_world, WITH_OPERATOR)
    with monkeypatch.context() as patch:
        break_when(patch, handle, "act", lambda request: request.person.name == "Ana", error)
        place(world, "PRONTO")
        mails = world.tick(healthy=False, hours=30)
        assert stage(world) == (1, "placement")
        assert says(world.last("Ana", "resposta"), "de novo")
        assert titled(mails, "recibo") == ["Bruno", "Carla"]
        (alert,) = alerts(mails)
        assert "secret" not in alert.text
        deadline = game(world).deadline
        assert deadline >= world.now + timedelta(days=1)
        assert world.tick(hours=1) == []
        place(world, players=["Ana"])
        world.tick(healthy=False, hours=1)
    assert (game(world).deadline, set_aside(world)) == (deadline, ["mail", "mail"])
    assert do(world, "retry") == "Put back for the next tick: 2.\n"
    world.tick(days=1)
    assert [notice.matter for notice in events(world, Notice)] == ["extended", "retried"]
    assert [len(order.placements) for order in events(world, Ordered)] == [1, 1, 1]
    assert (set_aside(world), do(world, "retry")) == ([], "Nothing is set aside.\n")


def test_a_mail_that_cannot_even_be_sorted_stops_no_poll(make_world, monkeypatch):
    world = dealt(make_world)
    break_when(monkeypatch, fetch, "_concerns_a_game", lambda _, headers: headers.sender.startswith("ana"))
    place(world, "PRONTO")
    world.tick()
    expect_one_clean_close(world)


def test_a_game_that_raises_is_set_aside_and_the_others_go_on(make_world, monkeypatch):
    world = dealt(make_world, WITH_OPERATOR)
    place(world, "PRONTO")
    world.new("outro", ["Davi"], ISLANDS, computers=2)
    with monkeypatch.context() as patch:
        break_when(patch, phases, "open_step", lambda table, *_: table.row.name == "jogo")
        post(world, "Ana", "PASSO")
        world.post(world.report("Davi").reply(world.report("Davi").example.replace("PRONTO", "")))
        lines = game(world).lines
        assert len(alerts(world.tick(healthy=False, hours=25))) == 1
        assert (game(world).lines, world.table("outro").position.phase) == (lines, "attack")
        assert world.tick(hours=1) == []
    assert set_aside(world) == ["game"]
    do(world, "retry")
    world.tick()
    assert (stage(world), set_aside(world)) == ((2, "placement"), [])
    assert [notice.matter for notice in events(world, Notice)] == ["retried"]


def test_a_game_that_cannot_be_loaded_hides_no_other(make_world):
    world = dealt(make_world)
    world.new("outro", ["Davi"], ISLANDS, computers=2)
    world.home.store._sql("UPDATE games SET position = '{' WHERE name = 'jogo'")
    post(world, "Ana", "PASSO")
    world.post(world.report("Davi").reply(world.report("Davi").example.replace("PRONTO", "")))
    world.tick(healthy=False, hours=25)
    assert world.table("outro").position.phase == "attack"
    result = command(world, "status")
    assert (result.status, "outro: round 1, attack" in result.out) == (1, True)
    assert "game jogo cannot be read" in result.err
    do(world, "retry")


@pytest.mark.parametrize("way_out", [["retry"], ["close", "jogo"]])
def test_a_report_that_raises_is_set_aside_and_its_phase_waits(make_world, monkeypatch, way_out):
    world = dealt(make_world, WITH_OPERATOR)
    with monkeypatch.context() as patch:
        break_when(patch, Printer, "write", lambda _, table, mail: mail.recipient == "ana@example.org")
        place(world, "PRONTO")
        mails = world.tick(healthy=False)
        assert (titled(mails, "ataque"), len(alerts(mails))) == (["Bruno", "Carla"], 1)
        world.write("Bruno", "PASSO")
        assert world.tick(days=9) == []
    assert (stage(world), set_aside(world)) == ((1, "attack"), ["report"])
    do(world, *way_out)
    assert "ana@example.org" in [mail.to for mail in reports(world.tick())]
    assert stage(world) == ((1, "attack") if way_out == ["retry"] else (2, "placement"))
    assert game(world).deadline >= world.now + timedelta(days=1)
    assert set_aside(world) == []


def test_a_mail_that_raises_as_it_leaves_blocks_no_other(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    servers.refuse(UnicodeError("a secret"), only="ana@example.org")
    place(world)
    assert titled(world.tick(healthy=False), "recibo") == ["Bruno", "Carla"]
    assert set_aside(world) == ["orders"]
    servers.mend()
    do(world, "retry")
    assert titled(world.tick(), "recibo") == ["Ana"]


def test_an_archive_that_cannot_be_written_stops_no_game(make_world):
    world = dealt(make_world, WITH_OPERATOR)
    shutil.rmtree(world.path / "games")
    (world.path / "games").touch()
    place(world, "PRONTO")
    world.tick(healthy=False)
    world.tick()
    assert (len(alerts(world.sent)), command(world, "status").status) == (1, 1)
    (world.path / "games").unlink()
    world.tick()
    expect_one_clean_close(world)
    do(world, "status")


def test_a_tick_ends_even_if_its_work_never_does(make_world, monkeypatch):
    world, reviews = dealt(make_world), []
    monkeypatch.setattr(work, "review", lambda table, polled, _: reviews.append(polled))
    monkeypatch.setattr(work, "_MOST_LAPS", 7)
    world.tick(days=2)
    assert len(reviews) == 7
