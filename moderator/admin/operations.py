"""What the operator can do to a game. All of it is logged and announced."""

from datetime import timedelta
from functools import partial

from moderator.errors import ModeratorError
from moderator.game import clock
from moderator.game.due import awaits_reports
from moderator.game.game import Game
from moderator.game.lobby import is_name_taken
from moderator.game.outbox import queue_report, write_to
from moderator.game.phases import end
from moderator.game.seats import hand_over
from moderator.game.trouble import attempt
from moderator.home.home import Home
from moderator.home.people import Contact, check_takes_mail, person_at, register, revoke_token
from moderator.mail.incoming import Letter
from moderator.reader.read import read
from moderator.reader.reading import Situation
from moderator.reports.document import Document
from moderator.reports.receipt import show_orders
from moderator.reports.view import View
from moderator.rules.events import Ended
from moderator.rules.steps import due_kinds, open_kinds, step_of
from moderator.store.rows import Member, ReportOrder, Submission


def running(home: Home, name: str) -> Game:
    game = Game.named(home, name)
    if not game.is_running:
        state = "has not started" if game.row.status == "lobby" else "is over"
        raise ModeratorError(f"game {game.row.name} {state}")
    return game


def player(game: Game, name: str) -> Member:
    if member := game.player_called(name):
        return member
    raise ModeratorError(
        f"no player '{name}' in {game.row.name}: there are {', '.join(game.row.names.values())}"
    )


def _person_playing(game: Game, name: str) -> Member:
    member = player(game, name)
    if not member.person:
        raise ModeratorError(f"{name} is a computer player")
    return member


def pause(game: Game) -> None:
    if game.row.paused == "operator":
        raise ModeratorError(f"game {game.row.name} is already paused")
    clock.pause(game, "operator")


def resume(game: Game) -> None:
    if not game.row.paused:
        raise ModeratorError(f"game {game.row.name} is not paused")
    clock.resume(game, "operator")


def extend(game: Game, length: timedelta | None) -> None:
    if game.row.paused:
        raise ModeratorError(f"game {game.row.name} is paused; resuming it gives a whole new deadline")
    clock.extend(game, "operator", length)


def close(game: Game) -> None:
    """Only the deadline moves: the tick closes the phase, once it has fetched all mail up to now."""
    row, now = game.row, game.home.now()
    deadline = now if row.paused or awaits_reports(game) else min(now, game.cutoff)
    row.deadline, row.forced, row.paused, row.reminder = deadline, True, "", None
    game.release_late_mail()
    clock.announce(game, "closed", "operator")


def abort(game: Game) -> None:
    game.row.trouble = ""
    end(game, Ended("aborted", ()))


def resend(game: Game, name: str | None) -> int:
    members = [_person_playing(game, name)] if name else game.readers
    members = [member for member in members if not game.person(member).stopped]
    if name and not members:
        raise ModeratorError(f"{name} asked for no more mail")
    for member in members:
        queue_report(game, member, ReportOrder(game.row.news, first=game.row.step == 1))
    return len(members)


def enter(game: Game, name: str, letter: Letter) -> None:
    """The operator sees nothing of the player's hand or earlier orders: the receipt goes to the player."""
    member, row, step = _person_playing(game, name), game.row, step_of(game.position)
    reading = read(letter, Situation(game.edition, row.names))
    if member not in game.present:
        raise ModeratorError(f"{name} is out of the game, or the computer is playing that seat")
    if reading.problems:
        problem = reading.problems[0]
        raise ModeratorError(
            f"nothing was entered: cannot read '{problem.text}' ({problem.trouble.replace('_', ' ')})"
        )
    if closed := set(reading.orders.kinds) - set(open_kinds(game.options.rules, step)):
        raise ModeratorError(
            f"nothing was entered: {' and '.join(sorted(closed))} have closed for this round"
        )
    if not reading.orders.kinds and not reading.says("ready", "pass", "wait"):
        raise ModeratorError("nothing was entered: the text holds no orders")
    arrived = game.home.now() if row.paused else min(game.home.now(), game.cutoff)
    mail = Submission(
        member=member.id, round=game.position.round, step=row.step, arrived=arrived, orders=reading.orders
    )
    mail.clears = due_kinds(game.options.rules, step) if reading.says("pass") else ()
    mail.ready = (
        False
        if reading.says("wait")
        else reading.says("ready") or bool(step in ("cuts", "targets") and mail.clears) or None
    )
    game.store.submissions.add(mail)
    clock.announce(game, "entered", "operator", member.seat)

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.receipt", round=view.position.round)
        show_orders(doc, view, member.seat, view.orders)

    write_to(game, member, "receipt", write)


def readdress(game: Game, name: str, address: str) -> None:
    """For this game only. The old address is told, and its token is revoked."""
    home, member = game.home, _person_playing(game, name)
    old, known = game.person(member), person_at(home, address)
    if address == old.address:
        raise ModeratorError(f"{address} is {name}'s address already")
    check_takes_mail(known)
    if known and known.id != old.id and game.member_for(known):
        raise ModeratorError(f"{address} is already in this game")
    clock.announce(game, "readdressed", "operator", member.seat)
    revoke_token(home, old.id, member)
    if known and known.id == old.id:
        old.address = address  # His second address becomes his first.
        home.store.people.save(old)
    else:
        member.person = register(home, Contact(member.name, address), old.language).id
        game.row.creator = member.person if game.row.creator == old.id else game.row.creator
    home.store.outbox.delete(
        "game = ? AND status != 'sent' AND member = ? AND kind != 'notice'", game.row.id, member.id
    )
    step = game.row.step
    queue_report(game, member, ReportOrder(game.row.news, step if member in game.present else 0, step == 1))


def replace(game: Game, name: str, newcomer: Contact) -> None:
    leaver, person = player(game, name), register(game.home, newcomer)
    member = game.member_for(person)
    check_takes_mail(person)
    if leaver not in game.living:
        raise ModeratorError(f"{name} is out of the game")
    if member and member.seat and member.role != "invited":
        raise ModeratorError(f"{newcomer.address} has had a seat in this game, and knows its secrets")
    if is_name_taken(game, newcomer.name, member) and game.player_called(newcomer.name) is not leaver:
        raise ModeratorError(f"a player is already called '{newcomer.name}'")
    member = member or game.add(Member(game=game.row.id, person=person.id, name=newcomer.name, role="left"))
    member.name = newcomer.name
    hand_over(game, leaver, member, "operator")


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
    with Game.load(home, key).changing() as game:
        if game.is_running:
            clock.announce(game, "retried", "operator")
