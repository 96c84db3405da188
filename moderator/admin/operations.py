"""What the operator can do to a game. All of it is logged and announced."""

from datetime import timedelta
from functools import partial

from moderator.errors import ModeratorError
from moderator.game import clock
from moderator.game.clock import awaits_reports
from moderator.game.game import Game
from moderator.game.held import has_held_orders
from moderator.game.lobby import is_name_taken
from moderator.game.orders import submit
from moderator.game.outbox import Envelope, queue, queue_report, write_to
from moderator.game.phases import end
from moderator.game.seats import hand_over
from moderator.game.touch import linking
from moderator.game.trouble import attempt
from moderator.game.views import situation_for, words_for
from moderator.home.home import Home
from moderator.home.identities import pass_id_on
from moderator.home.people import Contact, check_takes_mail, may_create, person_at, register
from moderator.mail.incoming import Letter
from moderator.reader.read import read
from moderator.reader.reading import ANSWERS, ONE_WORD_ORDERS, Situation
from moderator.record.events import Notice
from moderator.reports import notices
from moderator.rules.events import Ended
from moderator.store.rows import UNSENT, Member, ReportOrder
from moderator.tick.health import end_rests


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


def close(game: Game) -> bool:
    """Only the deadline moves: the tick closes the phase. True if some orders await confirmation."""
    row, now = game.row, game.home.now()
    if row.paused:
        game.record(Notice("resumed", "operator", clock.iso(now)))
    deadline = now if row.paused or awaits_reports(game) else min(now, game.cutoff)
    row.deadline, row.forced, row.paused, row.reminder = deadline, True, "", None
    game.store.inbox.release_late(row.id)
    clock.announce(game, "closed", "operator")
    return has_held_orders(game)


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


def public_situation(game: Game, name: str) -> Situation:
    """For the operator, who may be a rival: without the player's hand or earlier orders."""
    seat = _person_playing(game, name).seat
    return Situation(game.edition, game.row.names, game.options.rules, seat, game.position.seen_by(None))


def enter(game: Game, name: str, letter: Letter) -> bool:
    """False if the text has more than orders. The receipt goes to the player, as it shows his secrets."""
    member = _person_playing(game, name)
    if member not in game.present:
        raise ModeratorError(f"{name} is out of the game, or the computer is playing that seat")
    reading = read(letter, public_situation(game, name))
    for problem in (problem for problem in reading.problems if problem.trouble != "no_such_order"):
        raise ModeratorError(
            f"nothing was entered: cannot read '{problem.text}' ({problem.trouble.replace('_', ' ')})"
        )
    if closed := set(reading.orders.kinds) - set(game.open_kinds):
        raise ModeratorError(
            f"nothing was entered: {' and '.join(sorted(closed))} have closed for this round"
        )
    if not reading.has_orders:
        raise ModeratorError("nothing was entered: the text holds no orders")
    reading = read(letter, situation_for(game, member))
    receipt = submit(
        game, member, reading, game.home.now() if game.row.paused else min(game.home.now(), game.cutoff)
    )
    clock.announce(game, "entered", "operator", member.seat)
    write = linking(game, member, lambda view: notices.entered(view, member.seat, receipt))
    write_to(game, member, "receipt", write)
    return not reading.notes and all(each.name in (*ONE_WORD_ORDERS, *ANSWERS) for each in reading.commands)


def readdress(game: Game, name: str, address: str) -> bool:
    """For this game only. The old address is told, and its token revoked. True if only that may create."""
    home, member = game.home, _person_playing(game, name)
    old, known = game.person(member), person_at(home, address)
    if address == old.address:
        raise ModeratorError(f"{address} is {name}'s address already")
    check_takes_mail(known)
    if known and known.id != old.id and game.member_for(known):
        raise ModeratorError(f"{address} is already in this game")
    if member in game.present:
        clock.give_full_time(game)
    loses_a_right = may_create(home, old.address) and not may_create(home, address)
    clock.announce(game, "readdressed", "operator", member.seat, to=lambda each: each is not member)
    if not old.stopped:  # With no key, and nothing to answer.
        words = words_for(home, game, old.language)
        told = notices.sentence(words, "table.readdressed_title", "table.readdressed", game=game.row.name)
        queue(home, "notice", Envelope(old.address, game=game.row.name), told)
    home.store.tokens.delete(person=old.id, member=member.id)
    if known and known.id == old.id:
        old.address = address  # His second address becomes his first.
        home.store.people.save(old)
    else:
        member.person = register(home, Contact(member.name, address), old.language).id
        pass_id_on(home, old.id, member.person, game.row.secret)
        game.row.creator = member.person if game.row.creator == old.id else game.row.creator
    for key, kind in home.store.outbox.cells("id", "kind", game=game.row.id, status=UNSENT, member=member.id):
        if kind != "notice":
            home.store.outbox.delete(id=key)
    step = game.row.step
    queue_report(game, member, ReportOrder(game.row.news, step if member in game.present else 0, step == 1))
    return loses_a_right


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
    games = home.store.put_back(home.now())
    end_rests(home)
    for key in sorted({key for key in games if key}):
        attempt(home, partial(_announce_retry, home, key))  # If it is still broken, the tick will say so.
    return len(games)


def _announce_retry(home: Home, key: int) -> None:
    with Game.load(home, key).changing() as game:
        if game.is_running:
            clock.announce(game, "retried", "operator")
