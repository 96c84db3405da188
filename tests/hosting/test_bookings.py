"""JOGA POR MIM for days that have not yet come. A world begins on Monday 1 March, at 09:00."""

from datetime import timedelta

import pytest

from moderator.rules.events import Placed
from tests.hosting.playing import (
    all_say,
    dealt,
    events,
    game,
    is_ready,
    member,
    place,
    placement,
    readers,
    says,
    seat,
    stage,
    standing,
)

PLAYING = "O computador está jogando por você"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("JOGA POR MIM AMANHÃ", "terça, 2 de março, o computador joga"),
        ("JOGA POR MIM DE SEXTA A DOMINGO", "de sexta, 5 de março, até domingo, 7 de março"),
        ("PLAY FOR ME FROM FRIDAY TO SUNDAY", "de sexta, 5 de março, até domingo, 7 de março"),
        ("JOGA POR MIM\nde sexta a terça", "de sexta, 5 de março, até terça, 9 de março"),
        ("joga por mim no fds", "de sábado, 6 de março, até domingo, 7 de março"),
        ("Semana que vem joga por mim", "de segunda, 8 de março, até domingo, 14 de março"),
        ("Viajo quinta e volto domingo. Joga por mim", "de quinta, 4 de março, até domingo, 7 de março"),
        ("joga por mim por 3 dias a partir do dia 10", "de quarta, 10 de março, até sexta, 12 de março"),
        ("joga por mim de 28 a 2/4", "de domingo, 28 de março, até sexta, 2 de abril"),
        (
            "a partir de sábado joga por mim",
            "até sexta, 19 de março. Para desmarcar, responda VOLTAR. O máximo",
        ),
        ("joga por mim quando eu viajar", "não entendi em que dias"),
        ("joga por mim de 20/2 a 25/2", "não entendi em que dias"),
    ],
)
def test_the_reply_names_the_days_and_until_then_she_plays(make_world, text, told):
    world = dealt(make_world)
    reply = world.write("Ana", text)
    assert says(reply, told)
    assert (standing(world, "Ana"), is_ready(world, "Ana")) == ([], False)
    assert says(world.tap(reply, "Joga por mim agora"), PLAYING)


@pytest.mark.parametrize(
    "text",
    [
        "O prazo é amanhã, joga por mim",
        "Sábado volto de férias, joga por mim",
        "Domingo tem jogo! Joga por mim",
    ],
)
def test_a_day_that_is_not_her_leaving_delays_nothing(make_world, text):
    world = dealt(make_world)
    assert says(world.write("Ana", text), PLAYING)
    assert not member(world, "Ana").booking


def test_it_begins_that_morning_with_a_receipt_and_ends_that_night(make_world):
    world = dealt(make_world, deadline="3d", reminder="0")
    world.write("Ana", "joga por mim amanhã")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    assert not any("computador" in mail.text for mail in world.tick())
    assert world.tick(hours=22) == []
    (receipt,) = world.tick(hours=1)
    assert says(receipt, f"Chegou o dia que você marcou. {PLAYING} até terça, 2 de março, às 23:59")
    assert says(receipt, "Colocar") and stage(world) == (1, "placement")
    world.tick(minutes=15)
    assert says(world.report("Ana"), PLAYING) and is_ready(world, "Ana")
    world.tick(hours=16)
    all_say(world, "PASSO\nPRONTO", ["Bruno", "Carla"])
    assert stage(world) == (2, "placement") and not is_ready(world, "Ana")


@pytest.mark.parametrize("late", [0, 5])
def test_a_deadline_before_that_morning_is_not_missed(make_world, late):
    world = dealt(make_world, deadline="18h")
    world.write("Ana", "joga por mim amanhã")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.tick()
    world.now = game(world).deadline + timedelta(hours=late)
    assert readers(world.tick()) == ["ana", "bruno", "carla"]
    (placed,) = (each for each in events(world, Placed) if each.seat == seat(world, "Ana"))
    assert (placed.lost, member(world, "Ana").missed) == (0, 0)


def test_orders_that_she_has_finished_are_left_alone(make_world):
    world = dealt(make_world, deadline="3d", reminder="0")
    world.write("Ana", f"{placement(world, 'Ana')}\nPRONTO\nAmanhã viajo, joga por mim")
    before = standing(world, "Ana")
    assert world.tick(hours=24) == []
    assert standing(world, "Ana") == before and member(world, "Ana").autopilot


def test_she_can_call_it_off_in_a_later_phase_but_not_by_a_greeting(make_world):
    world = dealt(make_world)
    booked = world.write("Ana", "joga por mim sexta")
    assert says(world.write("Ana", "joga por mim sábado"), "marcado para sexta, 5 de março")
    world.write("Ana", f"Voltei do almoço! {placement(world, 'Ana')}\nPRONTO")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.tick(minutes=20)
    assert stage(world) == (1, "attack")
    assert says(world.tap(booked, "Desmarcar"), "Desmarquei: sábado, 6 de março, quem joga é você")
    assert not member(world, "Ana").booking
