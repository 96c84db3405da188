"""Looks at one game after a complete poll: closes, pauses or reminds, and says when to look again."""

from datetime import datetime
from functools import partial

from moderator.game.clock import count_awaited, pause
from moderator.game.game import Game
from moderator.game.outbox import write_to
from moderator.game.phases import close_step, end, is_deserted
from moderator.game.standing import last_arrival, owing, unconfirmed_mail, unready
from moderator.reports.document import Document
from moderator.reports.duty import explain_duty
from moderator.reports.view import View
from moderator.rules.events import Ended

# Computer players left to themselves can hold each other off for ever.
_LAST_DESERTED_ROUND = 200


def awaits_reports(game: Game) -> bool:
    """One refused recipient delays nobody; a server that refuses them all does."""
    if count_awaited(game, "queued", "refusals = 0"):
        return True
    if game.row.forced:
        return False  # The operator's way past a report that cannot be written or sent.
    if count_awaited(game, "failed"):
        return True
    return bool(count_awaited(game, "queued")) and not count_awaited(game, "sent")


def _awaits_a_question(game: Game) -> bool:
    """The grace for a held mail runs from when its writer can be asked about it."""
    unsent = "game = ? AND status = 'queued' AND kind = 'receipt' AND refusals = 0"
    row = game.row
    return bool(row.hold and not row.forced and game.store.outbox.count(unsent, row.id))


def review(game: Game, polled: datetime) -> None:
    """`polled` is when the last complete poll began; all its mail has been handled."""
    row, now = game.row, game.home.now()
    row.wake = None  # Sending a report, or resuming, wakes it again.
    if not game.is_running or row.paused or awaits_reports(game) or _awaits_a_question(game):
        return
    closes = max(game.cutoff, row.hold or game.cutoff) if not row.forced else game.cutoff
    is_held = row.hold is not None and polled < row.hold
    row.wake = now
    if is_deserted(game) and game.position.round > _LAST_DESERTED_ROUND:
        end(game, Ended("draw", ()))
    elif is_deserted(game):
        close_step(game, now)
    elif polled >= closes:
        if row.forced or game.position.questions or len(owing(game)) < len(game.present):
            close_step(game, game.cutoff)
        else:
            pause(game, "moderator")
    elif not is_held and _is_everyone_ready(game):
        close_step(game, max(now, last_arrival(game) or now))
    else:
        if row.reminder and row.reminder <= polled:
            row.reminder = None
            for member in owing(game) if row.deadline and polled < row.deadline else ():
                write_to(game, member, "reminder", partial(_remind, bool(unconfirmed_mail(game, member))))
        row.wake = min(time for time in (closes, row.reminder, row.hold if is_held else None) if time)


def _is_everyone_ready(game: Game) -> bool:
    if not game.position.questions and (game.options.early == "never" or not game.present):
        return False
    return not unready(game)


def _remind(has_held_mail: bool, doc: Document, view: View) -> None:
    doc.title = view.words("title.reminder", round=view.position.round)
    doc.say("reminder.decision" if view.position.questions else "reminder.orders")
    if has_held_mail:
        doc.warn("reminder.held")
    explain_duty(doc, view)
