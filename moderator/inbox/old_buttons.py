"""A button belongs to the step in which it was mailed: tapped later, it does nothing."""

from moderator.commands.registry import changes_something
from moderator.commands.request import Outcome, Request, marked, show
from moderator.home.references import step_in
from moderator.reports.document import Document
from moderator.reports.duty import explain_duty, state_deadline

_SHOWN = 200  # Characters of a line.


def is_old_button(request: Request) -> bool:
    """Unless it only asks for something, as POSIÇÃO does."""
    game, reading = request.game, request.reading
    if (
        not game
        or not request.verified
        or not 0 < step_in(request.home, request.mail.headers) < game.row.step
    ):
        return False
    return bool(request.topic or reading.has_orders or changes_something(request))


def refuse_old_button(request: Request) -> Outcome:
    return show(_explain, request) + marked("refusal", "orders")


def _explain(doc: Document, request: Request) -> None:
    """With what is due now, and its own buttons."""
    lines = [line[:_SHOWN] for line in request.mail.letter.lines if line.strip()]
    doc.warn("buttons.too_old")
    doc.list(lines, "quote")
    if not (request.topic or request.reading.has_orders):
        doc.offer("again", text="\n".join(lines))
    elif request.is_playing:
        state_deadline(doc, request.view)
        explain_duty(doc, request.view)
