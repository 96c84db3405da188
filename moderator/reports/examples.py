"""Orders that a player can send as they are. They ignore his objective, so they betray nothing."""

from moderator.rules.board import Board, Seat
from moderator.rules.events import Placed
from moderator.rules.odds import win_chance
from moderator.rules.orders import Attack, Cut, Order, Placement, Trade
from moderator.rules.placement import Allowance, allowance
from moderator.rules.position import Position
from moderator.rules.trade import judge_trade

_MOST_ATTACKS, _MOST_CUTS = 3, 4
_WORTH_TRYING = 0.6


def _enemies(board: Board, position: Position, land: str) -> list[str]:
    return [
        key for key in board.territories[land].neighbours if position.owners[key] != position.owners[land]
    ]


def fronts(board: Board, position: Position, seat: Seat) -> dict[str, list[str]]:
    """Where he can attack from, the strongest first, and whom."""
    origins = sorted(position.held(seat), key=lambda land: -position.armies[land])
    borders = {land: _enemies(board, position, land) for land in origins if position.armies[land] > 1}
    return {land: enemies for land, enemies in borders.items() if enemies}


def placements(board: Board, position: Position, seat: Seat) -> list[Order]:
    """All that he has, after a trade if he can, where he has the most enemies."""
    purse, traded = allowance(board, position, seat), judge_trade(board, position, seat, [Trade()])
    free = purse.free + (traded.value if traded else 0)
    return [*[Trade()] * bool(traded), *spread(board, position, seat, Allowance(free, purse.bonuses))]


def spread(board: Board, position: Position, seat: Seat, purse: Allowance) -> list[Placement]:
    free = purse.free
    lands = sorted(position.held(seat), key=lambda land: -len(_enemies(board, position, land)))
    armies = {lands[0]: free} if len(lands) == 1 else {lands[0]: free - free // 2, lands[1]: free // 2}
    for continent, count in purse.bonuses.items():
        land = next(key for key in lands if board.territories[key].continent == continent)
        armies[land] = armies.get(land, 0) + count
    return [Placement(land, count) for land, count in armies.items() if count]


def good_attacks(board: Board, position: Position, seat: Seat) -> dict[Attack, float]:
    """With their chances."""
    armies, chosen = position.armies, dict[Attack, float]()
    borders = fronts(board, position, seat)
    for origin, enemies in borders.items():
        free = [key for key in enemies if all(key != attack.target for attack in chosen)]
        if free and len(chosen) < _MOST_ATTACKS:
            target, force = min(free, key=armies.__getitem__), armies[origin] - 1
            if (chance := win_chance(board, force, armies[target])) >= _WORTH_TRYING:
                chosen[Attack(origin, target, force)] = chance
    return chosen or _joint_attack(board, position, borders)


def _joint_attack(board: Board, position: Position, borders: dict[str, list[str]]) -> dict[Attack, float]:
    """The best from several sides."""
    sides: dict[str, list[Attack]] = {}
    for origin, enemies in borders.items():
        for target in enemies:
            sides.setdefault(target, []).append(Attack(origin, target, position.armies[origin] - 1))
    chances = {
        target: win_chance(
            board, sum(int(each.armies) for each in attacks[:_MOST_ATTACKS]), position.armies[target]
        )
        for target, attacks in sides.items()
        if len(attacks) > 1
    }
    best = max(chances, key=chances.__getitem__, default="")
    is_good = best and chances[best] >= _WORTH_TRYING
    return dict.fromkeys(sides[best][:_MOST_ATTACKS], chances[best]) if is_good else {}


def cuts(placed: Placed, excess: int) -> list[Cut]:
    """Each is one way to cut. The first begins where the rules would."""
    lands = list(dict.fromkeys([*placed.trimmed, *placed.wanted]))[:_MOST_CUTS]
    return [Cut(placed.seat, land, min(excess, placed.wanted[land])) for land in lands]
