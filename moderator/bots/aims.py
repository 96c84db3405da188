"""What each territory is worth to a player, in units of one plain territory."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from random import Random

from moderator.rules.board import Board, Objective, Seat
from moderator.rules.position import Position

INCOME = 1.5  # Of each army in a continent's bonus.
DENIAL = 0.4  # Of each army in a rival's bonus.
OBJECTIVE = 20.0  # Shared among the territories that the objective still lacks.
KEEP = 1.0
ROAD = 0.5  # The share of its worth that a territory lends to the one before it.
WHIM = 0.1  # Keeps a player from being foreseen, and from repeating a stand-off for ever.


def objective_of(board: Board, position: Position, seat: Seat) -> Objective:
    return position.objectives.get(seat, board.fallback_objective)


def appraise(board: Board, position: Position, seat: Seat, rng: Random) -> dict[str, float]:
    """The worth of keeping each territory held, and of taking each of the others."""
    worth = dict.fromkeys(board.territories, 0.0)
    for continent, members in board.members.items():
        bonus = board.continents[continent].bonus
        owners = [position.owners[key] for key in members]
        lacking = len(members) - owners.count(seat)
        share = INCOME * bonus / (1 + lacking) ** 1.5
        if lacking and len(set(owners)) == 1:
            share += DENIAL * bonus
        for key in members:
            worth[key] += share

    wanted = _wanted(board, position, seat)
    lacking = sum(position.owners[key] != seat for key in wanted)
    for key in wanted:
        worth[key] += OBJECTIVE / (1 + lacking) * (KEEP if position.owners[key] == seat else 1)

    foreign = [key for key in board.territories if position.owners[key] != seat]
    worth |= spread(board, {key: worth[key] for key in foreign}, foreign, ROAD)
    return {key: (1 + extra) * (1 + WHIM * rng.random()) for key, extra in worth.items()}


def spread(board: Board, sources: dict[str, float], through: Iterable[str], share: float) -> dict[str, float]:
    """Each territory's best claim on a source, which shrinks to `share` of itself with every step."""
    pending = set(through)
    reached = {}
    heap = [(-value, key) for key, value in sources.items()]
    heapify(heap)
    while heap:
        value, key = heappop(heap)
        if key in pending:
            pending.remove(key)
            reached[key] = -value
            for other in board.territories[key].neighbours:
                if other in pending:
                    heappush(heap, (value * share, other))
    return reached


def _wanted(board: Board, position: Position, seat: Seat) -> list[str]:
    """The territories that the objective names. One that only counts territories names none."""
    goal = objective_of(board, position, seat)
    if goal.destroy:
        return position.held(goal.destroy)

    def resistance(continent: str) -> int:
        return sum(
            2 + position.armies[key] for key in board.members[continent] if position.owners[key] != seat
        )

    others = sorted((key for key in board.continents if key not in goal.continents), key=resistance)
    return [
        key for continent in (*goal.continents, *others[: goal.others]) for key in board.members[continent]
    ]
