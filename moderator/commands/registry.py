"""The table of commands: what each does, and when it applies. AJUDA is made from it."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from moderator.commands import account, creator, guests, playing, questions
from moderator.commands.helping import help_for, show_help
from moderator.commands.request import Refusal, Visit
from moderator.home.people import may_create
from moderator.inbox.understanding import NAMING_A_GAME
from moderator.reader.reading import Command

Test = Callable[[Visit], bool]
MOST_COMMANDS = 30
LOUD_A_DAY = 12  # For one person in one game.


class Entry(NamedTuple):
    applies: Test
    act: Callable[[Visit, Command], None] | None = None  # None where the mail's orders or notes deal with it.
    harmless: bool = False  # It needs no token.
    loud: bool = False  # It mails everyone, or a whole report, so it is counted.


def _always(_: Visit) -> bool:
    return True


def _is_playing(visit: Visit) -> bool:
    return visit.is_playing


def _is_dealt_in(visit: Visit) -> bool:
    return visit.is_dealt_in


def _is_making(visit: Visit) -> bool:
    return visit.is_creator and visit.has_status("lobby")


def _is_invited(visit: Visit) -> bool:
    return visit.has_role("invited") and visit.has_status("lobby", "running")


def _is_waiting(visit: Visit) -> bool:
    return visit.has_role("player") and visit.has_status("lobby")


def _has_a_voice(visit: Visit) -> bool:
    return visit.is_playing and visit.place[1].away != "resigned"


def _runs_the_clock(visit: Visit) -> bool:
    return visit.is_creator and visit.has_status("running") and not visit.place[0].row.paused


def _has_holidays(visit: Visit) -> bool:
    if not visit.is_playing:
        return False
    game, member = visit.place
    return not member.away and member.holidays < game.options.holidays


def _only_follows(visit: Visit) -> bool:
    return visit.has_role("watcher") or (visit.is_dealt_in and not visit.is_playing)


def _may_create(visit: Visit) -> bool:
    return may_create(visit.home, visit.mail.sender) or may_create(visit.home, visit.person.address)


def _help(visit: Visit, _: Command) -> None:
    show_help(visit, (name for name, entry in COMMANDS.items() if entry.applies(visit) and name != "code"))


COMMANDS = {
    "ready": Entry(_is_playing),
    "wait": Entry(_is_playing),
    "pass": Entry(_is_playing),
    "undo": Entry(_is_playing),
    "trial": Entry(_is_playing, harmless=True),
    "orders": Entry(_is_playing, questions.orders, harmless=True),
    "position": Entry(_is_dealt_in, questions.position, harmless=True),
    "log": Entry(_is_dealt_in, questions.position, harmless=True),
    "round": Entry(_is_dealt_in, questions.past_round, harmless=True),
    "message": Entry(lambda v: _has_a_voice(v) and v.place[0].options.press != "off"),
    "join": Entry(guests.may_join, guests.join, loud=True),
    "decline": Entry(lambda v: _is_invited(v) or _is_waiting(v), guests.decline),
    "colour": Entry(lambda v: _is_waiting(v) and not v.place[0].options.anonymous, guests.colour),
    "name": Entry(lambda v: _is_invited(v) or _is_waiting(v), guests.name),
    "invite": Entry(_is_making, creator.invite),
    "option": Entry(_is_making, creator.option),
    "computers": Entry(_is_making, creator.computers),
    "start": Entry(_is_making, creator.start),
    "pause": Entry(_runs_the_clock, playing.pause, loud=True),
    "resume": Entry(playing.may_resume, playing.resume),
    "extend": Entry(_runs_the_clock, playing.extend, loud=True),
    "replace": Entry(playing.may_replace, playing.replace),
    "vote": Entry(_has_a_voice, playing.vote, loud=True),
    "holiday": Entry(_has_holidays, playing.holiday, loud=True),
    "resign": Entry(_has_a_voice, playing.resign, loud=True),
    "return": Entry(playing.is_away, playing.come_back),
    "leave": Entry(_only_follows, playing.leave),
    "rules": Entry(_always, questions.rules, harmless=True),
    "games": Entry(_always, questions.games, harmless=True),
    "create": Entry(_may_create, creator.create),
    "watch": Entry(_always, playing.watch, loud=True),
    "language": Entry(_always, account.language),
    "address": Entry(_always, account.address),
    "code": Entry(_always, account.code, harmless=True),
    "renew": Entry(_always, account.renew),
    "stop": Entry(_always, account.stop),
    "help": Entry(_always, _help, harmless=True),
}
# Whatever the order of a mail's lines, a game is made and set up before anyone is invited to it.
_BEFORE_ORDERS = ("language", "return", "resume")
_FIRST = (*_BEFORE_ORDERS, "create", "option", "computers", "name", "join")
_LAST = ("start", "help", "resign", "stop")


def _turn(command: Command) -> int:
    turns = (*_FIRST, "others", *_LAST)
    return turns.index(command.name if command.name in turns else "others")


def changes_something(visit: Visit) -> bool:
    """Whether any of its commands would, if it were obeyed."""
    entries = (COMMANDS[command.name] for command in visit.commands)
    return any(not entry.harmless and entry.applies(visit) for entry in entries)


def obey(visit: Visit, before_orders: bool) -> None:
    if len(visit.commands) > MOST_COMMANDS:
        if not before_orders:
            visit.refuse("reply.too_many_commands", most=MOST_COMMANDS)
        return
    for command in sorted(visit.commands, key=_turn):
        entry = COMMANDS[command.name]
        if entry.act and (command.name in _BEFORE_ORDERS) == before_orders:
            visit.reply.kind = "receipt"
            with visit.explaining_refusals():
                _check(visit, command)
                entry.act(visit, command)
            if command.name == "create" and not visit.game:
                return  # The lines after it were for that game.


def _check(visit: Visit, command: Command) -> None:
    name, entry, game = command.name, COMMANDS[command.name], visit.game
    store, now = visit.home.store, visit.home.now()
    if name == "create" and game:
        raise Refusal("reply.one_game", game=command.value[:50])
    if name != "create" and name in NAMING_A_GAME and command.value and not visit.is_about(command.value):
        exists = store.games.count("key = ?", command.value)
        raise Refusal("reply.one_game" if exists else "table.no_game", game=command.value[:50])
    if not entry.applies(visit):
        raise _why_not(visit, name)
    if entry.loud and game:
        occasion = f"loud {visit.person.id} {game.row.id}"
        if not store.allows(occasion, now, LOUD_A_DAY, now - timedelta(days=1)):
            raise Refusal("reply.too_loud", most=LOUD_A_DAY)


def _why_not(visit: Visit, name: str) -> Refusal:
    game = visit.game
    if name == "join" and visit.has_role("player"):
        return Refusal("table.already_in")
    if name == "join" and game and game.member_for(visit.person) and not visit.member:
        if game.row.status == "cancelled":
            return Refusal("lobby.cancelled", game=game.row.name)
        if game.row.status != "lobby":
            return Refusal("lobby.too_late", game=game.row.name)
    return Refusal("reply.does_not_apply", help=help_for(visit, name))
