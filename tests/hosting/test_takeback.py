"""`undo`, in every step and at both paces."""

from datetime import timedelta

import pytest

from moderator.inbox import handle
from moderator.record.events import Revealed, Undone
from moderator.record.verify import check_extends, verify
from moderator.rules.events import Battle, Opened, Ordered
from tests.hosting.deciding import ask_for_a_cut, ask_for_a_target, bring_to_contest
from tests.hosting.operating import command, do, refusal
from tests.hosting.playing import dealt, events, game, land, place, post, reports, says, seat, stage


def after_placement(world):
    place(world, "PRONTO")
    world.tick()


def after_a_cut(world):
    world.write(ask_for_a_cut(world), f"CORTAR Ana {land(world, 'Ana')} 1")


def after_battles(world):
    world.write(*ask_for_a_target(world))


MOMENTS = [after_placement, ask_for_a_cut, after_a_cut, ask_for_a_target, after_battles]
everywhere = pytest.mark.parametrize(
    ("pace", "reach"), [(pace, reach) for pace in ("double", "single") for reach in MOMENTS]
)


def board(world):
    position = game(world).position
    return (
        stage(world),
        position.owners,
        position.armies,
        position.hands,
        position.questions,
        game(world).luck,
    )


def undo(world, mode):
    earlier = world.verify()
    do(world, "undo", "jogo", mode)
    told = "O operador refez" if mode == "--redo" else "O operador desfez"
    assert [says(mail, told) for mail in reports(world.tick())] == [True] * 3
    check_extends(world.verify(), earlier)
    check_extends(verify(world.report("Bruno").log), earlier)


def finish(world):
    """Only a finished log is checked in full."""
    world.play_step()
    if world.table().is_running:
        do(world, "abort", "jogo")
    world.tick()
    assert world.verify().finished


@everywhere
def test_redo_comes_out_the_same(make_world, pace, reach):
    world = dealt(make_world, pace=pace, contested="choice")
    reach(world)
    before = board(world)
    undo(world, "--redo")
    assert board(world) == before
    assert game(world).phase_secret not in [event.secret for event in events(world, Revealed)]
    finish(world)


@everywhere
def test_reopen_asks_again_under_a_new_secret(make_world, pace, reach):
    world = dealt(make_world, pace=pace, contested="choice")
    reach(world)
    spent = {event.commitment for event in events(world, Opened)}
    undo(world, "--reopen")
    was_attack = pace == "double" and reach in (ask_for_a_target, after_battles)
    assert stage(world) == (1, "attack" if was_attack else "placement")
    assert game(world).position.commitment not in spent
    assert game(world).deadline >= world.now + timedelta(days=1)
    assert "no phase to take back" in refusal(world, "undo", "jogo", "--reopen")
    finish(world)


@pytest.mark.no_net
def test_reopened_orders_stand_until_changed_and_absence_is_counted_once(make_world):
    world = dealt(make_world, absence=2)
    place(world, players=["Ana", "Bruno"])
    world.tick(hours=25)
    undo(world, "--reopen")
    post(world, "Ana", "PASSO")
    world.tick(hours=25)
    again = {game(world).names[order.seat]: len(order.placements) for order in events(world, Ordered)[3:]}
    assert again == {"Ana": 0, "Bruno": 1, "Carla": 0}
    assert len(world.table().present) == 3


@pytest.mark.no_net
def test_redo_takes_in_mail_that_was_on_time_but_set_aside(make_world, monkeypatch):
    world = dealt(make_world)
    monkeypatch.delenv("MODERATOR_DEBUG", raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(handle, "identify", None)
        place(world, players=["Ana"])
        world.tick(healthy=False)
    place(world, players=["Bruno"])
    world.now += timedelta(days=2)
    place(world, players=["Carla"])  # Too late.
    world.tick()
    undo(world, "--redo")
    written = [game(world).names[order.seat] for order in events(world, Ordered) if not order.silent]
    assert sorted(written) == ["Ana", "Bruno", "Bruno"]
    do(world, "status")


def test_redo_keeps_the_orders_of_a_seat_that_has_changed_hands(make_world):
    world = dealt(make_world, absence=1)
    place(world, players=["Ana", "Bruno"])
    world.tick(hours=25)  # The computer takes Carla's seat.
    before = board(world)
    do(world, "replace", "jogo", "Ana", "davi@example.org")
    undo(world, "--redo")
    assert board(world) == before


def test_redo_keeps_what_was_written_for_the_next_phase(make_world):
    world = dealt(make_world)
    texts, _ = bring_to_contest(world)
    for who, (placing, _) in texts.items():
        post(world, who, f"{placing}\nPRONTO")
    world.tick()
    who = list(texts)[-1]
    world.write(who, texts[who][1])
    undo(world, "--redo")
    world.tick(hours=25)
    assert [battle.attacker for battle in events(world, Battle)] == [seat(world, who)]


def test_there_must_be_a_phase_to_take_back_and_a_way_to_do_it(make_world):
    world = dealt(make_world)
    assert "no phase to take back" in refusal(world, "undo", "jogo", "--redo")
    assert command(world, "undo", "jogo").status == 2
    assert events(world, Undone) == []


def test_one_who_had_left_as_eliminated_hears_of_the_phase_that_brings_him_back(make_world):
    world = dealt(make_world)
    world.play_step()
    with world.home.change(), world.table().changing() as table:
        table.players[0].muted = True
    do(world, "undo", "jogo", "--reopen")
    assert len([mail for mail in world.tick() if mail.log]) == 3
