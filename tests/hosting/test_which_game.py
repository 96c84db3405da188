"""A fresh mail of one who has two games waits for him to name one."""

import pytest

from tests.hosting.playing import all_say, dealt, is_ready, land, member, placement, says, standing


@pytest.fixture
def world(make_world):
    world = dealt(make_world)
    world.new("firma")
    return world


def asked(world, text=None, subject=""):
    question = world.write_afresh("Ana", placement(world, "Ana") if text is None else text, subject)
    assert [*question.buttons] == ["Partida jogo", "Partida firma"] and not standing(world, "Ana")
    return question


@pytest.mark.parametrize("answer", [None, "jogo", "É do Jogo", "jogo:", "jogo\n\nbjs, Ana"])
def test_its_name_is_all_that_it_takes(world, answer):
    question = asked(world, placement(world, "Ana") + "\nPRONTO")
    receipt = world.answer(question, answer) if answer else world.tap(question, "Partida jogo")
    assert receipt.subject.startswith("[jogo]") and not says(receipt, "(!)")
    assert standing(world, "Ana") and is_ready(world, "Ana") and not standing(world, "Ana", "firma")


@pytest.mark.parametrize("name", ["passo", "nao", "brasil", "desistir"])
def test_a_name_is_no_command(world, name):
    world.new(name)
    world.answer(world.write_afresh("Ana", world.report("Ana", name).example), name)
    assert standing(world, "Ana", name) and is_ready(world, "Ana", name)
    assert not member(world, "Ana", name).away


def test_it_counts_in_one_game_only(world):
    question = asked(world, "JOGA POR MIM")
    world.tap(question, "Partida jogo")
    assert says(world.tap(question, "Partida firma"), "nada esperando")
    assert standing(world, "Ana") and not standing(world, "Ana", "firma")


def test_a_yes_is_asked_again_and_a_no_drops_it(world):
    again = world.answer(asked(world), "sim")
    assert says(again, "jogo ou firma?") and says(world.answer(again, "não"), "descartado")
    world.tap(again, "Partida jogo")
    assert not standing(world, "Ana")


def test_a_message_goes_once_even_if_he_writes_it_again(world):
    for answer in ("firma", "firma\nMENSAGEM Bruno: paz?"):
        sent = len(world.sent)
        world.answer(asked(world, "MENSAGEM Bruno: paz?"), answer)
        (note,) = (mail for mail in world.sent[sent:] if mail.to == "bruno@example.org")
        assert note.subject.startswith("[firma]") and says(note, "paz?")


def test_later_orders_stand(world):
    question = asked(world)
    world.answer(world.report("Ana", "jogo"), placement(world, "Ana", extra=-1))
    later = standing(world, "Ana")
    assert says(world.tap(question, "Partida jogo"), "vale o mais recente")
    assert standing(world, "Ana") == later


@pytest.mark.parametrize("phases", [1, 2])
def test_it_is_not_for_a_later_phase(world, phases):
    question = asked(world)
    for _ in range(phases):
        all_say(world, "PASSO\nPRONTO")
    assert says(world.tap(question, "Partida jogo"), "fechou antes de você responder")
    assert not standing(world, "Ana")


def test_he_confirms_only_what_he_was_shown(world):
    assert says(asked(world, "", subject="DESISTIR"), "| DESISTIR")
    question = asked(world, "oi\n" * 70 + "DESISTIR")
    again = world.tap(question, "Partida jogo")
    assert not says(question, "DESISTIR") and says(again, "| DESISTIR") and not member(world, "Ana").away
    world.tap(again, "Sim, fui eu")
    assert member(world, "Ana").away == "resigned"


def test_a_subject_is_shown_though_only_the_board_makes_a_command_of_it(world):
    assert says(asked(world, "Bruno 3", subject="DESISTIR"), "| DESISTIR | Bruno 3")


def test_a_correction_takes_the_place_of_the_first_mail(world):
    again = world.answer(asked(world), f"Errei, é assim:\n{land(world, 'Ana', 1)} 2")
    assert says(again, "descartei") and again.text.count("para qual partida") == 1
    world.answer(again, "jogo")
    assert standing(world, "Ana") == [f"{land(world, 'Ana', 1)}, 2"]


def test_a_message_beside_its_name_leaves_the_orders(world):
    assert says(world.answer(asked(world), "jogo\nMENSAGEM Carla: oi"), "Mensagem enviada")
    assert standing(world, "Ana")


def test_a_robot_that_answers_the_question_does_not_spend_his_replies(world):
    mail, asked_again = asked(world), 0
    while mail := world.answer(mail, "Estou fora do escritório."):
        asked_again += 1
    assert asked_again <= 5 and world.write("Ana", "QUEM FALTA")


def test_a_faulty_command_beside_its_name_is_told_and_leaves_the_orders(world):
    assert says(world.answer(asked(world), "jogo\nMENSAGEM Zé: oi"), "A mensagem não foi enviada")
    assert standing(world, "Ana")
