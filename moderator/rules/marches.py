"""§5 and regrouping: which armies leave a territory."""

from collections.abc import Callable, Mapping, Sequence

from moderator.rules.board import Board, Seat
from moderator.rules.events import Fault, Leg
from moderator.rules.orders import ALL, Attack, Move
from moderator.rules.position import Position


def judge_attacks(board: Board, position: Position, seat: Seat, lines: Sequence[Attack]) -> tuple[Leg, ...]:
    def fault(line: Attack | Move) -> Fault | None:
        if position.owners[line.origin] != seat:
            return "not_held"
        if not board.borders(line.origin, line.target):
            return "not_adjacent"
        return "own_target" if position.owners[line.target] == seat else None

    return _serve(position, lines, fault)


def judge_moves(
    board: Board, before: Mapping[str, Seat], position: Position, seat: Seat, lines: Sequence[Move]
) -> tuple[Leg, ...]:
    """`before` holds the owners before the battles, and `position` stands after them."""

    def fault(line: Attack | Move) -> Fault | None:
        if before[line.origin] != seat:
            return "not_held"
        if not board.borders(line.origin, line.target):
            return "not_adjacent"
        if position.owners[line.origin] != seat:
            return "lost"
        return "foreign" if position.owners[line.target] != seat else None

    return _serve(position, lines, fault)


def _serve(
    position: Position, lines: Sequence[Attack | Move], fault_of: Callable[[Attack | Move], Fault | None]
) -> tuple[Leg, ...]:
    """Serve lines in written order from the armies at home, of which one stays."""
    spare: dict[str, int] = {}
    legs = []
    for line in lines:
        armies = 0
        fault = fault_of(line) or ("zero" if line.armies != ALL and line.armies <= 0 else None)
        if not fault:
            available = spare.get(line.origin, position.armies[line.origin] - 1)
            asked = available if line.armies == ALL else line.armies
            armies = min(asked, available)
            spare[line.origin] = available - armies
            fault = "no_armies" if not armies else "reduced" if armies < asked else None
        legs.append(Leg(line.origin, line.target, line.armies, armies, fault))
    return tuple(legs)
