"""Answers given for a person who is still at the table: he asked for that, or there is nothing to answer.

They are stored as his own mails are, so he can change them, and a phase that is played again finds them.
"""

from datetime import UTC, datetime, timedelta
from random import Random

from moderator.bots.completion import complete
from moderator.game.folding import fold
from moderator.game.game import Game
from moderator.game.standing import has_a_part, has_no_move, has_passed, is_on_autopilot, standing_of, turn_of
from moderator.home import limits
from moderator.rules.board import Seat
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders
from moderator.rules.steps import step_of
from moderator.store.rows import Autopilot, Member, Submission

_BEFORE_ANY_MAIL = datetime(2000, 1, 1, tzinfo=UTC)


def chance_for(game: Game, seat: Seat) -> Random:
    """Not from the phase's secret: once that is revealed, a rerun of the thinking would tell an objective."""
    return Random(f"{game.row.secret} {game.position.round} {step_of(game.position)} {seat}")


def engage(game: Game, member: Member, span: datetime | int | None) -> None:
    """Until a time, or for a number of rounds; with neither, for his next move unless it is on already."""
    turn, latest = turn_of(game.position), game.home.now() + timedelta(days=limits.AUTOPILOT_DAYS)
    was = member.autopilot if is_on_autopilot(game, member) else None
    first = was.first if was else turn
    if not has_a_part(game, member):
        turn = _end_of_move(game, turn) + 1  # While others decide, his next move is the one after.
    if isinstance(span, datetime):
        member.autopilot = Autopilot(first, min(span, latest))
    elif span:
        member.autopilot = Autopilot(first, latest, _end_of_round(turn) + 2 * (span - 1))
    elif not was or 0 < was.last < turn:
        member.autopilot = Autopilot(first, latest, _end_of_move(game, turn))


def _end_of_round(turn: int) -> int:
    return 2 * (turn // 2) + 1


def _end_of_move(game: Game, turn: int) -> int:
    """At single pace one mail is for both phases."""
    return _end_of_round(turn) if game.options.pace == "single" else turn


def play_for(
    game: Game, member: Member, arrived: datetime, ready: bool | None = None, settles: datetime | None = None
) -> None:
    """The computer completes what he has written for the open step."""
    seat, standing = member.seat, standing_of(game, member)
    position, chance = game.position.seen_by(seat), chance_for(game, seat)
    given = standing.orders.only(*game.due_kinds)
    orders = complete(game.edition, game.options.rules, position, seat, chance, given)
    _answer(game, member, arrived, orders if orders != given else Orders(), ready, settles)


def has_own_attacks(game: Game, member: Member) -> bool:
    """Then the computer adds none in this step."""
    standing, position = standing_of(game, member), game.position.seen_by(member.seat)
    own = fold(mail for mail in standing.mails if not mail.automatic).orders.only(*game.due_kinds)
    is_his = own.only("attacks", "moves") == standing.orders.only(*game.due_kinds).only("attacks", "moves")
    return is_his and forecast(game.edition, game.options.rules, position, member.seat, own).marches


def play_unasked(game: Game, member: Member, settles: datetime | None = None) -> None:
    play_for(game, member, _before_his_next_mail(game, member), True, settles)


def _before_his_next_mail(game: Game, member: Member) -> datetime:
    """Whatever he mails afterwards comes later, however late it is read or confirmed."""
    return max((mail.arrived for mail in standing_of(game, member).mails[-1:]), default=_BEFORE_ANY_MAIL)


def answer_at_once(game: Game, member: Member) -> None:
    """As a phase opens for him."""
    if not game.is_running or game.position.questions or member not in game.present:
        return
    if is_on_autopilot(game, member) and not has_passed(game, standing_of(game, member)):
        play_unasked(game, member)
    elif is_on_autopilot(game, member) or has_no_move(game, member):
        _answer(game, member, _before_his_next_mail(game, member), Orders(), ready=True)


def _answer(
    game: Game,
    member: Member,
    arrived: datetime,
    orders: Orders,
    ready: bool | None,
    settles: datetime | None = None,
) -> None:
    game.store.submissions.add(
        Submission(
            member=member.id,
            round=game.position.round,
            step=game.row.step,
            arrived=arrived,
            orders=orders,
            ready=ready,
            settles=settles,
            automatic=True,
        )
    )
