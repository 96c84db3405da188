"""At single pace one mail carries the placement and the attacks, and neither may cost him the other."""

import pytest

from tests.hosting.playing import is_ready, says, stage, standing

PLACED, UNSIZED = "5 em dudinka", "5 em dudinka e ataco a sibéria de dudinka"


@pytest.fixture
def world(make_world):
    """Only Ana has yet to play."""
    world = make_world()
    world.new(players=("Ana", "Bruno", "Carla", "Davi"), pace="single")
    for who in ("Bruno", "Carla", "Davi"):
        world.tap(world.report(who), "Usar estas ordens")
    return world


def test_an_attack_beside_a_whole_placement_is_asked_about(world):
    receipt = world.write("Ana", f"{PLACED}. ataco a mongólia, pronto")
    assert says(receipt, "com quantos?") and not is_ready(world, "Ana")
    world.answer(receipt, "3")
    assert standing(world, "Ana") == ["Dudinka, 5", "Dudinka > Mongólia 3"]


def test_a_pronto_that_crosses_the_question_does_not_drop_the_attack(world):
    report = world.report("Ana")
    world.post(report.reply(UNSIZED))
    world.post(report.reply("pronto"))
    world.tick()
    assert stage(world) == (1, "placement") and says(world.last("Ana"), "com quantos?")
    world.answer(report, "pronto")
    assert stage(world)[0] == 2


def test_a_pronto_in_answer_to_the_question_drops_it(world):
    receipt = world.write("Ana", UNSIZED)
    assert says(receipt, "isso fica de fora")
    world.answer(receipt, "pronto")
    assert stage(world)[0] == 2


def test_a_new_placement_leaves_the_question_open(world):
    receipt = world.answer(world.write("Ana", UNSIZED), "pensando bem, 3 em dudinka e 2 em vladivostok")
    world.answer(receipt, "2")
    assert "Dudinka > Sibéria 2" in standing(world, "Ana")


def test_the_last_player_has_a_moment_to_add_his_attacks(world):
    assert says(world.write("Ana", f"{PLACED}, pronto"), "Você não mandou nenhum ataque")
    assert stage(world) == (1, "placement")
    world.tick(minutes=15)
    assert stage(world)[0] == 2


def test_tidy_orders_close_the_round_at_once(world):
    world.write("Ana", "Dudinka, 5\nPRONTO")
    assert stage(world)[0] == 2


@pytest.mark.parametrize("text", ["passo, pronto", "PASSO\nPRONTO"])
def test_a_pass_that_wipes_his_placement_waits_for_him(world, text):
    receipt = world.answer(world.write("Ana", PLACED), text)
    world.tick(hours=1)
    world.tap(receipt, "Desfazer")
    assert standing(world, "Ana") == ["Dudinka, 5"]


def test_an_excess_is_taken_from_the_placement_and_not_from_the_attack(world):
    receipt = world.write("Ana", "6 em dudinka, dudinka ataca mongólia com 4")
    world.tap(receipt, "Menos 1 em Dudinka")
    assert set(standing(world, "Ana")) == {"Dudinka, 5", "Dudinka > Mongólia 4"}


@pytest.mark.parametrize(
    "mails",
    [[f"{PLACED}, pronto. ataquem a china, gente"], [UNSIZED, "desisti do ataque, 5 no méxico. pronto"]],
)
def test_an_attack_that_is_not_his_or_no_longer_his_holds_nothing_up(world, mails):
    for text in mails:
        world.answer(world.last("Ana"), text)
    assert is_ready(world, "Ana")
