"""At the table: pausing, extending, voting, holidays, leaving and watching."""

import re
from datetime import timedelta

from moderator.errors import ModeratorError
from moderator.hosting.game import clock, seats
from moderator.hosting.game.table import Table
from moderator.hosting.game.votes import count_votes
from moderator.hosting.inbound.invitations import invite
from moderator.hosting.inbound.visit import Refusal, Visit
from moderator.hosting.outbound.post import queue_report
from moderator.hosting.people import addresses_in, contact_of
from moderator.hosting.settings.schedule import duration
from moderator.reader.reading import Command
from moderator.store.rows import Member, ReportOrder

LONGEST_EXTENSION = timedelta(days=30)
MOST_WATCHERS = 20
_LINK = re.compile(r"^(por|pel[oa]|with|by)\b", re.IGNORECASE)


def _let_the_notice_answer(visit: Visit) -> None:
    table, member = visit.place
    visit.reply.elsewhere = member in table.readers


def pause(visit: Visit, _: Command) -> None:
    clock.pause(visit.place[0], "creator")
    _let_the_notice_answer(visit)


def _has_lost_its_creator(table: Table) -> bool:
    """Then any player may end his pause, or find a replacement: a group must not need the operator."""
    creator = table.game.creator
    return bool(creator) and not any(member.person == creator and not member.away for member in table.readers)


def may_resume(visit: Visit) -> bool:
    table = visit.table
    if not table or not table.is_running or table.game.paused in ("", "operator"):
        return False
    is_anyones = table.game.paused != "creator" or _has_lost_its_creator(table)
    return visit.is_creator or (visit.is_playing and is_anyones)


def may_replace(visit: Visit) -> bool:
    if not visit.has_status("running"):
        return False
    table, member = visit.place
    return visit.is_creator or (member in table.present and _has_lost_its_creator(table))


def resume(visit: Visit, _: Command) -> None:
    table, member = visit.place
    if member.away == "absent":
        seats.come_back(table, member)
    clock.resume(table, "creator" if visit.is_creator and table.game.paused == "creator" else "player")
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
    table, guests = visit.place[0], list(addresses_in(command.value))
    words = guests[0][0].split()[:20] if len(guests) == 1 else []
    # The longest run of words that names a player.
    size = next((n for n in range(len(words), 0, -1) if table.player_called(" ".join(words[:n]))), 0)
    if not (leaver := table.player_called(" ".join(words[:size]))):
        raise Refusal("table.bad_replacement")
    if not leaver.away or leaver not in table.living:
        raise Refusal("table.not_absent", who=table.game.names[leaver.seat])
    name = _LINK.sub("", " ".join(words[size:]))
    invite(visit, contact_of(name, guests[0][1]), leaver.seat)


def vote(visit: Visit, command: Command) -> None:
    table, member = visit.place
    choice = "" if command.value == "none" else command.value
    if choice == member.vote:
        raise Refusal("table.same_vote" if choice else "table.no_vote")
    if choice in ("pause", "extend") and table.game.paused:
        raise Refusal("table.already_paused")
    if member.away:
        seats.come_back(table, member)
    member.vote, visit.reply.elsewhere = choice, True
    # The vote that settles it needs no mail of its own: what it brings about is announced.
    tell = clock.log_notice if choice and all(m.vote == choice for m in table.present) else clock.announce
    tell(table, "voted", "player", member.seat, command.value)
    count_votes(table)


def holiday(visit: Visit, command: Command) -> None:
    table, member = visit.place
    days, left, now = int(command.value), table.options.holidays - member.holidays, visit.home.now()
    if not 0 < days <= left:
        raise Refusal("table.holiday_cap", left=left)
    member.holidays += days
    member.back = max(now, member.back or now) + timedelta(days=days)
    clock.give_full_time(table)
    clock.announce(table, "holiday", "player", member.seat, until=member.back)
    visit.doc.say("table.holiday_left", left=left - days)


def resign(visit: Visit, _: Command) -> None:
    seats.resign(*visit.place)
    visit.doc.say("table.resigned")


def is_away(visit: Visit) -> bool:
    member = visit.member if visit.is_playing else None
    return bool(member and (member.away or (member.back and member.back > visit.home.now())))


def come_back(visit: Visit, _: Command) -> None:
    table, member = visit.place
    seats.come_back(table, member)
    queue_report(table, member, ReportOrder(table.game.news))
    visit.reply.elsewhere = True


def watch(visit: Visit, _: Command) -> None:
    table, person = visit.table, visit.person
    assert table
    member = table.member_for(person)
    if member and member.role != "left" and not member.muted:
        raise Refusal("table.already_in")
    is_a_player = bool(member and member.role == "player")  # Who is out of the game, and had left.
    if not is_a_player and sum(each.role == "watcher" for each in table.members) >= MOST_WATCHERS:
        raise Refusal("table.too_many_watchers", most=MOST_WATCHERS)
    member = member or table.add(Member(game=table.game.id, person=person.id, name=person.name, role="left"))
    member.role, member.muted = "player" if is_a_player else "watcher", False
    visit.sit(table)
    visit.doc.say("table.watching", game=table.game.name)
    if table.game.status != "lobby":
        queue_report(table, member, ReportOrder(table.game.news))


def leave(visit: Visit, _: Command) -> None:
    table, member = visit.place
    member.muted = True
    member.role = "left" if member.role == "watcher" else member.role
    table.store.outbox.delete("status = 'queued' AND member = ?", member.id)
    visit.doc.say("table.left", game=table.game.name)
