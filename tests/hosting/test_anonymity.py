"""Paired anonymous games, in which the same seats do the same, but two people have changed places."""

import re

import pytest

from moderator.game import lobby
from tests.hosting.playing import create, says
from tests.hosting.test_bounces import dsn

INVITING = (
    "CRIAR jogo\nOPÇÃO anonimo = sim\nOPÇÃO ausencia = 1\n"
    "CONVIDAR Bruno <bruno@example.org>, Carla <carla@example.org>, Davi <davi@example.org>"
)


def twins(make_world, monkeypatch, pair):
    """Each game, and those two people in the order of their seats."""
    give = lobby._give_colours

    def exchanged(game):
        give(game)
        one, other = (member for member in game.players if member.name in pair)
        one.seat, other.seat = other.seat, one.seat

    for dealer, order in ((give, pair), (exchanged, pair[::-1])):
        monkeypatch.setattr(lobby, "_give_colours", dealer)
        world = create(make_world, INVITING)
        for who in ("Bruno", "Carla", "Davi"):
            world.answer(world.last(who), "ENTRAR")
        yield world, *order


def seen_by(world, who):
    """Without the hashes, which cover each seat's sealed name."""
    mails = (mail for mail in world.sent if mail.to == f"{who.lower()}@example.org")
    text = "\n".join(f"{mail.subject}\n{mail.text}\n{mail.log}" for mail in mails)
    return re.sub("[0-9a-f]{64}", "", text).splitlines()


def leaves(world, first, _):
    world.write(first, "DESISTIR")


def both_go_absent(world, *_):
    world.write("Davi", "PASSO")
    world.tick(hours=25)


def greets_all(world, first, _):
    world.write(first, "MENSAGEM TODOS: Boa sorte, Ana, Bruno e Carla!")


def leaves_during_a_pause(world, first, _):
    world.write("Ana", "PAUSAR")
    world.write(first, "DESISTIR")


def both_miss_a_phase_and_ana_pauses(world, *_):
    both_go_absent(world)
    world.write("Ana", "PAUSAR")
    world.write("Ana", "CONTINUAR")


@pytest.mark.parametrize(
    "deed", [leaves, both_go_absent, greets_all, leaves_during_a_pause, both_miss_a_phase_and_ana_pauses]
)
def test_davi_cannot_tell_the_creator_from_bruno(make_world, monkeypatch, deed):
    seen = []
    for world, *order in twins(make_world, monkeypatch, ("Ana", "Bruno")):
        deed(world, *order)
        world.write("Davi", "AJUDA\nQUEM FALTA\nPOSIÇÃO")
        seen.append(seen_by(world, "Davi"))
    assert seen[0] == seen[1]


def test_a_bounce_names_a_colour_to_the_creator(make_world, monkeypatch):
    seen = []
    for world, first, _ in twins(make_world, monkeypatch, ("Bruno", "Carla")):
        world.post(dsn(world.report(first), "552 5.2.2 Mailbox full"))
        world.tick(healthy=False)
        assert says(world.last("Ana"), "estão voltando")
        seen.append(world.last("Ana").text)
    assert seen[0] == seen[1]


def test_a_guest_is_not_offered_a_colour(make_world):
    world = create(make_world, INVITING)
    assert says(world.answer(world.last("Bruno"), "ENTRAR"), "pode escolher NOME.")


def test_a_colour_is_not_said_twice(make_world):
    world = make_world()
    world.new(anonymous=True)
    assert not re.search(r"(?i)(\w+) \(\1\)", world.report("Ana").text)
