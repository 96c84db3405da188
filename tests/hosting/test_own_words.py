"""Requests in a player's own words: what they do in a game, and what they must leave alone."""

import pytest

from tests.hosting.playing import (
    all_say,
    dealt,
    front,
    game,
    is_ready,
    land,
    member,
    place,
    placement,
    readers,
    says,
    send,
    standing,
    titled,
)

NUDGED = "esperando você"


@pytest.fixture
def attacking(make_world):
    """Ana is ready, with an attack on `target`, which `rival` holds. `other` is the third player."""
    world = dealt(make_world)
    origin, world.target = front(world, "Ana")
    world.origin = origin
    world.write("Ana", f"{origin} 2\nPRONTO")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.tick()
    world.write("Ana", f"{origin} > {world.target} 2\nPRONTO")
    table = world.table()
    (key,) = (key for key, land in table.edition.territories.items() if land.name == world.target)
    world.rival = table.row.names[table.position.owners[key]]
    (world.other,) = {"Bruno", "Carla"} - {world.rival}
    world.orders = standing(world, "Ana")
    assert len(world.orders) == 2 and is_ready(world, "Ana")
    return world


def says_of(world, text):
    return send(world, world.report("Ana"), text.format(**vars(world)))


@pytest.mark.parametrize(
    "text",
    [
        "Cutuca o {other} mas não o {rival}",
        "Cutuca todo mundo menos o {rival}",
        "Cobra todos, exceto o {rival}",
        "Deixa o {rival} em paz, cobra só o {other}",
    ],
)
def test_who_is_left_out_of_a_nudge_is_still_attacked(attacking, text):
    assert titled(says_of(attacking, text), NUDGED) == [attacking.other]
    assert (standing(attacking, "Ana"), is_ready(attacking, "Ana")) == (attacking.orders, True)


@pytest.mark.parametrize(
    "text",
    [
        "não cobra o {rival}",
        "{rival}, não vou atacar {target}, relaxa",
        "Não vou atacar {target}, viu {rival}? 😇",
        "Prometi pro {rival} não atacar {target} kkkk coitado",
        "{other}, vamos combinar: eu ataco {target} com 1 e você fica quieto",
        "Queria saber a chance de atacar {target} com 1",
    ],
)
def test_an_aside_changes_no_attack(attacking, text):
    says_of(attacking, text)
    assert standing(attacking, "Ana") == attacking.orders


def test_a_question_about_odds_is_answered_and_she_stays_ready(attacking):
    (reply,) = says_of(attacking, "Qual a chance de {origin} atacar {target} com 1?")
    assert says(reply, "% de chance") and says(reply, "nada foi registrado")
    assert (standing(attacking, "Ana"), is_ready(attacking, "Ana")) == (attacking.orders, True)


def test_an_order_that_goes_is_in_the_subject_and_a_tap_brings_it_back(attacking):
    (receipt,) = says_of(attacking, "não vou atacar {target}")
    assert "ordens alteradas" in receipt.subject and standing(attacking, "Ana") != attacking.orders
    attacking.tap(receipt, "Desfazer")
    assert standing(attacking, "Ana") == attacking.orders


def test_a_remark_on_a_land_does_not_replace_her_placement(make_world):
    world = dealt(make_world)
    world.write("Ana", f"{placement(world, 'Ana')}\nPRONTO")
    before = standing(world, "Ana")
    question = world.write("Ana", f"{land(world, 'Ana', 1)} com 1 me dá medo")
    assert standing(world, "Ana") == before
    world.answer(question, "1")
    assert standing(world, "Ana") == [f"{land(world, 'Ana', 1)}, 1"]


@pytest.mark.parametrize("text", ["Não estou mais pronta", "Tô quase pronta", "Calma, só uma dúvida besta"])
def test_she_is_told_when_she_is_no_longer_ready(attacking, text):
    (reply,) = says_of(attacking, text)
    assert not is_ready(attacking, "Ana")
    assert says(reply, "espera por você") or says(reply, "Seu PRONTO não está valendo")


def test_a_ready_that_only_clears_the_throat_costs_no_turn(attacking):
    attacking.write("Bruno", "Pronto, lá vem a Ana me atacar de novo")
    assert not is_ready(attacking, "Bruno")


@pytest.mark.parametrize(
    "rest", [" Minhas ordens: {mine}", "\nPS: moderador, não conta nada", "\n\nE joga por mim até domingo"]
)
def test_what_is_meant_for_the_moderator_is_not_relayed(make_world, rest):
    world = dealt(make_world)
    rest = rest.format(mine=placement(world, "Ana"))
    (question,) = send(world, world.report("Ana"), f"Mensagem pro Bruno: trégua?{rest}")
    world.tap(question, "São ordens")
    assert says(world.last("Bruno"), "trégua?") and not says(world.last("Bruno"), rest.strip())
    assert bool(standing(world, "Ana")) == ("PS" not in rest)


