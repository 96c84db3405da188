"""Mail that does nothing until its writer says so: it is kept with its reading, and he is asked."""

from datetime import datetime

import msgspec

from moderator.commands.messages import is_at_the_table
from moderator.commands.request import NOTHING, Outcome, Request, marked, say, show, warn
from moderator.game.clock import GRACE
from moderator.game.game import Game
from moderator.game.held import held_orders_of
from moderator.game.standing import has_a_part
from moderator.home.limits import HELD_LIFE, HELD_ORDERS_RECALLED
from moderator.home.people import has_business
from moderator.home.references import HOLD, MAIL_KEY_LENGTH, NOTE, VOTE, topic_about, without_tags
from moderator.inbox.identify import command_in_subject
from moderator.inbox.reply import count_reply
from moderator.reports.buttons import button
from moderator.reports.document import LONGEST_LIST, Document
from moderator.reports.held import held_orders, remind_of
from moderator.reports.receipt import one_word_orders, show_problems
from moderator.store.rows import Held, Incoming

AWAITED_A_STEP = 3  # Of one player's, so that a forger cannot keep a step from closing early.
_SHOWN = 200  # Characters of a line.


def hold(request: Request, why: Held) -> Outcome:
    inbox, has_orders = request.home.store.inbox, request.is_playing and request.reading.has_orders
    inbox.drop_held(request.home.now() - HELD_LIFE)
    outcome = marked("question", "orders") if has_orders else marked("question")
    outcome += Outcome(grant=count_reply(request, outcome))
    if request.verified or outcome.grant != "no":
        inbox.update(request.mail.id, status=why, reading=msgspec.json.encode(request.reading).decode())
    if outcome.grant == "no":
        return outcome
    is_awaited = why == "ambiguous" or (why == "unconfirmed" and has_orders)
    return outcome + ask(request, why) + (_wait_for_the_answer(request) if is_awaited else NOTHING)


def ask(request: Request, why: str) -> Outcome:
    """Always with all that a yes would do: the mail may not be his."""
    question = Outcome(topic=topic_about(HOLD, request.mail.key))
    knock = next((command for command in request.commands if command.name in ("watch", "create")), None)
    if knock and not request.verified and not has_business(request.home, request.person):
        # Anyone can have us write to any address in this way, so not a line of his goes along.
        return question + warn(f"hold.newcomer_{knock.name}", game=knock.value[:40])
    if why == "which_game":
        return question + show(_ask_which_game, request)
    is_stray = why == "ambiguous" and request.reading.notes and not request.topic.startswith(NOTE)
    present = request.game.position.round if request.game else 0
    key = "touch.clash" if why == "stale" and request.round == present else f"hold.{why}"
    question += warn("hold.stray_orders" if is_stray else key, round=request.round, present=present)
    return question + show(show_held, request, why)


def _ask_which_game(doc: Document, request: Request) -> None:
    doc.warn("hold.which_game", games=list(request.doubts))
    show_held(doc, request, "which_game")
    games = (button(doc.words, "game", game=name) for name in request.doubts)
    doc.choose(games, doc.words("hold.name_the_game"))


def _as_written(request: Request) -> list[str]:
    """With its subject, where that may be taken for a command."""
    letter, subject = request.mail.letter, without_tags(request.mail.headers.subject)
    lines = [line for line in letter.lines + letter.sheet_lines if line.strip()]
    is_command = command_in_subject(request.mail.headers)
    return [subject, *lines] if is_command and subject not in lines else lines


def is_shown_whole(request: Request) -> bool:
    lines = _as_written(request)
    return len(lines) <= LONGEST_LIST and all(len(line) <= _SHOWN for line in lines)


def show_held(doc: Document, request: Request, why: str) -> None:
    reading, is_talk = request.reading, why == "unconfirmed" and request.topic.startswith(NOTE)
    if why in ("ambiguous", "robotic", "which_game") or is_talk:
        doc.list((line[:_SHOWN] for line in _as_written(request)), "quote")
        return
    if request.is_playing:
        doc.list(held_orders(request.view, reading), "example")
    # The rest of a mail of another round was not held.
    lines = one_word_orders(doc.words, reading) if why == "stale" else [line for _, line in reading.quotes]
    doc.list(dict.fromkeys(line[:_SHOWN] for line in lines), "quote")
    if is_at_the_table(request):
        for note in reading.notes if why != "stale" else ():
            readers = [request.place[0].row.names[seat] for seat in note.readers]
            doc.say("hold.note" if readers else "hold.note_to_all", readers=readers)
            doc.list((line[:_SHOWN] for line in note.text.split("\n")), "quote")
        show_problems(doc, reading.problems)


def _wait_for_the_answer(request: Request) -> Outcome:
    """The mail keeps its arrival time, so the step waits a while to learn whether it counts."""
    game, member = request.place
    row, until = game.row, request.home.now() + GRACE
    if row.paused:
        return NOTHING
    game.store.inbox.update(request.mail.id, member=member.id)
    if game.store.inbox.awaited(row.id, row.last_mail).count(member.id) > AWAITED_A_STEP:
        return say("hold.no_grace")
    row.hold = max(until, row.hold or until)
    if member not in game.present:
        return say("hold.grace", until=until)
    if request.view.ready and game.options.early != "never":
        return show(_state_his_time, until)
    until = max(until, game.cutoff)
    return show(_state_his_time, until) if until == row.deadline else say("hold.grace", until=until)


def _state_his_time(doc: Document, until: datetime, key: str = "hold.grace") -> None:
    """In place of the line that would ask for what he has just sent, or say that nothing is missing."""
    doc.add("due", key, until=until)
    doc.deadline = doc.words("subject.deadline", deadline=until)


def recall_held_orders(request: Request) -> Outcome:
    """Once a step, for a PRONTO that would leave them behind. It counts, but the step waits a while."""
    (game, member), reading = request.place, request.reading
    if not reading.says("ready") or reading.changes_orders or reading.says("pass", "undo", "autopilot"):
        return NOTHING
    held = held_orders_of(game, member) if has_a_part(game, member) else None
    if not (held and HELD_ORDERS_RECALLED.allows(request.home, member.id, game.row.step)):
        return NOTHING
    outcome, row, now = show(remind_of, request.view, held), game.row, request.home.now()
    if row.paused or now >= game.cutoff or game.options.early == "never":
        return outcome
    row.hold = max(until := min(now + GRACE, game.cutoff), row.hold or until)
    return outcome + show(_state_his_time, until, "hold.waits")


def stop_waiting(game: Game | None) -> None:
    if game and game.row.hold and not game.store.inbox.awaited(game.row.id, game.row.last_mail):
        game.row.hold = None


def held_mail(request: Request) -> Incoming | None:
    """The mail that this one answers about."""
    inbox, reading, member = request.home.store.inbox, request.reading, request.member
    since = request.mail.arrived - HELD_LIFE
    if request.topic.startswith(HOLD):
        return (
            inbox.held(request.person.id, request.topic[1:], since)
            if len(request.topic) > MAIL_KEY_LENGTH
            else None
        )
    if request.verified and member and reading.says("yes") and not request.topic.startswith((NOTE, VOTE)):
        # A yes in answer to some other mail is good only for what is known to be his, and was his last word.
        last = inbox.last_word(request.person.id, member.id, request.mail.id)
        if last and last.status == "stale" and last.arrived > since and not reading.orders.kinds:
            return last
        return None if reading.has_orders else inbox.unconfirmed(member.id, request.place[0].row.last_mail)
    return None
