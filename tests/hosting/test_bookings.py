"""JOGA POR MIM for days that have not yet come. A world begins on Monday 1 March, at 09:00."""

from datetime import UTC, datetime, timedelta

import pytest

from moderator.rules.events import Placed
from tests.hosting.playing import (
    all_say,
    dealt,
    events,
    game,
    is_ready,
    land,
    member,
    place,
    placement,
    readers,
    says,
    seat,
    send,
    stage,
    standing,
)

PLAYING = "O computador está jogando por você"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("JOGA POR MIM AMANHÃ", "joga por você terça, 2 de março."),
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
            "até sexta, 19 de março. Se mudar de ideia, responda DESMARCAR. O máximo",
        ),
        ("joga por mim quando eu viajar", "não entendi em que dias"),
        ("joga por mim em abril", "não entendi em que dias"),
        ("joga por mim na próxima segunda", "joga por você segunda, 8 de março."),
        ("joga por mim de segunda 8/3 a quarta 10.03", "de segunda, 8 de março, até quarta, 10 de março"),
        ("PLAY FOR ME FROM 5 MARCH TO 7 MARCH", "de sexta, 5 de março, até domingo, 7 de março"),
        ("play for me from March 5 to 7", "de sexta, 5 de março, até domingo, 7 de março"),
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
    assert says(
        world.tap(booked, "Desmarcar o computador"), "Desmarquei: sábado, 6 de março, quem joga é você"
    )
    assert not member(world, "Ana").booking


@pytest.mark.parametrize(
    "text",
    [
        "DESMARCAR",
        "pode desmarcar",
        "Desmarca aí!",
        "desmarca o computador",
        "VOLTAR",
        "cancela o joga por mim",
        "não vou mais viajar",
        "a viagem foi adiada",
    ],
)
def test_other_ways_to_call_it_off(make_world, text):
    world = dealt(make_world)
    world.write("Ana", f"{placement(world, 'Ana')}\nPRONTO")
    world.write("Ana", "joga por mim sexta")
    assert says(world.write("Ana", text), "Desmarquei")
    assert standing(world, "Ana") and is_ready(world, "Ana")


def test_calling_it_off_ends_neither_a_holiday_nor_the_autopilot(make_world):
    world = dealt(make_world)
    booked = world.write("Ana", "joga por mim sexta")
    world.write("Ana", "FÉRIAS 2\nJOGA POR MIM")
    world.tap(booked, "Desmarcar o computador")
    ana = member(world, "Ana")
    assert ana.back and ana.autopilot and not ana.booking


@pytest.mark.parametrize("word", ["PASSO", "ESPERAR"])
def test_a_phase_that_she_has_passed_or_asked_time_for_stays_her_own(make_world, word):
    world = dealt(make_world, deadline="3d", reminder="0")
    world.write("Ana", "joga por mim amanhã")
    world.write("Ana", word)
    assert world.tick(hours=24) == []
    assert (standing(world, "Ana"), is_ready(world, "Ana")) == ([], False)


def test_orders_that_she_confirms_afterwards_win_over_the_computers(make_world):
    world = dealt(make_world, deadline="3d", reminder="0")
    world.write("Ana", "joga por mim amanhã")
    world.tick(hours=22, minutes=30)
    own = [f"{land(world, 'Ana', 0)}, 1", f"{land(world, 'Ana', 1)}, 1"]
    question = world.write_afresh("Ana", "\n".join(own))
    world.tick(minutes=40)
    assert standing(world, "Ana") not in ([], own)
    world.answer(question, "SIM")
    assert standing(world, "Ana") == own


def test_it_does_not_cut_a_longer_stretch_short(make_world):
    world = dealt(make_world, deadline="3d")
    world.write("Ana", "joga por mim por 10 dias")
    until = member(world, "Ana").autopilot.until
    world.write("Ana", "joga por mim amanhã")
    world.tick(hours=24)
    assert (member(world, "Ana").booking, member(world, "Ana").autopilot.until) == (None, until)


