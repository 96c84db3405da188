"""Who is written to about a vote, and how it is answered."""

import pytest

from tests.hosting.playing import (
    dealt,
    game,
    is_ready,
    lands,
    member,
    place,
    placement,
    readers,
    says,
    send,
    standing,
)
from tests.hosting.test_leaving import tell

SIX = ("Ana", "Bruno", "Carla", "Davi", "Elisa", "Fabio")


@pytest.fixture
def asked(make_world):
    """Ana has proposed a draw."""
    world = dealt(make_world)
    tell(world, "Ana", "VOTAR EMPATE")
    return world


def test_the_table_is_asked_once_and_its_last_voter_twice(make_world):
    world = make_world()
    world.new(players=SIX)
    mails = [readers(tell(world, who, "VOTAR PAUSA")) for who in SIX]
    everyone = sorted(map(str.lower, SIX))
    assert mails == [everyone, ["bruno"], ["carla"], ["davi"], ["elisa", "fabio"], everyone]
    assert game(world).paused == "vote"


@pytest.mark.parametrize("yes", ["Sim", "Topo!", "por mim tudo bem", "Fechado", "kkk bora"])
def test_a_yes_to_the_question_is_a_vote_and_nothing_else(asked, yes):
    reply = asked.answer(asked.last("Bruno"), yes)
    assert says(reply, "Voto anotado. Você e Ana votaram pelo empate. Ainda falta Carla")
    assert not is_ready(asked, "Bruno")
    assert says(asked.last("Carla"), "Com o seu voto, a partida acaba empatada")
    asked.answer(asked.last("Carla"), yes)
    assert asked.verify().finished


@pytest.mark.parametrize(
    "no", ["Não", "não topo", "Nem a pau", "VOTAR NÃO", "Voto contra", "VOTE AGAINST A DRAW"]
)
def test_one_no_ends_it_and_those_who_agreed_are_told(asked, no):
    assert readers(send(asked, asked.last("Bruno"), no)) == ["ana", "bruno"]
    assert says(asked.last("Ana"), "Bruno não topou o empate") and not member(asked, "Ana").vote
    place(asked, "PRONTO")
    asked.tick()
    assert says(asked.report("Carla"), "Bruno não topou o empate")
    assert "Topo o empate" not in asked.report("Carla").buttons


@pytest.mark.parametrize(
    "text",
    [
        "Não sei, vou pensar",
        "topo se a Carla topar",
        "manda ver",
        "passo, quero ver",
        "Ok, depois eu voto",
        "Bora ganhar isso",
        "Topo continuar",
        "Sim, eu vi. Quero jogar até o fim",
        "Ana, pode parar de pedir empate",
    ],
)
def test_what_is_no_plain_answer_is_neither_a_vote_nor_a_turn(asked, text):
    reply = asked.answer(asked.last("Bruno"), text)
    assert (member(asked, "Ana").vote, member(asked, "Bruno").vote, is_ready(asked, "Bruno")) == (
        "draw",
        "",
        False,
    )
    assert {"Topo o empate", "Não quero empate"} == {*reply.buttons}
    asked.answer(reply, "sim")
    assert member(asked, "Bruno").vote == "draw"


def test_a_yes_among_orders_to_another_mail_or_too_late_is_no_vote(asked):
    question = asked.last("Bruno")
    asked.answer(question, f"{placement(asked, 'Bruno')}\nSim")
    asked.write("Bruno", "Sim")
    assert not member(asked, "Bruno").vote
    asked.tap(asked.last("Carla"), "Não quero empate")
    assert readers(send(asked, question, "Sim")) == ["bruno"]
    assert says(asked.last("Bruno"), "Essa votação já acabou")
    assert not member(asked, "Bruno").vote


def test_a_no_to_one_matter_leaves_her_own_vote_and_a_no_to_none_says_so(asked):
    question = asked.last("Bruno")
    tell(asked, "Bruno", "VOTAR PAUSA")
    asked.tap(question, "Não quero empate")
    assert (member(asked, "Ana").vote, member(asked, "Bruno").vote) == ("", "pause")
    assert says(asked.write("Carla", "VOTAR CONTRA O EMPATE"), "nada mudou")


def test_its_buttons_are_good_as_long_as_it_stands_and_the_report_gives_only_the_tally(asked):
    questions = [asked.last(who) for who in ("Bruno", "Carla")]
    place(asked, "PRONTO")
    asked.tick()
    assert asked.report("Bruno").text.count("Ana votou pelo empate") == 1
    for question in questions:
        asked.tap(question, "Topo o empate")
    assert asked.verify().finished


