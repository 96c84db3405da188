"""The table of commands: what each does, and when it applies. AJUDA is made from it."""

from collections.abc import Callable
from typing import NamedTuple

from moderator.hosting.commands import account, asking, making, playing
from moderator.hosting.people import may_create
from moderator.hosting.visit import Visit
from moderator.orders.reading import Command

Test = Callable[[Visit], bool]


class Entry(NamedTuple):
    applies: Test
    act: Callable[[Visit, Command], None] | None = None  # None where the mail's orders or notes deal with it.
    harmless: bool = False  # It needs no token.


def _always(_: Visit) -> bool:
    return True


def _is_playing(visit: Visit) -> bool:
    return visit.is_playing


def _is_dealt_in(visit: Visit) -> bool:
    return visit.is_dealt_in


def _is_making(visit: Visit) -> bool:
    return visit.is_creator and visit.has_status("lobby")


def _is_running_it(visit: Visit) -> bool:
    return visit.is_creator and visit.has_status("running")


def _is_invited(visit: Visit) -> bool:
    return visit.has_role("invited") and visit.has_status("lobby", "running")


def _is_waiting(visit: Visit) -> bool:
    return visit.has_role("player") and visit.has_status("lobby")


def _help(visit: Visit, _: Command) -> None:
    words = visit.doc.words
    if visit.is_playing:
        visit.doc.section("help.orders_heading", [words(f"help.order_{kind}") for kind in _ORDER_KINDS])
    applicable = [name for name, entry in COMMANDS.items() if entry.applies(visit)]
    visit.doc.section("help.heading", [words(f"help.{name}") for name in applicable])


_ORDER_KINDS = ("place", "trade", "attack", "move", "cut", "target")
# These only answer a question of ours, or end a message.
ANSWERS = ("yes", "no", "send", "end", "code")
COMMANDS = {
    "ready": Entry(_is_playing),
    "wait": Entry(_is_playing),
    "pass": Entry(_is_playing),
    "undo": Entry(_is_playing),
    "trial": Entry(_is_playing, harmless=True),
    "orders": Entry(_is_playing, asking.orders, harmless=True),
    "position": Entry(_is_dealt_in, asking.position, harmless=True),
    "log": Entry(_is_dealt_in, asking.position, harmless=True),
    "round": Entry(_is_dealt_in, asking.past_round, harmless=True),
    "message": Entry(lambda v: v.is_playing and v.place[0].options.press != "off"),
    "join": Entry(_is_invited, making.join),
    "decline": Entry(lambda v: _is_invited(v) or _is_waiting(v), making.decline),
    "colour": Entry(lambda v: _is_waiting(v) and not v.place[0].options.anonymous, making.colour),
    "name": Entry(lambda v: _is_invited(v) or _is_waiting(v), making.name),
    "invite": Entry(_is_making, making.invite),
    "option": Entry(_is_making, making.option),
    "computers": Entry(_is_making, making.computers),
    "start": Entry(_is_making, making.start),
    "pause": Entry(lambda v: _is_running_it(v) and not v.place[0].game.paused, playing.pause),
    "resume": Entry(playing.may_resume, playing.resume),
    "extend": Entry(lambda v: _is_running_it(v) and not v.place[0].game.paused, playing.extend),
    "replace": Entry(_is_running_it, playing.replace),
    "vote": Entry(_is_playing, playing.vote),
    "holiday": Entry(lambda v: v.is_playing and not v.place[1].away, playing.holiday),
    "resign": Entry(lambda v: v.is_playing and v.place[1].away != "resigned", playing.resign),
    "return": Entry(lambda v: v.is_playing and bool(v.place[1].away or v.place[1].back), playing.come_back),
    "leave": Entry(lambda v: v.has_role("watcher") or (v.is_dealt_in and not v.is_playing), playing.leave),
    "rules": Entry(_always, asking.rules, harmless=True),
    "games": Entry(_always, asking.games, harmless=True),
    "create": Entry(
        lambda v: may_create(v.home, v.mail.sender) or may_create(v.home, v.person.address), making.create
    ),
    "watch": Entry(_always, playing.watch),
    "language": Entry(_always, account.language),
    "address": Entry(_always, account.address),
    "renew": Entry(_always, account.renew),
    "stop": Entry(_always, account.stop),
    "help": Entry(_always, _help, harmless=True),
}
# Whatever the order of a mail's lines, a game is made and set up before anyone is invited to it.
_FIRST, _LAST = (
    ("language", "create", "option", "computers", "name", "join"),
    ("start", "help", "resign", "stop"),
)
_MOST = 30


def obey(visit: Visit) -> None:
    def turn(command: Command) -> int:
        if command.name in _LAST:
            return len(_FIRST) + 1 + _LAST.index(command.name)
        return _FIRST.index(command.name) if command.name in _FIRST else len(_FIRST)

    commands = [command for command in dict.fromkeys(visit.reading.commands) if command.name not in ANSWERS]
    if len(commands) > _MOST:
        visit.refuse("reply.too_many_commands", most=_MOST)
        return
    for command in sorted(commands, key=turn):
        entry = COMMANDS[command.name]
        if not entry.act:
            continue
        if entry.applies(visit):
            visit.reply.kind = "receipt"
            with visit.explaining_refusals():
                entry.act(visit, command)
        else:
            visit.refuse("reply.does_not_apply", help=visit.doc.words(f"help.{command.name}"))
            if command.name == "create":
                visit.sit(None)
