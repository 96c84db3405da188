"""The touch page: the link to it, and the mail that comes from it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from moderator.editions.codes import subject_code
from moderator.game.game import Game
from moderator.game.outbox import envelope_for, reply_address, subject_line
from moderator.game.standing import open_orders, standing_of
from moderator.reader.reading import Command, Reading
from moderator.reports.archive.links import page_url, touch_link
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders, gather
from moderator.store.rows import Member


def orders_link(game: Game, member: Member, view: View) -> str:
    """Opens the page on his standing orders. Empty if there is no page, or no order to give."""
    home = game.home
    if not (page := page_url(home.config.public_url, view)):
        return ""
    envelope = envelope_for(home, game.person(member), game, member)
    return touch_link(
        page, view, reply_address(home, envelope), subject_line(envelope, view.title), home.now()
    )


def linking(game: Game, member: Member, write: Callable[[View], Document]) -> Callable[[View], Document]:
    """The same mail, ending in that link."""

    def write_and_link(view: View) -> Document:
        doc = write(view)
        doc.link("report.touch", orders_link(game, member, view))
        return doc

    return write_and_link


class Restated(NamedTuple):
    reading: Reading
    unseen: Orders = Orders()  # Orders that are due now, and were given since the page's link was made.
    clashes: bool = False  # There were such orders, and the new ones leave no room for them.


def restate(game: Game, member: Member, reading: Reading) -> Restated:
    """The page's mail states all that should stand, but for what the page has not seen.

    It has seen an order if the mail gives its subject again, or names it as removed.
    """
    if not reading.says("touch"):
        return Restated(reading)
    edition, new = game.edition, reading.orders.lines
    seen = {code for each in reading.commands if each.name == "touch" for code in each.value.split()}
    seen |= {subject_code(edition, line) for line in [*new, *reading.cancels.lines]}
    standing = open_orders(game, standing_of(game, member)).lines
    gone = [line for line in standing if subject_code(edition, line) in seen]
    unseen = gather([line for line in standing if line not in gone]).only(*game.due_kinds)
    position, together = game.position.seen_by(member.seat), gather(unseen.lines + new)
    outlook = forecast(edition, game.options.rules, position, member.seat, together.only(*game.due_kinds))
    commands, clashes = reading.commands, bool(unseen.kinds) and not outlook.is_clean
    if clashes:
        gone, unseen = gone + unseen.lines, Orders()
    elif unseen.kinds:  # He can neither pass over orders that he has not seen, nor be done with them.
        commands = (*(each for each in commands if each.name != "pass"), Command("wait"))
    # Whether these lines add to the others is not left to the reader, which would have had to infer it.
    inferred = reading.inferred and not reading.amends
    reading = replace(reading, amends=True, cancels=gather(gone), commands=commands, inferred=inferred)
    return Restated(reading, unseen, clashes)
