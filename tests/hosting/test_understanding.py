"""Mail is read against the board and the orders that stand, and what is unsure is asked or waited for."""

import json

import pytest

from moderator.game.folding import fold
from moderator.game.views import situation_for, view_for
from moderator.reports.questions import choices
from moderator.rules.orders import Placement, gather
from moderator.store.rows import Submission
from tests.hosting.deciding import ask_for_a_target, bring_to_contest
from tests.hosting.operating import command, do, refusal
from tests.hosting.playing import (
    dealt,
    is_ready,
    land,
    member,
    place,
    post,
    says,
    send_afresh,
    stage,
    standing,
)
from tests.hosting.tables import RestoredWorld
from tests.hosting.world import START, address_of


class Player:
    """At one of the restored tables. He answers the latest mail that he got."""

    def __init__(self, world, name):
        self.world, self.name, self.mail = world, name, None

    def say(self, text):
        if self.mail:
            self.mail = self.world.answer(self.mail, text)
        else:
            self.mail = next(m for m in self.world.say(self.name, text) if m.to == address_of(self.name))
        return self.mail

    @property
    def orders(self):
        is_placing = stage(self.world, "copa")[1] == "placement"
        return [line for line in standing(self.world, self.name, "copa") if is_placing or ">" in line]

    @property
    def choices(self):
        game, who = self.world.table("copa"), member(self.world, self.name, "copa")
        view = view_for(game, who, "pt")
        return [each for question in situation_for(game, who).questions for each in choices(view, question)]


@pytest.fixture
def sit(tmp_path):
    worlds = []

    def seated(table, name):
        worlds.append(RestoredWorld(table, tmp_path / f"home{len(worlds)}"))
        return Player(worlds[-1], name)

    yield seated
    for world in worlds:
        world.home.store.close()


@pytest.fixture
def bruno(sit):
    """He may attack with 3 from Alasca, Ottawa, Islândia and Mongólia, and with 2 from Labrador."""
    return sit("b4a", "Bruno")


@pytest.fixture
def ana(sit):
    """She has 4 to place, and holds Egito, Sudão, Congo, Vladivostok and China among others."""
    return sit("c3p", "Ana")


def test_a_change_keeps_the_rest_in_its_order_and_opens_the_receipt(bruno):
    bruno.say("Islândia > Inglaterra 3\nOttawa > Vancouver 2\nMongólia > China 3")
    receipt = bruno.say("na Inglaterra vou com 2 em vez de 3, e cancela o de Vancouver")
    assert bruno.orders == ["Islândia > Inglaterra 2", "Mongólia > China 3"]
    assert receipt.text.index("O que mudou") < receipt.text.index("Ordens que estão valendo")
    assert says(receipt, "Era Islândia > Inglaterra 3; agora é Islândia > Inglaterra 2")
    assert says(receipt, "Saiu: Ottawa > Vancouver 2") and "(!)" not in receipt.text
    bruno.say("DESFAZER")
    assert bruno.orders == ["Islândia > Inglaterra 3", "Ottawa > Vancouver 2", "Mongólia > China 3"]


def test_a_bare_list_replaces_unless_it_places_just_what_was_left(ana):
    ana.say("Egito 3")
    ana.say("China 1")
    assert ana.orders == ["Egito, 3", "China, 1"]
    assert says(ana.say("Congo 2"), "deixaram de valer")
    assert ana.orders == ["Congo, 2"]


@pytest.mark.parametrize("answer", ["2", "Ottawa", "o segundo", "de Ottawa, por favor"])
def test_two_meanings_are_asked_about_while_the_clear_order_stands(bruno, answer):
    receipt = bruno.say("Islândia ataca a Inglaterra com 3 e ataco Vancouver com 2. Pronto")
    assert says(receipt, "1) Alasca > Vancouver 2") and says(receipt, "2) Ottawa > Vancouver 2")
    assert bruno.orders == ["Islândia > Inglaterra 3"] and not says(receipt, "PRONTO anotado")
    assert "(!)" not in bruno.say(answer).text
    assert bruno.orders == ["Islândia > Inglaterra 3", "Ottawa > Vancouver 2"]


