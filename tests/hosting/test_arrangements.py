"""A player does not walk away believing that a request was met when it was not."""

import pytest

from tests.hosting.deciding import ask_for_a_cut
from tests.hosting.playing import dealt, front, lands, member, place, placement, readers, says, send, standing


@pytest.mark.parametrize(
    ("request_", "told"),
    [
        ("VOTAR EMPATE", "Você votou pelo empate"),
        ("JOGA POR MIM 3 DIAS", "O computador está jogando por você até"),
        ("JOGA POR MIM DE SEXTA A DOMINGO", "continua marcado para jogar de 5/3 a 7/3"),
        ("FÉRIAS 3", "Suas férias continuam até"),
    ],
)
@pytest.mark.parametrize("then", ["DESFAZER", "{placement}\nmudou, é de sábado a segunda"])
def test_a_receipt_says_once_what_else_stands(make_world, request_, told, then):
    world = dealt(make_world)
    orders = placement(world, "Ana")
    first = world.write("Ana", f"{orders}\n{request_}")
    assert first.text.count(told) <= 1
    assert " ".join(world.write("Ana", then.format(placement=orders)).text.split()).count(told) == 1


def test_the_computer_asked_for_the_attack_plays_it(make_world):
    world = dealt(make_world)
    world.write("Ana", f"{placement(world, 'Ana')}\nno ataque joga por mim\nPRONTO")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.tick(hours=1)
    assert "ataque" in world.report("Ana").subject
    assert says(world.report("Ana"), "O computador está jogando por você")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("na firma joga por mim", "Isso vale só para a partida jogo"),
        ("FÉRIAS 3", "Isso vale só para a partida jogo"),
        ("DESISTIR\nda firma, não desse", "Você continua nas duas partidas"),
    ],
)
def test_one_with_two_games_is_told_which_a_request_was_for(make_world, text, told):
    world = dealt(make_world)
    report = world.report("Ana")
    world.new("firma")
    assert says(world.answer(report, text), told)
    assert not (member(world, "Ana").away or member(world, "Ana", "firma").away)


@pytest.mark.parametrize(
    "text",
    [
        "Joga por mim na colocação e deixa os ataques comigo",
        "joga por mim até o ataque",
        "joga por mim sem os ataques",
    ],
)
def test_attacks_that_he_keeps_are_left_to_him(make_world, text):
    assert says(dealt(make_world).write("Ana", text), "jogando por você nesta fase")


@pytest.mark.parametrize(
    "text",
    [
        "MENSAGEM Bruno: valeu\nAna :)",
        "MENSAGEM Bruno: que tal\nAna: o sul\nBruno: o norte",
        "MENSAGEM TODOS: oi\nCarla: joga logo",
    ],
)
def test_the_names_of_its_writer_and_readers_hold_no_message(make_world, text):
    world = dealt(make_world)
    assert "bruno" in readers(send(world, world.report("Ana"), text))


@pytest.mark.parametrize(
    "aside",
    ["Para Carla: vou trair", "e pra Carla: vou trair", "Carla: vou trair", "fala pra Carla que vou trair"],
)
def test_words_for_another_player_are_not_relayed_unasked(make_world, aside):
    world = dealt(make_world)
    assert readers(send(world, world.report("Ana"), f"MENSAGEM Bruno: paz?\n\n{aside}")) == ["ana"]
    world.answer(world.last("Ana"), "ORDENS")
    assert says(world.last("Bruno"), "paz?") and not says(world.last("Bruno"), "trair")
    note = world.last("Bruno")
    assert readers(send(world, note, aside)) == ["bruno"]
    assert readers(send(world, note, "Ana: topo. A Carla que se cuide")) == ["ana", "bruno"]


def test_an_answer_above_another_message_is_said_to_be_unsent(make_world):
    world = dealt(make_world)
    world.write("Bruno", "MENSAGEM Ana: paz?")
    reply = world.answer(world.last("Ana"), "topo\nMENSAGEM Carla: ele caiu")
    assert says(reply, "(“topo”) não foi para ninguém") and not says(reply, "já está nessa partida")
    assert not says(
        world.answer(world.last("Ana", "Mensagem"), "CUTUCAR\nMENSAGEM Bruno: oi"), "para ninguém"
    )


def test_a_move_under_no_attacks_is_asked_about(make_world):
    world = dealt(make_world)
    table, seat = world.table(), member(world, "Ana").seat
    board = table.edition.territories
    origin, target = next(
        (board[key].name, board[other].name)
        for key in table.position.held(seat)
        for other in board[key].neighbours
        if table.position.owners[other] == seat
    )
    world.write("Ana", f"{origin} 2\nPRONTO")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.tick()
    world.answer(world.write("Ana", f"Sem ataques: transfiro 2 de {origin} para {target}"), "1")
    assert f"MOVER {origin} > {target} 2" in standing(world, "Ana")


@pytest.mark.parametrize("head", ["Um ajuste", "Uma errata"])
def test_an_article_is_no_army(make_world, head):
    world = dealt(make_world)
    origin, _ = front(world, "Ana")
    world.write("Ana", f"{origin} 2")
    other = next(each for each in lands(world, "Ana") if each != origin)
    world.write("Ana", f"{head}: troca {origin} por {other}")
    assert standing(world, "Ana") == [f"{other}, 2"]


def test_passing_anothers_decision_is_said_to_do_nothing(make_world):
    world = dealt(make_world)
    ask_for_a_cut(world)
    assert says(world.write("Ana", "PASSO"), "A decisão de agora não é sua")
