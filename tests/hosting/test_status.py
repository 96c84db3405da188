import json
from datetime import timedelta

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
                "awaited": ["Carla"],
                "not_ready": ["Bruno", "Carla"],
            }
        ],
        "last_poll": "2027-03-01T12:00:02+00:00",
        "outbox": {"queued": 0, "refused": 0, "sent_in_24h": 5},
        "set_aside": [],
        "undelivered": [],
    }
    assert "jogo: round 1, placement, due 2027-03-02T12:00:00+00:00; awaiting Carla" in do(world, "status")


def test_in_a_decision_only_the_chooser_is_awaited(make_world):
    world = dealt(make_world)
    chooser = ask_for_a_cut(world)
    assert do(world, "status").splitlines()[0].endswith(f"awaiting {chooser}")


def test_ticks_that_have_stopped_make_it_unhealthy(make_world):
    world = dealt(make_world)
    world.now += timedelta(hours=2)
    result = command(world, "status")
    assert (result.status, result.out.splitlines()[-1]) == (1, "Needs attention.")
    assert "cron line" in result.err
    world.tick()
    do(world, "status")
