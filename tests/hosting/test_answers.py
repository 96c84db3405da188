"""A receipt's question is answered as a person would answer it."""

import pytest

from moderator.game.views import view_for
from moderator.reports.standing import written
from tests.hosting.playing import is_ready, member, says
from tests.hosting.tables import RestoredWorld

ARAL, INDIA = "Oriente Médio > Aral 1", "Oriente Médio > Índia 2"
HEDGED = f"{ARAL}\n{INDIA} se der"
ASKS = "ainda não está valendo"


def due(world, who):
    view = view_for(world.table("copa"), member(world, who, "copa"), "pt")
    return written(view, view.orders)


@pytest.fixture
def talk(tmp_path):
    def talk(table, who, first, *answers):
        world = RestoredWorld(table, tmp_path / "home")
        world.say(who, first)
        world.receipt = world.last(who)
        for text in answers:
            assert says(world.receipt, "?")
            world.receipt = world.answer(world.receipt, text)
        world.orders, world.ready = due(world, who), is_ready(world, who, "copa")
        return world

    return talk


@pytest.mark.parametrize(
    "text",
    [
        "não",
        "Não\n\nBruno",
        "não, esquece",
        "Nenhuma, valeu",
        "Não! Eu só comentei, não vou atacar",
        "Não, era só uma pergunta",
        "deixa a Índia pra lá, fico quieto",
        "Fica só o de Aral",
    ],
)
def test_a_no_ends_the_question_and_leaves_the_other_orders(talk, text):
    world = talk("c3a", "Bruno", HEDGED, text)
    assert (world.orders, world.ready) == ([ARAL], False)
    assert says(world.receipt, "deixo como estava") and not says(world.receipt, "(!)")


def test_a_no_with_pronto_finishes_his_turn(talk):
    world = talk("c3a", "Bruno", HEDGED, "não. pronto")
    assert (world.orders, world.ready) == ([ARAL], True)


def test_a_no_to_his_only_order_brings_a_suggestion(talk):
    world = talk("c3a", "Bruno", f"{INDIA} se der", "não")
    assert not world.orders and "Usar estas ordens" in world.receipt.buttons


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("ss", [INDIA]),
        ("Sim, esquece o se", [INDIA]),
        ("Pode mandar, vou arriscar", [INDIA]),
        ("Isso, Índia!", [INDIA]),
        ("vai, mas só com 1", ["Oriente Médio > Índia 1"]),
        ("Oriente Médio > Índia 1", ["Oriente Médio > Índia 1"]),
        ("não, ataca o Egito com 1", ["Oriente Médio > Egito 1"]),
        ("Sim, e a Islândia ataca a Groenlândia com 1", [INDIA, "Islândia > Groenlândia 1"]),
    ],
)
def test_an_answer_adds_to_the_orders_that_stand(talk, text, added):
    world = talk("c3a", "Bruno", HEDGED, text)
    assert (world.orders, world.ready) == ([ARAL, *added], False)


@pytest.mark.parametrize(
    "text",
    [
        "não sei",
        "sim, se ele sair de lá",
        "A Índia é forte demais",
        "A Índia é do Davi, né",
        "Índia?",
        "Índia, nem a pau",
        "Ok, vou pensar",
        "Perfeito, obrigado",
        "Sim, recebi. Respondo à noite",
        "Sim, mas contra o Egito",
        "Pode mandar as regras?",
        "Só 1 minuto, já respondo",
        "Pode ser, mas hoje não. Pronto",
        "Claro, trégua aceita",
        "Sim, com a metade. Pronto",
        "Não, ataca mesmo se ele reforçar",
        "Recebido.\nS. Oliveira",
    ],
)
def test_a_doubt_chooses_nothing(talk, text):
    world = talk("c3a", "Bruno", HEDGED, text)
    assert world.orders == [ARAL] and not says(world.receipt, "deixo como estava")


