"""§4: what a player may place, and what his lines come to."""

from collections.abc import Sequence

from msgspec import Struct

from moderator.rules.board import Board, Seat
from moderator.rules.events import Fault, Placed
from moderator.rules.orders import Cut, Placement
from moderator.rules.position import Position


class Allowance(Struct, frozen=True):
    free: int  # A trade's value included, and what makes up for a short deal.
    bonuses: dict[str, int]

    @property
    def total(self) -> int:
        return self.free + sum(self.bonuses.values())


def allowance(board: Board, position: Position, seat: Seat, traded: int = 0) -> Allowance:
    free = max(board.minimum_armies, len(position.held(seat)) // board.territories_per_army)
    bonuses = {key: board.continents[key].bonus for key in position.continents(board, seat)}
    return Allowance(free + traded + position.extra.get(seat, 0), bonuses)


def left_over(board: Board, position: Position, placed: Placed) -> Allowance:
    bonuses = {
        key: max(0, bonus - sum(placed.armies.get(land, 0) for land in board.members[key]))
        for key, bonus in allowance(board, position, placed.seat).bonuses.items()
    }
    return Allowance(placed.lost - sum(bonuses.values()), bonuses)


def placement_fault(position: Position, seat: Seat, line: Placement) -> Fault | None:
    if position.owners[line.territory] != seat:
        return "not_held"
    return None if line.armies > 0 else "zero"


def leaves_a_choice(lines: Sequence[Placement]) -> bool:
    """An excess that is all in one territory comes to the same, whoever cuts it."""
    return len({line.territory for line in lines}) > 1


def judge_placement(
    board: Board,
    position: Position,
    seat: Seat,
    lines: Sequence[Placement],
    traded: int = 0,
    cuts: Sequence[Cut] = (),
) -> Placed:
    """What is placed. With no `cuts`, `trimmed` is the whole excess."""
    void = tuple(line for line in lines if placement_fault(position, seat, line))
    wanted: dict[str, int] = {}
    for line in lines:
        if not placement_fault(position, seat, line):
            wanted[line.territory] = wanted.get(line.territory, 0) + line.armies
    purse = allowance(board, position, seat, traded)

    cut: dict[str, int] = {}
    for order in cuts:
        if order.seat == seat and order.territory in wanted:
            armies = min(order.armies, _worth_cutting(board, purse, wanted, order.territory))
            if armies > 0:
                wanted[order.territory] -= armies
                cut[order.territory] = cut.get(order.territory, 0) + armies

    free, bonuses = purse.free, dict(purse.bonuses)
    paid: dict[str, int] = {}
    for territory, armies in wanted.items():
        continent = board.territories[territory].continent
        from_bonus = min(armies, bonuses.get(continent, 0))
        from_free = min(armies - from_bonus, free)
        bonuses[continent] = bonuses.get(continent, 0) - from_bonus
        free -= from_free
        paid[territory] = from_bonus + from_free
    return Placed(
        seat,
        armies={territory: armies for territory, armies in paid.items() if armies},
        void=void,
        cut=cut,
        trimmed={key: wanted[key] - armies for key, armies in paid.items() if armies < wanted[key]},
        lost=purse.total - sum(paid.values()),
    )


def _worth_cutting(board: Board, purse: Allowance, wanted: dict[str, int], territory: str) -> int:
    """How many armies can be cut here, each of them lowering the excess."""
    beyond_bonus = {
        continent: max(0, sum(wanted.get(key, 0) for key in members) - purse.bonuses.get(continent, 0))
        for continent, members in board.members.items()
    }
    excess = sum(beyond_bonus.values()) - purse.free
    return min(wanted[territory], beyond_bonus[board.territories[territory].continent], excess)