@pytest.mark.parametrize(("first", "is_enough"), [("Pronto!", True), ("valeu, pode fechar", False)])
def test_a_question_that_he_may_have_missed_is_put_once_more(bruno, first, is_enough):
    bruno.say("Islândia ataca a Inglaterra com 3 e ataco Vancouver com 2")
    receipt = bruno.say(first)
    assert says(receipt, "PRONTO anotado") == is_enough != says(receipt, "2) Ottawa > Vancouver 2")
    assert "(!)" not in bruno.say("é isso mesmo, pode fechar").text


def test_the_text_of_a_choice_makes_that_choice(ana, bruno):
    ana.say("China 2, e o resto na Ásia")
    ana.say(ana.choices[1].text)
    assert ana.orders == ["China, 4"]
    bruno.say("Mongólia > China 3\nataco Vancouver com 2")
    bruno.say(bruno.choices[1].text)
    assert bruno.orders == ["Mongólia > China 3", "Ottawa > Vancouver 2"]
    bruno.say("cancela o ataque")
    bruno.say(bruno.choices[0].text)
    assert bruno.orders == ["Ottawa > Vancouver 2"]
    assert ana.choices == bruno.choices == []


def test_a_change_that_is_held_is_shown_and_then_made(bruno):
    bruno.say("Mongólia > China 3\nIslândia > Inglaterra 3")
    question = bruno.world.write_afresh("Bruno", "cancela o ataque à China")
    assert says(question, "CANCELA Mongólia > China 3") and len(bruno.orders) == 2
    bruno.world.answer(question, "SIM")
    assert bruno.orders == ["Islândia > Inglaterra 3"]


def test_amendments_stored_by_the_first_release_fold_as_they_did():
    def mail(number, *lines, **fields):
        return Submission(
            id=number, member=1, round=1, step=1, arrived=START, orders=gather([*lines]), **fields
        )

    first = mail(1, Placement("peru", 2), Placement("egito", 1), Placement("china", 1))
    second = mail(2, Placement("peru", 3), Placement("egito", 0), amends=True)
    assert fold([first, second]).orders.lines == [Placement("china", 1), Placement("peru", 3)]


def test_a_target_that_names_the_holder_means_the_territory(make_world):
    world = dealt(make_world, contested="choice")
    chooser, _ = ask_for_a_target(world)
    texts, target = bring_to_contest(world)
    receipt = world.write(chooser, f"ALVO {target} {next(iter(texts))}")
    assert says(receipt, "então o alvo é") and "(!)" not in receipt.text
    assert standing(world, chooser)[-1] == f"ALVO {target}"


def test_a_digit_is_an_amount_only_where_no_choice_is_open(bruno):
    assert says(bruno.say("ataco a China"), "Mongólia > China, com quantos?")
    bruno.say("2")
    assert bruno.orders == ["Mongólia > China 2"]
    receipt = bruno.say("também ataco Vancouver com 2, e ataco a Inglaterra")
    assert says(receipt, "3) Islândia > Inglaterra todos") and not says(receipt, "com quantos?")
    assert says(bruno.say("1"), "3) Islândia > Inglaterra todos")
    bruno.say("sim")
    assert bruno.orders == ["Mongólia > China 2", "Alasca > Vancouver 2", "Islândia > Inglaterra todos"]


def test_a_void_trade_leaves_the_valid_one(sit):
    davi = sit("c5p", "Davi")
    davi.say("TROCA")
    assert says(davi.say("TROCA Brasil, Peru, Egito"), "Sua troca anterior continua valendo")
    assert davi.orders == ["TROCA"]