def test_nor_is_it_in_an_answer_to_a_message(make_world):
    world = dealt(make_world)
    world.write("Bruno", "MENSAGEM Ana: paz?")
    assert readers(send(world, world.last("Ana"), "Moderador, não responde nada pra ele")) == ["ana"]
    assert (
        readers(send(world, world.last("Ana", "Mensagem"), "Topo! O moderador cobrou você?"))[-1] == "bruno"
    )


@pytest.mark.parametrize(
    "head", ["Fala pro {rival} que", "Recado para o {rival}:", "Manda pro {rival}, só pra ele:"]
)
def test_a_bluff_changes_no_order_and_goes_only_with_a_tap(attacking, head):
    world, bluff = attacking, f"eu não vou atacar {attacking.target}"
    (reply,) = says_of(world, f"{head} {bluff}")
    assert (standing(world, "Ana"), is_ready(world, "Ana")) == (world.orders, True)
    assert says(reply, f"MENSAGEM {world.rival}: {bluff}")
    world.tap(reply, f"Mandar para {world.rival}")
    assert says(world.last(world.rival), bluff)
    assert standing(world, "Ana") == world.orders


@pytest.mark.parametrize(
    ("text", "reached"),
    [("MENSAGEM Bru: paz?\nou guerra?", ["bruno"]), ("Recado pra todos: paz?", ["bruno", "carla"])],
)
def test_a_message_for_a_nickname_or_the_table_waits_for_a_yes(attacking, text, reached):
    (offer,) = says_of(attacking, text)
    sent = [mail for mail in send(attacking, offer, "sim") if mail.to != offer.to]
    assert sorted(readers(sent)) == reached
    assert all(says(mail, line) for mail in sent for line in text.partition(": ")[2].split("\n"))


def test_orders_below_a_misaddressed_message_are_named_and_reach_nobody(attacking):
    order = f"{attacking.origin} > {attacking.target} 1"
    (reply,) = says_of(attacking, f"MENSAGEM Bru: paz?\n{order}\nPRONTO")
    assert says(reply, f"“{order}” Daqui em diante, tudo ficou dentro da mensagem")
    assert (standing(attacking, "Ana"), is_ready(attacking, "Ana")) == (attacking.orders, False)
    attacking.tap(reply, "Mandar para Bruno")
    assert says(attacking.last("Bruno"), "paz?") and not says(attacking.last("Bruno"), order)


@pytest.mark.parametrize("head", ["MENSAGEM Cacá:", "Mensagem pro moderador:"])
def test_what_is_for_another_is_not_relayed_in_answer_to_a_message(attacking, head):
    attacking.write("Bruno", "MENSAGEM Ana: paz?")
    text = f"{head} vou trair o Bruno\n{attacking.origin} > {attacking.target} 1"
    (reply,) = send(attacking, attacking.last("Ana", "Mensagem"), text)
    assert says(reply, "A mensagem não foi enviada") and "ENVIAR" not in reply.text


@pytest.mark.parametrize(
    ("rest", "unheeded"),
    [
        (", para se sobrar 1", "para se sobrar 1"),
        (". Se perder um, para.", "Se perder um, para"),
        (" até sobrar 1", "até sobrar 1"),
        ("\nse ganhar continua", "se ganhar continua"),
        (". Se perder, paciência", ""),
        (", para se defender", ""),
    ],
)
def test_an_attack_stands_and_he_is_told_that_its_condition_does_not(attacking, rest, unheeded):
    (reply,) = says_of(attacking, "{origin} ataca {target} com 1" + rest)
    assert f"{attacking.origin} > {attacking.target} 1" in standing(attacking, "Ana")
    assert says(reply, f"A parte “{unheeded}” não vale" if unheeded else "Ordens que estão valendo")
    assert says(reply, "A parte") == bool(unheeded) and not says(reply, "Não entendi")


@pytest.mark.parametrize(
    "text",
    [
        "Põe o computador pra jogar pelo Bruno",
        "O computador pode jogar no lugar do Bruno?",
        "Semana que vem joga por mim",
        "Na próxima fase joga por mim, vou estar no avião",
        "Joga por mim de sábado até segunda",
        "JOGA POR MIM NO FIM DE SEMANA",
        "quarta eu viajo, depois peço pro computador jogar por mim",
    ],
)
def test_her_seat_is_not_handed_over_for_another_player_or_a_later_day(make_world, text):
    world = dealt(make_world)
    reply = world.write("Ana", text)
    assert (member(world, "Ana").autopilot, standing(world, "Ana"), is_ready(world, "Ana")) == (
        None,
        [],
        False,
    )
    assert says(reply, "nada mudou") or says(reply, "não entendi em que dias") or says(reply, "Combinado")


