"""The two decision steps, at both paces."""

from datetime import timedelta

import pytest

from moderator.record.events import Revealed
from moderator.rules.events import Battle, Decided, Placed
from tests.hosting.deciding import ask_for_a_cut, ask_for_a_target, bring_to_contest
from tests.hosting.playing import dealt, events, game, land, place, placement, post, reports, stage, titled

both_paces = pytest.mark.parametrize("pace", ["double", "single"])


@both_paces
def test_a_cut_is_asked_by_mail_and_closes_when_answered(make_world, pace):
    world = dealt(make_world, pace=pace, early="never")
    chooser = ask_for_a_cut(world)
    assert timedelta(hours=6) <= game(world).deadline - world.now <= timedelta(hours=6, minutes=1)
    assert "CORTAR" in world.report(chooser).example
    assert events(world, Revealed) == []
    world.write(chooser, f"CORTAR Ana {land(world, 'Ana')} 1")
    assert stage(world) == ((1, "attack") if pace == "double" else (2, "placement"))
    assert [list(placed.cut.values()) for placed in events(world, Placed) if placed.cut] == [[1]]
    assert world.verify().dice


@both_paces
def test_a_target_is_asked_by_mail_and_closes_when_answered(make_world, pace):
    world = dealt(make_world, pace=pace, contested="choice")
    chooser, answer = ask_for_a_target(world)
    assert "ALVO" in world.report(chooser).example
    assert events(world, Battle) == []
    world.write(chooser, answer)
    assert stage(world) == (2, "placement")
    assert events(world, Battle)[0].strike
    assert world.verify().dice


def test_an_unanswered_decision_gets_a_reminder_and_ends_at_its_deadline(make_world):
    world = dealt(make_world)
    chooser = ask_for_a_cut(world)
    assert titled(world.tick(hours=4), "lembrete") == [chooser]
    world.tick(hours=3)
    assert (stage(world), game(world).paused) == ((1, "attack"), "")
    assert [sum(placed.trimmed.values()) for placed in events(world, Placed) if placed.trimmed] == [1]


@both_paces
def test_a_cut_sent_ahead_skips_the_step(make_world, pace):
    world = dealt(make_world, pace=pace)
    place(world, f"CORTAR Ana {land(world, 'Ana')} 1", players=["Bruno", "Carla"])
    post(world, "Ana", placement(world, "Ana", extra=1))
    assert titled(world.tick(hours=25), "decisão") == []
    assert [len(decision.cuts) for decision in events(world, Decided)] == [1]
    assert game(world).step == 2


def test_a_target_sent_ahead_skips_the_step_and_one_mail_plays_a_single_round(make_world):
    world = dealt(make_world, pace="single", contested="choice")
    texts, target = bring_to_contest(world)
    for who, (placing, attacking) in texts.items():
        post(world, who, placing if attacking == "PASSO" else f"{placing}\n{attacking}\nALVO {target}")
    mails = world.tick(hours=25)
    assert (stage(world), len(reports(mails))) == ((2, "placement"), 3)
    assert [len(decision.targets) for decision in events(world, Decided)] == [1]
    assert world.verify().dice


@both_paces
def test_nobody_waits_for_a_cut_that_can_be_made_in_only_one_place(make_world, pace):
    world = dealt(make_world, pace=pace)
    place(world, players=["Bruno", "Carla"])
    post(world, "Ana", f"{land(world, 'Ana')} 9")
    mails = world.tick(hours=25)
    assert titled(mails, "decisão") == [] and "só havia um lugar para cortar" in world.report("Ana").text
    assert [sum(placed.trimmed.values()) for placed in events(world, Placed) if placed.trimmed] == [7]
    world.verify()


def test_only_who_has_a_choice_is_asked_and_named(make_world):
    world = dealt(make_world)
    place(world, players=["Carla"])
    post(world, "Ana", f"{land(world, 'Ana')} 4")
    post(world, "Bruno", placement(world, "Bruno", extra=1))
    world.tick(hours=25)
    idle, real = (game(world).names[each.chooser] for each in game(world).position.questions)
    assert idle != real and "CORTAR" in world.report(real).text
    assert (
        f"falta uma decisão de {real}," in world.report(idle).text and "CORTAR" not in world.report(idle).text
    )
    assert "vai escolher" not in world.report("Ana").text
