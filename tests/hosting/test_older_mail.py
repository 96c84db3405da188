"""A player answers whichever of our mails he finds, in whichever language he has."""

import pytest

from tests.hosting.playing import (
    all_say,
    dealt,
    is_ready,
    land,
    member,
    placement,
    says,
    send,
    stage,
    standing,
)


def test_an_undo_names_what_it_changed(make_world):
    world = dealt(make_world)
    first, second = land(world, "Ana"), land(world, "Ana", 1)
    world.write("Ana", f"{first} 1")
    receipt = world.tap(world.write("Ana", f"{second} 2"), "Desfazer")
    assert says(receipt, f"Saiu: {second}, 2") and says(receipt, f"Entrou: {first}, 1")
    assert not says(receipt, "deixou de valer")


@pytest.mark.parametrize("later", ["{third} 3\nPRONTO", "DESFAZER", "PASSO"])
def test_an_undo_on_an_older_receipt_takes_no_later_change(make_world, later):
    world = dealt(make_world)
    world.write("Ana", f"{land(world, 'Ana')} 1")
    older = world.write("Ana", f"{land(world, 'Ana', 1)} 2")
    world.write("Ana", later.format(third=land(world, "Ana", 2)))
    before = standing(world, "Ana")
    answer = world.tap(older, "Desfazer")
    assert says(answer, "não desfiz nada") and standing(world, "Ana") == before
    assert not is_ready(world, "Ana")
    world.tap(answer, "Desfazer")
    assert standing(world, "Ana") != before


def test_an_undo_outlasts_mail_that_changes_no_order(make_world):
    world = dealt(make_world)
    world.write("Ana", f"{land(world, 'Ana')} 1")
    older = world.write("Ana", f"{land(world, 'Ana', 1)} 2")
    for text in ("QUEM FALTA", "PRONTO", "ESPERAR"):
        world.write("Ana", text)
    world.tap(older, "Desfazer")
    assert standing(world, "Ana") == [f"{land(world, 'Ana')}, 1"]


def test_a_pronto_for_the_last_round_is_not_offered_as_his_move(make_world):
    world = dealt(make_world)
    old = world.report("Ana")
    while stage(world)[0] == 1:
        all_say(world, "PASSO\nPRONTO")
    answer = world.answer(old, "pronto")
    assert says(answer, "era para a fase anterior") and "Usar estas ordens" in answer.buttons
    world.answer(answer, "SIM")
    assert not is_ready(world, "Ana")


def test_the_way_back_from_the_autopilot_lasts_as_long_as_it_does(make_world):
    world = dealt(make_world)
    receipt = world.write("Ana", "JOGA POR MIM 3 DIAS")
    all_say(world, "PASSO\nPRONTO", players=("Bruno", "Carla"))
    world.tick(minutes=20)
    assert stage(world) != (1, "placement") and member(world, "Ana").autopilot
    world.tap(receipt, "Voltar a jogar")
    assert not member(world, "Ana").autopilot


def test_a_receipt_recalls_the_answer_that_is_still_held(make_world):
    world = dealt(make_world)
    world.write("Bruno", "MENSAGEM Ana: trégua?")
    question = world.answer(world.last("Ana"), f"topo\n{land(world, 'Ana')} 1")
    assert says(world.write("Ana", placement(world, "Ana")), "ficou parado")
    world.tap(question, "É mensagem")
    assert not says(world.write("Ana", "PRONTO"), "ficou parado")


def test_he_is_told_where_an_answer_to_our_confirmation_goes(make_world):
    world = dealt(make_world)
    world.write("Bruno", "MENSAGEM Ana: trégua?")
    assert says(world.answer(world.last("Ana"), "gostei da ideia"), "só eu leio")


@pytest.mark.parametrize(
    ("subject", "head", "tag"),
    [
        ("firma", "", "[firma]"),
        ("Ordens da Firma", "", "[firma]"),
        ("", "firma", "[firma]"),
        ("War", "Partida jogo:", "[jogo]"),
        ("Oi, pessoal da firma", "", "[War Simultâneo]"),
        ("firma", "jogo", "[War Simultâneo]"),
    ],
)
def test_a_fresh_mail_is_for_the_game_that_heads_it(make_world, subject, head, tag):
    world = dealt(make_world)
    world.new("firma")
    assert world.write_afresh("Ana", f"{head}\nPASSO", subject).subject.startswith(tag)


@pytest.mark.parametrize("text", ["Sorry, I don't speak Portuguese", "I prefer English please", "english"])
def test_a_new_language_brings_the_report_in_it(make_world, text):
    world = dealt(make_world)
    (report,) = send(world, world.report("Ana"), text)
    assert report.log and says(report, "Your secret objective")


@pytest.mark.parametrize(
    ("language", "text", "label"),
    [("pt", "I don't understand", "English, please"), ("en", "não entendi nada", "Em português")],
)
def test_one_who_is_lost_in_the_other_language_is_offered_it(make_world, language, text, label):
    world = dealt(make_world, {"language": language})
    answer = world.write("Ana", text)
    assert world.tap(answer, label).message["Content-Language"] != answer.message["Content-Language"]
    assert label not in world.write("Bruno", "kkkk").buttons
