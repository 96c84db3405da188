"""A player's standing orders: what his mails of the round come to, in the order they arrived."""

from collections.abc import Sequence
from datetime import datetime

from moderator.game.game import Game
from moderator.rules.orders import (
    KIND_OF,
    Order,
    Orders,
    gather,
    subject_of,
)
from moderator.rules.referee import is_answered
from moderator.store.rows import Member, Submission


def submissions(game: Game, member: Member, until: datetime | None = None) -> list[Submission]:
    found = game.store.submissions.find(member=member.id, round=game.position.round)
    found.sort(key=lambda submission: submission.arrived)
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
            subjects = set(map(subject_of, new))
            lines = [line for line in lines if subject_of(line) not in subjects]
            new = [line for line in new if getattr(line, "armies", None) != 0]
        else:
            lines = [line for line in lines if KIND_OF[type(line)] not in mail.orders.kinds]
        lines += new
    return gather(lines)


def open_orders(game: Game, mails: Sequence[Submission]) -> Orders:
    return fold_orders(mails).only(*game.open_kinds)


def has_written(game: Game, mails: Sequence[Submission], step: int) -> bool:
    """In that step or since, or ahead of it."""
    return any(mail.step >= step for mail in mails) or bool(fold_orders(mails).only(*game.due_kinds).kinds)


def has_decided(game: Game, member: Member, orders: Orders) -> bool:
    asked = game.position.asked_of(member.seat)
    return all(is_answered(game.edition, game.position, question, orders) for question in asked)


def is_ready(game: Game, member: Member, mails: Sequence[Submission]) -> bool:
    said = [mail.ready for mail in mails if mail.step == game.row.step and mail.ready is not None]
    if game.position.questions and not game.position.asked_of(member.seat):
        return True
    if said:
        return said[-1]
    return bool(game.position.questions) and has_decided(game, member, fold_orders(mails))


def unready(game: Game) -> list[Member]:
    return [member for member in game.present if not is_ready(game, member, submissions(game, member))]


def owing(game: Game) -> list[Member]:
    """Who has not yet written anything for the open step."""
    if game.position.questions:
        return unready(game)
    step = game.row.step
    return [member for member in game.present if not has_written(game, submissions(game, member), step)]


def last_arrival(game: Game) -> datetime | None:
    return max((mail.arrived for member in game.present for mail in submissions(game, member)), default=None)


def withdraw_readiness(game: Game, member: Member) -> None:
    """A mail of his was not read, so the step must not close early on what he said before."""
    step, number = game.row.step, game.position.round
    mail = Submission(member=member.id, round=number, step=step, arrived=game.home.now(), ready=False)
    game.store.submissions.add(mail)
