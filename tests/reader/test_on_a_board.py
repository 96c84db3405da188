"""With a position, plain orders read as written, and no text crashes the reader or blows up its search."""

import json
import re
from collections import Counter
from random import Random

import pytest

from moderator.editions.notation import write_orders
from moderator.reader import resolve
from moderator.reader.text import Reader
from moderator.rules.orders import gather
from tests.benchmarks.orders import HOSTILE, text_of
from tests.benchmarks.replies import FILES
from tests.reader.boards import STEPS, dealt, possible_order
from tests.reader.editions import EDITIONS
from tests.reader.test_properties import PHRASES, styled

MAILS = [
    mail
    for file in FILES
    for line in file.read_text("utf-8").splitlines()
    for mail in json.loads(line)["mails"]
]
TEXTS = [re.findall(r"\w+|\W", text.replace("⏎", "\n").replace("⇥", "\t")) for text in MAILS + PHRASES]


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_a_bare_list_in_any_style_is_read_as_written(edition):
    for seed in range(100):
        chance = Random(seed)
        situation = dealt(edition, chance, chance.choice(("placements", "attacks")))
        orders = [possible_order(situation, chance) for _ in range(chance.randint(1, 5))]
        lines = "\n".join(styled(chance, edition, situation.names, order) for order in orders).split("\n")
        reading = Reader(situation).read(lines)
        assert (reading.orders, reading.problems, reading.inferred) == (gather(orders), (), False), lines


def garbled(chance, edition):
    """Real mail, spliced, with the edition's names strewn in."""
    pieces = list(chance.choice(TEXTS))
    for _ in range(chance.randrange(5)):
        at, other = chance.randrange(len(pieces) + 1), chance.choice(TEXTS)
        name = f" {chance.choice(list(edition.territories.values())).name} "
        pieces[at : at + chance.randrange(4)] = chance.choice(
            [[name], other[chance.randrange(len(other) + 1) :]]
        )
    return "".join(pieces).split("\n")


@pytest.mark.parametrize(("name", "count"), [("classic", 400), ("roma", 100), ("islands", 100)])
def test_no_text_crashes_it_and_what_it_reads_is_well_formed(name, count):
    edition = EDITIONS[name]
    for seed in range(count):
        chance = Random(seed)
        situation = dealt(edition, chance, chance.choice(STEPS + STEPS[::2]), standing=chance.randrange(4))
        lines = garbled(chance, edition)
        reading = Reader(situation).read(lines)
        assert not Counter(reading.cancels.lines) - Counter(situation.standing.lines), lines
        assert all({*each.suggestions} <= edition.territories.keys() for each in reading.problems), lines
        for orders in (
            reading.orders,
            *(each.orders for problem in reading.problems for each in problem.answers),
        ):
            write_orders(edition, situation.names, "pt", orders)
            assert all(line.armies >= 0 for line in orders.placements), lines


@pytest.mark.parametrize("kind", ["order words at random", "changes", "lists"])
def test_the_search_stops_at_its_limit_and_says_so(monkeypatch, kind):
    weighed, weigh = [], resolve.best_meaning
    monkeypatch.setattr(resolve, "best_meaning", lambda draft: weighed.append(draft) or weigh(draft))
    situation = dealt(EDITIONS["classic"], Random(1), "attacks", standing=20)
    reading = Reader(situation).read(text_of(HOSTILE[kind], 2_000))
    assert 0 < len(weighed) <= resolve.MOST_DRAFTS
    assert "too_long" in {problem.trouble for problem in reading.problems}
