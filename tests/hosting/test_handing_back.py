"""When a seat passes between its player and the computer, his mail says who is playing it."""

import pytest

from tests.hosting.playing import (
    all_say,
    dealt,
    front,
    is_ready,
    land,
    member,
    place,
    placement,
    readers,
    says,
    send,
    stage,
    standing,
)

STOPPED, RECAP = "O computador parou de jogar por você", "O lugar é seu de novo"
OTHERS = ["Bruno", "Carla"]


def others_place(world, **later):
    place(world, "PRONTO", players=OTHERS)
    world.tick()
    world.tick(**later or {"minutes": 20})


def test_the_report_after_its_phase_says_who_placed_and_that_it_has_stopped(make_world):
    world = dealt(make_world)
    world.write("Ana", "JOGA POR MIM")
    others_place(world)
    assert says(world.report("Ana"), "O computador colocou por você") and says(world.report("Ana"), STOPPED)
    assert says(world.report("Bruno"), "Você colocou") and not says(world.report("Bruno"), STOPPED)
    all_say(world, "PASSO\nPRONTO")
    assert stage(world) == (2, "placement")
    assert not says(world.report("Ana"), STOPPED)


def test_a_placement_that_he_began_is_still_his(make_world):
    world = dealt(make_world)
    world.write("Ana", f"{land(world, 'Ana')} 1\nJOGA POR MIM")
    others_place(world)
    assert says(world.report("Ana"), "Você colocou")


@pytest.mark.parametrize("pace", ["double", "single"])
def test_days_that_run_out_are_told_once_and_not_before(make_world, pace):
    world = dealt(make_world, pace=pace)
    world.write("Ana", "JOGA POR MIM 1 DIA")
    told = []
    for _ in range(4):
        world.tick(hours=15)
        all_say(world, "PASSO\nPRONTO", OTHERS + ["Ana"] * any(told))
        told.append(says(world.report("Ana"), STOPPED))
    assert told == [False, True, False, False]


def test_back_after_its_days_he_is_shown_the_orders_that_it_left(make_world):
    world = dealt(make_world, deadline="48h")
    world.write("Ana", "JOGA POR MIM 1 DIA")
    world.tick(hours=30)
    assert says(world.write("Ana", "VOLTAR"), "Ordens que estão valendo")


def test_one_who_sets_its_orders_aside_is_not_told_that_it_is_playing(make_world):
    world = dealt(make_world)
    world.write("Ana", "JOGA POR MIM 3 DIAS")
    receipt = world.write("Ana", "DESFAZER")
    assert says(receipt, "Esta fase agora está com você") and not says(receipt, "está jogando por você")
    assert "Joga por mim 3 dias" not in world.tap(receipt, "Joga por mim").buttons
    assert standing(world, "Ana") and is_ready(world, "Ana")


@pytest.mark.parametrize("is_void", [False, True])
def test_it_adds_no_attack_to_his_own_and_says_so_but_plays_past_a_void_one(world, is_void):
    world.write("Ana", "JOGA POR MIM")
    others_place(world)
    own = world.report("Ana").example.splitlines()[0]
    own = "{1} > {0} 1".format(*own.rpartition(" ")[0].split(" > ")) if is_void else own
    world.write("Ana", own)
    before = standing(world, "Ana")
    assert says(world.write("Ana", "JOGA POR MIM"), "não acrescenta outros") != is_void
    assert (standing(world, "Ana") != before) == is_void


def test_it_says_so_when_it_would_rather_not_attack(make_world):
    world = dealt(make_world)
    world.write("Ana", f"{front(world, 'Ana')[0]} 3")
    world.write("Ana", "PRONTO")
    others_place(world)
    assert says(world.write("Ana", "JOGA POR MIM"), "achou melhor não atacar")


def test_the_button_for_some_days_outlasts_its_phase(make_world):
    world = dealt(make_world)
    receipt = world.write("Ana", "JOGA POR MIM")
    others_place(world)
    assert says(world.tap(receipt, "Joga por mim 3 dias"), "está jogando por você até")


