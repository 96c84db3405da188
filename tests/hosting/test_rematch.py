"""REVANCHE."""

import pytest

from tests.hosting.clubs import finish
from tests.hosting.playing import all_say, dealt, placement, says, send, send_afresh, standing, titled
from tests.hosting.world import PLAYERS


def games(world):
    return world.home.store.games.cells("name", "status")


def test_a_whole_table_asking_at_once_makes_one_game_like_the_last(make_world):
    world = finish(
        make_world(rematches=True), edition="classic", computers=1, deadline="48h", anonymous="yes"
    )
    assert says(world.report("Bruno"), "Responda REVANCHE") and "REVANCHE" in world.report("Bruno").html
    all_say(world, "Quero revanche!")
    assert games(world) == [("jogo", "finished"), ("jogo-2", "running")]
    old, new = world.table(), world.table("jogo-2")
    assert (new.options, new.edition) == (old.options, old.edition)
    assert {(each.name, each.person) for each in new.players} == {
        (each.name, each.person) for each in old.players
    }
    assert says(world.answer(world.report("Ana", "jogo]"), "REVANCHE"), "você já está nela")

    world.play_out("jogo-2")
    send(world, world.report("Carla", "jogo-2"), "REMATCH")
    assert games(world)[2:] == [("jogo-3", "lobby")]


def test_only_a_creator_may_begin_it_and_the_others_may_join_either_way(make_world):
    world = finish(make_world(creators=("ana@example.org",), rematches=False), "copa-2027")
    assert [says(world.report(who), "REVANCHE") for who in PLAYERS] == [True, False, False]
    assert says(world.report("Bruno"), "Fale com Ana")
    for text in ("REVANCHE", "Parabéns! Bora outra?"):
        assert says(world.write("Bruno", text), "Fale com Ana, que pode chamar a mesa")
    assert world.write("Bruno", "valeu!") is None
    mails = send(world, world.report("Ana"), "REVANCHE")
    assert titled(mails, "Convite") == ["Bruno", "Carla"]
    assert says(world.last("Carla"), "Ana quer revanche")
    assert "bruno@" not in world.last("Ana").text
    mails = send(world, world.report("Bruno"), "revanche")
    assert any(says(mail, "Bruno aceitou") for mail in mails if mail.to == "ana@example.org")
    send(world, world.last("Carla", "Convite"), "REVANCHE")
    assert games(world)[1:] == [("copa-2027-2", "running")]


def test_leave_to_ask_for_a_rematch_is_no_leave_to_invite_strangers(make_world):
    world = finish(make_world(rematches=True))
    receipt = world.write("Bruno", "REVANCHE")
    (answer,) = send(world, receipt, "CONVIDAR Zeca <zeca@example.org>")
    assert says(answer, "só para a mesma mesa")
    send(world, receipt, "RECUSAR")
    world.write("Ana", "REVANCHE")
    assert games(world)[1:] == [("jogo-2", "cancelled"), ("jogo-2", "lobby")]


def test_one_who_stopped_is_not_invited_but_may_come_by_himself(make_world):
    world = finish(make_world(rematches=True))
    world.write("Carla", "PARAR")
    assert titled(send(world, world.report("Ana"), "REVANCHE"), "Convite") == ["Bruno"]
    world.write("Carla", "REVANCHE")
    assert [member.name for member in world.table("jogo-2").players] == ["Ana", "Carla"]


def test_against_computers_it_starts_at_once(make_world):
    world = finish(make_world(rematches=True), players=["Ana"], computers=2)
    world.write("Ana", "REVANCHE")
    assert games(world)[1:] == [("jogo-2", "running")]


def test_it_makes_no_game_for_a_watcher_without_a_key_or_in_mid_game(make_world):
    world = dealt(make_world, {"rematches": True}, rounds=1)
    send(world, world.write_afresh("Zeca", "ASSISTIR jogo"), "SIM")
    receipt = world.write("Ana", f"Revanche!\n{placement(world, 'Ana')}")
    assert standing(world, "Ana") and not says(receipt, "não vale")
    assert says(world.write("Ana", "REVANCHE"), "quando esta partida acabar")
    world.play_out()
    assert not says(world.report("Zeca"), "REVANCHE")
    world.write("Zeca", "REVANCHE")
    world.write_afresh("Ana", "REVANCHE", "[jogo]")
    assert games(world) == [("jogo", "finished")]


@pytest.mark.parametrize("text", ["bora outra?", "gg, parabéns Carla. quero revanche"])
def test_in_a_new_home_anyone_can_ask_for_another_and_join_it_in_his_own_words(make_world, text):
    world = finish(make_world())
    for who, said in zip(PLAYERS, (text, "tô dentro", "sim"), strict=True):
        world.write(who, said)
    assert games(world) == [("jogo", "finished"), ("jogo-2", "running")]


