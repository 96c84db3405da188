"""Keeping a game moving: who is awaited, nudges, and handing one's orders to the computer."""

from datetime import datetime, timedelta
from itertools import takewhile
from math import ceil
from zoneinfo import ZoneInfo

from moderator.commands.other_games import only_here
from moderator.commands.request import ELSEWHERE, NOTHING, Outcome, Request, marked, refusal, say, show, warn
from moderator.game import reminders
from moderator.game.absence import come_back, own_history
from moderator.game.autopilot import engage
from moderator.game.holidays import covers_his_holiday, holidays_left
from moderator.game.orders import submit
from moderator.game.standing import (
    lacks_only_ready,
    owing,
    standing_of,
    turn_of,
    unfinished,
    withdraw_readiness,
)
from moderator.home import limits
from moderator.home.spans import begins_later, days_ahead, first_span, names_an_end, span_in
from moderator.reader.assent import says_near_the_top
from moderator.reader.cues import cue
from moderator.reader.reading import Command, Reading
from moderator.reader.words import folded
from moderator.reports.document import Document
from moderator.reports.recap import Absence, show_recap
from moderator.reports.receipt import show_receipt
from moderator.reports.standing import show_orders
from moderator.reports.waiting import show_awaited, show_standby
from moderator.rules.events import Opened
from moderator.store.rows import Booking

_USUAL_TRIP = timedelta(days=3)


def who(request: Request, _: Command) -> Outcome:
    return show(show_awaited, request.view, [member.seat for member in unfinished(request.place[0])])


def nudge(request: Request, command: Command) -> Outcome:
    """Those whom it names, or else all who have not finished."""
    game, member = request.place
    if game.row.paused:
        return refusal("nudge.paused")
    named = [player for name in command.values if (player := game.player_called(name))]
    if command.values and not named:
        return (
            say("nudge.unknown", who=command.value) + who(request, command) + show(Document.mention, "nudge")
        )
    others = [each for each in named or game.players if each is not member]
    awaited = [each for each in reminders.may_be_nudged(game) if each in others]
    if not awaited:
        return say("nudge.nobody") + who(request, command)
    if not (when := reminders.next_chance(game)):
        return say("nudge.night" if request.home.now() < (game.row.deadline or game.cutoff) else "nudge.late")
    fresh = [game.row.names[each.seat] for each in awaited if reminders.nudge(game, each) or each.chased]
    earlier = [name for each in awaited if (name := game.row.names[each.seat]) not in fresh]
    key = "nudge.later" if when > request.home.now() else "nudge.sent"
    outcome = say(key, who=fresh) if fresh else NOTHING
    outcome += say("nudge.already", who=earlier) if earlier else NOTHING
    return _unless_routine(request, outcome)


def _unless_routine(request: Request, outcome: Outcome) -> Outcome:
    """An answer is one more mail to read. He gets it the first time, and when he insists."""
    home, (game, member), reading = request.home, request.place, request.reading
    is_first_of_phase = limits.UNANSWERED_NUDGE.allows(home, member.id, game.row.opened)
    if limits.NUDGE_EXPLAINED.allows(home, member.id):
        return outcome + show(Document.add, "small", "nudge.unanswered")
    is_alone = len(request.commands) == 1 and not (reading.has_orders or reading.notes)
    return ELSEWHERE if is_first_of_phase and is_alone else outcome


def autopilot(request: Request, command: Command) -> Outcome:
    (game, member), reading, now = request.place, request.reading, request.home.now()
    if reading.says("trial"):
        return NOTHING
    arrived, zone, lines = request.mail.arrived, game.options.timezone, request.mail.letter.lines
    span = first_span(command.values, arrived, zone)
    if begins_later(command.value, arrived, zone):
        days = days_ahead(command.value, arrived, zone)
        if not days or days[1] <= now:
            return refusal("booking.which_days")
        if days[0] > now:
            return _book(request, *days) + only_here(request)
        span = days[1]  # It was held until that day.
    span = None if isinstance(span, datetime) and span <= now else span  # It was held until too late.
    if member.away and not (span or reading.has_orders or says_near_the_top(lines, "THIS_PLAY|so|only")):
        return say("autopilot.keeps_the_seat")  # Or the table would wait for him from the next phase on.
    ends_a_holiday = isinstance(span, datetime) and covers_his_holiday(game, member, span)
    if member.away or ends_a_holiday:
        come_back(game, member)
    if not span and game.position.phase == "placement" and _is_for_the_attack(request):
        span = 1  # To the end of the round.
    engage(game, member, span)
    outcome = show(show_standby, request.view) + (
        say("autopilot.ends_holiday") if ends_a_holiday else NOTHING
    )
    if isinstance(span, datetime) and span > now + timedelta(days=limits.AUTOPILOT_DAYS):
        outcome += say("autopilot.longest", days=limits.AUTOPILOT_DAYS)
    elif not span:
        outcome += warn("autopilot.until_when") if names_an_end(command.value) else NOTHING
        has_days = member.autopilot and not member.autopilot.last
        outcome += NOTHING if has_days else show(Document.mention, "autopilot_days")
    outcome += only_here(request) if isinstance(span, datetime) else NOTHING
    if cue("INSTRUCTS").search(folded("\n".join(lines))):
        outcome += warn("autopilot.no_instructions")
    is_of_this_round = request.round == game.position.round
    if reading.has_orders and is_of_this_round:
        return outcome  # It plays once his own orders are in.
    # Asked of a phase that is over, it plays this one, but leaves him the time to look.
    is_current = bool(span) or (is_of_this_round and not request.predates_the_step)
    receipt = submit(game, member, Reading(commands=(command,)), request.mail.arrived, is_current=is_current)
    return outcome + show(show_receipt, request.view, member.seat, receipt) + marked("orders", "receipt")


