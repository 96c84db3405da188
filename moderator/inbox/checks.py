"""Whether a mail acts. Each check answers one question, and the first to say yes gives the verdict."""

from collections.abc import Callable
from typing import Literal

from moderator.commands.messages import has_an_aside, is_at_the_table
from moderator.commands.registry import changes_something, entries
from moderator.commands.request import Request
from moderator.game.clock import awaits_reports
from moderator.game.standing import owing
from moderator.home.references import NOTE
from moderator.inbox.holds import held_mail
from moderator.inbox.old_buttons import is_old_button, is_second_tap
from moderator.inbox.robots import may_be_a_robot

Verdict = Literal[
    "automatic",
    "stranger",
    "over_limit",
    "old_button",
    "second_tap",
    "answer",
    "late",
    "which_game",
    "unconfirmed",
    "guessed",
    "ambiguous",
    "robotic",
    "talk",
    "stale",
    "accepted",
]


def is_late(request: Request) -> bool:
    """Such mail is answered once the step has closed, when it is known what it still can do."""
    game = request.game
    if not game or not request.is_playing or game.row.paused or request.mail.arrived <= game.cutoff:
        return False
    return not awaits_reports(game)


def _answers_a_hold(request: Request) -> bool:
    held = held_mail(request)
    if not held or (request.reading.gives_orders and not request.verified):
        return False
    if not is_late(request):
        return True
    row = request.place[0].row
    is_awaited = held.status != "stale" and held.id > row.last_mail and not row.forced
    return bool(is_awaited and row.hold and request.mail.arrived <= row.hold)


def needs_a_game(request: Request) -> bool:
    reading = request.reading
    return bool(reading.has_orders or reading.notes or reading.problems) or any(
        entry.game != "none" for entry in entries(request)
    )


def _names_no_game(request: Request) -> bool:
    return bool(request.doubts) and (needs_a_game(request) or not request.commands)


def _is_unconfirmed(request: Request) -> bool:
    """Without a token a mail gets answers, which go to the registered address, and nothing else."""
    if request.verified:
        return False
    reading = request.reading
    has_orders = reading.has_orders and not reading.says("trial")
    talks = reading.notes or request.topic.startswith(NOTE)
    plays = (has_orders and request.is_playing) or (talks and is_at_the_table(request))
    return bool(plays or changes_something(request) or (request.person.stopped and request.commands))


def _is_ambiguous(request: Request) -> bool:
    """Relaying it could give orders away, and obeying it could make an order of a proposal."""
    reading = request.reading
    if not request.is_playing:
        return False
    if any(note.hides_orders for note in reading.notes):
        return True
    if not request.topic.startswith(NOTE):
        return False
    has_orders = reading.gives_orders or any(each.trouble != "unread_file" for each in reading.order_problems)
    if has_orders or reading.notes:
        return has_orders
    return changes_something(request) or has_an_aside(request)


def _is_talk(request: Request) -> bool:
    """An answer to a message is one, unless it is only a question to us, such as AJUDA."""
    if not (request.topic.startswith(NOTE) and request.member) or request.reading.notes:
        return False
    if any(problem.trouble == "unknown_player" for problem in request.reading.problems):
        return False  # It is meant for somebody else.
    if not request.is_playing:
        return not any(entry.applies(request) for entry in entries(request))
    asks = any(entry.harmless and entry.act for entry in entries(request))
    return not (asks and request.reading.gist == "command")


def _is_stale(request: Request) -> bool:
    """Its orders were written for another round. The rest of it is obeyed."""
    reading, game = request.reading, request.game
    if not game or not request.is_playing or reading.says("trial") or request.round == game.position.round:
        return False
    if not reading.changes_orders and not reading.says("pass") and request.member in owing(game):
        return False  # With no orders to be done with, a PRONTO that counted now would cost him his turn.
    return reading.changes_orders or (reading.gives_orders and not request.predates_the_step)


CHECKS: dict[Verdict, Callable[[Request], bool]] = {
    "automatic": lambda request: request.mail.letter.automatic,
    "stranger": lambda request: request.is_stranger,
    "over_limit": lambda request: request.mail.over_limit is not None,
    "old_button": is_old_button,
    "second_tap": is_second_tap,
    "answer": _answers_a_hold,
    "late": is_late,
    "which_game": _names_no_game,
    "unconfirmed": _is_unconfirmed,
    "guessed": lambda request: request.reading.is_guess and changes_something(request),
    "ambiguous": _is_ambiguous,
    "robotic": lambda request: may_be_a_robot(request, _is_talk(request)),
    "talk": _is_talk,
    "stale": _is_stale,
}


def check(request: Request, after: Verdict | None = None) -> Verdict:
    """`after` is a verdict that has been dealt with, so that only the checks below it are left."""
    verdicts = list(CHECKS)
    left = verdicts[verdicts.index(after) + 1 :] if after else verdicts
    return next((verdict for verdict in left if CHECKS[verdict](request)), "accepted")
