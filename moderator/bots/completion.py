"""What the computer adds to a person's own orders, which stand as he wrote them."""

from random import Random

from msgspec.structs import replace

from moderator.bots.aims import appraise
from moderator.bots.plan import Plan
from moderator.bots.strategy import choose_orders, placements_of
from moderator.rules.board import Board, Rules, Seat
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders, gather
from moderator.rules.placement import left_over
from moderator.rules.position import Position


def place_the_rest(
    board: Board, rules: Rules, position: Position, seat: Seat, rng: Random, given: Orders
) -> Orders:
    """It trades only where he did, or must."""
    outlook = forecast(board, rules, position, seat, given.only("trades", "placements"))
    assert outlook.placed
    if not outlook.placed.lost:
        return given
    purse = left_over(board, position, outlook.placed)
    plan = Plan(board, outlook.position, seat, appraise(board, position, seat), rng, purse)
    return gather([*given.lines, *placements_of(plan)])


def complete(
    board: Board, rules: Rules, position: Position, seat: Seat, rng: Random, given: Orders
) -> Orders:
    """`given` holds only kinds that are due. Attacks of his own are taken to be all that he wants."""
    if position.questions:  # The first cuts count, and the last targets.
        return gather([*given.cuts, *choose_orders(board, rules, position, seat, rng).lines, *given.targets])
    if not given.kinds:
        return choose_orders(board, rules, position, seat, rng)
    if position.phase == "placement":
        given = place_the_rest(board, rules, position, seat, rng, given)
    if (position.phase, rules.pace) == ("placement", "double"):
        return given
    if (outlook := forecast(board, rules, position, seat, given)).marches:
        return given
    placed = replace(outlook.position, phase="attack")
    return gather([*given.lines, *choose_orders(board, rules, placed, seat, rng).lines])
