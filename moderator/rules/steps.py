"""The four steps of a round, and which kinds of order can still be written in each."""

from moderator.rules.board import Board, Rules, Seat
from moderator.rules.orders import KINDS, Step
from moderator.rules.placement import allowance
from moderator.rules.position import Position
from moderator.rules.trade import SET_SIZE


def step_of(position: Position) -> Step:
    if position.phase == "placement":
        return "cuts" if position.questions else "placements"
    return "targets" if position.questions else "attacks"


def due_kinds(rules: Rules, step: Step) -> tuple[str, ...]:
    """The kinds that close with this step."""
    steps = (step, "attacks") if (step, rules.pace) == ("placements", "single") else (step,)
    return tuple(kind.name for kind in KINDS.values() if kind.step in steps)


def open_kinds(rules: Rules, step: Step) -> tuple[str, ...]:
    """Those that are due, and those that may be sent ahead."""
    steps: list[Step] = ["placements", "cuts", "attacks", "targets"]
    if rules.pace == "single":
        steps.remove("attacks")
    ahead = steps[steps.index(step) :] if step in steps else steps[-1:]
    return tuple(kind for later in ahead for kind in due_kinds(rules, later))


def can_order(board: Board, rules: Rules, position: Position, seat: Seat) -> bool:
    """Whether any order might count in this phase. Only public facts decide: a hand's size, not its cards."""
    due = due_kinds(rules, step_of(position))
    can_place = allowance(board, position, seat).total > 0 or position.hand_sizes[seat] >= SET_SIZE
    can_march = any(position.armies[land] > 1 for land in position.held(seat))
    return ("placements" in due and can_place) or ("attacks" in due and can_march)
