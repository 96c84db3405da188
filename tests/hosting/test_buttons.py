"""A button makes a new mail, with no In-Reply-To and with the phone's signature under it."""

import re
from datetime import date

import pytest

from moderator.editions.load import bundled
from moderator.mail.incoming import Letter
from moderator.reader.read import read
from moderator.reader.reading import Situation
from moderator.reports.buttons import OFFERS
from moderator.reports.words import Words, catalogue
from moderator.rules.events import Battle, Decided
from tests.hosting.deciding import ask_for_a_cut, ask_for_a_target
from tests.hosting.playing import (
    all_say,
    create,
    dealt,
    events,
    is_ready,
    lands,
    place,
    placement,
    says,
    stage,
    standing,
)
from tests.hosting.world import ADDRESS, PLAYERS

SIGNATURES = ["", "Enviado do meu iPhone", "Obter o Outlook para Android", "Ana Souza\nTel. (11) 98765-4321"]


@pytest.fixture(params=[True, False], ids=["plus", "no plus"])
def world(make_world, request):
    return dealt(make_world, {"plus_addressing": request.param})


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_tap_counts(world, signature):
    receipt = world.write("Ana", placement(world, "Ana"))
    assert "In-Reply-To" not in receipt.tap("Pronto!")
    receipt = world.tap(receipt, "Pronto!", signature)
    assert is_ready(world, "Ana") and "(!)" not in receipt.text
    receipt = world.tap(receipt, "Quero pensar mais", signature)
    assert not is_ready(world, "Ana")
    world.tap(receipt, "Pronto!", signature)
    assert is_ready(world, "Ana")


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_tap_answers_the_question_that_its_mail_asks(world, signature):
    first = world.write_afresh("Ana", placement(world, "Ana"))
    second = world.write_afresh("Ana", placement(world, "Ana", -1))
    assert says(world.tap(second, "Não", signature), "descartado")
    assert standing(world, "Ana") == []
    assert "(!)" not in world.tap(first, "Sim, fui eu", signature).text
    assert [line.replace(",", "") for line in standing(world, "Ana")] == [placement(world, "Ana")]


@pytest.mark.parametrize("steps", [1, 2], ids=["phase", "round"])
def test_an_old_button_does_nothing_and_says_so(world, steps):
    receipt = world.write("Ana", placement(world, "Ana"))
    for _ in range(steps):
        all_say(world, "PRONTO")
    assert stage(world) != (1, "placement")
    answer = world.tap(receipt, "Pronto!")
    assert says(answer, "(!) Esse botão era de uma fase que já fechou")
    assert not is_ready(world, "Ana")


def test_an_invitation_is_accepted_or_refused_with_a_tap(make_world):
    guests = "".join(f"\nCONVIDAR {who} <{who.lower()}@example.org>" for who in ("Bruno", "Carla", "Davi"))
    world = create(make_world, f"CRIAR jogo{guests}")
    for who, label in ("Bruno", "Quero jogar"), ("Carla", "Fica pra próxima"), ("Davi", "Quero jogar"):
        world.tap(world.last(who, "Convite"), label, SIGNATURES[-1])
    assert sorted(world.table().row.names.values()) == ["Ana", "Bruno", "Davi"]


@pytest.mark.parametrize("language", ["pt", "en"])
def test_every_button_writes_what_the_reader_understands(language):
    sentences = catalogue(language)
    for key, text in sentences.items():
        is_command = key != "button.game.text" and not re.search("{text}|{land", text)
        if key.startswith("button.") and key.endswith(".text") and is_command:
            reading = read(
                Letter(
                    (
                        Words(language, bundled())(
                            key, game="copa", days=3, first=date(2027, 3, 5), last=date(2027, 3, 7)
                        ),
                    )
                ),
                Situation(bundled()),
            )
            assert (reading.commands or reading.orders.kinds) and not reading.problems, key
    assert OFFERS.keys() <= sentences.keys()
    assert {f"button.{name}.label" for names in OFFERS.values() for name in names} <= sentences.keys()


def test_a_whole_round_takes_two_taps(make_world):
    world = make_world()
    world.new()
    for phase in "placement", "attack":
        assert stage(world) == (1, phase)
        for report in [world.report(who) for who in PLAYERS]:
            assert "(!)" not in world.tap(report, "Usar estas ordens", SIGNATURES[1]).text
    assert stage(world) == (2, "placement") and events(world, Battle)


def test_the_armies_that_are_left_are_placed_with_a_tap(world):
    receipt = world.write("Ana", placement(world, "Ana", -1))
    assert "Pronto!" not in receipt.buttons
    receipt = world.tap(receipt, next(label for label in receipt.buttons if label.startswith("Mais 1")))
    assert "(!)" not in receipt.text and "Pronto!" in receipt.buttons