def test_a_no_that_is_not_understood_leaves_him_ready(asked):
    question = asked.last("Bruno")
    asked.write("Bruno", f"{placement(asked, 'Bruno')}\nPRONTO")
    asked.answer(question, "não tô a fim disso, esquece")
    assert is_ready(asked, "Bruno")


def test_a_yes_with_a_reason_is_enough_for_what_can_be_undone(make_world):
    world = dealt(make_world)
    tell(world, "Ana", "VOTAR PAUSA")
    world.answer(world.last("Bruno"), "Topo, tô atolado de prova")
    assert member(world, "Bruno").vote == "pause"


def test_a_vote_of_no_is_about_the_matter_that_it_answers(asked):
    question = asked.last("Bruno")
    tell(asked, "Bruno", "VOTAR PAUSA")
    asked.answer(question, "Voto não")
    assert (member(asked, "Ana").vote, member(asked, "Bruno").vote) == ("", "pause")


def test_an_absent_players_no_counts_as_his_yes_would(make_world):
    world = dealt(make_world, absence=1)
    place(world, players=["Ana", "Bruno"])
    world.tick(hours=25)
    tell(world, "Ana", "VOTAR EMPATE")
    world.answer(world.last("Carla"), "Não quero empate")
    assert (member(world, "Carla").away, member(world, "Ana").vote) == ("", "")


def test_orders_can_be_changed_in_answer_to_the_question(asked):
    question, (first, second) = asked.last("Bruno"), lands(asked, "Bruno")[:2]
    asked.write("Bruno", f"{first} 1\n{second} 1")
    asked.answer(question, "Cancela a segunda colocação")
    assert standing(asked, "Bruno") == [f"{first}, 1"]


@pytest.mark.parametrize(
    "text", ["Com certeza foi outra pessoa", "Pode ser golpe", "Beleza, pode apagar", "Ok, vou ver"]
)
def test_words_of_agreement_in_another_sense_confirm_no_held_mail(make_world, text):
    world = dealt(make_world)
    world.answer(world.write_afresh("Ana", "DESISTIR"), text)
    assert not member(world, "Ana").away


def test_one_who_has_agreed_only_withdraws_with_a_vote_of_no(asked):
    question = asked.last("Bruno")
    asked.answer(question, "Sim")
    asked.answer(question, "VOTAR NÃO")
    assert (member(asked, "Ana").vote, member(asked, "Bruno").vote) == ("draw", "")


@pytest.mark.parametrize("is_refused", [True, False])
def test_a_late_tap_does_not_bring_a_dead_vote_back(asked, is_refused):
    question = asked.last("Carla")
    if is_refused:
        asked.tap(asked.last("Bruno"), "Não quero empate")
    else:
        asked.tick(days=4)
    asked.post(question.tap("Topo o empate"))
    (answer,) = asked.tick()
    assert says(answer, "Essa votação já acabou") and not member(asked, "Carla").vote
    asked.tap(answer, "Propor o empate")
    assert member(asked, "Carla").vote == "draw"


def test_a_late_vote_beside_orders_is_told_to_be_late(asked):
    question = asked.last("Carla")
    asked.tap(asked.last("Bruno"), "Não quero empate")
    receipt = asked.answer(question, f"{placement(asked, 'Carla')}\nVOTAR EMPATE")
    assert says(receipt, "Essa votação já acabou") and standing(asked, "Carla")


@pytest.mark.parametrize(
    "text",
    ["mudei de ideia, não quero empate", "retiro meu voto", "cancela meu voto", "não quero mais o empate"],
)
def test_a_vote_is_taken_back_in_his_own_words(asked, text):
    receipt = asked.answer(asked.last("Bruno"), "topo")
    assert "Não quero empate" in receipt.buttons
    asked.answer(receipt, text)
    asked.write("Carla", "VOTAR EMPATE")
    assert asked.table().is_running and not member(asked, "Bruno").vote


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("não quero empate", True),
        ("Empate não", True),
        ("não quero pausa", False),
        ("retiro meu voto", False),
        ("a Carla disse: não quero empate agora", False),
        ("não sou contra o empate", False),
    ],
)
def test_a_no_beside_orders_ends_only_the_vote_that_it_names(asked, text, ends):
    asked.write("Bruno", f"{placement(asked, 'Bruno')}. {text}")
    assert (not member(asked, "Ana").vote, len(standing(asked, "Bruno"))) == (ends, 1)


@pytest.mark.parametrize("text", ["topo o empate. ", "não topo. ", ""])
def test_orders_in_answer_to_the_question_get_the_question_again(asked, text):
    receipt = asked.answer(asked.last("Bruno"), text + placement(asked, "Bruno"))
    assert {"Topo o empate", "Não quero empate"} <= {*receipt.buttons} and standing(asked, "Bruno")
