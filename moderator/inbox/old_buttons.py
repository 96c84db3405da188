"""Taps that do nothing: on a button of a step that has closed, or on the same button again."""

from moderator.commands.pace import ask_for_ready
from moderator.commands.registry import changes_something
from moderator.commands.request import Outcome, Request, marked, say, show
from moderator.home.limits import TIME_TO_CHECK
from moderator.home.references import step_in
from moderator.inbox.letters import open_mail
from moderator.reports.document import Document
from moderator.reports.duty import explain_duty, state_deadline
from moderator.reports.standing import show_orders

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


def is_second_tap(request: Request) -> bool:
    """Of a button that adds, undoes or sends, and so would do it twice."""
    home, mail, reading = request.home, request.mail, request.reading
    adds = step_in(home, mail.headers) and (reading.amends or reading.says("undo", "holiday"))
    sends = reading.notes and request.token and not mail.headers.references  # That button names no step.
    if not (request.verified and request.is_playing and (adds or sends)):
        return False
    last = home.store.inbox.last_word(request.person.id, request.place[1].id, mail.id)
    if not (last and last.status == "done" and last.raw):
        return False
    if sends and mail.arrived - last.arrived > TIME_TO_CHECK:  # Some clients reply with no References.
        return False
    first = open_mail(last)
    return (first.headers.subject, first.letter.lines) == (mail.headers.subject, mail.letter.lines)


def _quoted(request: Request) -> list[str]:
    return [line[:_SHOWN] for line in request.mail.letter.lines if line.strip()]


def refuse_second_tap(request: Request) -> Outcome:
    view = request.view
    outcome = say("buttons.twice") + show(Document.list, _quoted(request), "quote")
    if request.reading.notes or request.reading.says("holiday"):
        return outcome
    return outcome + show(show_orders, view, request.place[1].seat, view.orders) + ask_for_ready(request)


def refuse_old_button(request: Request) -> Outcome:
    return show(_explain, request) + marked("refusal", "orders")


def _explain(doc: Document, request: Request) -> None:
    """With what is due now, and its own buttons."""
    lines = _quoted(request)
    doc.warn("buttons.too_old")
    doc.list(lines, "quote")
    if not (request.topic or request.reading.has_orders):
        doc.offer("again", text="\n".join(lines))
    elif request.is_playing:
        state_deadline(doc, request.view)
        explain_duty(doc, request.view)
