"""The examples in docs/orders.md read as it says."""

import re

from moderator.editions.notation import write_orders
from moderator.reader.reading import Reading
from moderator.reader.text import read_text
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


def test_the_accepted_styles():
    for written, orders in examples(r"^`([^`]+)` \| `(.+)`$"):
        assert canonical(written, "pt") == orders.split("` `")


def test_chat_talk_and_problems():
    for written, taken in examples(r"^`([^`]+)` \| (chat|talk|problem)$"):
        reading = read(written)
        found = "problem" if reading.problems else "talk" if reading.remarks else "chat"
        assert (found, reading.orders.kinds) == (taken, ()), written
