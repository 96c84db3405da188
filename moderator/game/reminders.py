"""Reminders and nudges: who gets one, and when. Neither goes at night."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from moderator.game.drawing import drawing_of
from moderator.game.game import Game
from moderator.game.held import held_mail_of
from moderator.game.holidays import is_on_holiday
from moderator.game.outbox import write_to
from moderator.game.rematch import is_anyones_to_start
from moderator.game.standing import (
    has_asked_for_time,
    owing,
    questions_of,
    standing_of,
    unfinished,
    without_a_move,
)
from moderator.game.touch import orders_link
from moderator.home import limits
from moderator.home.options import reminder_before
from moderator.home.quiet import after_daytime, by_day, is_night
from moderator.reports import notices
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.store.rows import Member, Outgoing

# The moderator's patience, for each player who is awaited: a twelfth of the phase, and no less than this.
_PATIENCE = timedelta(hours=2)


def next_chance(game: Game) -> datetime | None:
    """When a reminder or a nudge can next go, if that is before the deadline."""
    now, deadline = game.home.now(), game.row.deadline
    return by_day(now, deadline, game.options.timezone) if deadline and now < deadline else None


def may_be_nudged(game: Game) -> list[Member]:
    return [each for each in unfinished(game) if not is_on_holiday(game, each)]


def nudge(game: Game, member: Member, unasked: bool = False) -> bool:
    """False if he has had this phase's. It goes when the game is next looked at by day."""
    phase = member.id, game.row.opened
    is_first = limits.NUDGE.allows(game.home, *phase)
    if (is_first or unasked) and member not in owing(game):  # One that asked for orders did not say so.
        is_first |= limits.NUDGE_FOR_READY.allows(game.home, *phase)
    if is_first:
        member.chased = "nudge"
    return is_first


def _own_nudges(game: Game, polled: datetime) -> Iterator[tuple[Member, datetime]]:
    """When the moderator nudges unasked: the fewer hold up the table, the sooner."""
    row, options = game.row, game.options
    if options.early == "never" or game.position.questions or not (row.told and row.deadline):
        return
    reminder, awaited = reminder_before(options, row.told, row.deadline), unfinished(game)
    if (
        not reminder
        or len(awaited) == len(game.present)
        or any(is_on_holiday(game, each) for each in awaited)
    ):
        return  # No reminders are wanted, nobody is kept waiting, or a holiday does that anyway.
    patience, silent = len(awaited) * max(_PATIENCE, (row.deadline - row.told) / 12), without_a_move(game)
    for member in awaited:
        standing = standing_of(game, member)
        # A report that he has asked for, as on his return from a holiday, says as much as a nudge.
        reported = game.store.outbox.last_report(row.id, member.id) or row.told
        since = max([row.told, reported, *(mail.arrived for mail in standing.mails[-1:])])
        due = after_daytime(since, patience, options.timezone)
        is_reminded_then = member in silent and abs(reminder - max(due, polled)) < _PATIENCE
        if not has_asked_for_time(game, standing) and not is_reminded_then:
            yield member, due


def chase(game: Game, polled: datetime) -> datetime | None:
    """Sends those that are due, and says when the next one is."""
    row, later = game.row, []
    if row.reminder and row.reminder <= polled:
        row.reminder = None
        for member in without_a_move(game):
            if not game.store.outbox.has_chased(member.id, max(polled - _PATIENCE, row.told or polled)):
                member.chased = member.chased or "reminder"
    for member, due in _own_nudges(game, polled):
        if due > polled:
            later.append(due)
        else:
            nudge(game, member, unasked=True)
    chased = [member for member in game.members if member.chased]
    when = next_chance(game) if chased else None
    if when and when > game.home.now():
        return min(when, row.reminder or when)
    silent, due_to_move = (owing(game), without_a_move(game)) if when else ([], [])
    for member in chased:
        is_nudge, member.chased = member.chased == "nudge", ""
        if is_nudge and game.store.outbox.count(game=row.id, status="queued", member=member.id, raw=b""):
            continue  # The report that he has asked for says as much.
        if when and member in (unfinished(game) if is_nudge else due_to_move):
            if is_nudge and member not in silent:  # His orders may have come while it waited for the morning.
                limits.NUDGE_FOR_READY.allows(game.home, member.id, row.opened)
            write_to(game, member, "reminder", partial(_reminder, game, member, is_nudge))
    return min(filter(None, (row.reminder, *later)), default=None)


def chase_guests(game: Game) -> datetime | None:
    """A guest gets only one mail, so those who may start are told, once. It says when that is due."""
    row, now = game.row, game.home.now()
    silent = [member.name for member in game.members if member.role == "invited"]
    if not (row.reminder and silent):
        return None
    due = after_daytime(max(row.reminder, now), timedelta(), game.options.timezone)
    if due > now:
        return due
    row.reminder, address = None, game.home.config.address
    may_start = game.seated >= game.edition.min_players
    is_for_all = may_start and is_anyones_to_start(game)
    for member in (
        each for each in game.players if each.person == row.creator or (is_for_all and each.person)
    ):
        write_to(game, member, "notice", lambda view: notices.stalled(view, silent, address, may_start))
    return None


def chase_the_paused(game: Game) -> datetime | None:
    """Any player may end such a pause, so each leaves it to another. They are told once; it says when."""
    row, now = game.row, game.home.now()
    if not row.paused_until:
        return None
    due = after_daytime(max(row.paused_until, now), timedelta(), game.options.timezone)
    if due > now:
        return due
    row.paused_until = None
    for member in (each for each in game.living if each in game.readers):
        write_to(game, member, "notice", notices.still_paused)
    return None


def _reminder(game: Game, member: Member, is_nudge: bool, view: View) -> Document:
    held, link = held_mail_of(game, member), orders_link(game, member, view)
    asked = questions_of(standing_of(game, member), game.row.step)
    return notices.reminder(
        view, held, member not in owing(game), asked, is_nudge, link, drawing_of(game, view.words, ())
    )


def keep_for_the_morning(game: Game, mail: Outgoing) -> None:
    """One that an outage or a quota has delayed into the night is withdrawn, and written again by day."""
    if mail.member and is_night(game.home.now(), game.options.timezone):
        game.store.outbox.delete(id=mail.id)
        member = game.member(mail.member)
        member.chased = "reminder" if member in without_a_move(game) else "nudge"
        game.row.wake = game.home.now()
