"""Hands a seat to the autopilot on the day that its player has named."""

from datetime import datetime
from functools import partial

from moderator.game.autopilot import engage
from moderator.game.game import Game
from moderator.game.orders import submit
from moderator.game.outbox import write_to
from moderator.game.standing import unfinished
from moderator.home.quiet import by_day
from moderator.reader.reading import Command, Reading
from moderator.reports import notices
from moderator.store.rows import Booking


def _begins(game: Game, booking: Booking) -> datetime:
    """In the morning, so that its receipt wakes nobody, unless the deadline comes first."""
    if booking.start > game.cutoff:
        return booking.start
    return by_day(booking.start, game.cutoff, game.options.timezone) or game.cutoff


def begin_bookings(game: Game, polled: datetime) -> datetime | None:
    """Those that are due. It says when the next one is."""
    later = []
    for member in game.present:
        if not (booking := member.booking):
            continue
        if (begins := _begins(game, booking)) > min(polled, game.cutoff):
            later.append(begins)
            continue
        member.booking = None
        if booking.until > game.home.now():
            engage(game, member, booking.until)
            if member in unfinished(game):
                receipt = submit(
                    game, member, Reading(commands=(Command("autopilot"),)), min(polled, game.cutoff)
                )
                if polled < game.cutoff:  # Or the report follows.
                    write_to(game, member, "receipt", partial(notices.as_booked, member.seat, receipt))
    return min(later, default=None)
