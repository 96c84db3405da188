"""Hands a seat to the autopilot on the day that its player has named."""

from datetime import datetime

from moderator.game.absence import come_back
from moderator.game.autopilot import engage, play_unasked
from moderator.game.game import Game
from moderator.game.holidays import covers_his_holiday
from moderator.game.outbox import write_to
from moderator.game.standing import has_asked_for_time, has_moved, is_on_autopilot, standing_of, unfinished
from moderator.home import limits
from moderator.home.quiet import by_day
from moderator.reports import notices
from moderator.store.rows import Booking, Member


def _begins(game: Game, booking: Booking) -> datetime:
    """In the morning, so that its receipt wakes nobody, unless the deadline comes first."""
    if booking.start > game.cutoff:
        return booking.start
    return by_day(booking.start, game.cutoff, game.options.timezone) or game.cutoff


def next_booking(game: Game) -> datetime | None:
    return min((_begins(game, member.booking) for member in game.present if member.booking), default=None)


def begin_bookings(game: Game, polled: datetime) -> datetime | None:
    """Those that are due. It says when the next one is."""
    later = []
    for member in game.present:
        if not (booking := member.booking):
            continue
        if (begins := _begins(game, booking)) > polled:
            later.append(begins)
        elif begins <= game.cutoff:
            member.booking = None
            if booking.until > game.home.now():
                _begin(game, member, booking.until, is_told=polled < game.cutoff)
    return min(later, default=None)


def _begin(game: Game, member: Member, until: datetime, is_told: bool) -> None:
    """A step for which he has given orders, or said PASSO or ESPERAR, stays his own."""
    pilot, standing = member.autopilot, standing_of(game, member)
    if pilot and not pilot.last and is_on_autopilot(game, member):
        until = max(until, pilot.until)
    if covers_his_holiday(game, member, until):
        come_back(game, member)
    engage(game, member, until)
    if member in unfinished(game) and not (has_moved(game, standing) or has_asked_for_time(game, standing)):
        play_unasked(game, member, game.home.now() + limits.TIME_TO_CHECK)
        if game.row.hold and member.id in game.store.inbox.awaited(game.row.id, game.row.last_mail):
            game.row.hold = max(game.row.hold, game.cutoff)  # He was given until then to confirm his own.
        if is_told:
            write_to(game, member, "receipt", notices.as_booked)
