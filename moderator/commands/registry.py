"""The table of commands: what each does, when it applies, and what it needs. AJUDA is made from it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from moderator.commands import account, creator, guests, league, pace, playing, questions
from moderator.commands.messages import may_talk
from moderator.commands.request import NOTHING, Outcome, Request, say, show
from moderator.game.ballots import ballot_on
from moderator.game.holidays import holidays_left
from moderator.game.rematch import is_anyones_to_start, is_rematch
from moderator.home.people import may_create
from moderator.home.references import OFFER, topic_about
from moderator.reader.reading import Command
from moderator.reports.document import Document
from moderator.reports.duty import offer_a_move
from moderator.reports.guide import explain_orders
from moderator.reports.waiting import show_ballot


class Entry(NamedTuple):
    applies: Callable[[Request], bool]
    act: Callable[[Request, Command], Outcome] | None = (
        None  # None where the mail's orders or notes deal with it.
    )
    # Its game is the one that the mail answers; or the one that it names; or either; or it needs none.
    game: Literal["answered", "named", "either", "none"] = "answered"
    # When it is obeyed, whatever the order of a mail's lines. Below 0 is before the orders.
    turn: int = 10
    harmless: bool = False  # It needs no token.
    loud: bool = False  # It mails everyone, or a whole report, so it is counted.
    public: bool = False  # A stranger who opens with it gets an answer.
    why_not: Callable[[Request], Outcome | None] = lambda _: None  # Where it has a reason of its own.


def _always(_: Request) -> bool:
    return True


def _is_playing(request: Request) -> bool:
    return request.is_playing


def _is_dealt_in(request: Request) -> bool:
    return request.is_dealt_in


def _is_making(request: Request) -> bool:
    return request.is_creator and request.has_status("lobby")


def _may_start(request: Request) -> bool:
    return _is_making(request) or (_is_waiting(request) and is_anyones_to_start(request.place[0]))


def _is_gathering(request: Request) -> bool:
    return _is_waiting(request) or (request.has_role("invited") and request.has_status("lobby", "running"))


def _is_waiting(request: Request) -> bool:
    return request.has_role("player") and request.has_status("lobby")


def _has_a_voice(request: Request) -> bool:
    return request.has_a_voice


def _runs_the_clock(request: Request) -> bool:
    return request.is_creator and request.has_status("running") and not request.place[0].row.paused


def _has_holidays(request: Request) -> bool:
    if not request.is_playing:
        return False
    game, member = request.place
    return not member.away and holidays_left(game, member) > 0


def _only_follows(request: Request) -> bool:
    return request.has_role("watcher") or (request.is_dealt_in and not request.is_playing)


def _may_create(request: Request) -> bool:
    return may_create(request.home, request.mail.headers.sender) or may_create(
        request.home, request.person.address
    )


def _may_invite(request: Request) -> bool:
    return _is_making(request) and (_may_create(request) or not is_rematch(request.place[0]))


def help_for(request: Request, name: str) -> str:
    game, words = request.game, request.words
    if name == "message" and game and game.options.press == "public":
        return words("help.public_message")
    own = request.member.seat if request.member else ""
    rivals = (rival for seat, rival in game.row.names.items() if seat != own) if game else iter(())
    return words(f"help.{name}", rival=next(rivals, "Ana"), options=words("option.names"))


def _awaiting_a_yes(request: Request, lines: str) -> Outcome:
    """Beside orders, a yes would be about those."""
    if request.reading.has_orders or len(request.commands) > 1:
        return NOTHING
    request.home.store.inbox.update(request.mail.id, reading=lines)
    return Outcome(topic=topic_about(OFFER, request.mail.key))


def _help(request: Request, command: Command) -> Outcome:
    match command.values if request.is_playing else ():
        case ["message", who, text] if COMMANDS["message"].applies(request):
            everyone = request.words("word.all")
            written = request.words("how_to.message_text", who=who or everyone, text=text)
            offer = say("how_to.message", who=(who or everyone.lower()).split(", "), text=written)
            return offer + _awaiting_a_yes(request, written)
        case ["message", *_]:
            return say("how_to.no_messages")
        case [_, *_] if not request.has_a_voice:
            return say("table.resigned")
        case ["holiday", when]:
            return pace.offer_ways_away(request, when)
        case [matter] if ballot := ballot_on(request.place[0], matter.removeprefix("vote_")):
            return show(show_ballot, request.view, ballot)
        case [matter]:
            return say(f"how_to.{matter}")
    lines = [
        help_for(request, name)
        for name, entry in COMMANDS.items()
        if entry.applies(request) and name not in ("code", "touch")
    ]
    orders = show(explain_orders, request.view, request.place[1].seat) if request.is_playing else NOTHING
    move = show(offer_a_move, request.view) if request.is_playing else NOTHING
    return move + orders + show(Document.section, "help.heading", lines)


COMMANDS = {
    "ready": Entry(_is_playing),
    "wait": Entry(_is_playing),
    "pass": Entry(_is_playing),
    "undo": Entry(_is_playing),
    "touch": Entry(_is_playing),
    "trial": Entry(_is_playing, harmless=True),
    "autopilot": Entry(_has_a_voice, pace.autopilot, turn=-1, why_not=pace.why_no_autopilot),
    "unbook": Entry(pace.has_booked, pace.unbook, turn=-2),
    "who": Entry(lambda r: r.is_dealt_in and r.has_status("running"), pace.who, harmless=True),
    "nudge": Entry(_has_a_voice, pace.nudge),
    "orders": Entry(_is_playing, questions.orders, harmless=True),
    "position": Entry(_is_dealt_in, questions.position, harmless=True),
    "log": Entry(_is_dealt_in, questions.position, harmless=True),
    "round": Entry(_is_dealt_in, questions.past_round, harmless=True),
    "message": Entry(lambda r: may_talk(r) and r.place[0].options.press != "off"),
    "join": Entry(
        guests.may_join, guests.join, "named", 5, loud=True, public=True, why_not=guests.why_not_join
    ),
    "decline": Entry(_is_gathering, guests.decline, "named"),
    "colour": Entry(lambda r: _is_waiting(r) and not r.place[0].options.anonymous, guests.colour, "either"),
    "name": Entry(_is_gathering, guests.name, "either", 4),
    "invite": Entry(_may_invite, creator.invite, "either", why_not=league.why_not_invite),
    "option": Entry(_is_making, creator.option, "either", 2),
    "computers": Entry(_is_making, creator.computers, "either", 3),
    "start": Entry(_may_start, creator.start, "either", 20),
    "pause": Entry(_runs_the_clock, playing.pause, loud=True),
    "resume": Entry(playing.may_resume, playing.resume, turn=-1),
    "extend": Entry(_runs_the_clock, playing.extend, loud=True),
    "replace": Entry(playing.may_replace, playing.replace),
    "vote": Entry(_has_a_voice, playing.vote, loud=True),
    "holiday": Entry(_has_holidays, playing.holiday, loud=True, why_not=playing.why_no_holiday),
    "resign": Entry(_has_a_voice, playing.resign, turn=22, loud=True),
    "return": Entry(playing.is_away, playing.come_back, turn=-2, why_not=playing.why_not_back),
    "leave": Entry(_only_follows, playing.leave, "named"),
    "rematch": Entry(league.may_rematch, league.rematch, turn=1, why_not=league.why_no_rematch),
    "ranking": Entry(_always, league.ranking, "none", harmless=True),
    "rules": Entry(_always, questions.rules, "none", harmless=True),
    "games": Entry(_always, questions.games, "none", harmless=True, public=True),
    "create": Entry(_may_create, creator.create, "named", 1, public=True),
    "watch": Entry(_always, playing.watch, "named", loud=True, public=True),
    "language": Entry(_always, account.language, "none", -3),
    "address": Entry(_always, account.address, "none"),
    "code": Entry(_always, account.code, "none", harmless=True),
    "renew": Entry(_always, account.renew, "none"),
    "stop": Entry(_always, account.stop, "none", 23),
    "help": Entry(_always, _help, "none", 21, harmless=True, public=True),
}


def entries(request: Request) -> list[Entry]:
    return [COMMANDS[command.name] for command in request.commands]


def changes_something(request: Request) -> bool:
    """Whether any of its commands would, if it were obeyed."""
    return any(not entry.harmless and entry.applies(request) for entry in entries(request))
