"""Takes a mail's orders, and writes its receipt."""

from collections import Counter

from moderator.commands.request import ONE_WORD_ORDERS, Visit
from moderator.game.clock import resume
from moderator.game.seats import come_back
from moderator.game.standing import has_decided, in_force, is_ready, open_orders, submissions
from moderator.home.references import AMEND
from moderator.inbox.feedback import is_about_a_command, show_problems, show_remarks
from moderator.reader.reading import Reading
from moderator.reader.withdrawal import sounds_like_withdrawing
from moderator.reports.document import Document
from moderator.reports.receipt import show_orders, written
from moderator.reports.view import View
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders
from moderator.rules.steps import due_kinds, open_kinds, step_of
from moderator.store.rows import Submission


def try_orders(visit: Visit) -> None:
    """TESTAR: the receipt that these orders would get, and nothing kept."""
    game, member = visit.place
    draft = _submission(visit)
    draft.id = -1
    visit.doc.warn("receipt.trial")
    show_problems(visit.doc, visit.reading.problems)
    _tell_closed(visit)
    orders = open_orders(game, [*submissions(game, member), draft])
    show_orders(visit.doc, visit.view, member.seat, orders, "receipt.would_stand")
    show_remarks(visit.doc, visit.reading)


def take_orders(visit: Visit) -> None:
    game, member = visit.place
    reading, doc, row = visit.reading, visit.doc, game.row
    visit.reply.title = visit.reply.title if visit.reply.topic else "receipt"
    if member.away:
        come_back(game, member)
    if row.paused == "moderator":
        resume(game, "player")

    # One that was already here when this step opened was meant for the step before.
    is_current = visit.mail.id > row.last_mail
    said = {name for name in ONE_WORD_ORDERS if reading.says(name) and is_current}
    earlier = submissions(game, member)
    mail = _submission(visit)
    mail.clears = due_kinds(game.options.rules, step_of(game.position)) if "pass" in said else ()
    mail.undoes = _last_change(visit, earlier) if "undo" in said else 0
    if not is_current and not open_orders(game, [mail]).kinds:
        mail.step = 0  # It says nothing of this step, so he has not written in it.
    mails = sorted([*earlier, game.store.submissions.add(mail)], key=lambda each: (each.arrived, each.id))
    view = visit.view

    if "undo" in said:
        doc.say("receipt.undone" if mail.undoes else "receipt.nothing_to_undo")
    _tell_changes(doc, view, mail, open_orders(game, [each for each in earlier if each.id != mail.undoes]))
    if any(set(later.orders.kinds) & set(mail.orders.kinds) for later in mails[mails.index(mail) + 1 :]):
        doc.warn("receipt.overtaken")
    show_problems(doc, reading.problems)
    is_late = _tell_closed(visit)
    if not is_current and reading.says(*ONE_WORD_ORDERS):
        doc.warn("receipt.late_word")
    show_orders(doc, view, member.seat, view.orders)
    show_remarks(doc, reading)
    if _has_unreadable_lines(reading) and not visit.reply.topic:
        visit.reply.topic = AMEND
        doc.say("receipt.how_to_amend")

    is_faulty = warn_if_withdrawing(visit, view) or is_late or bool(reading.problems)
    mail.ready = _readiness(visit, mail, view.orders, said, is_faulty, is_current)
    if mail.ready is not None:
        game.store.submissions.save(mail)
    _tell_readiness(visit, said, is_ready(game, member, earlier), is_ready(game, member, mails))


def warn_if_withdrawing(visit: Visit, view: View) -> bool:
    reading = visit.reading
    if not view.orders.kinds or reading.orders.kinds or reading.notes or reading.says("pass", "undo"):
        return False
    if is_withdrawing := sounds_like_withdrawing(visit.letter.lines):
        visit.doc.warn("receipt.still_standing")
    return is_withdrawing


def _submission(visit: Visit) -> Submission:
    game, member = visit.place
    orders = visit.reading.orders
    return Submission(
        member=member.id,
        round=game.position.round,
        step=game.row.step,
        arrived=visit.mail.arrived,
        orders=orders,
        amends=visit.topic == AMEND and bool(orders.kinds),
    )


def _has_unreadable_lines(reading: Reading) -> bool:
    """What is sent again in place of an unread file is all of it, not a correction."""
    return any(each.trouble != "unread_file" and not is_about_a_command(each) for each in reading.problems)


def _last_change(visit: Visit, earlier: list[Submission]) -> int:
    game = visit.place[0]
    kinds = set(open_kinds(game.options.rules, step_of(game.position)))
    changes = [mail.id for mail in in_force(earlier) if kinds & {*mail.orders.kinds, *mail.clears}]
    return changes[-1] if changes else 0


def _tell_changes(doc: Document, view: View, mail: Submission, before: Orders) -> None:
    if dropped := list((Counter(written(view, before)) - Counter(written(view, view.orders))).elements()):
        doc.warn("receipt.dropped", count=len(dropped))
        doc.list(dropped)
    if mail.amends:
        doc.say("receipt.amended")
    if mail.clears and not view.orders.only(*mail.clears).kinds:
        doc.say("receipt.passed")


def _tell_closed(visit: Visit) -> bool:
    game, orders = visit.place[0], visit.reading.orders
    kinds = open_kinds(game.options.rules, step_of(game.position))
    closed = orders.only(*(kind for kind in orders.kinds if kind not in kinds))
    if closed.kinds:
        visit.doc.warn("receipt.closed")
        visit.doc.list(written(visit.view, closed))
    return bool(closed.kinds)


def _readiness(
    visit: Visit, mail: Submission, orders: Orders, said: set[str], is_faulty: bool, is_current: bool
) -> bool | None:
    """None leaves it as it was."""
    game, member = visit.place
    rules, position = game.options.rules, game.position
    if is_faulty or "wait" in said:
        return False
    outlook = forecast(game.edition, rules, position.seen_by(member.seat), member.seat, orders)
    if "ready" in said and not (mail.orders.kinds or mail.undoes):
        return True  # He has had the receipt for whatever is wrong, and lets it stand.
    if not outlook.is_clean:
        return False
    if "ready" in said:
        return True
    if position.questions:
        return "pass" in said or has_decided(game, member, orders)
    due = due_kinds(rules, step_of(position))
    if game.options.early != "orders" or not is_current or not set(due) & {*mail.orders.kinds, *mail.clears}:
        return False if mail.undoes else None
    has_placed = not (outlook.placed and outlook.placed.lost)
    has_marched = "attacks" not in due or bool(orders.attacks or orders.moves)
    return "pass" in said or (has_placed and has_marched)


def _tell_readiness(visit: Visit, said: set[str], was_ready: bool, is_ready_now: bool) -> None:
    game, member = visit.place
    if game.position.questions:
        if game.position.asked_of(member.seat):
            visit.doc.say("receipt.decided" if is_ready_now else "receipt.undecided")
    elif game.options.early == "never":
        if "ready" in said:
            visit.doc.say("receipt.never_early")
    elif is_ready_now:
        visit.doc.say("receipt.ready")
    elif "wait" in said:
        visit.doc.say("receipt.waiting")
    elif "ready" in said or was_ready:
        visit.doc.warn("receipt.ready_ignored")
    else:
        visit.doc.add("small", "receipt.say_ready")
