"""Votes that last, a creator who cannot stall, names kept hidden, and decisions asked again."""

from datetime import timedelta

import pytest

from tests.hosting.deciding import ask_for_a_cut, ask_for_a_target
from tests.hosting.playing import (
    all_say,
    create,
    dealt,
    game,
    land,
    member,
    place,
    readers,
    says,
    stage,
    standing,
)
from tests.hosting.test_gathering import FRIENDS
from tests.hosting.test_leaving import EVERYONE, anas_game, tell
from tests.hosting.test_takeback import undo


def next_phase(world, **later):
    place(world)
    world.tick(**later)


def test_a_vote_outlives_its_phase_and_mail_says_who_is_missing_and_until_when(make_world):
    world = dealt(make_world)
    all_say(world, "VOTAR EMPATE", ["Ana", "Bruno"])
    tally = "e só vale se todos toparem até quinta, 4 de março"
    assert says(world.last("Carla"), f"Ana e Bruno votaram pelo empate. Você topa? Ainda falta você, {tally}")
    next_phase(world, hours=25)
    assert [says(world.report(who), tally) for who in ("Ana", "Carla")] == [True, True]
    assert [says(world.report(who), "VOTAR EMPATE") for who in ("Ana", "Carla")] == [False, True]
    tell(world, "Carla", "VOTAR EMPATE")
    assert world.verify().finished


def test_a_vote_lapses_when_it_said_and_the_next_report_tells_so(make_world):
    world = dealt(make_world)
    all_say(world, "VOTAR EMPATE", ["Ana", "Bruno"])
    next_phase(world, days=3)
    assert says(world.report("Carla"), "Os votos de Ana e Bruno pelo empate expiraram")
    assert not says(world.report("Carla"), "VOTAR EMPATE")
    tell(world, "Carla", "VOTAR EMPATE")
    assert says(world.last("Ana"), "Carla votou pelo empate. Você topa? Ainda faltam você e Bruno")


def leave_ana_alone(world):
    world.write("Ana", "PASSO")
    world.tick(hours=25)
    assert [each.name for each in world.table().present] == ["Ana"]


@pytest.mark.parametrize("votes_first", [True, False])
def test_one_player_cannot_draw_for_the_absent(make_world, votes_first):
    world = dealt(make_world, absence=1)
    if votes_first:
        tell(world, "Ana", "VOTAR EMPATE")
    leave_ana_alone(world)
    tell(world, "Ana", "VOTAR EMPATE")
    assert world.table().is_running
    assert any(says(mail, "faltam Bruno e Carla") for mail in world.sent[-4:])
    assert says(world.write("Bruno", "VOTAR EMPATE"), "Ainda falta Carla")
    tell(world, "Carla", "VOTAR EMPATE")
    assert world.verify().finished


def test_he_can_still_pause_and_can_draw_once_they_have_resigned(make_world):
    world = dealt(make_world, absence=1)
    leave_ana_alone(world)
    tell(world, "Ana", "VOTAR PAUSA")
    assert game(world).paused == "vote"
    tell(world, "Ana", "VOTAR EMPATE")
    all_say(world, "DESISTIR", ["Bruno", "Carla"])
    assert world.verify().finished


def test_a_pause_passes_when_the_one_who_was_missing_drops_out(make_world):
    world = dealt(make_world, absence=1)
    all_say(world, "VOTAR PAUSA", ["Ana", "Bruno"])
    place(world, players=["Ana", "Bruno"])
    world.tick(hours=25)
    assert game(world).paused == "vote"
    assert says(world.report("Ana"), "A partida está pausada")
    assert not says(world.report("Ana"), "Ainda falta")


def test_a_draw_waits_for_one_who_was_asked_and_a_later_one_does_not(make_world):
    world = dealt(make_world, absence=1)
    all_say(world, "VOTAR EMPATE", ["Ana", "Bruno"])
    place(world, players=["Ana", "Bruno"])
    world.tick(hours=25)
    assert says(world.report("Carla"), "Ainda falta você")
    all_say(world, "ESPERAR", ["Ana", "Bruno"])
    world.tick(days=3)
    assert world.table().is_running
    all_say(world, "VOTAR EMPATE", ["Ana", "Bruno"])
    assert world.verify().finished


def test_a_creators_pause_ends_by_itself_and_his_delays_run_out(make_world):
    world = anas_game(make_world)
    start = game(world).deadline
    tell(world, "Ana", "PAUSAR")
    assert says(world.last("Bruno"), "no máximo até segunda, 8 de março")
    assert world.tick(days=6) == []
    assert readers(world.tick(days=1)) == EVERYONE
    assert not game(world).paused
    tell(world, "Ana", "PRORROGAR 20 dias")
    assert says(world.write("Ana", "PRORROGAR 4 dias"), "restam 71 horas")
    for _ in range(40):  # Even a moment's pause would win a whole new deadline.
        world.now = game(world).deadline - timedelta(hours=1)
        world.write("Ana", "PAUSAR")
        if not game(world).paused:
            break
        world.write("Ana", "CONTINUAR")
    assert says(world.last("Ana", "resposta"), "restam 0 horas")
    assert game(world).deadline - start < timedelta(days=31)


def test_a_pause_stored_without_an_end_gets_one(make_world):
    world = anas_game(make_world)
    with world.home.change(), world.table().changing() as table:
        table.row.paused = "creator"
    world.tick()
    assert readers(world.tick(days=7)) == EVERYONE


