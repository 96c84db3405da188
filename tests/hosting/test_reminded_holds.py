"""A reminder carries the orders that are held, and the button that lets them count."""

import pytest

from tests.hosting.playing import all_say, dealt, is_ready, land, placement, says, send, standing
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