def test_each_answer_to_a_question_has_its_button(make_world):
    world = make_world()
    world.new()
    for report in [world.report(who) for who in PLAYERS]:
        world.tap(report, "Usar estas ordens")
    origin = world.report("Ana").example.partition(" >")[0]
    question = world.write("Ana", f"{origin} ataca com 1")
    first, second, *_ = (label for label in question.buttons if label[0].isdigit())
    assert says(question, f"- {first} - {second}")
    assert "(!)" not in world.tap(question, second, SIGNATURES[-1]).text
    assert standing(world, "Ana")[-1] == second.removeprefix("2) ")


def test_a_decision_is_a_tap(make_world):
    world = dealt(make_world)
    report = world.report(ask_for_a_cut(world))
    world.tap(report, next(label for label in report.buttons if label.startswith("Cortar 1")))
    assert [len(decided.cuts) for decided in events(world, Decided)] == [1]

    world = dealt(make_world, contested="choice")
    chooser, answer = ask_for_a_target(world)
    world.tap(world.report(chooser), f"Ir contra {answer.split()[-1]}")
    assert any(battle.strike for battle in events(world, Battle))


def test_an_old_nudge_is_offered_again_for_the_open_phase(world):
    receipt = world.write("Ana", "PASSO\nPRONTO")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.tick()
    refusal = world.tap(receipt, "Cutucar quem falta")
    assert says(refusal, "nada mudou")
    assert says(world.tap(refusal, "Mandar de novo"), "Cutuquei")


def test_a_reminder_has_all_that_its_answer_needs(make_world):
    world = make_world()
    world.new()
    world.tick(hours=23)
    reminder = world.last("Ana", "lembrete · prazo ter 2/3, 9h")
    assert all(says(reminder, words) for words in ["7 exércitos", "Seu objetivo", *lands(world, "Ana")])
    assert sum(part.get_content_maintype() == "image" for part in reminder.message.walk()) == 2
    assert "Colocar" in world.tap(reminder, "Joga por mim", SIGNATURES[-1]).text


def test_the_news_in_a_subject_is_never_taken_for_orders(make_world):
    world = make_world()
    world.new()
    for _ in range(3):
        world.play_step()
        for who in PLAYERS:
            reply = world.write(who, "", To=ADDRESS, In_Reply_To=None, References=None)
            assert says(reply, "Não achei jogada") and not says(reply, "Não entendi")


@pytest.mark.parametrize("between", ["\n", " / ", "/", " e ", " "])  # Older mail spelt it with a slash.
def test_not_attacking_can_be_typed_as_the_plain_part_spells_it(make_world, between):
    world = make_world()
    world.new()
    world.play_step()
    report = world.report("Ana")
    world.tap(report, "Usar estas ordens")
    assert any(">" in line for line in standing(world, "Ana"))
    world.answer(report, between.join(report.spelled("Não atacar")))
    assert is_ready(world, "Ana") and not any(">" in line for line in standing(world, "Ana"))


@pytest.mark.parametrize("between", ["\n", " / ", "; "])
def test_so_can_a_cut_of_his_own_excess(make_world, between):
    world = make_world()
    world.new()
    first, second = lands(world, "Ana")[:2]
    receipt = world.write("Ana", placement(world, "Ana", extra=2))
    label = next(each for each in receipt.buttons if each.startswith("Menos 2") and first in each)
    world.answer(receipt, between.join(receipt.spelled(label)))
    assert standing(world, "Ana") == [f"{first}, 5", f"{second}, 2"]


def test_a_second_tap_sends_no_second_message(world):
    offer = world.write("Ana", "avisa o Bruno que eu quero paz")
    world.tap(offer, "Mandar para Bruno")
    assert says(world.tap(offer, "Mandar para Bruno"), "duas vezes")
    assert sum("Mensagem de Ana" in mail.subject for mail in world.sent) == 1
    world.tick(hours=1)
    assert says(world.tap(offer, "Mandar para Bruno"), "Mensagem enviada")


def test_the_start_is_offered_only_with_enough_players_and_a_late_tap_is_told_so(make_world):
    guests = ", ".join(f"{who} <{who.lower()}@example.org>" for who in ("Bruno", "Carla", "Davi"))
    world = create(make_world, f"CRIAR jogo\nCONVIDAR {guests}")
    invitation, start = world.last("Bruno"), "Começar com quem já topou"
    assert says(
        world.answer(world.tap(invitation, "Quero jogar"), "MENSAGEM TODOS: oi"), "depois que a partida"
    )
    assert start not in world.last("Ana").buttons
    world.tap(world.last("Carla"), "Quero jogar")
    world.tap(world.last("Ana"), start)
    assert says(world.tap(invitation, "Quero jogar"), "já está nessa partida")
