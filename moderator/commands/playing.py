"""At the table: pausing, extending, voting, holidays, leaving and watching."""

import re
from datetime import timedelta

from moderator.commands.invitations import invite
from moderator.commands.other_games import game_spoken_of, only_here
from moderator.commands.pace import take_over
from moderator.commands.request import ELSEWHERE, NOTHING, Outcome, Request, refusal, say, show
from moderator.errors import ModeratorError
from moderator.game import absence, clock, seats
from moderator.game.ballots import ballot_on, ballots, vote_of
from moderator.game.game import Game
from moderator.game.holidays import holidays_left, is_on_holiday
from moderator.game.outbox import queue_report
from moderator.game.standing import has_a_part, is_on_autopilot, shares_its_creators_powers
from moderator.game.votes import cast, refuse
from moderator.home import limits
from moderator.home.people import contact_of
from moderator.home.references import VOTE
from moderator.home.schedule import duration
from moderator.mail.address import addresses_in
from moderator.reader.reading import Command
from moderator.reports.document import Document
from moderator.reports.duty import offer_a_move
from moderator.reports.standing import show_orders
from moderator.reports.waiting import show_ballots
from moderator.store.rows import Member, ReportOrder

MOST_WATCHERS = 20
_LINK = re.compile(r"^(por|pel[oa]|with|by)\b[,:]?", re.IGNORECASE)


def _as_announced(request: Request) -> Outcome:
    game, member = request.place
    return ELSEWHERE if member in game.readers else NOTHING


