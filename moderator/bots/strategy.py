"""A computer player's orders for the stage that is open."""

from random import Random

from moderator.bots.aims import appraise, objective_of, spread
from moderator.bots.decisions import choose_cuts, choose_target
from moderator.bots.plan import Plan
from moderator.rules.board import Board, Rules, Seat
from moderator.rules.events import Exceeded
from moderator.rules.orders import Attack, Move, Order, Orders, Placement, Trade, gather
from moderator.rules.placement import allowance, judge_placement
from moderator.rules.position import Position, apply
from moderator.rules.trade import judge_trade

PULL = 0.6  # The share of a front's worth that is felt one step behind it.


def choose_orders(board: Board, rules: Rules, position: Position, seat: Seat, rng: Random) -> Orders:
    """`position` is what the seat sees. A seat with nothing to do gives no orders."""
    if position.ended or seat not in position.living:
        return Orders()
    worth = appraise(board, position, seat)
    lines: list[Order] = []
    if position.stage == "decision":
        for question in position.asked_of(seat):
            if isinstance(question, Exceeded):
                lines += choose_cuts(board, position, question, worth)
            else:
                lines.append(choose_target(board, position, question))
        return gather(lines)

    if position.stage == "placement":
        traded = judge_trade(board, position, seat, [Trade()])
        value = traded.value if traded else 0
        if traded:
            lines.append(Trade(traded.cards))
            position = apply(position, traded)
        purse = allowance(board, position, seat, value)
        placements = placements_of(Plan(board, position, seat, worth, rng, purse))
        lines += placements
        if rules.pace == "double":
            return gather(lines)
        position = apply(position, judge_placement(board, position, seat, placements, value))

    plan = Plan(board, position, seat, worth, rng)
    return gather([*lines, *_attacks(plan), *_moves(plan)])


def placements_of(plan: Plan) -> list[Placement]:
    """Armies for which the plan had no use go where the front is worth most."""
    pull = _pull(plan)
    for territory in sorted(plan.idle, key=lambda key: pull.get(key, 0), reverse=True):
        plan.place(territory, plan.purse_for(territory))
    return [Placement(key, plan.placed[key]) for key in plan.idle if plan.placed[key]]


def _attacks(plan: Plan) -> list[Attack]:
    """Idle armies join the best attack within their reach, which also carries them forward."""
    for origin, front in plan.fronts.items():
        if targets := [key for key in front if plan.given[key]]:
            plan.give(origin, max(targets, key=plan.worth.__getitem__), plan.idle[origin])
    return [Attack(origin, target, armies) for (origin, target), armies in plan.attacks.items()]


def _moves(plan: Plan) -> list[Move]:
    """Armies that are still idle take a step towards a better front."""
    pull = _pull(plan)
    stay = objective_of(plan.board, plan.position, plan.seat).armies
    moves = []
    for origin, idle in plan.idle.items():
        armies = min(idle, idle + plan.given[origin] - stay)
        roads = [key for key in plan.board.territories[origin].neighbours if key in pull]
        if armies > 0 and roads:
            target = max(roads, key=pull.__getitem__)
            if pull[target] > pull[origin]:
                moves.append(Move(origin, target, armies))
    return moves


def _pull(plan: Plan) -> dict[str, float]:
    fronts = {key: max(plan.worth[other] for other in front) for key, front in plan.fronts.items() if front}
    return spread(plan.board, fronts, plan.idle, PULL)