@pytest.mark.parametrize(
    "opening", ["Cancela tudo\n", "CANCELAR\n", "Esquece o que mandei, só ", "Substitui tudo por: "]
)
def test_starting_afresh_leaves_only_the_new_order(talk, opening):
    world = talk("c3a", "Bruno", HEDGED, f"{opening}{INDIA}\nPRONTO")
    assert (world.orders, world.ready) == ([INDIA], True)


@pytest.mark.parametrize("text", ["Ok, passo", "Fico quieto nessa rodada, pronto"])
def test_a_pass_is_one_while_a_question_is_open(talk, text):
    assert talk("c3a", "Bruno", HEDGED, text).orders == []


@pytest.mark.parametrize(
    ("text", "count"),
    [("Não era pra substituir", 2), ("Não, era pra somar", 2), ("não", 1), ("Ok, pronto", 1)],
)
def test_replaced_attacks_come_back_if_he_says_so(talk, text, count):
    world = talk("c3a", "Ana", "Vladivostok ataca Japão com 2")
    world.answer(world.answer(world.receipt, "Egito ataca Argélia com 1"), text)
    assert len(due(world, "Ana")) == count


def test_one_of_two_that_exclude_each_other_settles_both(talk):
    world = talk(
        "a4p", "Elisa", "Se o Davi reforçar o Peru, ponho os 4 no Brasil; caso contrário, os 4 em Moscou", "1"
    )
    assert world.orders == ["Brasil, 4"] and not says(world.receipt, ASKS)


def test_a_new_list_still_replaces_his_attacks(talk):
    listed = [INDIA, "Islândia > Groenlândia 1"]
    assert talk("c3a", "Bruno", HEDGED, "\n".join(listed)).orders == listed


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("da Argentina, que tem mais gente", ["Argentina > Brasil 1"]),
        ("da venezuela, mas bota 2", ["Venezuela > Brasil 2"]),
        ("Vale a segunda opção", ["Argentina > Brasil 1"]),
        ("a primeira com 2", ["Venezuela > Brasil 2"]),
        ("Recebido\nCarla Lima\nRosário, Argentina", []),
        ("1 e 2", ["Venezuela > Brasil 1", "Argentina > Brasil 1"]),
        ("As duas!", ["Venezuela > Brasil 1", "Argentina > Brasil 1"]),
        ("Venezuela ou Argentina, sei lá", []),
    ],
)
def test_one_of_several_is_chosen_in_words(talk, text, chosen):
    assert talk("c3a", "Carla", "Omsk > China 2\nataca o brasil c 1", text).orders == [
        "Omsk > China 2",
        *chosen,
    ]


def test_a_yes_to_a_held_mail_answers_no_other_question(talk):
    world = talk("c3a", "Bruno", HEDGED)
    held = world.write_afresh("Bruno", "MOVER Islândia > Inglaterra 1")
    world.answer(held, "sim")
    assert due(world, "Bruno") == [ARAL, "MOVER Islândia > Inglaterra 1"]


@pytest.mark.parametrize(
    ("first", "answer", "orders"),
    [
        ("coloca 2 na alergia e 1 na China", "sim", {"China, 1", "Argélia, 2"}),
        ("alergia 3", "Não, é Argélia", {"Argélia, 3"}),
        ("alergia 3", "é Argélia, corretor maldito", {"Argélia, 3"}),
        ("Congonhas 2\nalergia 1", "sim", {"Congo, 2", "Argélia, 1"}),
        ("2 na alergia, o resto na China", "1", {"China, 1", "Argélia, 2"}),
    ],
)
def test_a_name_that_a_phone_has_changed_is_a_question(talk, first, answer, orders):
    assert set(talk("a1p", "Carla", first, answer).orders) == orders


@pytest.mark.parametrize(
    ("text", "land"), [("Oriente Médio > alergia 2", "Argélia"), ("2 na Suíça", "Suécia")]
)
def test_a_guess_that_would_not_count_is_not_asked_about(talk, text, land):
    receipt = talk("c3a", "Bruno", text).receipt
    assert says(receipt, f"Talvez seja {land}") and not says(receipt, ASKS)


