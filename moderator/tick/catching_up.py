"""Closes again the steps that players have seen closed, each where it closed before."""

from datetime import datetime, timedelta
from functools import partial
from typing import get_args

from moderator.game.absence import is_forgotten
from moderator.game.bookings import begin_bookings, next_booking
from moderator.game.clock import set_deadline
from moderator.game.due import review
from moderator.game.game import Game
from moderator.game.phases import close_step
from moderator.game.standing import last_arrival, unready
from moderator.store.rows import MailKind
from moderator.tick.trail import Sighting, Trail

_SKEW, _SECOND = timedelta(hours=2), timedelta(seconds=1)


def catch_up(game: Game, trail: Trail, seen: Sighting, mail: int) -> None:
    """Does what ticks did before that mail came."""
    row = game.row
    while trail.goes_beyond(game):
        step = row.step
        _take_as_sent(game, is_answered=any(each.lead(game) > 0 for each in trail.mails.values()))
        if not _play_a_tick(game, trail, seen):
            return
        if row.step != step and game.is_running:
            _take_as_sent(game, is_answered=any(each.lead(game) >= 0 for each in trail.mails.values()))
            open_as_before(game, trail, mail)


def open_as_before(game: Game, trail: Trail, mail: int) -> None:
    """A PASSO or PRONTO is taken for the new step only from when that is known to have been open."""
    if mark := trail.marks.get(game.row.step):
        set_deadline(game, mark.deadline)
    current = (
        key
        for key, each in trail.mails.items()
        if key >= mail and (each.lead(game) >= 0 or (mark and each.at >= mark.written + _SECOND))
    )
    game.row.last_mail = min(current, default=game.row.last_mail + 1) - 1


def _play_a_tick(game: Game, trail: Trail, seen: Sighting) -> bool:
    """False if none had anything to do."""
    row, is_over = game.row, seen.lead(game) > 0
    if following := trail.marks.get(row.step + 1):
        closed = following.opened
        if closed > game.cutoff:
            set_deadline(game, closed)
        _begin_bookings(game, min(seen.at, closed))
        if not is_over and seen.at <= _last_counted(game, closed):
            return False
        _close(game, max(closed, last_arrival(game) or closed) if closed < game.cutoff else closed)
    elif not is_over and _was_still_open(game, trail, seen.at):
        _begin_bookings(game, seen.at)
        return False
    elif row.wake and row.wake < seen.at:
        with game.home.on_clock(partial(min, row.wake, seen.at)):
            review(game, row.wake)
    elif is_over and (seen.board is not None or not is_forgotten(game)):  # A player can claim any round.
        _close(game, min(seen.at, game.cutoff))
    else:
        return False
    return True


def _was_still_open(game: Game, trail: Trail, at: datetime) -> bool:
    """By the published log. Mails that were fetched together had no tick between them."""
    closed = trail.published and trail.published.closings.get((game.position.round, game.position.phase))
    return bool(closed and at <= min(closed, game.cutoff))


def _begin_bookings(game: Game, until: datetime) -> None:
    """Each at its own time, or when a pause ended."""
    due = None if game.row.paused else next_booking(game)
    while due and due <= min(until, game.cutoff):
        with game.home.on_clock(partial(min, max(due, game.row.told or due), until)):
            due = begin_bookings(game, due)


def _last_counted(game: Game, closed: datetime) -> datetime:
    """A step that closed early had everyone ready, even if the server dates that later than we did."""
    if closed < game.cutoff and unready(game):
        closed = min(closed + _SKEW, game.cutoff)
    return max(closed, game.row.hold or closed)


def _close(game: Game, cutoff: datetime) -> None:
    game.row.paused, game.row.wake = "", cutoff
    with game.home.on_clock(lambda: cutoff):
        close_step(game, cutoff)


def _take_as_sent(game: Game, is_answered: bool) -> None:
    """Players who have answered later mail have had this. A published log is no proof that receipts left."""
    kinds = tuple(kind for kind in get_args(MailKind) if is_answered or kind not in ("receipt", "orders"))
    game.store.outbox.delete(game=game.row.id, status="queued", kind=kinds)
    game.row.told = game.row.told or game.row.wake
