"""At the table: pausing, extending, voting, holidays, leaving and watching."""

import re
from datetime import timedelta

from moderator.commands.invitations import invite
from moderator.commands.request import Refusal, Visit
from moderator.errors import ModeratorError
from moderator.game import clock, seats
from moderator.game.game import Game
from moderator.game.outbox import queue_report
from moderator.game.votes import count_votes
from moderator.home.people import addresses_in, contact_of
from moderator.home.schedule import duration
from moderator.reader.reading import Command
from moderator.store.rows import Member, ReportOrder

LONGEST_EXTENSION = timedelta(days=30)
MOST_WATCHERS = 20
_LINK = re.compile(r"^(por|pel[oa]|with|by)\b", re.IGNORECASE)


def _let_the_notice_answer(visit: Visit) -> None:
    game, member = visit.place
    visit.reply.elsewhere = member in game.readers


def pause(visit: Visit, _: Command) -> None:
    clock.pause(visit.place[0], "creator")
    _let_the_notice_answer(visit)


def _has_lost_its_creator(game: Game) -> bool:
    """Then any player may end his pause, or find a replacement: a group must not need the operator."""
    creator = game.row.creator
    return bool(creator) and not any(member.person == creator and not member.away for member in game.readers)


def may_resume(visit: Visit) -> bool:
    game = visit.game
    if not game or not game.is_running or game.row.paused in ("", "operator"):
        return False
    is_anyones = game.row.paused != "creator" or _has_lost_its_creator(game)
    return visit.is_creator or (visit.is_playing and is_anyones)


def may_replace(visit: Visit) -> bool:
    if not visit.has_status("running"):
        return False
    game, member = visit.place
    return visit.is_creator or (member in game.present and _has_lost_its_creator(game))


def resume(visit: Visit, _: Command) -> None:
    game, member = visit.place
    if member.away == "absent":
        seats.come_back(game, member)
    clock.resume(game, "creator" if visit.is_creator and game.row.paused == "creator" else "player")
    _let_the_notice_answer(visit)


def extend(visit: Visit, command: Command) -> None:
    try:
        length = duration(command.value) if command.value else None
    except ModeratorError:
        length = timedelta.max
    if length is not None and not timedelta(0) < length <= LONGEST_EXTENSION:
        raise Refusal("table.bad_extension", days=LONGEST_EXTENSION.days)
    clock.extend(visit.place[0], "creator", length)
    _let_the_notice_answer(visit)


def replace(visit: Visit, command: Command) -> None:
    """SUBSTITUIR Bruno por Carla <carla@example.org>"""
    game, guests = visit.place[0], list(addresses_in(command.value))
    words = guests[0][0].split()[:20] if len(guests) == 1 else []
    # The longest run of words that names a player.
    size = next((n for n in range(len(words), 0, -1) if game.player_called(" ".join(words[:n]))), 0)
    if not (leaver := game.player_called(" ".join(words[:size]))):
        raise Refusal("table.bad_replacement")
    if not leaver.away or leaver not in game.living:
        raise Refusal("table.not_absent", who=game.row.names[leaver.seat])
    name = _LINK.sub("", " ".join(words[size:]))
    invite(visit, contact_of(name, guests[0][1]), leaver.seat)


def vote(visit: Visit, command: Command) -> None:
    game, member = visit.place
    choice = "" if command.value == "none" else command.value
    if choice == member.vote:
        raise Refusal("table.same_vote" if choice else "table.no_vote")
    if choice in ("pause", "extend") and game.row.paused:
        raise Refusal("table.already_paused")
    if member.away:
        seats.come_back(game, member)
    member.vote, visit.reply.elsewhere = choice, True
    # The vote that settles it needs no mail of its own: what it brings about is announced.
    tell = clock.log_notice if choice and all(m.vote == choice for m in game.present) else clock.announce
    tell(game, "voted", "player", member.seat, command.value)
    count_votes(game)


def holiday(visit: Visit, command: Command) -> None:
    game, member = visit.place
    days, left, now = int(command.value), game.options.holidays - member.holidays, visit.home.now()
    if not 0 < days <= left:
        raise Refusal("table.holiday_cap", left=left)
    member.holidays += days
    member.back = max(now, member.back or now) + timedelta(days=days)
    clock.give_full_time(game)
    clock.announce(game, "holiday", "player", member.seat, until=member.back)
    visit.doc.say("table.holiday_left", left=left - days)


def resign(visit: Visit, _: Command) -> None:
    seats.resign(*visit.place)
    visit.doc.say("table.resigned")


def is_away(visit: Visit) -> bool:
    member = visit.member if visit.is_playing else None
    return bool(member and (member.away or (member.back and member.back > visit.home.now())))


def come_back(visit: Visit, _: Command) -> None:
    game, member = visit.place
    seats.come_back(game, member)
    queue_report(game, member, ReportOrder(game.row.news))
    visit.reply.elsewhere = True


def watch(visit: Visit, _: Command) -> None:
    game, person = visit.game, visit.person
    assert game
    member = game.member_for(person)
    if member and member.role != "left" and not member.muted:
        raise Refusal("table.already_in")
    is_a_player = bool(member and member.role == "player")  # Who is out of the game, and had left.
    if not is_a_player and sum(each.role == "watcher" for each in game.members) >= MOST_WATCHERS:
        raise Refusal("table.too_many_watchers", most=MOST_WATCHERS)
    member = member or game.add(Member(game=game.row.id, person=person.id, name=person.name, role="left"))
    member.role, member.muted = "player" if is_a_player else "watcher", False
    visit.sit(game)
    visit.doc.say("table.watching", game=game.row.name)
    if game.row.status != "lobby":
        queue_report(game, member, ReportOrder(game.row.news))


def leave(visit: Visit, _: Command) -> None:
    game, member = visit.place
    member.muted = True
    member.role = "left" if member.role == "watcher" else member.role
    game.store.outbox.delete("status = 'queued' AND member = ?", member.id)
    visit.doc.say("table.left", game=game.row.name)
