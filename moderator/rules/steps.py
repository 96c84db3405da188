"""The four steps of a round, and which kinds of order can still be written in each."""

from moderator.rules.board import Rules
from moderator.rules.orders import KINDS, Step
from moderator.rules.position import Position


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
