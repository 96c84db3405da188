"""What each territory is worth to a player, counted in armies."""

from collections import Counter
from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush

from moderator.rules.board import Board, Objective, Seat
from moderator.rules.position import Position

LAND = 1.05  # A plain territory, in armies, while the board holds one army a territory.
# The other weights are in plain territories.
INCOME = 2.5  # Each army of a continent's bonus.
DENIAL = 0.45  # Each army of a rival's bonus.
OBJECTIVE = 12.0  # Shared among the territories that the objective still lacks.
COUNT = 10.0  # The same, for an objective that any territory serves.
FINISH = 12.0  # The last territory that the objective lacks; the last two have a quarter each.
SHELTER = 0.7  # Having only friendly neighbours.
LEADER = 0.8  # Taking from a rival who is close to holding enough territories to win.
NEARER = 0.5  # A common objective is pursued when it lacks less than this share of what his own lacks.
ROAD = 0.45  # The share of its worth that a territory lends to the one before it.


def objective_of(board: Board, position: Position, seat: Seat) -> Objective:
    """The one that he pursues: his own, unless the common one is much nearer."""
    own = position.objectives.get(seat, board.fallback_objective)
    if not board.common_objective:
        return own

    def lacking(goal: Objective) -> int:
        if not goal.territories:
            return sum(position.owners[key] != seat for key in _wanted(board, position, seat, goal))
        return goal.territories - len(position.held(seat))

    return board.common_objective if lacking(board.common_objective) < NEARER * lacking(own) else own


def appraise(board: Board, position: Position, seat: Seat) -> dict[str, float]:
    """The worth of keeping each territory held, and of taking each of the others."""
    owners = position.owners
    aims = _continent_aims(board, owners, seat)
    goal = objective_of(board, position, seat)
    wanted = _wanted(board, position, seat, goal)
    lacking = sum(owners[key] != seat for key in wanted)
    for key in wanted:
        aims[key] += OBJECTIVE / (1 + lacking) + FINISH / max(1, lacking) ** 2
    foreign = [key for key in board.territories if owners[key] != seat]
    aims |= spread(board, {key: aims[key] for key in foreign}, foreign, ROAD)

    held, needed = Counter(owners.values()), goal.territories
    plain = 1 + (COUNT / (2 + max(0, needed - held[seat])) ** 1.5 if needed else 0)
    known = board.fallback_objective, board.common_objective
    enough = min((each.territories for each in known if each and each.territories), default=len(owners))
    # Armies get cheaper as trades grow.
    unit = LAND * (sum(position.armies.values()) / len(owners)) ** 0.5
    worth = {}
    for key, land in board.territories.items():
        shelter = SHELTER * sum(owners[other] == seat for other in land.neighbours) / len(land.neighbours)
        menace = LEADER * (held[owners[key]] / enough) ** 3 if owners[key] != seat else 0
        worth[key] = (plain + aims[key] + shelter + menace) * unit
    return worth


def _continent_aims(board: Board, owners: Mapping[str, Seat], seat: Seat) -> dict[str, float]:
    aims: dict[str, float] = {}
    for continent, members in board.members.items():
        bonus = board.continents[continent].bonus
        holders = [owners[key] for key in members]
        lacking = len(members) - holders.count(seat)
        share = INCOME * bonus / (1 + lacking) ** 1.75
        if lacking and len(set(holders)) == 1:
            share += DENIAL * bonus
        aims |= dict.fromkeys(members, share)
    return aims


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


def _wanted(board: Board, position: Position, seat: Seat, goal: Objective) -> list[str]:
    """The territories that the objective names. One that only counts territories names none."""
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
