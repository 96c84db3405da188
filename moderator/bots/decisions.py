"""Answers to the decision step: what to cut from a rival's excess, and whom to strike first."""

from collections.abc import Mapping

from moderator.bots.forces import fight, throw_of
from moderator.rules.board import Board, Seat
from moderator.rules.events import Contested, Exceeded
from moderator.rules.orders import Cut, Order, Target
from moderator.rules.position import Position
from moderator.rules.referee import placed


def choose_cuts(
    board: Board, position: Position, question: Exceeded, worth: Mapping[str, float]
) -> list[Order]:
    """Cut first the armies that face the chooser's most valuable land."""

    def menace(territory: str) -> float:
        neighbours = board.territories[territory].neighbours
        return sum(worth[key] for key in neighbours if position.owners[key] == question.chooser)

    territories = sorted(placed(board, position, question.seat).wanted, key=menace, reverse=True)
    # The referee stops each cut when it no longer lowers the excess, and so tells which ones count.
    everything = tuple(Cut(question.seat, key, question.armies) for key in territories)
    cut = placed(board, position, question.seat, everything).cut
    return [Cut(question.seat, key, armies) for key, armies in cut.items()]


def choose_target(board: Board, position: Position, question: Contested) -> Target:
    """Take the course most likely to end with the territory held, counting on average losses."""
    first, *rivals = question.order
    forces = position.forces[question.territory]
    throw = throw_of(board)

    def prospect(struck: Seat | None) -> float:
        armies, chance = forces[first], 1.0
        for enemy in [*([forces[struck]] if struck else []), position.armies[question.territory]]:
            attack = fight(throw, armies, enemy)
            chance *= attack.chance
            armies = max(1, round(attack.attackers))
        for enemy in (forces[rival] for rival in rivals if rival != struck):
            siege = fight(throw, enemy, armies)
            chance *= 1 - siege.chance
            armies = max(1, round(siege.defenders))
        return chance

    return Target(question.territory, max([None, *rivals], key=prospect))
