"""Orders that wait for their writer's word."""

from typing import NamedTuple

from moderator.reader.reading import ONE_WORD_ORDERS, Reading
from moderator.reports.buttons import button
from moderator.reports.document import Document
from moderator.reports.receipt import one_word_orders
from moderator.reports.standing import written
from moderator.reports.view import View

_RELEASES = {"stale": "apply", "unconfirmed": "yes", "ambiguous": "orders"}


class HeldMail(NamedTuple):
    why: str
    topic: str  # Of an answer about it.
    reading: Reading


def held_orders(view: View, reading: Reading) -> list[str]:
    cancels = [view.words("question.send_cancel", line=line) for line in written(view, reading.cancels)]
    return [*cancels, *written(view, reading.orders)]


def remind_of(doc: Document, view: View, held: HeldMail) -> None:
    """It has a button only where it shows all that a tap would do."""
    reading, elsewhere = held.reading, doc.words("reminder.held_answer")
    has_more = reading.notes or any(each.name not in ONE_WORD_ORDERS for each in reading.commands)
    if has_more or not reading.changes_orders or held.why not in _RELEASES:
        doc.warn("reminder.held", answer=elsewhere)
        return
    doc.warn(f"reminder.held_{held.why}")
    doc.list([*held_orders(view, reading), *one_word_orders(doc.words, reading)], "quote")
    release = button(doc.words, _RELEASES[held.why])._replace(answers=False, topic=held.topic)
    doc.choose([release], plain=elsewhere)
