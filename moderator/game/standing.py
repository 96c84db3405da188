"""A player's standing orders: what his mails of the round come to, in the order they arrived."""

from collections.abc import Sequence
from datetime import datetime

from moderator.game.game import Game
from moderator.rules.board import Seat
from moderator.rules.events import Opened
from moderator.rules.forecast import forecast
from moderator.rules.orders import (
    KIND_OF,
    Order,
    Orders,
    gather,
    subject_of,
)
from moderator.rules.position import Position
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
        if mail.cancels is not None:
            lines, new = _edited(lines, mail.cancels.lines, new), []
        elif mail.amends:
            subjects = set(map(subject_of, new))
            lines = [line for line in lines if subject_of(line) not in subjects]
            new = [line for line in new if getattr(line, "armies", None) != 0]
        else:
            lines = [line for line in lines if KIND_OF[type(line)] not in mail.orders.kinds]
        lines += new
    return gather(lines)


def _edited(lines: list[Order], cancelled: list[Order], new: list[Order]) -> list[Order]:
    """Lines are served in their order, so a changed one keeps its place."""
    for old in (line for line in cancelled if line in lines):
        heirs = [line for line in new if subject_of(line)[:2] == subject_of(old)[:2]][:1]
        lines[(at := lines.index(old)) : at + 1] = heirs
        for heir in heirs:
            new.remove(heir)
    return lines + new


def open_orders(game: Game, mails: Sequence[Submission]) -> Orders:
    return fold_orders(mails).only(*game.open_kinds)


def has_written(game: Game, mails: Sequence[Submission], step: int) -> bool:
    """In that step or since, or ahead of it."""
    is_since = any(mail.step == step or (mail.step > step and not mail.automatic) for mail in mails)
    return is_since or bool(fold_orders(mails).only(*game.due_kinds).kinds)


def has_passed(game: Game, mails: Sequence[Submission]) -> bool:
    return any({*mail.clears} & {*game.due_kinds} for mail in in_force(mails))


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


def in_seat_order(game: Game, members: Sequence[Member]) -> list[Member]:
    """The order in which they joined would tell who holds an anonymous seat."""
    return sorted(members, key=lambda member: list(game.edition.colours).index(member.seat))


def unready(game: Game) -> list[Member]:
    present = in_seat_order(game, game.present)
    return [member for member in present if not is_ready(game, member, submissions(game, member))]


def owing(game: Game) -> list[Member]:
    """Who has not yet written anything for the open step."""
    if game.position.questions:
        return unready(game)
    present, step = in_seat_order(game, game.present), game.row.step
    return [member for member in present if not has_written(game, submissions(game, member), step)]


def unfinished(game: Game) -> list[Member]:
    """Whom the table is waiting for."""
    return owing(game) if game.options.early == "never" else unready(game)


def turn_of(position: Position | Opened) -> int:
    """Numbers the phases, so that those of round 3 are 6 and 7."""
    return 2 * position.round + (position.phase == "attack")


def is_on_autopilot(game: Game, member: Member) -> bool:
    pilot = member.autopilot
    if not pilot or member.away or pilot.until <= game.home.now():
        return False
    return not pilot.last or pilot.first <= turn_of(game.position) <= pilot.last


def needs_the_net(game: Game, seat: Seat, mails: Sequence[Submission]) -> bool:
    """As his orders stand he would place nothing of what he has, and he has not said PASSO."""
    if not game.options.safety_net or game.position.stage != "placement" or has_passed(game, mails):
        return False
    orders = fold_orders(mails).only("trades", "placements")
    placed = forecast(game.edition, game.options.rules, game.position.seen_by(seat), seat, orders).placed
    return bool(placed and placed.lost and not placed.wanted)


def last_arrival(game: Game) -> datetime | None:
    return max((mail.arrived for member in game.present for mail in submissions(game, member)), default=None)


def withdraw_readiness(game: Game, member: Member, arrived: datetime | None = None) -> None:
    """The step must not close early on what he said before, as when a mail of his was not read."""
    step, number = game.row.step, game.position.round
    mail = Submission(
        member=member.id, round=number, step=step, arrived=arrived or game.home.now(), ready=False
    )
    game.store.submissions.add(mail)
