"""Who is written to about a vote, and how it is answered."""

import pytest

from tests.hosting.playing import dealt, game, is_ready, member, place, placement, readers, says, send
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
    "text", ["Não sei, vou pensar", "topo se a Carla topar", "manda ver", "passo, quero ver"]
)
def test_what_is_no_plain_answer_is_neither_a_vote_nor_a_turn(asked, text):
    reply = asked.answer(asked.last("Bruno"), text)
    assert (member(asked, "Ana").vote, member(asked, "Bruno").vote, is_ready(asked, "Bruno")) == (
        "draw",
        "",
        False,
    )
    assert {"Topo o empate", "Não quero empate"} <= {*reply.buttons}


def test_a_yes_among_orders_to_another_mail_or_too_late_is_no_vote(asked):
    question = asked.last("Bruno")
    asked.answer(question, f"{placement(asked, 'Bruno')}\nSim")
    asked.write("Bruno", "Sim")
    assert not member(asked, "Bruno").vote
    asked.tap(asked.last("Carla"), "Não quero empate")
    assert readers(send(asked, question, "Sim")) == ["bruno"]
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
