from datetime import timedelta

import pytest

from moderator.record.events import Notice
from moderator.rules.events import Marched, Ordered, Placed
from tests.hosting.playing import dealt, events, game, place, placement, post, reports, says, seat, stage


def matters(world):
    return [(notice.matter, notice.by) for notice in events(world, Notice)]


@pytest.mark.no_net
def test_a_missed_phase_follows_the_rules_and_shows_in_the_report(make_world):
    world = dealt(make_world)
    place(world, players=["Ana", "Bruno"])
    world.tick(hours=25)
    (carla,) = (placed for placed in events(world, Placed) if placed.seat == seat(world, "Carla"))
    assert (carla.armies, carla.lost) == ({}, 2)
    assert says(world.report("Carla"), "A fase fechou sem ordens suas")
    assert says(world.report("Ana"), "Carla não mandou ordens")
    post(world, "Ana", "PASSO")
    world.tick(hours=25)
    assert (stage(world), events(world, Marched)) == ((2, "placement"), [])


def test_when_nobody_writes_the_game_pauses_once_and_says_how_to_resume(make_world):
    world = dealt(make_world)
    mails = world.tick(hours=25)
    assert [says(mail, "CONTINUAR") for mail in mails] == [True] * 3
    assert world.tick(days=6) == []
    assert ["Retomar a partida" in mail.buttons for mail in world.tick(days=1)] == [True] * 3
    assert world.tick(days=100) == []
    assert (stage(world), events(world, Ordered)) == ((1, "placement"), [])
    world.answer(mails[0], "CONTINUAR")
    assert matters(world) == [("paused", "moderator"), ("resumed", "player")]
    assert game(world).deadline >= world.now + timedelta(days=1)


@pytest.mark.no_net
def test_orders_resume_it_even_if_they_came_just_too_late(make_world):
    world = dealt(make_world)
    world.now += timedelta(hours=25)
    world.write("Ana", placement(world, "Ana"))
    assert (stage(world), game(world).paused) == ((1, "placement"), "")
    world.tick(hours=25)
    assert [order.seat for order in events(world, Ordered) if not order.silent] == [seat(world, "Ana")]


@pytest.mark.no_net
def test_the_computer_keeps_a_seat_after_missed_phases_until_its_owner_writes(make_world):
    world = dealt(make_world, absence=2)
    for _ in range(3):  # With nothing placed, no attack phase waits for her.
        post(world, "Ana", "PASSO")
        post(world, "Bruno", "PASSO")
        world.tick(hours=25)
    carla = [order for order in events(world, Ordered) if order.seat == seat(world, "Carla")][::2]
    assert [order.silent for order in carla] == [True, True, False]
    assert carla[-1].placements
    world.write("Carla", "PASSO")
    assert matters(world) == [("absent", "moderator"), ("returned", "player")]
    assert world.verify().rounds == 4


def test_a_game_that_everyone_has_left_is_played_out_in_one_tick(make_world):
    world = dealt(make_world, players=["Ana"], computers=2, rounds=4)
    table = world.table()
    table.players[0].away = "resigned"
    table.touch()
    assert len(reports(world.tick())) == 1
    assert world.verify().finished