@pytest.mark.parametrize(
    ("text", "told"),
    [("JOGA POR MIM ATÉ 27/2", "nesta fase"), ("JOGA POR MIM DE 28/2 ATÉ 3/3", "até quarta, 3 de março")],
)
def test_a_date_that_has_passed_is_not_next_years(make_world, text, told):
    assert says(dealt(make_world).write("Ana", text), f"{PLAYING} {told}")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("de 30/12 até 1º de janeiro", "de quinta, 30 de dezembro, até sábado, 1º de janeiro"),
        ("de 1° a 5 de janeiro", "de sábado, 1º de janeiro, até quarta, 5 de janeiro"),
        ("de 30/12 a 2", "de quinta, 30 de dezembro, até domingo, 2 de janeiro"),
        ("de 30/dez a 3 jan", "de quinta, 30 de dezembro, até segunda, 3 de janeiro"),
        ("de 30-12 a 03-01", "de quinta, 30 de dezembro, até segunda, 3 de janeiro"),
        ("no réveillon", "de sexta, 31 de dezembro, até sábado, 1º de janeiro"),
        ("do Natal ao ano novo", "de sexta, 24 de dezembro, até sábado, 1º de janeiro"),
        ("até o fim do ano", f"{PLAYING} até sexta, 31 de dezembro"),
        ("por 3 dias que vou pra Natal", f"{PLAYING} até quinta, 23 de dezembro"),
        ("até dia 28 por causa do Natal", f"{PLAYING} até terça, 28 de dezembro"),
        ("até quinta e feliz Natal", f"{PLAYING} até quinta, 23 de dezembro"),
        ("de quarta até o Natal", "de quarta, 22 de dezembro, até sábado, 25 de dezembro"),
        ("no feriado até quarta", f"{PLAYING} até quarta, 22 de dezembro"),
        ("que tô no recesso", f"{PLAYING} nesta fase"),
        ("do Natal até dia 2", "de sexta, 24 de dezembro, até domingo, 2 de janeiro"),
        ("de 22/12 até ano novo", "de quarta, 22 de dezembro, até sábado, 1º de janeiro"),
        ("de 22 a 27 no Natal", "de quarta, 22 de dezembro, até segunda, 27 de dezembro"),
        ("no carnaval por 4 dias", "não entendi em que dias"),
        ("no feriado", "não entendi em que dias"),
        ("na primeira semana de janeiro", "não entendi em que dias"),
        ("até o carnaval", "Não entendi até quando"),
    ],
)
def test_days_at_the_turn_of_the_year(make_world, text, told):
    world = make_world()
    world.now = datetime(2027, 12, 20, 12, tzinfo=UTC)
    world.new()
    assert says(world.write("Ana", f"joga por mim {text}"), told)


def test_a_mail_that_left_no_order_does_not_cost_her_the_booked_phase(make_world):
    world = dealt(make_world, deadline="3d", reminder="0")
    world.write("Ana", "Atlântida 2")
    world.write("Ana", "joga por mim amanhã")
    (receipt,) = world.tick(hours=24)
    assert says(receipt, PLAYING) and standing(world, "Ana") and is_ready(world, "Ana")


def test_the_phase_still_waits_as_promised_for_her_to_confirm_her_own_orders(make_world):
    world = dealt(make_world, deadline="3d", reminder="0")
    world.write("Ana", "joga por mim amanhã")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    question = world.write_afresh("Ana", f"{placement(world, 'Ana')}\nPRONTO")
    world.tick(hours=24)
    world.tick(hours=5)
    assert stage(world) == (1, "placement")
    world.answer(question, "SIM")
    world.tick(minutes=15)
    assert stage(world) == (1, "attack") and standing(world, "Ana") == [f"{land(world, 'Ana')}, 2"]


def test_confirmed_on_the_day_itself_it_plays_at_once(make_world):
    world = dealt(make_world, deadline="3d", reminder="0")
    question = world.write_afresh("Ana", "joga por mim amanhã")
    world.tick(hours=24)
    (receipt,) = send(world, question, "SIM")
    assert says(receipt, f"{PLAYING} até terça, 2 de março") and is_ready(world, "Ana")


def test_its_button_still_calls_it_off_once_it_has_begun(make_world):
    world = dealt(make_world, deadline="3d")
    booked = world.write("Ana", "joga por mim de terça a quinta")
    world.tick(hours=24)
    assert says(world.write("Ana", "Adiei a volta da viagem"), PLAYING)
    assert says(world.tap(booked, "Desmarcar o computador"), "O lugar é seu de novo")
    assert not member(world, "Ana").autopilot


def test_she_is_told_what_her_words_left_as_it_was(make_world):
    world = dealt(make_world)
    world.write("Ana", placement(world, "Ana"))
    assert not says(booked := world.write("Ana", "joga por mim sexta"), "vale só para")
    assert says(world.answer(booked, "cancela"), "O computador continua marcado para jogar de 5/3 a")
    world.new("copa")
    assert says(world.write("Ana", "joga por mim sábado"), "vale só para a partida copa. Para jogo, peça")
