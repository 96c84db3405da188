"""A player does not walk away believing that a request was met when it was not."""

import pytest

from tests.hosting.deciding import ask_for_a_cut
from tests.hosting.playing import (
    dealt,
    front,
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


@pytest.mark.parametrize(
    ("request_", "told"),
    [
        ("VOTAR EMPATE", "Você votou pelo empate"),
        ("JOGA POR MIM 3 DIAS", "responda VOLTAR"),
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
        ("na firma joga por mim", "(!) Tudo o que veio neste e-mail valeu para a partida jogo"),
        ("joga por mim aqui e no outro jogo", "valeu para a partida jogo"),
        ("firma: PASSO", "valeu para a partida jogo"),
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


@pytest.mark.parametrize("last", ["Narnia 3", "bom dia", "PRONTO", "VOTAR EMPATE", "MENSAGEM Bruno: oi"])
@pytest.mark.parametrize("wish", ["ignora meu último e-mail", "volta como estava"])
def test_to_take_back_a_mail_without_orders_spares_those_of_an_earlier_one(make_world, last, wish):
    world = dealt(make_world)
    world.write("Ana", placement(world, "Ana"))
    orders = standing(world, "Ana")
    world.write("Ana", last)
    reply = world.write("Ana", wish)
    assert says(reply, "não desfiz nada")
    assert (standing(world, "Ana"), is_ready(world, "Ana")) == (orders, False)
    world.tap(reply, "Desfazer")
    assert orders and not standing(world, "Ana")


@pytest.mark.parametrize("wish", ["ignora meu último e-mail", "volta como estava"])
def test_to_take_back_a_mail_with_orders_undoes_them(make_world, wish):
    world = dealt(make_world)
    world.write("Ana", placement(world, "Ana"))
    orders = standing(world, "Ana")
    world.write("Ana", f"{lands(world, 'Ana')[1]} 2")
    world.write("Ana", wish)
    assert standing(world, "Ana") == orders


@pytest.mark.parametrize(
    ("words", "is_offered"),
    [("vamos fazer as pazes?", True), ("topa uma trégua?", True), ("acabou a paz!", False)],
)
def test_peace_proposed_below_orders_is_offered_as_a_message(make_world, words, is_offered):
    world = dealt(make_world)
    receipt = world.write("Ana", f"{placement(world, 'Ana')}\nBruno, {words}")
    assert ("Mandar para Bruno" in receipt.buttons) == is_offered
    assert len(standing(world, "Ana")) == 1


def test_a_pass_is_stated_for_as_long_as_it_stands(make_world):
    world = dealt(make_world)
    world.write("Ana", "PASSO")
    assert says(world.write("Ana", "ESPERAR"), "Você passou a vez")
    assert not says(world.write("Ana", placement(world, "Ana")), "Você passou a vez")


@pytest.mark.parametrize("text", ["vou viajar amanhã e volto dia 9", "Vou viajar amanhã. Volto dia 9."])
def test_a_trip_told_in_two_parts_gets_one_offer(make_world, text):
    reply = dealt(make_world).write("Ana", text)
    assert [label for label in reply.buttons if "Joga" in label] == ["Joga por mim de 2/3 a 9/3"]
    assert reply.text.count("O prazo continua") == 1


def test_words_that_may_mean_an_undo_get_its_button(make_world):
    world = dealt(make_world)
    world.write("Ana", placement(world, "Ana"))
    assert "Desfazer" in world.write("Ana", "deixa como tava antes").buttons
    assert standing(world, "Ana")


@pytest.mark.parametrize("below", ["mais 1 {1}", "e 1 {1}"])
def test_an_order_below_a_line_for_a_rival_is_no_part_of_it(make_world, below):
    world = dealt(make_world)
    first, second = lands(world, "Ana")[:2]
    receipt = world.write("Ana", f"{first} 1\nBruno, topa uma trégua\n{below.format(first, second)}")
    assert standing(world, "Ana") == [f"{first}, 1", f"{second}, 1"]
    assert second not in receipt.tap("Mandar para Bruno").get_content()


def test_a_complaint_about_the_deadline_hides_no_request(make_world):
    assert says(dealt(make_world).write("Ana", "prazo tá apertado joga por mim"), "está jogando por você")


def test_two_trips_stay_apart(make_world):
    reply = dealt(make_world).write("Ana", "tô de férias até quarta. depois viajo de novo dia 20")
    assert "Joga por mim até 3/3" in reply.buttons


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_a_plain_undo_and_one_after_a_confirmation_are_obeyed(make_world, is_confirmed):
    world = dealt(make_world)
    first, second = (f"{each}, 2" for each in lands(world, "Ana")[:2])
    world.write("Ana", first)
    if is_confirmed:
        world.answer(world.write_afresh("Ana", second), "SIM")
    else:
        world.write("Ana", second)
        world.write("Ana", "PRONTO")
    assert standing(world, "Ana") == [second]
    world.write("Ana", "desfaz o último email" if is_confirmed else "DESFAZER\nvolta como estava")
    assert standing(world, "Ana") == [first]


def test_at_single_pace_a_pass_that_throws_his_placement_away_withdraws_his_ready(make_world):
    world = dealt(make_world, pace="single")
    world.tap(world.report("Ana"), "Usar estas ordens")
    assert is_ready(world, "Ana")
    world.write("Ana", "passo")
    assert not is_ready(world, "Ana")


def test_second_thoughts_that_leave_him_nothing_withdraw_his_ready(world):
    for who in ("Ana", "Bruno", "Carla"):
        world.tap(world.report(who), "Usar estas ordens")
    first, second, *_ = world.report("Ana").example.splitlines()
    world.write("Ana", f"{first}\n{second}\nPRONTO")
    world.write("Ana", f"CANCELA {first}")
    assert is_ready(world, "Ana")
    assert "Desfazer" in world.write("Ana", "esquece").buttons
    assert not is_ready(world, "Ana")
    kept = standing(world, "Ana")
    world.write("Ana", f"CANCELA {first}")  # It no longer stands, and must not be given anew.
    assert standing(world, "Ana") == kept