def test_a_choice_names_what_it_cancels_last(talk):
    world = talk("a1p", "Carla", "China 3")
    assert "1) Argélia, 3; cancelar China, 3" in world.answer(world.receipt, "alergia 3").buttons


@pytest.mark.parametrize(("text", "is_told"), [("Oriente Médio > Argélia 2", True), (ARAL, False)])
def test_he_is_told_that_the_table_will_see_a_void_attack(talk, text, is_told):
    assert says(talk("c3a", "Bruno", text).receipt, "aparece para todos") == is_told


@pytest.mark.parametrize(("text", "is_a_yes"), [("s", True), ("S!", True), ("Recebido.\nS. Oliveira", False)])
def test_an_s_is_a_yes_only_by_itself(talk, text, is_a_yes):
    assert (INDIA in talk("c3a", "Bruno", HEDGED, text).orders) == is_a_yes


def test_what_he_has_just_done_is_no_pronto(talk):
    world = talk("d2a", "Davi", "Vancouver ataca com 5", "Ottawa. Acabei de pousar, desculpa")
    assert (world.orders, world.ready) == (["Vancouver > Ottawa 5"], False)


def test_a_yes_that_cannot_be_taken_is_asked_for_again(talk):
    world = talk("c3a", "Bruno", HEDGED, "Sim, e cancela o outro")
    assert says(world.receipt, ASKS) and f"1) {INDIA}" in world.receipt.buttons


def test_a_march_that_is_asked_about_again_keeps_its_amount(talk):
    world = talk("d5a", "Davi", "Se o Bruno não reforçar, Califórnia ataca México com 4", "Pobre México")
    assert says(world.receipt, "“Pobre México”") and "1) Califórnia > México 4" in world.receipt.buttons


SPLIT = "Vou quebrar a pilha de Vancouver em duas: 4 atacam a Califórnia e 1 recua pro Alasca."


@pytest.mark.parametrize(
    ("text", "is_settled"),
    [
        ("É 4 na Califórnia e 1 pro Alasca, do jeito que já tá", True),
        ("É a Califórnia, e já tá aí na lista, não precisa mais nada", True),
        ("É 1 na Califórnia e 4 pro Alasca, do jeito que já tá", False),
        ("A Califórnia já tá certo, falta Ottawa", False),
    ],
)
def test_he_may_answer_that_it_is_already_in_his_orders(talk, text, is_settled):
    world = talk("d2a", "Davi", SPLIT, text)
    assert says(world.receipt, "deixo como estava") == is_settled
    assert not is_settled or world.orders == ["Vancouver > Califórnia 4", "MOVER Vancouver > Alasca 1"]


def test_a_choice_takes_the_place_of_the_march_whose_armies_it_needs(talk):
    world = talk("b4a", "Ana", "Argélia ataca Egito 2\nCongo ataca Sudão 2")
    world.tap(
        world.answer(world.receipt, "Os dois no Sudão"), "1) Argélia > Sudão 2; cancelar Argélia > Egito 2"
    )
    assert set(due(world, "Ana")) == {"Argélia > Sudão 2", "Congo > Sudão 2"}


def test_a_land_in_a_condition_is_no_target(talk):
    text = "Dois no Egito. Os outros dois na Inglaterra se o Bruno reforçar a Alemanha"
    assert talk("a4p", "Carla", text, "sim").orders == ["Egito, 2", "Inglaterra, 2"]


def test_a_name_still_picks_a_choice_beside_praise_for_the_rest(talk):
    world = talk("a4p", "Carla", "2 no egito, 1 na frança")
    world.answer(world.answer(world.receipt, "mais 1"), "frança. egito já tá certo")
    assert set(due(world, "Carla")) == {"Egito, 2", "França, 2"}


def test_only_that_one_is_no_reason_to_cancel_it(talk):
    world = talk("c3a", "Bruno", f"{ARAL}\n{INDIA}")
    world.answer(world.answer(world.receipt, "Só o de Aral."), "sim")
    assert due(world, "Bruno") == [ARAL]