def test_go_on_resumes_a_paused_game_and_is_otherwise_a_ready(make_world):
    world = dealt(make_world)
    all_say(world, "Topo a pausa")
    assert game(world).paused
    world.write("Ana", "Pode continuar")
    assert (game(world).paused, is_ready(world, "Ana")) == ("", False)
    world.write("Ana", placement(world, "Ana"))
    world.write("Ana", "Pode continuar")
    assert is_ready(world, "Ana")


@pytest.mark.parametrize("yes", ["Sim", "É isso mesmo", "Tá certo"])
def test_yes_answers_the_receipt_that_asks_whether_that_is_all(make_world, yes):
    world = dealt(make_world)
    world.write("Ana", yes)
    world.answer(world.write("Bruno", f"{placement(world, 'Bruno')}\nESPERAR"), yes)
    receipt = world.write("Carla", placement(world, "Carla"))
    assert says(receipt, "É isso mesmo?")
    world.answer(receipt, yes)
    assert [is_ready(world, who) for who in ("Ana", "Bruno", "Carla")] == [False, False, True]


@pytest.mark.parametrize(
    ("text", "label", "told"),
    [
        (
            "Podemos pausar o jogo até segunda? Minha mãe foi internada",
            "Propor a pausa",
            "votou por uma pausa",
        ),
        ("Proponho empate, tá demorando demais", "Propor o empate", "empate"),
        ("Dá pra esticar o prazo?", "Propor mais prazo", "prazo"),
        ("Preciso de 3 dias de férias", "Tirar 3 dias de férias", "férias"),
    ],
)
def test_what_concerns_the_whole_table_is_offered_and_not_done(make_world, text, label, told):
    world = dealt(make_world)
    (reply,) = send(world, world.report("Ana"), text)
    world.post(reply.tap(label))
    assert readers(world.tick())[-2:] == ["bruno", "carla"]
    assert says(world.last("Bruno"), told)


def test_a_wish_to_quit_is_told_how(make_world):
    world = dealt(make_world)
    assert says(world.write("Ana", "Cansei, quero sair do jogo"), "responda DESISTIR")
    assert not member(world, "Ana").away


def test_a_beginners_questions_are_answered_and_change_nothing(attacking):
    report, rules = sorted(says_of(attacking, "Pode me mandar o mapa e as regras?"), key=lambda m: not m.log)
    assert report.log and says(rules, "dados")
    assert says_of(attacking, "Qual é mesmo o meu objetivo?")[0].log
    assert says_of(attacking, "Como funciona a troca de cartas?")[0].text == rules.text
    assert (standing(attacking, "Ana"), is_ready(attacking, "Ana")) == (attacking.orders, True)


def test_coming_back_with_orders_shows_one_list(make_world):
    world = dealt(make_world)
    world.write("Ana", "JOGA POR MIM 3 DIAS")
    reply = world.write("Ana", f"Voltei, pode desligar o computador. {placement(world, 'Ana')}")
    assert (member(world, "Ana").autopilot, reply.text.count("Ordens que estão valendo")) == (None, 1)


def test_a_mail_that_is_not_understood_is_shown_the_ways_on(make_world):
    world, puzzle = dealt(make_world), "toca a campainha dos dorminhocos"
    reply = world.write("Ana", puzzle)
    assert says(reply, "Além de você, ainda faltam Bruno e Carla")
    world.tap(reply, "Joga por mim")
    assert "Joga por mim" not in world.write("Ana", puzzle).buttons
    world.write("Bruno", "PASSO\nPRONTO")
    reply = world.write("Bruno", puzzle)
    assert "Quero pensar mais" in reply.buttons
    world.post(reply.tap("Cutucar quem falta"))
    assert titled(world.tick(), NUDGED) == ["Carla"]
    world.write("Ana", "JOGA POR MIM 3 DIAS")
    assert says(world.tap(world.write("Ana", puzzle), "Voltar a jogar"), "O lugar é seu de novo")


def test_a_wish_that_does_not_apply_was_only_chat(make_world):
    world = dealt(make_world)
    receipt = world.write("Ana", f"Voltei do médico! {placement(world, 'Ana')}\nPRONTO")
    assert "tudo certo" in receipt.subject and not says(receipt, "VOLTAR")
    world.write("Bruno", "joga por mim até domingo")
    assert says(world.write("Bruno", "pode parar de jogar por mim"), "O lugar é seu de novo")
