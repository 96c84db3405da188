"""Looks at one game after a complete poll: closes, pauses or reminds, and says when to look again."""

from datetime import datetime

from moderator.game.absence import is_deserted, is_forgotten, is_unattended
from moderator.game.bookings import begin_bookings
from moderator.game.clock import awaits_reports, end_of_pause, pause, resume
from moderator.game.game import Game
from moderator.game.outbox import let_reports_answer
from moderator.game.phases import close_step, end
from moderator.game.reminders import chase, chase_guests, chase_the_paused
from moderator.game.standing import last_arrival, standing_of, unready
from moderator.game.votes import count_votes
from moderator.rules.events import Ended

# Computer players left to themselves can hold each other off for ever.
_LAST_DESERTED_ROUND = 200


def _awaits_a_question(game: Game) -> bool:
    """The grace for a held mail runs from when its writer can be asked about it."""
    row, outbox = game.row, game.store.outbox
    question = {"kind": "receipt", "rank": "warning", "status": "queued", "refusals": 0}
    return bool(row.hold and not row.forced and outbox.count(game=row.id, **question))


def review(game: Game, polled: datetime, awaited: datetime | None = None) -> None:
    """`polled` is when the last complete poll began. Its mail is handled, or `awaited` until then."""
    row, now = game.row, game.home.now()
    row.wake = None  # Sending a report, or resuming, wakes it again.
    if row.status == "lobby":
        row.wake = chase_guests(game)
    count_votes(game)  # One that was missing may be that of a player who has since gone.
    if game.is_running and row.paused == "creator":
        row.wake = row.paused_until = row.paused_until or end_of_pause(game)
        if row.paused_until <= now:
            resume(game, "moderator")
    elif game.is_running and row.paused in ("vote", "moderator"):
        row.wake = chase_the_paused(game)
    if not game.is_running or row.paused or awaits_reports(game) or _awaits_a_question(game):
        return
    booked = begin_bookings(game, polled)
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
            _close(game, game.cutoff)
        else:
            pause(game, "moderator")
    elif not held and _is_everyone_ready(game):
        _close(game, max(now, last_arrival(game) or now))
        let_reports_answer(game)
    else:
        row.wake = min(time for time in (closes, chase(game, polled), held, booked) if time)


def _last_settling(game: Game) -> datetime | None:
    mails = (mail for member in game.present for mail in standing_of(game, member).mails)
    return max((mail.settles for mail in mails if mail.settles and mail.step == game.row.step), default=None)


def _close(game: Game, cutoff: datetime) -> None:
    """Attacks for which nobody is awaited follow at once, so that one report tells both phases."""
    close_step(game, cutoff)
    count_votes(game)  # Before the report can tell of one that waited for a player who is now gone.
    if (
        game.position.stage == "attack"
        and not game.row.paused
        and _is_everyone_ready(game)
        and not game.store.inbox.count(status="new")
    ):
        close_step(game, game.home.now())


def _is_everyone_ready(game: Game) -> bool:
    if not game.position.questions and (game.options.early == "never" or not game.present):
        return False
    return not unready(game) and not is_unattended(game)
