"""Pauses, votes, holidays, resigning, replacements, watchers and PARAR."""

from datetime import timedelta

import pytest

from moderator.home.people import person_at
from tests.hosting.playing import (
    all_say,
    dealt,
    lands,
    member,
    readers,
    says,
    send,
    send_afresh,
    stage,
    standing,
    token,
)
from tests.paths import ISLANDS

EVERYONE = ["ana", "bruno", "carla"]
REPLACE = "SUBSTITUIR Bruno por Davi <davi@example.org>"


def anas_game(make_world, **options):
    world = dealt(make_world, **options)
    with world.home.change(), world.table().changing() as table:
        table.row.creator = person_at(world.home, "ana@example.org").id
    return world


def tell(world, who, text):
    return send(world, world.report(who), text)


def deadline(world):
    return world.table().row.deadline


def test_only_the_creator_pauses_and_extends_and_all_hear_of_it(make_world):
    world = anas_game(make_world)
    before = deadline(world)
    for text in ("PAUSAR", "PRORROGAR 12h", REPLACE):
        (refusal,) = tell(world, "Bruno", text)
        assert says(refusal, "isso é com quem criou a partida")
    assert "até 30 dias" in world.write("Ana", "PRORROGAR 999 dias").text
    assert readers(tell(world, "Ana", "PRORROGAR 12h")) == EVERYONE
    assert deadline(world) == before + timedelta(hours=12)

    assert readers(tell(world, "Ana", "PAUSAR")) == EVERYONE
    assert world.tick(days=5) == []
    assert says(world.write("Bruno", "CONTINUAR"), "só quem pausou")
    assert "já está pausada" in world.write("Bruno", "VOTAR PRORROGAR").text
    assert readers(tell(world, "Ana", "CONTINUAR")) == EVERYONE
    assert deadline(world) >= world.now + timedelta(hours=24)

    # Her pause does not outlast her.
    tell(world, "Ana", "PAUSAR\nDESISTIR")
    tell(world, "Bruno", "CONTINUAR")
    assert not world.table().row.paused
    assert "Convite enviado" in world.write("Bruno", "SUBSTITUIR Ana por davi@example.org").text
    assert "Feito" in world.write("Ana", "PRORROGAR").text


def test_a_vote_passes_only_when_unanimous(make_world):
    world = dealt(make_world)
    before = deadline(world)
    all_say(world, "VOTAR PRORROGAR", ("Ana", "Bruno"))
    tell(world, "Bruno", "VOTAR NÃO")
    assert readers(tell(world, "Carla", "VOTAR PRORROGAR")) == ["bruno", "carla"]
    assert deadline(world) == before
    tell(world, "Bruno", "VOTAR PRORROGAR")
    assert deadline(world) == before + timedelta(hours=24)

    all_say(world, "VOTAR PAUSA")
    assert world.table().row.paused == "vote"
    tell(world, "Carla", "CONTINUAR")
    tell(world, "Carla", "VOTAR EMPATE")

    # Whoever resigns no longer has a say.
    tell(world, "Ana", "VOTAR EMPATE")
    tell(world, "Bruno", "DESISTIR")
    assert all("fim de jogo" in world.report(who).subject for who in EVERYONE)
    assert "Não há mais ordens" in world.write("Ana", "Farol 2").text
    world.verify()


@pytest.mark.no_net
def test_deadlines_wait_for_a_holiday_up_to_its_cap(make_world):
    world = dealt(make_world, holidays=5)
    assert "você tem 5 dias" in world.write("Ana", "FÉRIAS 6").text
    tell(world, "Ana", "FÉRIAS 3")
    assert "Ana está de férias" in world.last("Bruno").text
    world.write("Bruno", "PASSO")
    world.tick(days=3, hours=23)
    assert stage(world) == (1, "placement")
    assert "VOLTAR —" not in world.write("Ana", "AJUDA").text
    assert "você tem 2 dias" in world.write("Ana", "FÉRIAS 3").text
    world.tick(hours=2)
    assert stage(world) == (2, "placement")


@pytest.mark.no_net
def test_a_resigned_player_is_left_in_peace_until_he_returns(make_world):
    world = dealt(make_world)
    assert readers(tell(world, "Bruno", "DESISTIR")) == EVERYONE
    assert "Nada mudou" in world.write("Bruno", "Valeu!\nAtlântida 3").text
    assert member(world, "Bruno").away == "resigned"
    assert "bruno" not in readers(all_say(world, "PRONTO", ("Ana", "Carla")))
    assert stage(world) == (2, "placement")
    assert world.table().position.strength(member(world, "Bruno").seat) > len(lands(world, "Bruno"))
    tell(world, "Bruno", "VOLTAR")
    assert "Rodada 2" in world.report("Bruno").subject
    assert "Bruno está de volta" in world.last("Ana").text