def _is_for_the_attack(request: Request) -> bool:
    text = folded("\n".join(request.mail.letter.lines))
    return bool(cue("FOR_THE_ATTACK").search(text)) and not cue("KEEPS_THE_ATTACK").search(text)


def why_no_autopilot(request: Request) -> Outcome | None:
    """It is no refusal, which would keep the game from starting."""
    return warn("autopilot.not_yet") if request.has_status("lobby") else None


def _book(request: Request, start: datetime, end: datetime) -> Outcome:
    game, member = request.place
    until = min(end, start + timedelta(days=limits.AUTOPILOT_DAYS, minutes=-1))
    first, last = start.date(), until.date()
    earlier, member.booking = member.booking, Booking(start, until)
    outcome = say("booking.day" if first == last else "booking.days", first=first, last=last)
    outcome += say("autopilot.longest", days=limits.AUTOPILOT_DAYS) if until < end else NOTHING
    outcome += say("booking.ends_holiday") if covers_his_holiday(game, member, until) else NOTHING
    if earlier and earlier != member.booking:
        outcome += warn("booking.replaced", first=earlier.start.date())
    if member in owing(game) and not request.reading.has_orders:
        outcome += say("booking.meanwhile")
    return outcome


def has_booked(request: Request) -> bool:
    return request.is_playing and bool(request.place[1].booking)


def unbook(request: Request, _: Command) -> Outcome:
    member = request.place[1]
    assert member.booking
    first, member.booking = member.booking.start.date(), None
    return say("booking.cancelled", first=first)


def offer_ways_away(request: Request, when: str) -> Outcome:
    """He has told of a trip. A holiday begins at once, so it is offered only for one that is near."""
    (game, member), now, zone = request.place, request.home.now(), request.place[0].options.timezone
    start, until = days_ahead(when, now, zone) or (now, span_in(when, now, zone))
    until = until if isinstance(until, datetime) else now + _USUAL_TRIP
    until = min(until, start + timedelta(days=limits.AUTOPILOT_DAYS - 1))
    first, last = (each.astimezone(ZoneInfo(zone)).date() for each in (start, until))
    days = ceil((until - max(now, member.back or now)) / timedelta(days=1))  # They add to those that he has.
    may_wait = start - now <= timedelta(days=1) and 0 < days <= holidays_left(game, member)
    names = ["holiday"] * may_wait + ["autopilot_trip" if start > now else "autopilot_until"]
    told = say("how_to.holiday" if may_wait else "how_to.autopilot")
    return told + show(Document.offer, *names, days=days, first=first, last=last)


def take_over(request: Request) -> Outcome:
    """VOLTAR, from one who had asked the computer to play. The others never knew, so only he is told."""
    game, member = request.place
    assert member.autopilot
    first, member.autopilot = member.autopilot.first, None
    mails = standing_of(game, member).mails
    if has_played := any(
        each.automatic and each.orders.kinds and each.step == game.row.step for each in mails
    ):
        withdraw_readiness(game, member, request.mail.arrived)
    events, view = own_history(game, member), request.view
    left = sum(1 for _ in takewhile(lambda e: not isinstance(e, Opened) or turn_of(e) < first, events))
    outcome = show(show_recap, view, Absence(events, left))
    if view.orders.kinds and not request.reading.has_orders:  # Or his receipt follows.
        outcome += say("autopilot.stands") if has_played else NOTHING
        outcome += show(show_orders, view, member.seat, view.orders)
        outcome += ask_for_ready(request)
    return outcome


def ask_for_ready(request: Request) -> Outcome:
    """Of one whose orders have just been shown. It is a question only where a yes would do."""
    view = request.view
    if view.ready or not view.has_ordered or view.early == "never":
        return NOTHING
    return say("receipt.say_ready" if lacks_only_ready(*request.place) else "receipt.say_ready_anyway")
