"""Work that kills the tick's process."""

import multiprocessing
import os
import signal
from datetime import timedelta

import pytest

from moderator.game import phases
from moderator.inbox import handle
from moderator.rules.events import Ordered
from moderator.tick import archive, backups, fetch
from moderator.tick.printer import Printer
from tests.hosting.moving import reopen
from tests.hosting.operating import WITH_OPERATOR, command, do
from tests.hosting.playing import answered, dealt, events, place, post, stage, titled
from tests.paths import ISLANDS

FATAL = {
    "mail": (handle, "act", lambda request: request.person.name == "Ana"),
    "game": (phases, "open_step", lambda game, *_: game.row.name == "jogo"),
    "report": (Printer, "write", lambda _, game, mail: mail.recipient == "ana@example.org"),
    "archive": (archive, "write_record", lambda game, *_: game.row.name == "jogo"),
    "backup": (backups, "write_backup", lambda *_: True),
}


def survives(world, owner, name, condition, minutes=2):
    """One tick in a process of its own, which gets SIGKILL in that function."""
    function = getattr(owner, name)

    def fatal(*arguments, **options):
        if condition(*arguments):
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments, **options)

    def tick():
        setattr(owner, name, fatal)
        command(world, "tick")

    world.now += timedelta(minutes=minutes)
    world.home.store.close()
    process = multiprocessing.get_context("fork").Process(target=tick)
    process.start()
    process.join()
    reopen(world)
    return process.exitcode == 0


@pytest.mark.parametrize("work", FATAL)
def test_it_is_set_aside_with_one_alert_and_the_rest_goes_on(make_world, work):
    world = dealt(make_world, WITH_OPERATOR)
    place(world, "PRONTO")
    do(world, "new", "outro", "--edition", ISLANDS, "--player", "davi@example.org", "--computers", 2)
    assert [survives(world, *FATAL[work]) for _ in range(5)] == [False] * 3 + [True] * 2
    assert "ticks keep dying in it" in command(world, "status").err
    # Each second try that fails doubles the wait for the next.
    assert [survives(world, *FATAL[work], minutes) for minutes in (61, 1, 20)] == [False, True, True]
    mails = world.tick(healthy=False)
    assert titled(mails, "attention") == ["Op"]
    assert titled(mails, "[outro]") == ["Davi"]
    assert {"Bruno", "Carla"} <= set(answered(mails))


@pytest.mark.parametrize("work", FATAL)
def test_work_that_was_only_unlucky_is_done_unattended(make_world, work):
    world = dealt(make_world)
    place(world, "PRONTO")
    do(world, "resend", "jogo", "Bruno")
    assert [survives(world, *FATAL[work]) for _ in range(4)] == [False] * 3 + [True]
    world.tick(hours=2)
    if work == "mail":
        world.write("Ana", "PRONTO")  # She was asked to write again.
    assert stage(world) == (1, "attack")
    assert [len(order.placements) for order in events(world, Ordered)] == [1, 1, 1]
    assert "ataque" in world.report("Ana").subject
    do(world, "status")


@pytest.mark.parametrize("work", [name for name in FATAL if name not in ("archive", "backup")])
def test_a_backup_has_no_count_of_deaths_and_its_work_is_still_tried_again(make_world, monkeypatch, work):
    world = dealt(make_world)
    place(world, "PRONTO")
    do(world, "resend", "jogo", "Bruno")
    assert [survives(world, *FATAL[work]) for _ in range(3)] == [False] * 3
    with monkeypatch.context() as patch:  # As the database is when the tick backs it up.
        patch.setattr("moderator.tick.tick.give_a_second_try", lambda *_: None)
        assert survives(world, *FATAL[work])
    assert world.home.store.set_aside()
    world.home.pulse.forget()
    world.tick()
    assert not world.home.store.set_aside()


def test_kills_that_work_outlives_in_between_do_not_add_up(make_world):
    world = dealt(make_world)
    place(world, "PRONTO")
    for who in ("Ana", "Ana", "Bruno", "Ana", "Ana"):
        assert not survives(world, handle, "act", lambda request, who=who: request.person.name == who)
    assert "the last 5 ticks did not finish" in command(world, "status").err
    assert answered(world.tick()) == ["Ana", "Bruno", "Carla"]
    do(world, "status")


def test_a_mail_that_kills_as_it_is_sorted_stops_no_poll(make_world):
    world = dealt(make_world)
    place(world, "PRONTO")
    sorting = fetch, "_concerns_a_game", lambda _, headers: headers.sender.startswith("ana")
    assert [survives(world, *sorting) for _ in range(4)] == [False] * 3 + [True]
    assert stage(world) == (1, "attack")


def test_the_operator_hears_of_ticks_that_die_whatever_they_do(make_world):
    world = dealt(make_world, WITH_OPERATOR)
    post(world, "Ana", "PASSO")
    assert not any(survives(world, fetch.Poller, "poll", lambda _: True) for _ in range(8))
    assert titled(world.tick(), "attention") == ["Op"]
