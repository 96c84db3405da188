"""A holiday, beside buttons, decisions, nudges and the autopilot."""

from datetime import timedelta

import pytest

from tests.hosting.playing import all_say, dealt, game, member, place, placement, post, says, stage, titled

TRIP = "vou viajar amanhã até sexta"


def test_a_second_tap_takes_no_more_days(make_world):
    world = dealt(make_world)
    offer = world.write("Bruno", TRIP)
    world.tap(offer, "Tirar 5 dias de férias")
    deadline = game(world).deadline
    assert says(world.tap(offer, "Tirar 5 dias de férias"), "duas vezes")
    assert (member(world, "Bruno").holidays, game(world).deadline) == (5, deadline)


@pytest.mark.parametrize(("taken", "offered"), [(2, ["Tirar 3 dias de férias"]), (5, [])])
def test_only_the_days_that_he_lacks_are_offered(make_world, taken, offered):
    world = dealt(make_world)
    world.write("Bruno", f"FÉRIAS {taken}")
    assert [label for label in world.write("Bruno", TRIP).buttons if "férias" in label] == offered


@pytest.mark.parametrize(("last", "ends"), [("sexta", True), ("quinta", False)])
def test_booked_days_end_the_holiday_that_they_cover(make_world, last, ends):
    world = dealt(make_world)
    world.tap(world.write("Bruno", TRIP), "Tirar 5 dias de férias")
    booked = world.write("Bruno", f"JOGA POR MIM DE TERÇA A {last.upper()}")
    assert member(world, "Bruno").back and says(booked, "suas férias acabam") == ends
    world.tick(hours=24)
    assert (member(world, "Bruno").back is None) == ends


def test_the_table_is_not_told_that_he_is_back_when_he_is_not(make_world):
    world = dealt(make_world)
    world.write("Ana", "FÉRIAS 2")
    assert "entrou de férias" in world.last("Bruno").subject
    world.write("Ana", "JOGA POR MIM 5 DIAS")
    assert says(world.last("Bruno"), "Ana encerrou as férias") and not says(world.last("Bruno"), "computador")


@pytest.mark.parametrize("is_his", [True, False])
def test_a_decision_waits_only_for_the_holiday_of_one_who_decides(make_world, is_his):
    world = dealt(make_world)
    place(world, "PRONTO", players=("Bruno", "Carla"))
    post(world, "Ana", placement(world, "Ana", extra=1))
    all_say(world, "PRONTO", ["Ana"])
    world.tick(minutes=20)
    table, deadline = world.table(), game(world).deadline
    chooser = table.row.names[table.position.questions[0].chooser]
    world.tick(hours=1)
    world.write(chooser if is_his else "Ana", "FÉRIAS 3")
    assert (game(world).deadline > deadline) == is_his
    world.tick(hours=8)
    assert bool(world.table().position.questions) == is_his
    assert game(world).deadline > world.now + timedelta(days=2) and stage(world)[0] == 1


def test_one_who_has_come_back_can_still_be_nudged(make_world):
    world = dealt(make_world)
    world.write("Ana", "FÉRIAS 5")
    place(world, "PRONTO", players=("Bruno", "Carla"))
    world.tick(hours=24)
    world.write("Ana", "VOLTAR")
    assert not titled(world.tick(hours=1), "esperando")
    assert says(world.write("Bruno", "CUTUCAR"), "Cutuquei Ana")
    assert "esperando você" in world.last("Ana").subject