@pytest.mark.parametrize(
    "text",
    [
        "não quero outra",
        "sim",
        "topo",
        "Mais uma? Tô fora",
        "Bora outra? Nem pensar",
        "bora outra semana que vem",
    ],
)
def test_other_words_after_the_end_invite_nobody(make_world, text):
    world = finish(make_world())
    assert "Quero revanche" in world.write("Ana", text).buttons
    assert games(world) == [("jogo", "finished")]


def test_a_host_can_begin_without_a_silent_guest_who_is_then_told_so(make_world):
    world = finish(make_world(), players=(*PLAYERS, "Davi"), edition="classic")
    all_say(world, "REVANCHE")
    world.tap(world.answer(world.last("Ana"), "começa sem o Davi"), "É isso")
    assert games(world)[1] == ("jogo-2", "running")
    assert says(world.answer(world.last("Davi", "Convite"), "só vi agora, tô dentro!"), "Não há mais lugar")


def test_the_table_can_talk_after_the_end_and_the_log_stays_as_it_was(make_world):
    world = finish(make_world())
    log = world.table().log(None)
    world.tap(world.write("Ana", "gg, parabéns Carla"), "Mandar para a mesa")
    assert all(says(world.last(who), "gg, parabéns Carla") for who in ("Bruno", "Carla"))
    world.answer(world.last("Bruno"), "topo")
    assert says(world.last("Ana"), "De Bruno para Ana") and len(games(world)) == 1
    assert world.table().log(None) == log


def test_talk_after_the_end_needs_the_key_too(make_world):
    world = finish(make_world())
    (question,) = send_afresh(world, "Ana", "MENSAGEM TODOS: oi", "[jogo]")
    assert says(question, "Mensagem para todos")
    assert titled(send(world, question, "SIM"), "Mensagem") == ["Bruno", "Carla"]


def test_robots_that_answer_each_other_after_the_end_are_stopped(make_world):
    world = finish(make_world())
    mails, relayed = send(world, world.report("Ana"), "MENSAGEM Bruno: gg"), 0
    while notes := [mail for mail in mails if "Mensagem de" in mail.subject]:
        mails, relayed = send(world, notes[0], "Estou de férias e respondo quando voltar."), relayed + 1
    assert 1 < relayed < 10


@pytest.mark.parametrize("has_sequel", [False, True])
def test_talk_ends_after_a_week_or_when_the_next_game_begins(make_world, has_sequel):
    world = finish(make_world())
    last = world.report("Ana")
    all_say(world, "REVANCHE") if has_sequel else world.tick(days=9)
    (answer,) = send(world, last, "MENSAGEM Bruno: aliança?")
    assert says(answer, "não foi enviada")


def test_after_the_end_orders_for_another_game_are_not_relayed(make_world):
    world = finish(make_world())
    world.write("Bruno", "MENSAGEM Ana: gg")
    note = world.last("Ana")
    world.new("outro")
    assert titled(send(world, note, "tudo no Brasil"), "Mensagem de") == []


def test_after_the_end_a_stop_in_answer_to_a_message_is_obeyed(make_world):
    world = finish(make_world())
    world.write("Bruno", "MENSAGEM Ana: gg")
    (answer,) = send(world, world.last("Ana"), "PARAR\n\nAna Souza")
    assert says(answer, "não vai receber mais")


def test_one_who_is_in_the_next_game_is_promised_no_answer_and_offered_no_rematch(make_world):
    world = finish(make_world(), players=(*PLAYERS, "Davi"), edition="classic")
    last = {who: world.report(who) for who in (*PLAYERS, "Davi")}
    all_say(world, "REVANCHE")
    world.answer(world.last("Ana"), "COMEÇAR")
    send(world, last["Davi"], "MENSAGEM Ana: começaram sem mim?")
    assert not says(note := world.last("Ana", "Mensagem de Davi"), "Sua resposta")
    assert says(world.answer(note, "foi mal"), "agora você está jogando outra")
    assert "Quero revanche" not in world.answer(last["Ana"], "Parabéns, Carla!").buttons


def test_an_old_button_leads_to_the_next_rematch(make_world):
    world = finish(make_world())
    first = world.report("Ana")
    all_say(world, "REVANCHE")
    world.play_out("jogo-2")
    world.tap(world.tap(first, "Quero revanche"), "Quero revanche")
    assert ("jogo-3", "lobby") in games(world)