@pytest.mark.parametrize(
    ("name", "text", "relayed"),
    [
        ("Ana Souza", "Aqui é a Ana. A banana da Souza? bjs, ana", "Aqui é a […]. A banana da […]? bjs, […]"),
        ("José da Paz", "JOSE quer paz da boa. Paz, josé", "[…] quer paz da boa. […], […]"),
        ("Ana Branco", "Vamos contra o Branco? Ana Branco", "Vamos contra o Branco? […]"),
        ("Eva Reis", "liga (11) 2034-5678 ou +55 11 999991234, @evinha", "liga […] ou […], […]"),
        ("Eva Reis", "veja www.er.com.br e instagram.com/evinha", "veja […] e […]"),
        ("Eva Reis", "@azul, @todos: 1939-1945, 10 12 15", "@azul, @todos: 1939-1945, 10 12 15"),
    ],
)
def test_an_anonymous_message_loses_each_part_of_its_writers_name(make_world, name, text, relayed):
    world = make_world()
    world.new(anonymous=True)
    world.write("Carla", f"MENSAGEM TODOS: {text}", From=f"{name} <carla@example.org>")
    assert says(world.last("Bruno"), relayed)


def test_an_anonymous_message_loses_its_signature(make_world):
    world = make_world()
    world.new(anonymous=True)
    text = (
        "MENSAGEM TODOS: paz?\n\nou guerra?\nAtt,\nEva Reis\nDentista na Clínica Sorriso\nPS: responde logo"
    )
    world.write("Carla", text, From="Eva Reis <carla@example.org>")
    assert all(says(world.last("Bruno"), kept) for kept in ("ou guerra?", "responde logo"))
    assert not says(world.last("Bruno"), "Sorriso")


@pytest.mark.parametrize(
    ("below", "is_cut"),
    [
        ("\n\nProfa. Dra. Carla M. Souza\nClínica Sorriso", True),
        ("\n\nAtenciosamente,\nCarla Souza\nGerente | Sorriso", True),
        ("\n\ndra carla\nClínica Sorriso", True),
        ("\nCarla\nSorriso no rosto, mas só até a rodada 4", False),
        ("\n\nAbraço, Carla\nSorriso no rosto", False),
        ("\n\nProposta:\n--\nSorriso e paz", False),
        ("\n\n--\nClínica Sorriso", True),
        ("\n\nA Carla aqui não mente\nSorriso no rosto e ataque amanhã", False),
    ],
)
def test_a_signature_may_have_titles_and_surnames_that_the_table_never_saw(make_world, below, is_cut):
    world = make_world()
    world.new(anonymous=True)
    world.write("Carla", f"MENSAGEM TODOS: trégua na Ásia?{below}")
    assert says(world.last("Bruno"), "trégua na Ásia?") and not says(world.last("Bruno"), "Souza")
    assert says(world.last("Bruno"), "Sorriso") != is_cut


@pytest.mark.parametrize("pace", ["double", "single"])
def test_a_reopened_phase_asks_for_its_cut_again(make_world, pace):
    world = dealt(make_world, pace=pace)
    chooser = ask_for_a_cut(world)
    for who in ("Bruno", "Carla"):  # The new dice may choose either.
        if who != chooser:
            world.write(who, f"CORTAR Ana {land(world, 'Ana')} 1")
    world.write(chooser, f"CORTAR Ana {land(world, 'Ana')} 1")
    undo(world, "--reopen")
    assert len(standing(world, chooser)) == 1
    all_say(world, "PRONTO")
    assert stage(world) == (1, "decision")


def test_and_for_its_target_but_keeps_an_answer_that_was_sent_ahead(make_world):
    world = dealt(make_world, contested="choice")
    chooser, answer = ask_for_a_target(world)
    world.write(chooser, answer)
    undo(world, "--reopen")
    assert not any("ALVO" in line for line in standing(world, chooser))
    world.write(chooser, answer)
    world.tick(hours=25)
    if stage(world) == (1, "decision"):
        world.tick(hours=7)
    undo(world, "--reopen")
    assert any("ALVO" in line for line in standing(world, chooser))
    assert member(world, chooser).missed == 0


def test_in_an_anonymous_game_a_creators_pause_is_said_to_be_anyones_to_end(make_world):
    world = create(make_world, f"{FRIENDS}\nOPÇÃO anônimo = sim")
    for who in ("Bruno", "Carla", "Davi"):
        world.answer(world.last(who), "ENTRAR")
    assert "Oi," not in world.report("Bruno").text
    tell(world, "Ana", "PAUSAR")
    world.tap(world.last("Bruno"), "Retomar a partida")
    assert not game(world).paused


def test_no_vote_for_a_draw_outlasts_the_wait_for_one_who_has_gone(make_world):
    world = dealt(make_world, absence=1)
    tell(world, "Ana", "VOTAR EMPATE")
    place(world, players=["Ana", "Bruno"])
    world.tick(hours=25)
    for who, text in (("Bruno", "VOTAR EMPATE"), ("Ana", "VOTAR PAUSA"), ("Ana", "VOTAR EMPATE")):
        tell(world, who, text)
    assert says(world.last("Carla"), "se todos toparem até quinta, 4 de março")
    for _ in range(4):
        world.tick(days=1)
    assert world.table().is_running
