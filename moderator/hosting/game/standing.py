"""A player's standing orders: what his mails of the round come to, in the order they arrived."""

from collections.abc import Sequence
from datetime import datetime

from moderator.hosting.game.table import Table
from moderator.rules.orders import KIND_OF, Attack, Cut, Move, Order, Orders, Placement, Target, gather
from moderator.rules.referee import is_answered
from moderator.rules.steps import due_kinds, open_kinds, step_of
from moderator.store.rows import Incoming, Member, Submission


def submissions(table: Table, member: Member, until: datetime | None = None) -> list[Submission]:
    condition = "member = ? AND round = ? ORDER BY arrived, id"
    found = table.store.submissions.where(condition, member.id, table.position.round)
    return [submission for submission in found if until is None or submission.arrived <= until]


def in_force(mails: Sequence[Submission]) -> list[Submission]:
    undone = {mail.undoes for mail in mails}
    return [mail for mail in mails if mail.id not in undone]


def fold_orders(mails: Sequence[Submission]) -> Orders:
    lines: list[Order] = []
    for mail in in_force(mails):
        new = list(mail.orders.lines)
        lines = [line for line in lines if KIND_OF[type(line)] not in mail.clears]
        if mail.amends:
            subjects = set(map(_subject, new))
            lines = [line for line in lines if _subject(line) not in subjects]
            new = [line for line in new if getattr(line, "armies", None) != 0]
        else:
            lines = [line for line in lines if KIND_OF[type(line)] not in mail.orders.kinds]
        lines += new
    return gather(lines)


def _subject(line: Order) -> tuple[object, ...]:
    """An amendment replaces the lines about the same thing."""
    match line:
        case Placement() | Target():
            return type(line), line.territory
        case Attack() | Move():
            return type(line), line.origin, line.target
        case Cut():
            return Cut, line.seat, line.territory
    return (type(line),)


def open_orders(table: Table, mails: Sequence[Submission]) -> Orders:
    return fold_orders(mails).only(*open_kinds(table.options.rules, step_of(table.position)))


def has_written(table: Table, mails: Sequence[Submission], step: int) -> bool:
    """In that step or since, or ahead of it."""
    due = due_kinds(table.options.rules, step_of(table.position))
    return any(mail.step >= step for mail in mails) or bool(fold_orders(mails).only(*due).kinds)


def has_decided(table: Table, member: Member, orders: Orders) -> bool:
    asked = table.position.asked_of(member.seat)
    return all(is_answered(table.edition, table.position, question, orders) for question in asked)


def is_ready(table: Table, member: Member, mails: Sequence[Submission]) -> bool:
    said = [mail.ready for mail in mails if mail.step == table.game.step and mail.ready is not None]
    if table.position.questions and not table.position.asked_of(member.seat):
        return True
    if said:
        return said[-1]
    return bool(table.position.questions) and has_decided(table, member, fold_orders(mails))


def unready(table: Table) -> list[Member]:
    return [member for member in table.present if not is_ready(table, member, submissions(table, member))]


def owing(table: Table) -> list[Member]:
    """Who has not yet written anything for the open step."""
    if table.position.questions:
        return unready(table)
    step = table.game.step
    return [member for member in table.present if not has_written(table, submissions(table, member), step)]


def last_arrival(table: Table) -> datetime | None:
    return max(
        (mail.arrived for member in table.present for mail in submissions(table, member)), default=None
    )


def unconfirmed_mail(table: Table, member: Member) -> Incoming | None:
    """The last that came from his address in this step without a token, and is still held."""
    held = "status = 'unconfirmed' AND member = ? AND id > ? ORDER BY id DESC"
    return table.store.inbox.first(held, member.id, table.game.last_mail)


def withdraw_readiness(table: Table, member: Member) -> None:
    """A mail of his was not read, so the step must not close early on what he said before."""
    step, number = table.game.step, table.position.round
    mail = Submission(member=member.id, round=number, step=step, arrived=table.home.now(), ready=False)
    table.store.submissions.add(mail)
