"""A player's standing is kept up mail by mail, and is always what all his mails come to."""

from datetime import timedelta
from random import Random

import pytest

from moderator.game.folding import Standing, fold
from moderator.game.standing import standing_of
from moderator.home.home import Home
from moderator.rules.orders import Attack, Placement, gather
from moderator.store.rows import Submission
from moderator.store.submissions import SubmissionRows
from tests.hosting.playing import lands, member, standing
from tests.hosting.world import START

LINES = [
    line for land in ("peru", "egito") for n in (1, 2) for line in (Placement(land, n), Attack(land, "x", n))
]


def any_mail(chance, number):
    def some():
        return gather(chance.sample(LINES, chance.randrange(3)))

    return Submission(
        id=number,
        member=1,
        round=1,
        step=chance.randint(1, 2),
        arrived=START + timedelta(minutes=number - chance.choice([0, 0, 0, 1, 5])),
        orders=some(),
        cancels=chance.choice([None, some()]),
        clears=chance.choice([(), (), ("attacks",)]),
        undoes=chance.choice([0, 0, chance.randrange(number)]),
        ready=chance.choice([None, True, False]),
    )


def test_mail_by_mail_comes_to_the_same_as_all_at_once():
    for seed in range(200):
        chance, so_far = Random(seed), Standing()
        mails = [any_mail(chance, number) for number in range(1, 13)]
        for count, mail in enumerate(mails, 1):
            so_far = so_far.after([mail])
            assert so_far == fold(mails[:count]), seed


@pytest.fixture
def placed(make_world):
    world = make_world()
    world.new()
    world.answer(world.report("Ana"), f"{lands(world, 'Ana')[0]} 1")
    assert standing(world, "Ana")
    return world


def test_a_flood_reads_each_of_its_rows_once(placed, monkeypatch):
    read, decode = [], SubmissionRows._row
    monkeypatch.setattr(SubmissionRows, "_row", lambda rows, cells: read.append(cells) or decode(rows, cells))
    report, own = placed.report("Ana"), lands(placed, "Ana")
    for number in range(30):
        placed.post(report.reply(f"{own[number % 5]} 2" if number < 20 else "DESFAZER"))
    placed.tick()
    assert len(read) == len(set(read)) >= 30
    assert standing(placed, "Ana") == [f"{own[4]}, 2"]


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_mail_that_is_rolled_back_leaves_no_trace(placed, is_nested):
    game, ana, before = placed.table(), member(placed, "Ana"), standing(placed, "Ana")
    store = game.store

    def fail():
        with pytest.raises(ZeroDivisionError), store.transaction():
            mail = Submission(member=ana.id, round=1, step=1, arrived=placed.now, clears=("placements",))
            store.submissions.add(mail)
            assert not standing_of(game, ana).orders.kinds
            raise ZeroDivisionError

    if is_nested:
        with store.transaction():
            fail()
    else:
        fail()
    assert standing(placed, "Ana") == before


def test_what_another_process_deletes_is_gone(placed):
    with Home(placed.home.path) as other:
        other.store.submissions.delete()
    assert not standing(placed, "Ana")