@pytest.fixture
def absent(make_world):
    world = dealt(make_world, absence=1)
    others_place(world, hours=25)
    assert member(world, "Ana").away
    return world


def test_the_report_that_takes_his_seat_does_not_promise_that_it_will_not_attack(absent):
    assert says(absent.report("Ana"), "assumiu o seu lugar, inclusive nos ataques")
    assert not says(absent.report("Ana"), "só ataca se você pedir")


@pytest.mark.parametrize(
    "text", ["joga por mim só nesta fase", "{} > {} 1", "VOLTAR", "VOLTAR\n{} > {} 1", "VOTAR PAUSA"]
)
def test_however_he_comes_back_one_mail_tells_him_what_it_did(absent, text):
    mails = send(absent, absent.report("Ana"), text.format(*front(absent, "Ana")))
    (mail,) = (each for each in mails if each.to == "ana@example.org")
    assert not member(absent, "Ana").away and mail.text.count(RECAP) == ("por mim" not in text)


def test_asking_it_to_go_on_leaves_it_his_seat_and_keeps_nobody_waiting(absent):
    assert says(absent.write("Ana", "tô sem tempo, deixa o computador jogando"), "segue no seu lugar")
    assert member(absent, "Ana").away == "absent"


def test_naming_a_day_takes_the_seat_back_from_then_on(absent):
    reply = absent.write("Ana", "continua jogando por mim até domingo")
    assert says(reply, "jogando por você até domingo") and not says(reply, RECAP)
    assert not member(absent, "Ana").away


def test_a_game_that_resumes_in_his_booked_days_asks_him_for_nothing(make_world):
    world = dealt(make_world)
    world.write("Ana", "joga por mim de quarta a sexta")
    all_say(world, "VOTAR PAUSA")
    world.tick(hours=72)
    his = [mail for mail in send(world, world.report("Bruno"), "CONTINUAR") if mail.to == "ana@example.org"]
    assert his and not any(says(mail, "Mande sua colocação") for mail in his)


def test_one_whose_orders_end_a_pause_gets_only_his_receipt(make_world):
    world = dealt(make_world)
    world.tick(hours=25)
    assert readers(send(world, world.report("Ana"), placement(world, "Ana"))) == ["ana", "bruno", "carla"]
    assert "recibo" in world.last("Ana").subject


def test_he_is_told_too_when_he_confirms_orders_for_an_earlier_round(absent):
    opening = absent.last("Ana", "começou")
    all_say(absent, "PASSO\nPRONTO", OTHERS)
    question = absent.answer(opening, f"{land(absent, 'Ana')} 1")
    assert says(absent.answer(question, "SIM"), RECAP)


def test_one_who_resumes_with_orders_in_his_booked_days_keeps_only_those(make_world):
    world = dealt(make_world, pace="single")
    world.write("Ana", "joga por mim de quarta a sexta")
    all_say(world, "VOTAR PAUSA")
    world.tick(hours=72)
    world.write("Ana", f"CONTINUAR\n{placement(world, 'Ana')}\nPRONTO")
    assert len(standing(world, "Ana")) == 1


def test_it_says_that_it_leaves_a_whole_placement_alone(make_world):
    world = dealt(make_world)
    assert says(world.write("Ana", f"{placement(world, 'Ana', 1)}\nJOGA POR MIM"), "não mexe na colocação")
    assert not says(world.write("Bruno", "JOGA POR MIM"), "não mexe na colocação")


def test_one_mail_answers_the_end_of_both_a_holiday_and_the_autopilot(make_world):
    world = dealt(make_world)
    world.write("Ana", "FÉRIAS 3")
    world.write("Ana", "JOGA POR MIM 3 DIAS")
    mails = send(world, world.report("Ana"), "VOLTAR")
    (reply,) = (mail for mail in mails if mail.to == "ana@example.org")
    assert says(reply, "As ordens que ele já deu") and member(world, "Ana").back is None
