"""What the operator can do to a game. All of it is logged and announced."""

from datetime import timedelta
from functools import partial

from moderator.errors import ModeratorError
from moderator.hosting.game import clock
from moderator.hosting.game.lobby import is_name_taken
from moderator.hosting.game.phases import end
from moderator.hosting.game.review import awaits_reports
from moderator.hosting.game.seats import hand_over
from moderator.hosting.game.table import Table
from moderator.hosting.home import Home
from moderator.hosting.outbound.post import queue_report, write_to
from moderator.hosting.people import Contact, check_takes_mail, person_at, register, revoke_token
from moderator.hosting.trouble import attempt
from moderator.mail.incoming import Letter
from moderator.reader.read import read
from moderator.reader.reading import Situation
from moderator.reports.document import Document
from moderator.reports.receipt import show_orders
from moderator.reports.view import View
from moderator.rules.events import Ended
from moderator.rules.steps import due_kinds, open_kinds, step_of
from moderator.store.rows import Member, ReportOrder, Submission


def running(home: Home, name: str) -> Table:
    table = Table.named(home, name)
    if not table.is_running:
        state = "has not started" if table.game.status == "lobby" else "is over"
        raise ModeratorError(f"game {table.game.name} {state}")
    return table


def player(table: Table, name: str) -> Member:
    if member := table.player_called(name):
        return member
    raise ModeratorError(
        f"no player '{name}' in {table.game.name}: there are {', '.join(table.game.names.values())}"
    )


def _person_playing(table: Table, name: str) -> Member:
    member = player(table, name)
    if not member.person:
        raise ModeratorError(f"{name} is a computer player")
    return member


def pause(table: Table) -> None:
    if table.game.paused == "operator":
        raise ModeratorError(f"game {table.game.name} is already paused")
    clock.pause(table, "operator")


def resume(table: Table) -> None:
    if not table.game.paused:
        raise ModeratorError(f"game {table.game.name} is not paused")
    clock.resume(table, "operator")


def extend(table: Table, length: timedelta | None) -> None:
    if table.game.paused:
        raise ModeratorError(f"game {table.game.name} is paused; resuming it gives a whole new deadline")
    clock.extend(table, "operator", length)


def close(table: Table) -> None:
    """Only the deadline moves: the tick closes the phase, once it has fetched all mail up to now."""
    game, now = table.game, table.home.now()
    deadline = now if game.paused or awaits_reports(table) else min(now, table.cutoff)
    game.deadline, game.forced, game.paused, game.reminder = deadline, True, "", None
    table.release_late_mail()
    clock.announce(table, "closed", "operator")


def abort(table: Table) -> None:
    table.game.trouble = ""
    end(table, Ended("aborted", ()))


def resend(table: Table, name: str | None) -> int:
    members = [_person_playing(table, name)] if name else table.readers
    members = [member for member in members if not table.person(member).stopped]
    if name and not members:
        raise ModeratorError(f"{name} asked for no more mail")
    for member in members:
        queue_report(table, member, ReportOrder(table.game.news, first=table.game.step == 1))
    return len(members)


def enter(table: Table, name: str, letter: Letter) -> None:
    """The operator sees nothing of the player's hand or earlier orders: the receipt goes to the player."""
    member, game, step = _person_playing(table, name), table.game, step_of(table.position)
    reading = read(letter, Situation(table.edition, game.names))
    if member not in table.present:
        raise ModeratorError(f"{name} is out of the game, or the computer is playing that seat")
    if reading.problems:
        problem = reading.problems[0]
        raise ModeratorError(
            f"nothing was entered: cannot read '{problem.text}' ({problem.trouble.replace('_', ' ')})"
        )
    if closed := set(reading.orders.kinds) - set(open_kinds(table.options.rules, step)):
        raise ModeratorError(
            f"nothing was entered: {' and '.join(sorted(closed))} have closed for this round"
        )
    if not reading.orders.kinds and not reading.says("ready", "pass", "wait"):
        raise ModeratorError("nothing was entered: the text holds no orders")
    arrived = table.home.now() if game.paused else min(table.home.now(), table.cutoff)
    mail = Submission(
        member=member.id, round=table.position.round, step=game.step, arrived=arrived, orders=reading.orders
    )
    mail.clears = due_kinds(table.options.rules, step) if reading.says("pass") else ()
    mail.ready = (
        False
        if reading.says("wait")
        else reading.says("ready") or bool(step in ("cuts", "targets") and mail.clears) or None
    )
    table.store.submissions.add(mail)
    clock.announce(table, "entered", "operator", member.seat)

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.receipt", round=view.position.round)
        show_orders(doc, view, member.seat, view.orders)

    write_to(table, member, "receipt", write)


def readdress(table: Table, name: str, address: str) -> None:
    """For this game only. The old address is told, and its token is revoked."""
    home, member = table.home, _person_playing(table, name)
    old, known = table.person(member), person_at(home, address)
    if address == old.address:
        raise ModeratorError(f"{address} is {name}'s address already")
    check_takes_mail(known)
    if known and known.id != old.id and table.member_for(known):
        raise ModeratorError(f"{address} is already in this game")
    clock.announce(table, "readdressed", "operator", member.seat)
    revoke_token(home, old.id, member)
    if known and known.id == old.id:
        old.address = address  # His second address becomes his first.
        home.store.people.save(old)
    else:
        member.person = register(home, Contact(member.name, address), old.language).id
        table.game.creator = member.person if table.game.creator == old.id else table.game.creator
    home.store.outbox.delete(
        "game = ? AND status != 'sent' AND member = ? AND kind != 'notice'", table.game.id, member.id
    )
    step = table.game.step
    queue_report(
        table, member, ReportOrder(table.game.news, step if member in table.present else 0, step == 1)
    )


def replace(table: Table, name: str, newcomer: Contact) -> None:
    leaver, person = player(table, name), register(table.home, newcomer)
    member = table.member_for(person)
    check_takes_mail(person)
    if leaver not in table.living:
        raise ModeratorError(f"{name} is out of the game")
    if member and member.seat and member.role != "invited":
        raise ModeratorError(f"{newcomer.address} has had a seat in this game, and knows its secrets")
    if is_name_taken(table, newcomer.name, member) and table.player_called(newcomer.name) is not leaver:
        raise ModeratorError(f"a player is already called '{newcomer.name}'")
    member = member or table.add(
        Member(game=table.game.id, person=person.id, name=newcomer.name, role="left")
    )
    member.name = newcomer.name
    hand_over(table, leaver, member, "operator")


def retry(home: Home) -> int:
    """Everything that was set aside goes back to the next tick."""
    store = home.store
    games = store.sql(
        """SELECT id FROM games WHERE trouble != '' UNION ALL SELECT game FROM outbox WHERE status = 'failed'
        UNION ALL SELECT game FROM inbox LEFT JOIN members ON members.id = member WHERE status = 'failed'"""
    )
    store.sql("UPDATE inbox SET status = 'new' WHERE status = 'failed'")
    store.sql("UPDATE outbox SET status = 'queued', due = ? WHERE status = 'failed'", home.now())
    store.sql("UPDATE games SET trouble = '', wake = ? WHERE trouble != ''", home.now())
    store.remember("outlet_rests", "")
    for key in sorted({key for (key,) in games if key}):
        attempt(home, partial(_announce_retry, home, key))  # If it is still broken, the tick will say so.
    return len(games)


def _announce_retry(home: Home, key: int) -> None:
    with Table.load(home, key).changing() as table:
        if table.is_running:
            clock.announce(table, "retried", "operator")