def test_tidy_orders_close_a_phase_at_once_and_inferred_ones_after_time_to_check(make_world):
    tidy, inferred = dealt(make_world), dealt(make_world)
    place(tidy, "PRONTO")
    tidy.tick()
    assert stage(tidy) == (1, "attack")
    place(inferred, "PRONTO", players=("Bruno", "Carla"))
    post(inferred, "Ana", f"tudo em {land(inferred, 'Ana')}\nPRONTO")
    inferred.tick()
    inferred.tick(minutes=14)
    assert is_ready(inferred, "Ana") and stage(inferred) == (1, "placement")
    inferred.tick(minutes=1)
    assert stage(inferred) == stage(tidy)


def test_talk_in_answer_to_a_player_is_passed_on_and_orders_are_not(make_world):
    world = dealt(make_world)
    world.write("Ana", "MENSAGEM Bruno: paz?")
    note, his = world.last("Bruno"), land(world, "Bruno")
    for talk in ("Fechado!", f"Topo, se você não atacar {his}.", f"Não vou mexer com {his}, prometo"):
        world.answer(note, talk)
        assert says(world.last("Ana"), talk)
    world.answer(note, f"Topo. Boto tudo em {his}")
    assert not says(world.last("Ana"), "Boto tudo") and not is_ready(world, "Bruno")


def test_a_game_is_made_in_prose_and_a_guess_waits_for_a_yes(make_world):
    world = make_world(creators=("ana@example.org",))
    wish = "Oi! Queria criar um jogo chamado copa com o Bruno (bruno@example.org). Prazo de 2 dias por fase."
    (question,) = send_afresh(world, "Ana", wish)
    assert says(question, "CRIAR copa") and says(question, "CONVIDAR Bruno <bruno@example.org>")
    made = world.answer(question, "sim, fui eu")
    assert says(made, "Prazo de cada fase: 2 dias") and world.last("Bruno")
    guess = world.answer(made, "vamos jogar uma partida com davi@example.org, fecha toda sexta às 20h")
    assert says(guess, "tive de supor") and says(guess, "OPÇÃO prazo = sexta 20:00")
    assert all(mail.to != address_of("Davi") for mail in world.sent)
    assert says(world.answer(guess, "isso mesmo"), "Partida war-davi criada") and world.last("Davi")


def test_the_operator_reads_against_the_board_and_learns_nothing_of_what_stands(bruno, tmp_path):
    def seen(text):
        path = tmp_path / "mail.txt"
        path.write_text(text, "utf-8")
        return do(bruno.world, "read", path, "--json", "--game", "copa", "--player", "Bruno")

    texts = ("ataco a China com 3", "muda pra 2", "cancela o da Inglaterra", "ataco Vancouver com 2")
    before = [seen(text) for text in texts]
    assert json.loads(before[0])["attacks"] == [["Mongólia", "China", 3]]
    assert json.loads(before[3])["problems"][0]["answers"] == ["Alasca > Vancouver 2", "Ottawa > Vancouver 2"]
    bruno.say("Islândia > Inglaterra 3\nAlasca > Mackenzie 3")
    assert [seen(text) for text in texts] == before
    assert "go together" in refusal(bruno.world, "read", tmp_path / "mail.txt", "--game", "copa")


@pytest.mark.parametrize(
    "text", ["cancela o da Inglaterra", "muda pra 2", "Alasca > Vancouver 3", "Atlântida 2"]
)
def test_enter_prints_the_same_whatever_stands(sit, tmp_path, text):
    (path := tmp_path / "orders.txt").write_text(text, "utf-8")
    silent, busy = sit("b4a", "Bruno"), sit("b4a", "Bruno")
    busy.say("Islândia > Inglaterra 3\nAlasca > Mackenzie 3")
    assert command(silent.world, "enter", "copa", "Bruno", path) == command(
        busy.world, "enter", "copa", "Bruno", path
    )
