"""Does what a mail says, once it is known who wrote it and to which game."""

from moderator.commands.lobby import settle_lobby
from moderator.commands.messages import relay, relay_answer
from moderator.commands.registry import changes_something, obey
from moderator.commands.request import Visit
from moderator.game.orders import take_orders, try_orders, warn_if_withdrawing
from moderator.game.standing import withdraw_readiness
from moderator.home.references import HOLD, NOTE
from moderator.inbox.feedback import is_about_a_command, show_problems, show_remarks
from moderator.inbox.holds import hold
from moderator.reader.commands import in_capitals
from moderator.reports.receipt import show_orders


def carry_out(visit: Visit) -> None:
    if visit.is_playing and _is_ambiguous(visit):
        hold(visit, "ambiguous")
    elif _is_talk(visit):
        relay_answer(visit)
    else:
        act(visit)


def _is_ambiguous(visit: Visit) -> bool:
    """Relaying it could give orders away, and obeying it could make an order of a proposal."""
    reading = visit.reading
    if any(note.hides_orders for note in reading.notes):
        return True
    if not visit.topic.startswith(NOTE):
        return False
    troubles = (problem for problem in reading.problems if not is_about_a_command(problem))
    has_orders = visit.gives_orders or any(problem.trouble != "unread_file" for problem in troubles)
    return has_orders or (not reading.notes and changes_something(visit))


def _is_talk(visit: Visit) -> bool:
    """An answer to a message is one, unless it is only a question to us, such as AJUDA."""
    if not (visit.topic.startswith(NOTE) and visit.member) or visit.reading.notes:
        return False
    if any(problem.trouble == "unknown_player" for problem in visit.reading.problems):
        return False  # It is meant for somebody else.
    if not visit.is_playing:
        return not visit.commands
    lines = [line for line in visit.letter.lines if line.strip()]
    asks = visit.reading.says("help", "position", "orders", "rules", "log", "round", "games")
    return not (asks and len(lines) == 1 and in_capitals(lines[0]))


def act(visit: Visit) -> None:
    reading, person = visit.reading, visit.person
    if visit.verified and person.stopped and (visit.gives_orders or visit.commands):
        person.stopped = False
        visit.home.store.people.save(person)
        if not reading.says("stop"):
            visit.doc.say("account.unstopped")
    changes_lobby = visit.verified and changes_something(visit)
    obey(visit, before_orders=True)
    deal_with_orders(visit)
    for note in reading.notes:
        relay(visit, note)
    obey(visit, before_orders=False)
    if not (visit.doc.blocks or visit.commands or visit.reply.elsewhere):
        _say_that_nothing_was_found(visit)
    settle_lobby(visit, may_start=changes_lobby)


def deal_with_orders(visit: Visit) -> None:
    reading = visit.reading
    if not visit.is_playing or not (visit.has_orders or reading.says("trial")):
        # Where no order is due, a line that only looks like one is chat.
        _show_bad_commands(visit)
        if visit.gives_orders or reading.says("trial"):
            visit.reply.kind = "receipt"
            visit.doc.warn(_why_no_orders(visit))
        return
    game, member = visit.place
    is_this_round = visit.round == game.position.round
    visit.reply.kind, visit.reply.has_orders = "receipt", not reading.says("trial")
    if reading.says("trial"):
        try_orders(visit)
    elif is_this_round and (visit.gives_orders or not member.away):
        take_orders(visit)
    elif reading.orders.kinds or (visit.gives_orders and visit.mail.id > game.row.last_mail):
        hold(visit, "stale")
    else:
        show_problems(visit.doc, reading.problems)
        visit.doc.warn("receipt.late_word" if visit.gives_orders else "reply.unchanged")


def _show_bad_commands(visit: Visit) -> None:
    if problems := list(filter(is_about_a_command, visit.reading.problems)):
        visit.reply.kind, visit.faulty = "receipt", True
        show_problems(visit.doc, problems)


def _why_no_orders(visit: Visit) -> str:
    if visit.has_status("lobby"):
        return "reply.not_started"
    return "reply.over" if visit.has_status("finished") else "reply.no_seat"


def _say_that_nothing_was_found(visit: Visit) -> None:
    if visit.topic.startswith(HOLD) or visit.reading.says("yes", "send"):
        visit.doc.say("hold.none")
    else:
        visit.doc.say("reply.nothing" if visit.is_playing else "reply.no_command")
    if visit.is_playing:
        view = visit.view
        show_remarks(visit.doc, visit.reading)
        show_orders(visit.doc, view, visit.place[1].seat, view.orders)
        if warn_if_withdrawing(visit, view) and visit.verified:
            visit.reply.kind = "receipt"
            withdraw_readiness(*visit.place)
