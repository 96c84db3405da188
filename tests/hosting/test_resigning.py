"""What one who has resigned is told, and what takes his seat back."""

import pytest

from tests.hosting.playing import all_say, dealt, member, placement, readers, says, send, standing
from tests.hosting.test_leaving import REPLACE, anas_game


def resigned(world):
    world.write("Bruno", placement(world, "Bruno"))
    return world.write("Bruno", "DESISTIR")


@pytest.mark.parametrize(
    "text",
    ["Ok, obrigado", "sim", "beleza", "👍", "fechado", "Pronto, era isso", "Sim, desisto", "fico quieto"],
)
def test_an_acknowledgement_does_not_take_it_back(make_world, text):
    world = dealt(make_world)
    mails = send(world, resigned(world), text)
    assert member(world, "Bruno").away == "resigned" and {*readers(mails)} <= {"bruno"}
    assert not any(says(mail, "Você continua na partida") for mail in mails)


@pytest.mark.parametrize("text", ["VOLTAR", "PRONTO", "passo", "{placement}"])
def test_a_command_or_an_order_does(make_world, text):
    world = dealt(make_world)
    world.answer(resigned(world), text.format(placement=placement(world, "Bruno")))
    assert not member(world, "Bruno").away


def test_a_pass_beside_his_return_counts(make_world):
    world = dealt(make_world)
    world.answer(resigned(world), "Voltei, passo a vez")
    assert not (member(world, "Bruno").away or standing(world, "Bruno"))


def test_where_it_ends_the_game_only_the_last_report_goes(make_world):
    world = dealt(make_world)
    all_say(world, "VOTAR EMPATE", ("Ana", "Carla"))
    mails = send(world, world.report("Bruno"), "DESISTIR")
    assert readers(mails) == ["ana", "bruno", "carla"]
    assert all("deu empate" in mail.subject and says(mail, "Bruno desistiu") for mail in mails)


def test_the_computers_win_is_not_called_his(make_world):
    worlds = {who: dealt(make_world, rounds=1) for who in ("Ana", "Bruno", "Carla")}
    for who, world in worlds.items():
        world.write(who, "DESISTIR")
        while world.table().is_running:
            all_say(world, "PASSO\nPRONTO", [each for each in worlds if each != who])
    winners = [who for who, w in worlds.items() if member(w, who).seat in w.table().position.ended.winners]
    assert winners
    for who in winners:
        last = worlds[who].report(who)
        assert "vitória do" in last.subject and says(last, "foi o computador") and not says(last, "Parabéns")


def test_a_guest_who_declines_a_seat_gets_no_button_that_cannot_work(make_world):
    world = anas_game(make_world)
    resigned(world)
    world.write("Ana", REPLACE)
    answer = world.tap(world.last("Davi"), "Fica pra próxima")
    assert says(answer, "fica para outra pessoa") and not answer.buttons
