"""The benchmark's yardsticks. Both trade at once, place every army on a border and bring up their rear."""

from collections import Counter
from collections.abc import Callable
from random import Random

from moderator.rules.board import Board, Rules, Seat
from moderator.rules.odds import win_chance
from moderator.rules.orders import Attack, Move, Orders, Placement, Trade
from moderator.rules.placement import allowance
from moderator.rules.position import Position
from moderator.rules.trade import judge_trade

Fronts = dict[str, list[str]]


def random_player(board: Board, rules: Rules, position: Position, seat: Seat, rng: Random) -> Orders:
    """Each territory attacks half the time, with a random number."""

    def attack(origin: str, targets: list[str]) -> Attack | None:
        if rng.random() < 0.5:
            return None
        return Attack(origin, rng.choice(targets), rng.randint(1, position.armies[origin] - 1))

    return _orders(board, position, seat, rng, attack)


def greedy_player(board: Board, rules: Rules, position: Position, seat: Seat, rng: Random) -> Orders:
    """Each territory attacks its weakest neighbour with all it has, whenever the odds favour it."""

    def attack(origin: str, targets: list[str]) -> Attack | None:
        target = min(targets, key=lambda key: (position.armies[key], rng.random()))
        armies = position.armies[origin] - 1
        return (
            Attack(origin, target, armies)
            if win_chance(board, armies, position.armies[target]) > 0.5
            else None
        )

    return _orders(board, position, seat, rng, attack)


def _orders(
    board: Board,
    position: Position,
    seat: Seat,
    rng: Random,
    attack: Callable[[str, list[str]], Attack | None],
) -> Orders:
    fronts = {
        key: [other for other in board.territories[key].neighbours if position.owners[other] != seat]
        for key in position.held(seat)
    }
    if position.stage == "placement":
        return _placement(board, position, seat, rng, fronts)
    attacks = (attack(key, front) for key, front in fronts.items() if front and position.armies[key] > 1)
    return Orders(attacks=tuple(filter(None, attacks)), moves=_moves(board, position, fronts))


def _placement(board: Board, position: Position, seat: Seat, rng: Random, fronts: Fronts) -> Orders:
    traded = judge_trade(board, position, seat, [Trade()])
    purse = allowance(board, position, seat, traded.value if traded else 0)
    pots = [(board.members[key], armies) for key, armies in purse.bonuses.items()]
    placed: Counter[str] = Counter()
    for territories, armies in [*pots, (tuple(fronts), purse.free)]:
        placed.update(rng.choices([key for key in territories if fronts[key]] or territories, k=armies))
    return Orders(
        placements=tuple(Placement(key, armies) for key, armies in placed.items()),
        trades=(Trade(),) if traded else (),
    )


def _moves(board: Board, position: Position, fronts: Fronts) -> tuple[Move, ...]:
    """Armies behind the lines take a step towards the nearest border."""
    reached = [key for key, front in fronts.items() if front]
    moves = []
    for target in reached:
        for origin in board.territories[target].neighbours:
            if origin in fronts and origin not in reached:
                reached.append(origin)
                if position.armies[origin] > 1:
                    moves.append(Move(origin, target, position.armies[origin] - 1))
    return tuple(moves)
