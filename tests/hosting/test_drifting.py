"""One who drifts away, or wants to, is told what is so, and holds nobody up."""

from datetime import timedelta

import pytest

from tests.hosting.clubs import finish
from tests.hosting.deciding import ask_for_a_cut
from tests.hosting.playing import (
    all_say,
    dealt,
    front,
    game,
    member,
    place,
    readers,
    says,
    send,
    stage,
    titled,
)
from tests.hosting.test_leaving import tell

OTHERS = ["Bruno", "Carla"]


@pytest.fixture
def absent(make_world):
    """Ana has missed a round, and the next has begun."""
    world = dealt(make_world, absence=2)
    for _ in range(2):
        all_say(world, "PASSO\nPRONTO", OTHERS)
        world.tick(hours=25)
    assert (member(world, "Ana").away, stage(world)) == ("absent", (2, "placement"))
    return world


@pytest.mark.parametrize(
    "text", ["não vou mais jogar, podem seguir sem mim", "para de me mandar email", "me tira da lista"]
)
def test_a_wish_to_leave_is_answered_with_the_way_to(make_world, text):
    world = dealt(make_world)
    assert says(world.write("Ana", text), "responda DESISTIR") and not member(world, "Ana").away


def test_a_watcher_who_wants_no_more_mail_gets_none(make_world):
    world = dealt(make_world)
    world.answer(world.write_afresh("Davi", "ASSISTIR jogo"), "SIM")
    reply = world.write("Davi", "não quero mais receber esses emails")
    assert says(reply, "não vai mais receber") and not says(reply, "Os jogadores têm até")
    assert "davi" not in readers(all_say(world, "PASSO\nPRONTO"))


def test_after_parar_he_is_told_how_to_get_his_seat_back(make_world):
    world = dealt(make_world)
    stopped = world.write("Ana", "PARAR")
    assert says(stopped, "responda VOLTAR")
    assert says(world.answer(stopped, "JOGOS"), "o computador joga por você até você responder VOLTAR")
    tell(world, "Ana", "VOLTAR")
    assert not member(world, "Ana").away


def test_an_absent_player_is_not_told_that_his_armies_will_be_lost(absent):
    assert not says(absent.write("Ana", "ainda tô no jogo?"), "se perde")


def test_an_absent_player_is_told_that_a_draw_can_pass_without_him(absent):
    tell(absent, "Bruno", "VOTAR EMPATE")
    notice = absent.last("Ana")
    assert says(notice, "pode passar sem o seu voto")
    absent.tap(notice, "Não quero empate")
    tell(absent, "Carla", "VOTAR EMPATE")
    assert absent.table().is_running


def test_the_autopilot_for_all_of_a_holiday_ends_the_wait_for_it(make_world):
    world = dealt(make_world)
    world.write("Ana", "FÉRIAS 4")
    assert says(world.write("Ana", "não quero travar vocês, joga por mim até domingo"), "suas férias")
    place(world, "PRONTO", players=OTHERS)
    world.tick()
    world.tick(minutes=20)
    assert stage(world) == (1, "attack") and game(world).deadline - world.now < timedelta(hours=25)


def test_the_autopilot_for_part_of_a_holiday_leaves_it(make_world):
    world = dealt(make_world)
    world.write("Ana", "FÉRIAS 4")
    world.write("Ana", "joga por mim até amanhã")
    assert member(world, "Ana").back


def test_a_traveller_can_stay_away_longer(make_world):
    world = dealt(make_world)
    world.write("Ana", "joga por mim até quarta")
    assert says(world.write("Ana", "vou ficar mais uns dias, joga até sexta"), "por você até sexta")
    assert "Joga por mim até 6/3" in world.write("Ana", "só volto sábado").buttons
    assert says(world.write("Ana", "mais 2 dias"), "JOGA POR MIM ATÉ DOMINGO")


def test_one_who_is_back_early_gets_the_report_and_no_nudge_with_it(make_world):
    world = dealt(make_world)
    world.write("Ana", "FÉRIAS 5")
    place(world, "PRONTO", players=OTHERS)
    world.tick(hours=48)
    assert titled(tell(world, "Ana", "voltei"), "").count("Ana") == 1


def test_the_computers_pronto_is_not_called_his(make_world):
    world = dealt(make_world)
    world.write("Ana", "joga por mim até quarta")
    for _ in range(2):
        all_say(world, "PASSO\nPRONTO", OTHERS)
        world.tick(minutes=20)
    reply = world.write("Ana", f"{front(world, 'Ana')[0]} 1")
    assert says(reply, "Esta fase agora está com você") and not says(reply, "Seu PRONTO")


def test_words_for_a_phase_that_has_closed_are_told_so(make_world):
    world = dealt(make_world)
    old = world.report("Ana")
    assert not says(world.answer(old, "putz, ainda dá tempo?"), "já fechou")
    all_say(world, "PASSO\nPRONTO")
    assert says(world.answer(old, "putz, ainda dá tempo?"), "de uma fase que já fechou")


def test_a_report_before_a_cut_says_that_the_placements_are_yet_to_show(make_world):
    world = dealt(make_world)
    ask_for_a_cut(world)
    assert says(world.report("Bruno"), "só aparecem depois do corte")


@pytest.mark.parametrize(
    ("text", "invited"),
    [
        ("quero revanche mas sem a Carla", []),
        ("REVANCHE\nmas com prazo de 2 dias", []),
        ("Revanche!\nMas que jogo, hein", OTHERS),
        ("Perdi, mas foi bom. Quero revanche!", OTHERS),
    ],
)
def test_a_rematch_on_other_terms_invites_nobody_yet(make_world, text, invited):
    world = finish(make_world(rematches=True))
    assert titled(tell(world, "Ana", text), "Convite") == invited
    assert ("Quero revanche" in world.last("Ana").buttons) == (not invited)


def test_any_player_can_start_a_rematch_once_the_wait_for_its_guests_is_over(make_world):
    world = finish(make_world(rematches=True), edition="classic", computers=1)
    tell(world, "Ana", "REVANCHE")
    send(world, world.last("Bruno", "Convite"), "ENTRAR")
    world.answer(world.last("Bruno"), "COMEÇAR")
    assert world.table("jogo-2").row.status == "lobby"
    assert readers(world.tick(days=3)) == ["ana", "bruno"]
    world.tap(world.last("Bruno"), "Começar com quem já topou")
    assert world.table("jogo-2").is_running
