"""A game's clock: deadlines, pauses and extensions, and how players hear of them."""

from collections.abc import Callable
from datetime import datetime, timedelta

from moderator.game.game import Game
from moderator.game.held import has_held_orders
from moderator.game.outbox import write_to
from moderator.game.standing import has_a_part, is_on_autopilot, owing
from moderator.home import limits
from moderator.home.options import deadline_after, reminder_before
from moderator.record.events import Authority, Matter, Notice
from moderator.reports import notices
from moderator.rules.board import Seat
from moderator.store.rows import Member, Outgoing, Pauser

GRACE = timedelta(hours=2)  # A step waits so long for the answer about a held mail.
# Reports that leave within this of each other, or a twentieth of the step, share one deadline.
_SLACK = timedelta(minutes=15)
_UNATTENDED_ROUND = timedelta(days=1)  # The shortest, while the computer plays for everyone.


def iso(time: datetime) -> str:
    return time.isoformat(timespec="seconds")


def announce(
    game: Game,
    matter: Matter,
    by: Authority,
    seat: Seat | None = None,
    detail: str = "",
    until: datetime | None = None,
    to: Callable[[Member], bool] | None = lambda _: True,
    topic: str = "",
) -> None:
    """Into the log, and by mail `to` those readers who should not wait for the next report."""
    names = game.row.names  # As they were, for a seat that changes hands.
    game.record(notice := Notice(matter, by, iso(game.home.now()), seat, detail, iso(until) if until else ""))
    # A deadline that players must act on runs from when they can hear of it.
    restarts = matter == "resumed" or (matter, detail) == ("extended", "failure")
    if restarts:
        game.row.told, game.row.slipped = game.home.now(), False
    for member in filter(to, game.readers) if to else ():
        step = game.row.step if restarts and member in game.present else 0
        write_to(game, member, "notice", lambda view: notices.announcement(view, names, notice), topic, step)


def full_time(game: Game, start: datetime | None = None) -> datetime:
    """The deadline of a step that starts now, or when those on holiday are back."""
    returns = [member.back for member in game.present if member.back and has_a_part(game, member)]
    start = max([start or game.home.now(), *returns])
    deadline = deadline_after(game.options, start, bool(game.position.questions))
    if game.position.stage == "placement" and {is_on_autopilot(game, each) for each in game.present} == {
        True
    }:
        while deadline < start + _UNATTENDED_ROUND:
            deadline = deadline_after(game.options, deadline + timedelta.resolution)
    return deadline


def set_deadline(game: Game, deadline: datetime) -> None:
    row = game.row
    row.deadline, row.forced = deadline, False
    row.reminder = reminder_before(game.options, game.home.now(), deadline)
    game.store.inbox.release_late(row.id)


def give_full_time(game: Game, start: datetime | None = None) -> None:
    set_deadline(game, max(full_time(game, start), game.row.deadline or game.home.now()))


def _awaited(game: Game, status: str) -> list[Outgoing]:
    return game.store.outbox.awaited(game.row.id, game.row.step, status)


def awaits_reports(game: Game) -> bool:
    """While it does, the deadline is not yet fixed. One refused recipient delays nobody; all of them do."""
    queued = _awaited(game, "queued")
    if any(not mail.refusals for mail in queued):
        return True
    if game.row.forced:
        return False  # The operator's way past a report that cannot be written or sent.
    return bool(_awaited(game, "failed") or (queued and not _awaited(game, "sent")))


def start_clock(game: Game, mail: Outgoing) -> bool:
    """This mail is leaving. If the step waited for it and it is late, the clock starts again."""
    row, now = game.row, game.home.now()
    if not game.is_running or row.paused or row.forced:
        return False
    if row.told and (mail.step != row.step or now - row.told <= min(_SLACK, (game.cutoff - row.told) / 20)):
        return False
    sent = _awaited(game, "sent")
    if row.told and mail.refusals and sent:
        return False
    before = row.deadline
    if not row.told and mail.due > now:  # The clock was set back since the deadline was pencilled in.
        row.deadline = None
    row.told = now
    give_full_time(game)
    if row.deadline != before and (sent or any(each.raw for each in _awaited(game, "queued"))):
        row.slipped = True
    return True


def extend(game: Game, by: Authority, length: timedelta | None = None) -> None:
    """By so long, or by one more step's worth."""
    start = max(game.row.deadline or game.home.now(), game.home.now())
    set_deadline(game, start + length if length else full_time(game, start))
    if by == "creator":
        _charge_creator(game, start)
    announce(game, "extended", by, until=game.row.deadline)


def delay_left(game: Game) -> timedelta:
    """By how much its creator may yet move deadlines: he plays, and must not be able to stall for ever."""
    return max(timedelta(days=limits.DELAY_DAYS) - timedelta(seconds=game.row.delayed), timedelta())


def _charge_creator(game: Game, before: datetime | None) -> None:
    assert game.row.deadline and before
    game.row.delayed += int((game.row.deadline - before).total_seconds())


def end_of_pause(game: Game) -> datetime:
    return game.home.now() + min(timedelta(days=limits.PAUSE_DAYS), delay_left(game))


def pause(game: Game, by: Pauser) -> None:
    row, ends = game.row, end_of_pause(game) if by == "creator" else None
    row.paused, row.paused_until = by, ends or game.home.now() + timedelta(days=limits.PAUSE_DAYS)
    row.wake = game.home.now()
    game.store.inbox.release_late(row.id)
    announce(game, "paused", by, until=ends)


def resume(game: Game, by: Authority, seat: Seat | None = None, spared: Member | None = None) -> None:
    """The one who is `spared` the news gets a receipt instead, as do those whose booked days have come."""
    was, before, game.row.paused = game.row.paused, game.row.deadline, ""
    give_full_time(game)
    if was == "creator":
        _charge_creator(game, before)
    now = game.home.now()
    booked = [each for each in owing(game) if each.booking and each.booking.start <= now < each.booking.until]
    if has_held_orders(game):  # Their writer was given no time in the pause.
        game.row.hold = min(now + GRACE, game.cutoff)
    announce(
        game, "resumed", by, seat, until=game.row.deadline, to=lambda each: each not in (spared, *booked)
    )
