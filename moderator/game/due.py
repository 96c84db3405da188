"""Looks at one game after a complete poll: closes, pauses or reminds, and says when to look again."""

from datetime import datetime
from functools import partial

from moderator.game.absence import is_deserted, is_forgotten
from moderator.game.clock import awaits_reports, pause
from moderator.game.game import Game
from moderator.game.outbox import write_to
from moderator.game.phases import close_step, end
from moderator.game.standing import last_arrival, owing, submissions, unready
from moderator.reports import notices
from moderator.rules.events import Ended

# Computer players left to themselves can hold each other off for ever.
_LAST_DESERTED_ROUND = 200


def _awaits_a_question(game: Game) -> bool:
    """The grace for a held mail runs from when its writer can be asked about it."""
    row, outbox = game.row, game.store.outbox
    return bool(
        row.hold and not row.forced and outbox.count(game=row.id, status="queued", kind="receipt", refusals=0)
    )


def review(game: Game, polled: datetime, awaited: datetime | None = None) -> None:
    """`polled` is when the last complete poll began. Its mail is handled, or `awaited` until then."""
    row, now = game.row, game.home.now()
    row.wake = None  # Sending a report, or resuming, wakes it again.
    if not game.is_running or row.paused or awaits_reports(game) or _awaits_a_question(game):
        return
    hold = max(filter(None, (row.hold, awaited)), default=None)
    closes = max(game.cutoff, hold or game.cutoff) if not row.forced else game.cutoff
    held = max((time for time in (hold, _last_settling(game)) if time and polled < time), default=None)
    row.wake = now
    if is_deserted(game) and game.position.round > _LAST_DESERTED_ROUND:
        end(game, Ended("draw", ()))
    elif is_deserted(game):
        close_step(game, now)
    elif polled >= closes:
        if row.forced or not is_forgotten(game):
            close_step(game, game.cutoff)
        else:
            pause(game, "moderator")
    elif not held and _is_everyone_ready(game):
        close_step(game, max(now, last_arrival(game) or now))
    else:
        if row.reminder and row.reminder <= polled:
            row.reminder = None
            for member in owing(game) if row.deadline and polled < row.deadline else ():
                waiting = game.store.inbox.unconfirmed(member.id, row.last_mail)
                write_to(game, member, "reminder", partial(notices.reminder, has_held_mail=bool(waiting)))
        row.wake = min(time for time in (closes, row.reminder, held) if time)


def _last_settling(game: Game) -> datetime | None:
    mails = (mail for member in game.present for mail in submissions(game, member))
    return max((mail.settles for mail in mails if mail.settles and mail.step == game.row.step), default=None)


def _is_everyone_ready(game: Game) -> bool:
    if not game.position.questions and (game.options.early == "never" or not game.present):
        return False
    return not unready(game)
