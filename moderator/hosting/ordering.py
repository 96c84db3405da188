"""Takes a mail's orders, and writes its receipt."""

from collections import Counter

from moderator.hosting.clock import resume
from moderator.hosting.feedback import show_problems, show_remarks
from moderator.hosting.references import AMEND
from moderator.hosting.seats import come_back
from moderator.hosting.standing import has_decided, in_force, is_ready, open_orders, submissions
from moderator.hosting.visit import Visit
from moderator.reports.receipt import show_orders, written
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders
from moderator.rules.steps import due_kinds, open_kinds, step_of
from moderator.store.rows import Submission

ONE_WORD_ORDERS = ("ready", "wait", "pass", "undo")


def has_orders(visit: Visit) -> bool:
    return visit.reading.has_order_lines or visit.reading.says(*ONE_WORD_ORDERS)


def try_orders(visit: Visit) -> None:
    """TESTAR: the receipt that these orders would get, and nothing kept."""
    table, member = visit.place
    draft = Submission(
        member=member.id, round=0, step=0, arrived=visit.mail.arrived, orders=visit.reading.orders
    )
    draft.id = -1
    visit.doc.warn("receipt.trial")
    show_problems(visit.doc, visit.reading)
    _tell_closed(visit)
    orders = open_orders(table, [*submissions(table, member), draft])
    show_orders(visit.doc, visit.view, member.seat, orders, "receipt.would_stand")
    show_remarks(visit.doc, visit.reading)


def take_orders(visit: Visit) -> None:
    table, member = visit.place
    reading, doc, game = visit.reading, visit.doc, table.game
    visit.reply.kind, visit.reply.title, visit.reply.has_orders = "receipt", "receipt", True
    if member.away:
        come_back(table, member)
    if game.paused == "moderator":
        resume(table, "player")

    # One that was already here when this step opened was meant for the step before.
    is_current = visit.mail.id > game.last_mail
    said = {name for name in ONE_WORD_ORDERS if reading.says(name) and is_current}
    earlier = submissions(table, member)
    before, was_ready = open_orders(table, earlier), is_ready(table, member, earlier)
    mail = Submission(
        member=member.id, round=table.position.round, step=game.step, arrived=visit.mail.arrived
    )
    mail.orders, mail.amends = reading.orders, visit.topic == AMEND and bool(reading.orders.kinds)
    mail.clears = due_kinds(table.options.rules, step_of(table.position)) if "pass" in said else ()
    mail.undoes = _last_change(visit, earlier) if "undo" in said else 0
    if not is_current and not open_orders(table, [mail]).kinds:
        mail.step = 0  # It says nothing of this step, so he has not written in it.
    table.store.submissions.add(mail)
    mails = submissions(table, member)
    after = open_orders(table, mails)

    _tell_changes(visit, mail, before, after, "undo" in said)
    show_problems(doc, reading)
    is_late = _tell_closed(visit)
    if not is_current and reading.says(*ONE_WORD_ORDERS):
        doc.warn("receipt.late_word")
    show_orders(doc, visit.view, member.seat, after)
    show_remarks(doc, reading)
    if reading.problems:
        visit.reply.topic = AMEND
        doc.say("receipt.how_to_amend")

    is_faulty = is_late or bool(reading.problems)
    mail.ready = _readiness(visit, mail, after, said, is_faulty, is_current)
    table.store.submissions.save(mail)
    _tell_readiness(visit, said, was_ready, is_ready(table, member, submissions(table, member)))


def _last_change(visit: Visit, earlier: list[Submission]) -> int:
    table = visit.place[0]
    kinds = set(open_kinds(table.options.rules, step_of(table.position)))
    changes = [mail.id for mail in in_force(earlier) if kinds & {*mail.orders.kinds, *mail.clears}]
    return changes[-1] if changes else 0


def _tell_changes(visit: Visit, mail: Submission, before: Orders, after: Orders, undo: bool) -> None:
    doc, view = visit.doc, visit.view
    if undo:
        doc.say("receipt.undone" if mail.undoes else "receipt.nothing_to_undo")
    elif dropped := list((Counter(written(view, before)) - Counter(written(view, after))).elements()):
        doc.warn("receipt.dropped", count=len(dropped))
        doc.list(dropped)
    if mail.amends:
        doc.say("receipt.amended")
    if mail.clears:
        doc.say("receipt.passed")


def _tell_closed(visit: Visit) -> bool:
    table, orders = visit.place[0], visit.reading.orders
    kinds = open_kinds(table.options.rules, step_of(table.position))
    closed = orders.only(*(kind for kind in orders.kinds if kind not in kinds))
    if closed.kinds:
        visit.doc.warn("receipt.closed")
        visit.doc.list(written(visit.view, closed))
    return bool(closed.kinds)


def _readiness(
    visit: Visit, mail: Submission, orders: Orders, said: set[str], is_faulty: bool, is_current: bool
) -> bool | None:
    """None leaves it as it was."""
    table, member = visit.place
    rules, position = table.options.rules, table.position
    outlook = forecast(table.edition, rules, position.seen_by(member.seat), member.seat, orders)
    if is_faulty or not outlook.is_clean or "wait" in said:
        return False
    if "ready" in said:
        return True
    if position.questions:
        return "pass" in said or has_decided(table, member, orders)
    due = due_kinds(rules, step_of(position))
    if table.options.early != "orders" or not is_current or not set(due) & {*mail.orders.kinds, *mail.clears}:
        return False if mail.undoes else None
    has_placed = not (outlook.placed and outlook.placed.lost)
    has_marched = "attacks" not in due or bool(orders.attacks or orders.moves)
    return "pass" in said or (has_placed and has_marched)


def _tell_readiness(visit: Visit, said: set[str], was_ready: bool, is_ready_now: bool) -> None:
    table, member = visit.place
    if table.position.questions:
        if table.position.asked_of(member.seat):
            visit.doc.say("receipt.decided" if is_ready_now else "receipt.undecided")
    elif table.options.early == "never":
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
