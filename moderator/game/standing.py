"""Where a player stands in the open step: his orders, and whether he is waited for."""

from datetime import datetime

import msgspec

from moderator.game.folding import Standing, kinds_changed
from moderator.game.game import Game
from moderator.reader.reading import Problem
from moderator.rules.board import Seat
from moderator.rules.events import Opened
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders, subject_of
from moderator.rules.position import Position
from moderator.rules.referee import is_answered, left_to
from moderator.rules.steps import can_order
from moderator.store.rows import Member, Submission


def standing_of(game: Game, member: Member, number: int = 0) -> Standing:
    """In that round, or else the open one."""
    return game.store.submissions.summed(member.id, number or game.position.round, Standing.after, Standing())


def open_orders(game: Game, standing: Standing) -> Orders:
    return standing.orders.only(*game.open_kinds)


def has_written(game: Game, standing: Standing, step: int) -> bool:
    """In that step or since, or ahead of it."""
    is_since = any(at == step or (at > step and not is_automatic) for at, is_automatic in standing.steps)
    return is_since or bool(standing.orders.only(*game.due_kinds).kinds)


def has_passed(game: Game, standing: Standing) -> bool:
    return not standing.passed.isdisjoint(game.due_kinds)


def has_moved(game: Game, standing: Standing) -> bool:
    """Orders of the kinds that are due stand, or his PASSO does."""
    return bool(standing.orders.only(*game.due_kinds).kinds) or has_passed(game, standing)


def has_a_move(game: Game, standing: Standing) -> bool:
    """A trade alone is none: its armies are yet to be placed."""
    has_only_traded = open_orders(game, standing).is_only_a_trade
    return has_passed(game, standing) if has_only_traded else has_moved(game, standing)


def has_no_move(game: Game, member: Member) -> bool:
    position = game.position
    return not position.questions and not can_order(game.edition, game.options.rules, position, member.seat)


def has_decided(game: Game, member: Member, orders: Orders) -> bool:
    asked = left_to(game.position, member.seat)
    return all(is_answered(game.edition, game.position, question, orders) for question in asked)


def has_a_part(game: Game, member: Member) -> bool:
    """In the open step: a decision is only for those who are asked."""
    return not game.position.questions or bool(game.position.asked_of(member.seat))


def is_ready(game: Game, member: Member, standing: Standing) -> bool:
    if not has_a_part(game, member):
        return True
    if game.row.step in standing.ready:
        return standing.ready[game.row.step]
    return bool(game.position.questions) and has_decided(game, member, standing.orders)


def unready(game: Game) -> list[Member]:
    return [member for member in game.present if not is_ready(game, member, standing_of(game, member))]


def owing(game: Game) -> list[Member]:
    """Who has not yet written anything for the open step."""
    if game.position.questions:
        return unready(game)
    return [each for each in game.present if not has_written(game, standing_of(game, each), game.row.step)]


def without_a_move(game: Game) -> list[Member]:
    """Who would lose his turn if the step closed now, and has not said that he means to."""
    silent = owing(game)
    return [
        each
        for each in game.present
        if each in silent
        or not (has_a_move(game, standing := standing_of(game, each)) or is_ready(game, each, standing))
    ]


def questions_of(standing: Standing, step: int) -> tuple[Problem, ...]:
    """Those that his last receipt of that step put to him."""
    asked = next((mail.questions for mail in reversed(standing.mails) if mail.step == step), "")
    return msgspec.json.decode(asked, type=tuple[Problem, ...]) if asked else ()


def left_unanswered(game: Game, member: Member) -> list[str]:
    """What he wrote for the last phase that closed, and was left out for want of his answer."""
    if not (closing := game.row.closing):
        return []
    standing = standing_of(game, member, closing.round)
    given = set(map(subject_of, standing.orders.lines))
    return [
        each.text
        for each in questions_of(standing, closing.step)
        if each.awaits_an_answer
        and given.isdisjoint(subject_of(line) for answer in each.answers for line in answer.orders.lines)
    ]


def unfinished(game: Game) -> list[Member]:
    """Whom the table is waiting for."""
    return owing(game) if game.options.early == "never" else unready(game)


def lacks_only_ready(game: Game, member: Member) -> bool:
    """Nothing was wrong with his last mail of this step, and it did not ask for time."""
    standing, position = standing_of(game, member), game.position
    mails = [mail for mail in standing.mails if mail.step == game.row.step]
    if game.options.early == "never" or position.questions or not mails or is_ready(game, member, standing):
        return False
    last = mails[-1]
    if last.ready is None:
        return not last.automatic
    # An undo withdraws PRONTO, and so does taking over from the computer, though nothing is amiss.
    takes_over = not kinds_changed(last) and any(mail.automatic for mail in mails[-2:-1])
    orders = open_orders(game, standing)
    if last.waits or last.questions or not (orders.kinds and (last.undoes or takes_over)):
        return False
    return not forecast(game.edition, game.options.rules, position, member.seat, orders).has_loose_ends


def has_asked_for_time(game: Game, standing: Standing) -> bool:
    return any(mail.waits and mail.step == game.row.step for mail in standing.mails)


def turn_of(position: Position | Opened) -> int:
    """Numbers the phases, so that those of round 3 are 6 and 7."""
    return 2 * position.round + (position.phase == "attack")


def is_on_autopilot(game: Game, member: Member, since: datetime | None = None) -> bool:
    """Now, or at any time `since` in the open phase."""
    pilot = member.autopilot
    if not pilot or member.away or pilot.until <= (since or game.home.now()):
        return False
    return not pilot.last or pilot.first <= turn_of(game.position) <= pilot.last


def needs_the_net(game: Game, seat: Seat, standing: Standing) -> bool:
    """As his orders stand he would place nothing of what he has, and he has not said PASSO."""
    is_placing = game.is_running and game.position.stage == "placement"
    if not (game.options.safety_net and is_placing) or has_passed(game, standing):
        return False
    orders = standing.orders.only("trades", "placements")
    placed = forecast(game.edition, game.options.rules, game.position.seen_by(seat), seat, orders).placed
    return bool(placed and placed.lost and not placed.wanted)


def last_arrival(game: Game) -> datetime | None:
    mails = (mail for member in game.present for mail in standing_of(game, member).mails[-1:])
    return max((mail.arrived for mail in mails), default=None)


def withdraw_readiness(game: Game, member: Member, arrived: datetime | None = None) -> None:
    """The step must not close early on what he said before, as when a mail of his was not read."""
    step, number = game.row.step, game.position.round
    mail = Submission(
        member=member.id, round=number, step=step, arrived=arrived or game.home.now(), ready=False
    )
    game.store.submissions.add(mail)


def has_left_the_placement(game: Game, member: Member) -> bool:
    """In the last round that had one, all of his was the autopilot's."""
    if not (closing := game.row.closing):
        return False
    standing = standing_of(game, member, closing.round)
    mails = (each.mail for each in reversed(standing.changes) if "placements" in kinds_changed(each.mail))
    last = next(mails, None)
    return bool(last and last.automatic and not standing.without(last.id).orders.placements)


def shares_its_creators_powers(game: Game) -> bool:
    """Then any player may end his pause, or find a replacement: a group must not need the operator."""
    creator = game.row.creator
    is_here = any(member.person == creator and not member.away for member in game.readers)
    # An anonymous game is so from the start, or his leaving would show which seat was his.
    return bool(creator) and (game.options.anonymous or not is_here)
