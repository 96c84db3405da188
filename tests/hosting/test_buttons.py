"""A button makes a new mail, with no In-Reply-To and with the phone's signature under it."""

import pytest

from moderator.editions.load import bundled
from moderator.mail.incoming import Letter
from moderator.reader.read import read
from moderator.reader.reading import Situation
from moderator.reports.buttons import OFFERS
from moderator.reports.words import catalogue
from tests.hosting.playing import all_say, create, dealt, is_ready, placement, says, stage, standing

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
    world.tap(receipt, "Quero pensar mais", signature)
    assert not is_ready(world, "Ana")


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
        if key.startswith("button.") and key.endswith(".text") and text not in ("", "{text}"):
            reading = read(Letter((text.format(game="copa"),)), Situation(bundled()))
            assert (reading.commands or reading.orders.kinds) and not reading.problems, key
    assert OFFERS.keys() <= sentences.keys()
    assert {f"button.{name}.label" for names in OFFERS.values() for name in names} <= sentences.keys()
