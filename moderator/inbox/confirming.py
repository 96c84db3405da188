"""The answer to our question about a mail that is held."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from moderator.commands.messages import relay_answer, relay_notes
from moderator.commands.request import NOTHING, Outcome, Request, marked, say, show, warn
from moderator.home.people import has_business
from moderator.home.references import HOLD, NOTE, topic_in
from moderator.inbox.accept import take_orders
from moderator.inbox.checks import Verdict
from moderator.inbox.holds import ask, held_mail, is_shown_whole, show_held, stop_waiting
from moderator.inbox.identify import read_mail
from moderator.inbox.letters import open_mail
from moderator.inbox.meaning import with_reading
from moderator.inbox.reply import replies
from moderator.inbox.robots import trust
from moderator.reader.assent import asks_for_a_change, heads, says_only
from moderator.reader.reading import Command, Reading, recalled
from moderator.reports.duty import offer_a_move
from moderator.store.rows import Incoming

Act = Callable[[Request, Verdict], Outcome]  # Takes a request through the checks below that verdict.
Choice = Literal["apply", "send", "drop", "supersede", ""]
_READY = Command("ready")


def settle_hold(request: Request, act: Act) -> Outcome:
    held = held_mail(request)
    assert held
    if held.status == "which_game" and _only_names_its_game(request):
        request = replace(request, reading=Reading())  # The name may be a command's, or a territory's.
    reading, earlier = request.reading, _recall(request, held)
    choice = _choice(request, held, earlier.reading)
    answers = ["orders"] if held.status == "ambiguous" else []
    if choice:
        request.home.store.inbox.update(held.id, status="done", reading="")
    if choice == "drop":
        outcome = say("hold.dropped")
    elif choice == "supersede":
        is_unread = held.status == "which_game" and not request.game
        is_lost = is_unread or earlier.reading.orders != reading.orders or earlier.reading.notes
        outcome = warn("hold.superseded") + show(show_held, earlier, held.status) if is_lost else NOTHING
    elif choice:
        if choice == "apply" and held.status == "ambiguous":
            earlier = replace(earlier, topic="" if earlier.topic.startswith(NOTE) else earlier.topic)
            earlier = with_reading(earlier, read_mail(earlier, split=earlier.is_playing))
        if choice == "apply" and reading.says("ready") and not reading.has_order_lines:
            earlier = earlier.saying((*earlier.reading.commands, _READY))  # One receipt for both.
            answers.append("ready")
        outcome = _release(earlier, held.status, request, choice, act)
    else:
        # A robot answers the question too, and is asked again only as often as chat is answered.
        outcome = say("hold.not_corrected") if _corrects(request, earlier.reading) else NOTHING
        outcome += ask(earlier, held.status)
        is_chat = not (reading.commands or reading.gist or reading.has_order_lines or reading.notes)
        outcome += marked("idle") if is_chat or held.status == "robotic" else NOTHING

    # Whatever else this mail says is handled as usual, but for the words that were its answer.
    rest = request.saying(tuple(command for command in request.commands if command.name not in answers))
    rest = replace(rest, game=(outcome.request or earlier).game)
    stop_waiting(rest.game)
    left = rest.reading
    has_more = rest.verified and (rest.commands or left.has_orders or left.notes or left.problems)
    return outcome + Outcome(request=rest) + (act(rest, "answer") if has_more else NOTHING)


def _choice(request: Request, held: Incoming, earlier: Reading) -> Choice:
    reading = request.reading
    # What may be forged is confirmed only by answering the mail that shows it.
    if not request.verified or (held.status == "unconfirmed" and not request.topic.startswith(HOLD)):
        return ""
    if held.status == "robotic" and not reading.says("no"):
        # A robot whose words hold ours would say it again here.
        return "send" if reading.says("send") and not earlier.says("send") else ""
    if held.status == "which_game":
        return _about_its_game(request, earlier)
    if held.status == "ambiguous":
        if reading.says("orders") != reading.says("send"):
            return "apply" if reading.says("orders") else "send"
        if says_only(request.mail.letter.lines, "FOR_US"):
            return "apply"
        if says_only(request.mail.letter.lines, "FOR_THEM"):
            return "send"
    elif _agrees(request) and not _corrects(request, earlier):
        return "apply"
    if reading.says("no"):
        return "drop"
    return "supersede" if reading.changes_orders or reading.says("pass", "create") else ""


def _about_its_game(request: Request, earlier: Reading) -> Choice:
    reading = request.reading
    repeats = any(earlier.says(each.name) for each in request.commands if each != _READY)
    has_orders = reading.changes_orders or reading.order_problems or reading.says("pass")
    if repeats or has_orders or (reading.notes and earlier.notes) or (reading.problems and not request.game):
        return "supersede"
    if reading.says("no") or not (request.member or request.doubts):
        return "drop"
    return "apply" if _names_its_game(request) else ""


def _names_its_game(request: Request) -> bool:
    """It may also have one because his others have ended."""
    return bool(request.game and heads(request.mail.letter.first_line, request.game.row.name))


def _only_names_its_game(request: Request) -> bool:
    text = "\n".join(request.mail.letter.lines).strip().removesuffix(":")
    return _names_its_game(request) and "\n" not in text and ":" not in text


def _agrees(request: Request) -> bool:
    """With a yes, or a reply that adds nothing."""
    reading, is_blank = request.reading, not "".join(request.mail.letter.lines).strip()
    adds_nothing = not reading.has_order_lines and (is_blank or reading.commands == (_READY,))
    return reading.gist == "yes" or (reading.gist == "leaning" and reading.says("yes")) or adds_nothing


def _corrects(request: Request, earlier: Reading) -> bool:
    """ "Sim, mas sem a Carla": an invitation cannot be taken back."""
    return earlier.says("create") and asks_for_a_change(request.mail.letter.lines)


def _recall(request: Request, held: Incoming) -> Request:
    """As it was shown to him. One that another release held may have to be read again."""
    mail = open_mail(held)
    earlier = replace(request, mail=mail, round=held.round, topic=topic_in(request.home, mail.headers))
    if held.status == "which_game":  # It was read with no board.
        doubts = (request.game.row.name,) if request.game else request.doubts
        earlier = replace(earlier, round=request.round, doubts=doubts)
        return with_reading(earlier, read_mail(earlier))
    return with_reading(earlier, recalled(held.reading) or read_mail(earlier))


def _release(earlier: Request, why: str, answer: Request, choice: Choice, act: Act) -> Outcome:
    game = earlier.game
    if why == "stale":  # They are orders for this round only from now.
        return take_orders(
            replace(answer, reading=earlier.reading, topic="", round=game.position.round if game else 0)
        )
    if why == "which_game":
        return _in_its_game(replace(earlier, doubts=()), act)
    is_too_late = earlier.predates_the_step
    if game and is_too_late:
        # Its step has closed, and he has seen what the others did in it.
        earlier = replace(earlier, mail=replace(earlier.mail, arrived=answer.mail.arrived))
        game.store.inbox.update(earlier.mail.id, arrived=answer.mail.arrived)
    if why == "unconfirmed":
        replies("tokenless_question").refund(earlier.home, earlier.person.id)  # It was no forgery.
        late = say("hold.confirmed_late") if is_too_late and earlier.reading.changes_orders else NOTHING
        return late + act(earlier, "guessed" if has_business(earlier.home, earlier.person) else "unconfirmed")
    if why == "robotic":
        trust(earlier)
    if not earlier.topic.startswith(NOTE):
        return act(earlier, "talk")
    return relay_notes(earlier) if earlier.reading.notes else relay_answer(earlier)


def _in_its_game(earlier: Request, act: Act) -> Outcome:
    """Naming the game also confirms as much of the mail as he was shown."""
    game, member = earlier.place
    if earlier.predates_the_step and earlier.reading.has_orders:
        outcome = warn("hold.phase_closed", game=game.row.name) + show(show_held, earlier, "which_game")
        return outcome + (show(offer_a_move, earlier.view) if earlier.is_playing else NOTHING)
    game.store.inbox.update(earlier.mail.id, member=member.id, round=earlier.round)
    replies("tokenless_question").refund(earlier.home, earlier.person.id)
    return act(replace(earlier, verified=is_shown_whole(earlier)), "which_game")
