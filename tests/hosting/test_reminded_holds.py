"""A reminder carries the orders that are held, and the button that lets them count."""

from datetime import timedelta

import pytest

from tests.hosting.operating import do
from tests.hosting.playing import (
    all_say,
    dealt,
    game,
    is_ready,
    land,
    member,
    placement,
    says,
    send,
    standing,
)
from tests.hosting.test_leaving import tell


def without_her_key(world, text):
    world.write_afresh("Ana", text)


def for_the_last_round(world, text):
    old = world.report("Ana")
    for _ in range(2):
        all_say(world, "PASSO\nPRONTO")
        world.tick(hours=1)
    world.answer(old, text)


def to_a_rival(world, text):
    world.write("Bruno", "MENSAGEM Ana: paz?")
    send(world, world.last("Ana"), text)


def nudged(world):
    tell(world, "Bruno", "CUTUCAR Ana")
    return world.last("Ana", "esperando você")


@pytest.mark.parametrize(
    ("write", "label"),
    [(without_her_key, "Sim, fui eu"), (for_the_last_round, "Sim, valem agora"), (to_a_rival, "São ordens")],
)
def test_a_tap_on_the_reminder_puts_them_in_force(make_world, write, label):
    world = dealt(make_world)
    order = placement(world, "Ana")
    write(world, f"{order}\nPRONTO")
    reminder, written = nudged(world), ", ".join(order.rsplit(" ", 1))
    assert says(reminder, f"| {written} | PRONTO") and says(reminder, "“confirme” no assunto")
    assert not standing(world, "Ana")
    world.tap(reminder, label)
    assert standing(world, "Ana") == [written] and is_ready(world, "Ana")


def test_a_mail_that_does_more_than_the_reminder_shows_has_no_button_there(make_world):
    world = dealt(make_world)
    without_her_key(world, f"{placement(world, 'Ana')}\nVOTAR EMPATE")
    reminder = nudged(world)
    assert says(reminder, "Há um e-mail seu esperando confirmação") and "Sim, fui eu" not in reminder.buttons


def test_the_reminders_other_buttons_confirm_nothing(make_world):
    world = dealt(make_world)
    without_her_key(world, f"{land(world, 'Ana')} 99")
    world.tap(nudged(world), "Usar estas ordens")
    assert standing(world, "Ana") and not any("99" in line for line in standing(world, "Ana"))


@pytest.mark.parametrize(
    ("write", "label"),
    [(without_her_key, "Sim, fui eu"), (for_the_last_round, "Sim, valem agora"), (to_a_rival, "São ordens")],
)
@pytest.mark.parametrize("confirms", [True, False])
def test_a_pronto_that_would_leave_them_behind_shows_them_and_waits(make_world, write, label, confirms):
    world = dealt(make_world)
    write(world, placement(world, "Ana"))
    all_say(world, "PASSO\nPRONTO", ("Bruno", "Carla"))
    world.tick(hours=3)
    receipt = world.write("Ana", "PRONTO")
    assert "dê uma conferida" in receipt.subject and not says(receipt, "Não falta nada")
    assert is_ready(world, "Ana") and not world.tick(hours=1)
    world.tap(receipt, label) if confirms else world.write("Ana", "PRONTO")
    world.tick(minutes=61)
    assert says(world.report("Ana"), "Você colocou" if confirms else "Sua colocação não veio")


def test_it_does_not_move_the_deadline(make_world):
    world = dealt(make_world)
    for_the_last_round(world, placement(world, "Ana"))
    world.now, step = game(world).deadline - timedelta(minutes=5), game(world).step
    world.write("Ana", "PRONTO")
    world.tick(minutes=6)
    assert game(world).step > step and not member(world, "Ana").missed


def test_a_pronto_for_other_orders_counts_and_the_phase_waits_for_those_that_are_held(make_world):
    world = dealt(make_world)
    world.write("Ana", placement(world, "Ana"))
    without_her_key(world, f"{land(world, 'Ana', 1)} 2")
    all_say(world, "PASSO\nPRONTO", ("Bruno", "Carla"))
    world.tick(hours=3)
    receipt = world.write("Ana", "PRONTO")
    assert is_ready(world, "Ana") and not world.tick(hours=1)
    world.tap(receipt, "Sim, fui eu")
    assert standing(world, "Ana") == [f"{land(world, 'Ana', 1)}, 2"]


def test_orders_that_he_has_sent_again_are_not_brought_up(make_world):
    world = dealt(make_world)
    without_her_key(world, placement(world, "Ana"))
    world.write("Ana", placement(world, "Ana"))
    assert "Sim, fui eu" not in world.write("Ana", "PRONTO").buttons and is_ready(world, "Ana")


def test_the_end_of_a_pause_waits_for_them(make_world):
    world = dealt(make_world)
    do(world, "pause", "jogo")
    all_say(world, "PASSO\nPRONTO")
    question = world.write_afresh("Ana", placement(world, "Ana"))
    do(world, "resume", "jogo")
    world.tick()
    world.tick(hours=1)
    assert says(world.tap(question, "Sim, fui eu"), "Você colocou")


def test_one_who_was_ready_is_not_told_that_nothing_is_missing(make_world):
    world = dealt(make_world)
    world.write("Ana", "PASSO\nPRONTO")
    question = world.write_afresh("Ana", placement(world, "Ana"))
    assert not says(question, "Não falta nada") and "prazo seg 1/3, 11h" in question.subject


def test_the_operator_who_closes_a_phase_hears_of_them_and_can_wait(make_world):
    world = dealt(make_world)
    question = world.write_afresh("Ana", placement(world, "Ana"))
    assert "await their writer's confirmation" in do(world, "close", "jogo")
    do(world, "extend", "jogo")
    world.tick()
    assert says(world.tap(question, "Sim, fui eu"), "Colocar 2")


def test_a_late_yes_is_told_that_it_was_late(make_world):
    world = dealt(make_world)
    question = world.write_afresh("Ana", placement(world, "Ana"))
    do(world, "close", "jogo")
    world.tick()
    assert says(world.tap(question, "Sim, fui eu"), "fechou antes da sua confirmação")


def test_the_end_of_a_pause_does_not_wait_for_a_message(make_world):
    world = dealt(make_world)
    do(world, "pause", "jogo")
    all_say(world, "PASSO\nPRONTO")
    without_her_key(world, "MENSAGEM Bruno: oi")
    do(world, "resume", "jogo")
    world.tick()
    assert game(world).step > 1


def test_a_try_at_confirming_is_answered_after_any_chat(make_world):
    world = dealt(make_world)
    without_her_key(world, placement(world, "Ana"))
    for _ in range(7):
        world.write("Ana", "kkk")
    assert "Sim, fui eu" in world.write("Ana", "SIM").buttons
