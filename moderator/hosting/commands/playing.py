"""At the table: pausing, extending, voting, holidays, leaving and watching."""

import re
from datetime import timedelta

from moderator.errors import ModeratorError
from moderator.hosting import clock, seats
from moderator.hosting.commands.making import invite_one
from moderator.hosting.people import contact, contacts_in
from moderator.hosting.phases import end
from moderator.hosting.post import queue_report
from moderator.hosting.schedule import duration
from moderator.hosting.visit import Refusal, Visit
from moderator.orders.reading import Command
from moderator.rules.events import Ended
from moderator.store.rows import Member, ReportOrder

_LONGEST_EXTENSION = timedelta(days=30)
_VOTES_A_STEP = 4
_LINK = re.compile(r"^(por|pel[oa]|with|by)\b", re.IGNORECASE)


def pause(visit: Visit, _: Command) -> None:
    clock.pause(visit.place[0], "creator")
    visit.reply.elsewhere = True


def may_resume(visit: Visit) -> bool:
    paused = visit.table.game.paused if visit.table else ""
    if paused in ("", "operator"):
        return False
    return visit.is_creator or (visit.is_playing and paused != "creator")


def resume(visit: Visit, _: Command) -> None:
    table, member = visit.place
    if member.away == "absent":
        seats.come_back(table, member)
    clock.resume(table, "creator" if table.game.paused == "creator" else "player")
    visit.reply.elsewhere = True


def extend(visit: Visit, command: Command) -> None:
    try:
        length = duration(command.value) if command.value else None
    except ModeratorError:
        length = timedelta.max
    if length is not None and not timedelta(0) < length <= _LONGEST_EXTENSION:
        raise Refusal("table.bad_extension", days=_LONGEST_EXTENSION.days)
    clock.extend(visit.place[0], "creator", length)
    visit.reply.elsewhere = True


def replace(visit: Visit, command: Command) -> None:
    """SUBSTITUIR Bruno por Carla <carla@example.org>"""
    table, guests = visit.place[0], contacts_in(command.value)
    words = guests[0].name.split() if len(guests) == 1 else []
    # The longest run of words that names a player.
    size = next((n for n in range(len(words), 0, -1) if table.player_called(" ".join(words[:n]))), 0)
    if not (leaver := table.player_called(" ".join(words[:size]))):
        raise Refusal("table.bad_replacement")
    if not leaver.away or leaver not in table.living:
        raise Refusal("table.not_absent", who=table.game.names[leaver.seat])
    name = _LINK.sub("", " ".join(words[size:]))
    invite_one(visit, contact(f"{name} <{guests[0].address}>"), leaver.seat)


def vote(visit: Visit, command: Command) -> None:
    table, member = visit.place
    choice = "" if command.value == "none" else command.value
    if choice == member.vote:
        raise Refusal("table.same_vote")
    if choice and not table.store.allows(
        f"vote {member.id} {table.game.step}", visit.home.now(), _VOTES_A_STEP
    ):
        raise Refusal("table.too_many_votes")
    if member.away:
        seats.come_back(table, member)
    member.vote, visit.reply.elsewhere = choice, True
    clock.announce(table, "voted", "player", member.seat, command.value)
    if choice and all(voter.vote == choice for voter in table.present):
        for voter in table.members:
            voter.vote = ""
        if choice == "draw":
            end(table, Ended("draw", ()))
        elif choice == "extend":
            clock.extend(table, "vote")
        elif table.game.paused in ("", "moderator"):
            clock.pause(table, "vote")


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


def come_back(visit: Visit, _: Command) -> None:
    table, member = visit.place
    seats.come_back(table, member)
    queue_report(table, member, ReportOrder(table.game.news))
    visit.reply.elsewhere = True


def watch(visit: Visit, command: Command) -> None:
    table, person = visit.table, visit.person
    if not table or table.game.key != command.value:
        raise Refusal("table.no_game", game=command.value[:50])
    member = table.member_for(person) or table.add(
        Member(game=table.game.id, person=person.id, name=person.name, role="left")
    )
    if member.role in ("player", "invited") and not member.muted:
        raise Refusal("table.already_in")
    member.role, member.muted = "player" if member.role == "player" else "watcher", False
    visit.sit(table)
    visit.doc.say("table.watching", game=table.game.name)
    if table.game.status != "lobby":
        queue_report(table, member, ReportOrder(table.game.news))


def leave(visit: Visit, _: Command) -> None:
    table, member = visit.place
    member.muted = True
    member.role = "left" if member.role == "watcher" else member.role
    visit.doc.say("table.left", game=table.game.name)
