import errno
import json
from datetime import timedelta
from unittest.mock import Mock

from moderator.tick import work
from tests.hosting.deciding import ask_for_a_cut
from tests.hosting.operating import command, do
from tests.hosting.playing import dealt, place


def test_a_new_home_is_healthy(make_world):
    assert do(make_world(), "status").splitlines()[:2] == ["No games yet.", "Last good poll: never"]


def test_status_tells_who_is_awaited(make_world):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Ana"])
    place(world, players=["Bruno"])
    world.tick()
    assert json.loads(do(world, "status", "--json")) == {
        "healthy": True,
        "troubles": [],
        "games": [
            {
                "name": "jogo",
                "round": 1,
                "phase": "placement",
                "deadline": "2027-03-02T12:00:00+00:00",
                "paused": None,
                "ending": None,
                "winners": [],
                "dropped_out": {},
                "awaited": ["Carla"],
                "not_ready": ["Bruno", "Carla"],
            }
        ],
        "last_poll": "2027-03-01T12:00:02+00:00",
        "outbox": {"queued": 0, "refused": 0, "sent_in_24h": 5},
        "set_aside": [],
        "held_back": {},
        "undelivered": [],
    }
    assert "jogo: round 1, placement, due 2027-03-02T12:00:00+00:00; awaiting Carla" in do(world, "status")


def test_in_a_decision_only_the_chooser_is_awaited(make_world):
    world = dealt(make_world)
    chooser = ask_for_a_cut(world)
    assert do(world, "status").splitlines()[0].endswith(f"awaiting {chooser}")


def test_ticks_that_poll_but_fail_show_at_once_and_so_does_their_overdue_phase(make_world, monkeypatch):
    world = dealt(make_world)
    place(world)
    world.tick()
    world.now += timedelta(hours=26)
    with monkeypatch.context() as patch:
        patch.setattr(work, "review", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
        assert [command(world, "tick").status for _ in range(2)] == [1, 1]
    assert json.loads(command(world, "status", "--json").out)["troubles"] == [
        "the last 2 ticks did not finish: No space left",
        "game jogo is overdue: its phase should have closed at 2027-03-02T12:00:00+00:00",
    ]
    world.tick()
    do(world, "status")


def test_a_tick_that_is_at_work_is_no_failure(make_world):
    world = dealt(make_world)
    with world.home.alone(), world.home.pulse.beating():
        do(world, "status")


def test_ticks_that_have_stopped_make_it_unhealthy(make_world):
    world = dealt(make_world)
    world.now += timedelta(hours=2)
    result = command(world, "status")
    assert (result.status, result.out.splitlines()[-1]) == (1, "Needs attention.")
    assert "cron line" in result.err
    world.tick()
    do(world, "status")
