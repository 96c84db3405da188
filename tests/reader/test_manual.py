"""The examples in docs/orders.md read as it says."""

import re
from contextlib import closing

import pytest
from msgspec.structs import replace

from moderator.editions.notation import write_orders
from moderator.game.views import situation_for
from moderator.mail.incoming import Letter
from moderator.reader.read import read as read_mail
from moderator.reader.reading import Reading
from moderator.reader.text import Reader, read_text
from moderator.rules.orders import gather
from tests.hosting.playing import member
from tests.hosting.tables import RestoredWorld
from tests.paths import manual_page
from tests.reader.editions import EDITIONS
from tests.reader.tables import PLAYERS

MANUAL = manual_page("orders.md")


def read(written):
    return read_text(EDITIONS["classic"], PLAYERS, written.split("⏎"))


def canonical(written, language):
    reading = read(written)
    assert reading == Reading(reading.orders), written
    return write_orders(EDITIONS["classic"], PLAYERS, language, reading.orders)


def examples(row):
    found = re.findall(row, MANUAL, re.MULTILINE)
    assert found
    return found


def test_the_canonical_forms():
    for portuguese, english in examples(r"^[^`|\n]+ \| `(.+)` \| `(.+)`$"):
        assert (canonical(english, "pt"), canonical(portuguese, "en")) == ([portuguese], [english])


@pytest.fixture(scope="module")
def bruno(tmp_path_factory):
    """The manual's examples are his."""
    world = RestoredWorld("b4a", tmp_path_factory.mktemp("manual") / "home")
    with closing(world.home.store):
        return situation_for(world.table("copa"), member(world, "Bruno", "copa"))


def in_portuguese(orders):
    return write_orders(EDITIONS["classic"], PLAYERS, "pt", orders)


def test_the_opening_example(bruno):
    ((written, *orders),) = examples(r"^> (.+)\n\nThe receipt lists `(.+)` and `(.+)`,")
    reading = Reader(bruno).read([written])
    assert (in_portuguese(reading.orders), reading.says("ready"), reading.problems) == (orders, True, ())


def test_the_changes(bruno):
    (before,) = examples(r"After `(.+)`:$")
    first = read(before).orders
    for written, orders in examples(r"^`([^`]+)` \| `(.+)`$"):
        reading = Reader(replace(bruno, standing=first)).read([written])
        kept = [line for line in first.lines if reading.amends and line not in reading.cancels.lines]
        assert in_portuguese(gather(kept + reading.orders.lines)) == orders.split("` `")


def test_chat_talk_questions_and_problems(bruno):
    for written, taken in examples(r"^`([^`]+)` \| (chat|talk|question|problem)$"):
        reading = read_mail(Letter((written,)), bruno)
        found = ["question" if problem.answers else "problem" for problem in reading.problems]
        assert (found or ["talk" if reading.remarks else "chat"], reading.orders.kinds) == ([taken], ()), (
            written
        )
