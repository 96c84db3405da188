"""Looks at one game after a complete poll: closes, pauses or reminds, and says when to look again."""

from datetime import datetime
from functools import partial

from moderator.hosting.game.clock import count_awaited, pause
from moderator.hosting.game.phases import close_step, end, is_deserted
from moderator.hosting.game.standing import last_arrival, owing, unconfirmed_mail, unready
from moderator.hosting.game.table import Table
from moderator.hosting.outbound.post import write_to
from moderator.reports.document import Document
from moderator.reports.duty import explain_duty
from moderator.reports.view import View
from moderator.rules.events import Ended

# Computer players left to themselves can hold each other off for ever.
_LAST_DESERTED_ROUND = 200


def awaits_reports(table: Table) -> bool:
    """One refused recipient delays nobody; a server that refuses them all does."""
    if count_awaited(table, "queued", "refusals = 0"):
        return True
    if table.game.forced:
        return False  # The operator's way past a report that cannot be written or sent.
    if count_awaited(table, "failed"):
        return True
    return bool(count_awaited(table, "queued")) and not count_awaited(table, "sent")


def _awaits_a_question(table: Table) -> bool:
    """The grace for a held mail runs from when its writer can be asked about it."""
    unsent = "game = ? AND status = 'queued' AND kind = 'receipt' AND refusals = 0"
    game = table.game
    return bool(game.hold and not game.forced and table.store.outbox.count(unsent, game.id))


def review(table: Table, polled: datetime) -> None:
    """`polled` is when the last complete poll began; all its mail has been handled."""
    game, now = table.game, table.home.now()
    game.wake = None  # Sending a report, or resuming, wakes it again.
    if not table.is_running or game.paused or awaits_reports(table) or _awaits_a_question(table):
        return
    closes = max(table.cutoff, game.hold or table.cutoff) if not game.forced else table.cutoff
    is_held = game.hold is not None and polled < game.hold
    game.wake = now
    if is_deserted(table) and table.position.round > _LAST_DESERTED_ROUND:
        end(table, Ended("draw", ()))
    elif is_deserted(table):
        close_step(table, now)
    elif polled >= closes:
        if game.forced or table.position.questions or len(owing(table)) < len(table.present):
            close_step(table, table.cutoff)
        else:
            pause(table, "moderator")
    elif not is_held and _is_everyone_ready(table):
        close_step(table, max(now, last_arrival(table) or now))
    else:
        if game.reminder and game.reminder <= polled:
            game.reminder = None
            for member in owing(table) if game.deadline and polled < game.deadline else ():
                write_to(table, member, "reminder", partial(_remind, bool(unconfirmed_mail(table, member))))
        game.wake = min(time for time in (closes, game.reminder, game.hold if is_held else None) if time)


def _is_everyone_ready(table: Table) -> bool:
    if not table.position.questions and (table.options.early == "never" or not table.present):
        return False
    return not unready(table)


def _remind(has_held_mail: bool, doc: Document, view: View) -> None:
    doc.title = view.words("title.reminder", round=view.position.round)
    doc.say("reminder.decision" if view.position.questions else "reminder.orders")
    if has_held_mail:
        doc.warn("reminder.held")
    explain_duty(doc, view)
