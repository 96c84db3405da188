"""One player has two decisions to make."""

import pytest

from moderator.rules import events as ev
from tests.hosting.playing import all_say, events, says, stage

STAKES = {"mexico": ("venezuela", "california"), "madagascar": ("sudao", "africa-do-sul")}


@pytest.fixture
def world(make_world):
    """Ana and Bruno both attack two lands of Carla's, and Ana is first at both."""
    for seed in range(20):
        world = make_world(seed=seed)
        world.new(contested="choice")
        with world.home.change(), world.table().changing() as table:
            ana, bruno, carla = (each.seat for each in table.players)
            owners = dict.fromkeys(table.position.owners, carla)
            owners |= {
                land: seat for pair in STAKES.values() for land, seat in zip(pair, (ana, bruno), strict=True)
            }
            table.record(ev.Dealt(owners, (), 0))
            table.record(*(ev.Assigned(seat, table.edition.objectives[0]) for seat in (ana, bruno, carla)))
            for land in (land for pair in STAKES.values() for land in pair):
                table.record(ev.Placed(owners[land], armies={land: 3}))
            table.record(ev.Opened(1, "attack", "x", 1, ""))
        all_say(world, "POSIÇÃO")
        world.write("Ana", "Venezuela > México 3\nSudão > Madagascar 3\nPRONTO")
        world.write("Bruno", "Califórnia > México 3\nÁfrica do Sul > Madagascar 3\nPRONTO")
        world.write("Carla", "PASSO\nPRONTO")
        if len(world.table().position.asked_of(ana)) == 2:
            return world
    raise AssertionError("no seed puts Ana first at both")


@pytest.mark.parametrize("on_the_receipt", [True, False])
def test_each_has_its_buttons_and_the_second_keeps_the_first(world, on_the_receipt):
    report, label = world.report("Ana"), "Ir contra Bruno em Madagascar"
    world.tap(report, "Ir contra Carla no México")
    receipt = world.tap(report, "Ir contra Bruno no México")
    assert stage(world) == (1, "decision") and not says(receipt, "primeiro no México")
    assert {"Ir contra Carla em Madagascar", label} == {*receipt.buttons} - {"Desfazer"}
    world.tap(receipt if on_the_receipt else report, label)
    world.tick(minutes=20)
    (decided,) = events(world, ev.Decided)
    assert [(aim.territory, bool(aim.rival)) for aim in decided.targets] == [(land, True) for land in STAKES]


def test_a_trial_shows_both(world):
    world.write("Ana", "ALVO México Bruno")
    trial = world.write("Ana", "TESTAR\nALVO Madagascar")
    assert says(trial, "tropas de Bruno no México") and says(trial, "contra Carla em Madagascar")