def test_an_absent_players_orders_win_his_seat_back_before_a_replacement_takes_it(make_world):
    world = anas_game(make_world, absence=1)
    assert "não é o caso de Bruno" in world.write("Ana", REPLACE).text
    all_say(world, "PASSO", ("Ana", "Carla"))
    world.tick(hours=25)
    assert member(world, "Bruno").away == "absent"
    tell(world, "Ana", REPLACE)
    tell(world, "Bruno", "VOLTAR\nPASSO")
    assert "não vale:" not in world.last("Bruno", "recibo").text
    assert "não está mais vago" in world.answer(world.last("Davi"), "ENTRAR").text
    assert "Bruno" in world.table().row.names.values()


def test_a_replacement_has_a_new_token_and_full_time_and_the_old_holder_nothing(make_world):
    world = anas_game(make_world)
    old = world.report("Bruno")
    tell(world, "Bruno", "MENSAGEM Carla: adeus\nFIM\nDESISTIR")
    farewell = world.last("Carla", "Mensagem de Bruno")
    assert "Escreva SUBSTITUIR" in world.write("Ana", "SUBSTITUIR Zeca por davi@example.org").text
    assert "já está na partida" in world.write("Ana", "SUBSTITUIR Bruno por carla@example.org").text
    tell(world, "Ana", REPLACE)
    invitation = world.last("Davi")
    assert "lugar de Bruno" in invitation.text
    peek = send(world, invitation, "POSIÇÃO\nORDENS\nRODADA 1")
    assert [mail.text.count("ainda não aceitou o convite") for mail in peek] == [3]

    world.tick(hours=10)
    send(world, invitation, "ENTRAR")
    report, own = world.report("Davi"), lands(world, "Davi")[0]
    assert "Seu objetivo secreto" in report.text
    assert token(report) != token(old)
    assert deadline(world) >= world.now + timedelta(hours=24)
    assert "Quem joga agora é Davi" in world.last("Carla").text
    assert "passou para outra pessoa" in world.last("Bruno").text
    world.write("Davi", f"{own} 2")

    for text in (f"{own} 1", "ORDENS", "POSIÇÃO", "VOLTAR", "MENSAGEM Ana: oi", "ENTRAR"):
        (answer,) = send(world, old, text)
        assert own not in answer.text
        assert not answer.log
    assert standing(world, "Davi") == [f"{own}, 2"]
    (refusal,) = send(world, farewell, "que pena, o Davi não pode saber")
    assert "já saiu da partida" in refusal.text

    world.answer(world.last("Bruno"), "ASSISTIR jogo")
    assert '"assigned"' in report.log.lower()
    assert '"assigned"' not in world.report("Bruno").log.lower()


def test_a_watcher_gets_only_what_is_public(make_world):
    world = dealt(make_world)
    own = lands(world, "Ana")[0]
    world.write("Ana", f"{own} 2")
    assert "já está nessa partida" in world.write("Ana", "ASSISTIR jogo").text
    assert "Não existe a partida" in world.write("Ana", "ASSISTIR outro").text
    world.answer(world.write_afresh("Eve", "", "Assistir jogo"), "SIM")
    report = world.report("Eve")
    assert report.log.splitlines() == world.table().log(None)
    assert "objetivo" not in report.text.lower()
    for text in (f"{own} 1", "ORDENS", "MENSAGEM TODOS: oi", "VOTAR EMPATE"):
        (answer,) = send(world, report, text)
        assert "(!)" in answer.text
        assert own not in answer.text
    assert "eve" not in readers(tell(world, "Ana", "MENSAGEM Bruno: psiu"))
    assert "eve" in readers(all_say(world, "PRONTO"))
    world.write("Eve", "SAIR")
    assert readers(tell(world, "Ana", "VOTAR PAUSA")) == EVERYONE


def test_stop_ends_all_mail_in_every_game_until_he_asks_again(make_world):
    world = dealt(make_world)
    world.new("outro", edition=ISLANDS)
    world.post(world.report("Ana", "outro").reply("MENSAGEM Bruno: ainda na fila"))
    mails = tell(world, "Bruno", "PARAR")
    (last,) = (mail for mail in mails if mail.to == "bruno@example.org")
    assert "nenhum e-mail" in last.text
    assert [member(world, "Bruno", game).away for game in ("jogo", "outro")] == ["resigned"] * 2

    assert send(world, last, "obrigado") == []
    assert send(world, last, "oi", From="eve@example.org") == []
    assert "bruno" not in readers(all_say(world, "VOTAR EMPATE", ("Ana", "Carla")))
    assert not world.table().is_running
    assert [len(send_afresh(world, "Bruno", "JOGOS")) for _ in range(3)] == [1, 0, 0]
    assert "volta a receber" in world.answer(last, "JOGOS").text
    world.answer(world.report("Bruno", "outro"), "VOLTAR")
    assert not member(world, "Bruno", "outro").away


def test_his_own_pause_is_told_to_him_once(make_world):
    answer = anas_game(make_world).write("Ana", "PAUSAR")
    assert says(answer, "Você pausou") and not says(answer, "por quem organiza")


def test_a_new_deadline_is_said_once(make_world):
    world = anas_game(make_world)
    tell(world, "Ana", "PRORROGAR 12h")
    assert world.last("Bruno").text.count("2 de março") == 1
    assert says(world.write("Bruno", "RODADA 1"), "Novo prazo: terça, 2 de março")