def _too_long(game: Game) -> Outcome:
    return refusal("delay.spent", days=limits.DELAY_DAYS, left=clock.delay_left(game) // timedelta(hours=1))


def pause(request: Request, _: Command) -> Outcome:
    if not clock.delay_left(request.place[0]):
        return _too_long(request.place[0])
    clock.pause(request.place[0], "creator")
    return _as_announced(request)


def may_resume(request: Request) -> bool:
    game = request.game
    if not game or not game.is_running or game.row.paused in ("", "operator"):
        return False
    is_anyones = game.row.paused != "creator" or shares_its_creators_powers(game)
    return request.is_creator or (request.is_playing and is_anyones)


def may_replace(request: Request) -> bool:
    return request.has_status("running") and seats.may_replace(*request.place)


def resume(request: Request, _: Command) -> Outcome:
    game, member = request.place
    is_his_pause = request.is_creator and game.row.paused == "creator"
    if member.away == "absent" and not (is_his_pause and game.options.anonymous):
        absence.come_back(game, member)
    if is_his_pause:
        clock.resume(game, "creator")  # With no seat, which an anonymous game keeps secret.
    else:
        clock.resume(game, "player", member.seat if request.is_playing else None)
    return _as_announced(request)


def extend(request: Request, command: Command) -> Outcome:
    try:
        length = duration(command.value) if command.value else None
    except ModeratorError:
        length = timedelta.max
    if length is not None and not timedelta(0) < length <= timedelta(days=limits.DELAY_DAYS):
        return refusal("table.bad_extension", days=limits.DELAY_DAYS)
    game = request.place[0]
    if (length or timedelta.resolution) > clock.delay_left(game):
        return _too_long(game)
    clock.extend(game, "creator", length)
    return _as_announced(request)


def replace(request: Request, command: Command) -> Outcome:
    """SUBSTITUIR Bruno por Carla <carla@example.org>"""
    game, guests = request.place[0], list(addresses_in(command.value))
    words = guests[0][0].split()[:20] if len(guests) == 1 else []
    # The longest run of words that names a player.
    size = next((n for n in range(len(words), 0, -1) if game.player_called(" ".join(words[:n]))), 0)
    if not (leaver := game.player_called(" ".join(words[:size]))):
        return refusal("table.bad_replacement")
    if not leaver.away or leaver not in game.living:
        outcome = refusal("table.not_absent", who=game.row.names[leaver.seat])
        is_in_play = game.options.absence and leaver in game.living
        return outcome + (say("table.absent_after", count=game.options.absence) if is_in_play else NOTHING)
    name = _LINK.sub("", " ".join(words[size:]))
    return invite(request, contact_of(name, guests[0][1]), leaver.seat)


def vote(request: Request, command: Command) -> Outcome:
    game, member = request.place
    choice = "" if command.values[-1] in ("none", "against") else command.values[-1]
    if command.value == "against" or not (choice or vote_of(game, member)):
        return _vote_against(request, choice)
    if choice == vote_of(game, member):
        return refusal("table.same_vote")
    if choice in ("pause", "extend") and game.row.paused:
        return refusal("table.already_paused")
    if choice and request.topic == VOTE + choice and not ballot_on(game, choice):
        return say("ballot.over") + show(Document.mention, f"propose_{choice}")  # A late yes is no proposal.
    if member.away:
        absence.come_back(game, member)
    earlier = vote_of(game, member) if choice else ""
    outcome = say("ballot.replaced", matter=request.words(f"ballot.{earlier}")) if earlier else NOTHING
    cast(game, member, choice)
    if choice and not member.vote:
        return outcome + ELSEWHERE  # It has passed, and that is announced.
    return say("ballot.cast" if choice else "ballot.withdrawn") + outcome + show(show_ballots, request.view)


def _vote_against(request: Request, choice: str) -> Outcome:
    """With no choice, against all that are open."""
    game, member = request.place
    refused = [ballot.choice for ballot in ballots(game) if choice in ("", ballot.choice)]
    if not refused:
        return refusal("table.no_vote")
    if member.away:
        absence.come_back(game, member)
    outcome = NOTHING
    for each in refused:
        refuse(game, member, each)
        outcome += say(f"ballot.refused_{each}")
    return outcome


def holiday(request: Request, command: Command) -> Outcome:
    game, member = request.place
    days, left, now = int(command.value), holidays_left(game, member), request.home.now()
    if not 0 < days <= left:
        return refusal("table.holiday_cap", left=left)
    member.holidays += days
    member.back = max(now, member.back or now) + timedelta(days=days)
    if has_a_part(game, member):
        clock.give_full_time(game)
    clock.announce(
        game, "holiday", "player", member.seat, until=member.back, to=lambda each: each is not member
    )
    return say("table.holiday_left", until=member.back, left=left - days) + only_here(request)


def why_no_holiday(request: Request) -> Outcome | None:
    is_spent = request.is_playing and not request.place[1].away
    return refusal("table.holiday_cap", left=0) if is_spent else None


def resign(request: Request, _: Command) -> Outcome:
    if other := game_spoken_of(request):  # The table would hear of it at once.
        return refusal("table.other_game", game=request.place[0].row.name, other=other)
    seats.resign(*request.place)
    return say("table.resigned") if request.has_status("running") else ELSEWHERE


def is_away(request: Request) -> bool:
    return request.is_playing and (_is_off(*request.place) or is_on_autopilot(*request.place))


def why_not_back(request: Request) -> Outcome | None:
    if not request.is_playing:
        is_out = request.has_role("player") and request.has_status("running")
        return refusal("table.out") if is_out else None
    if request.reading.has_orders:
        return NOTHING
    view = request.view  # The computer's last orders may stand in it.
    standing = show(show_orders, view, request.place[1].seat, view.orders) if view.orders.kinds else NOTHING
    return say("table.already_back") + show(offer_a_move, view) + standing


def _is_off(game: Game, member: Member) -> bool:
    return bool(member.away) or is_on_holiday(game, member)


def come_back(request: Request, _: Command) -> Outcome:
    game, member = request.place
    was_piloted = is_on_autopilot(game, member)
    if _is_off(game, member):
        absence.come_back(game, member, with_report=not (was_piloted or request.reading.changes_orders))
    return take_over(request) if was_piloted else ELSEWHERE


def watch(request: Request, _: Command) -> Outcome:
    game, person = request.game, request.person
    assert game
    member = game.member_for(person)
    if member and member.role != "left" and not member.muted:
        return refusal("table.already_in")
    is_a_player = bool(member and member.role == "player")  # Who is out of the game, and had left.
    if not is_a_player and sum(each.role == "watcher" for each in game.members) >= MOST_WATCHERS:
        return refusal("table.too_many_watchers", most=MOST_WATCHERS)
    member = member or game.add(Member(game=game.row.id, person=person.id, name=person.name, role="left"))
    member.role, member.muted = "player" if is_a_player else "watcher", False
    if game.row.status != "lobby":
        queue_report(game, member, ReportOrder(game.row.news))
    return say("table.watching", game=game.row.name)


def leave(request: Request, _: Command) -> Outcome:
    game, member = request.place
    member.muted = True
    member.role = "left" if member.role == "watcher" else member.role
    game.store.outbox.delete(game=game.row.id, status="queued", member=member.id)
    return say("table.left", game=game.row.name)
