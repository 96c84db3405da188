"""A command that does not apply is told why, in his own words."""

import pytest

from moderator.commands.registry import COMMANDS, help_for
from moderator.inbox.identify import identify
from moderator.inbox.letters import open_mail
from tests.hosting.playing import all_say, create, says
from tests.hosting.test_leaving import anas_game


def playing(make_world):
    return anas_game(make_world)


def paused(make_world):
    (world := anas_game(make_world)).write("Ana", "PAUSAR")
    return world


def resigned(make_world):
    (world := anas_game(make_world)).write("Bruno", "DESISTIR")
    return world


def absent(make_world):
    world = anas_game(make_world, absence="1")
    all_say(world, "PASSO", ("Ana", "Carla"))
    world.tick(hours=25)
    return world


def finished(make_world):
    all_say(world := anas_game(make_world), "VOTAR EMPATE")
    return world


def invited(make_world):
    return create(make_world, "CRIAR jogo\nCONVIDAR Bruno <bruno@example.org>, Carla <carla@example.org>")


def gathering(make_world):
    (world := invited(make_world)).answer(world.last("Bruno"), "ENTRAR")
    return world


@pytest.mark.parametrize(
    ("state", "line", "reason"),
    [
        (playing, "Pausar", "isso é com quem criou a partida"),
        (playing, "CONTINUAR", "a partida não está pausada"),
        (playing, "COR verde", "a partida já começou"),
        (playing, "DESMARCAR", "você não tem dias marcados"),
        (playing, "SAIR", "você está em jogo"),
        (playing, "CRIAR outro", "só cria partidas quem"),
        (paused, "PRORROGAR 2h", "a partida já está pausada"),
        (resigned, "SAIR", "você desistiu"),
        (resigned, "VOTAR PAUSA", "você desistiu"),
        (absent, "FÉRIAS 3", "o computador está no seu lugar"),
        (finished, "JOGA POR MIM", "a partida já terminou"),
        (invited, "COR azul", "você ainda não aceitou o convite"),
        (gathering, "POSIÇÃO", "a partida ainda não começou"),
    ],
)
def test_the_reason_is_given(make_world, state, line, reason):
    world = state(make_world)
    assert says(world.answer(world.last("Bruno"), line), f"“{line}” não vale: {reason}")


@pytest.mark.parametrize("state", [playing, paused, resigned, absent, finished, invited, gathering])
def test_every_command_has_a_reason(make_world, state):
    world = state(make_world)
    asked = world.last("Bruno")
    world.answer(asked, "JOGOS")
    request = identify(world.home, open_mail(world.home.store.inbox.get(world.home.store.inbox.last_id())))
    refused = [name for name, entry in COMMANDS.items() if entry.act and not entry.applies(request)]
    assert refused
    for name in refused:
        answer = world.answer(asked, help_for(request, name).partition(" — ")[0])
        assert not says(answer, "agora não dá"), name


def test_a_pause_that_is_not_his_to_make_can_be_proposed(make_world):
    world = playing(make_world)
    world.tap(world.write("Bruno", "PAUSAR"), "Propor a pausa")
    assert says(world.last("Carla"), "Bruno votou por uma pausa")
