"""What players read after the operator has stepped in, and around a deadline."""

from datetime import timedelta

import pytest

from tests.hosting.operating import do
from tests.hosting.playing import all_say, dealt, game, member, place, placement, post, says, stage


def test_a_reopened_phase_gives_back_the_seat_that_it_took(make_world):
    world = dealt(make_world, absence="1")
    place(world, "PRONTO", players=("Ana", "Bruno"))
    assert any(says(mail, "assume o seu lugar") for mail in world.tick(hours=3) + world.tick(hours=3))
    world.tick(hours=20)
    assert member(world, "Carla").away
    do(world, "undo", "jogo", "--reopen")
    world.tick()
    assert says(world.report("Ana"), "PRONTO, precisa dizer de novo")
    assert not says(world.report("Carla"), "precisa dizer de novo")
    all_say(world, "PRONTO", ("Ana", "Bruno"))
    assert not member(world, "Carla").away and stage(world) == (1, "placement")


def test_an_old_address_is_asked_for_nothing(make_world):
    world = dealt(make_world)
    do(world, "readdress", "jogo", "Ana", "nova@example.org")
    (told,) = (mail for mail in world.tick() if mail.to == "ana@example.org")
    assert told.subject == "[jogo] Seu endereço mudou" and not says(told, "Mande sua")


def test_a_newcomer_is_not_on_the_leavers_holiday(make_world):
    world = dealt(make_world)
    world.write("Bruno", "FÉRIAS 10")
    do(world, "replace", "jogo", "Bruno", "Davi <davi@example.org>")
    world.tick()
    assert not says(world.report("Davi"), "de férias")


def test_closing_a_paused_phase_says_that_the_game_goes_on(make_world):
    world = dealt(make_world)
    do(world, "pause", "jogo")
    do(world, "close", "jogo")
    world.tick()
    assert says(world.report("Ana"), "Partida retomada pelo operador")


@pytest.mark.parametrize("more", ["", "FÉRIAS 3", "MENSAGEM Bruno: oi"])
def test_enter_says_when_it_leaves_something_out(make_world, tmp_path, more):
    world = dealt(make_world)
    (path := tmp_path / "orders.txt").write_text(f"{placement(world, 'Ana')}\nPRONTO\n{more}", "utf-8")
    assert ("left out" in do(world, "enter", "jogo", "Ana", str(path))) == bool(more)


def test_a_receipt_for_the_last_minute_offers_nothing_more(make_world):
    world = dealt(make_world)
    world.now = game(world).deadline - timedelta(minutes=1)
    post(world, "Ana", placement(world, "Ana", extra=-1))
    (receipt,) = (mail for mail in world.tick(minutes=2) if mail.to == "ana@example.org" and not mail.log)
    assert says(receipt, "O prazo acabou") and not (receipt.buttons or says(receipt, "PRONTO"))


def test_one_in_a_long_pause_does(make_world):
    world = dealt(make_world)
    do(world, "pause", "jogo")
    world.tick(days=3)
    assert "Usar estas ordens" in world.write("Ana", "oi").buttons
    assert "Pronto!" in world.write("Ana", placement(world, "Ana")).buttons


def test_a_nudge_within_the_grace_is_not_blamed_on_the_night(make_world):
    world = dealt(make_world, grace="1h")
    world.now = game(world).deadline + timedelta(minutes=10)
    assert says(world.write("Ana", "CUTUCAR"), "prazo já acabou")
