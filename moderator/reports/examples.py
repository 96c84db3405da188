"""Orders that a player can send as they are. They ignore his objective, so they betray nothing."""

from moderator.rules.board import Board, Seat
from moderator.rules.events import Exceeded
from moderator.rules.odds import win_chance
from moderator.rules.orders import Attack, Cut, Order, Placement, Trade
from moderator.rules.placement import Allowance, allowance
from moderator.rules.position import Position
from moderator.rules.referee import placed
from moderator.rules.trade import judge_trade

_MOST_ATTACKS, _MOST_CUTS = 4, 4
_WORTH_TRYING, _WORTH_SPLITTING = 0.6, 0.9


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
        weakest = sorted(free, key=armies.__getitem__)[: _MOST_ATTACKS - len(chosen)]
        chosen |= _from_one_land(board, position, origin, weakest)
    return chosen or _joint_attack(board, position, borders)


def _from_one_land(board: Board, position: Position, origin: str, targets: list[str]) -> dict[Attack, float]:
    """All its spare armies, in even shares against as many of these as they would all but surely take."""
    armies = position.armies
    for count in range(min(len(targets), armies[origin] - 1), 0, -1):
        shares = {target: (armies[origin] - 1 + at) // count for at, target in enumerate(targets[:count])}
        attacks = {
            Attack(origin, key, force): win_chance(board, force, armies[key]) for key, force in shares.items()
        }
        if min(attacks.values()) >= (_WORTH_SPLITTING if count > 1 else _WORTH_TRYING):
            return attacks
    return {}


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


def cuts(board: Board, position: Position, question: Exceeded) -> list[list[Cut]]:
    """Ways to cut it all, each from another land and then as the rules would. The first is the rules' own."""
    seat, ways = question.seat, dict[frozenset[Cut], list[Cut]]()
    asked = placed(board, position, seat)
    for land in list(dict.fromkeys([*asked.trimmed, *asked.wanted]))[:_MOST_CUTS]:
        after = placed(board, position, seat, (Cut(seat, land, question.armies),))
        if after.cut:  # What a continent's bonus pays for is no excess.
            way = [Cut(seat, *each) for each in (after.cut | after.trimmed).items()]
            ways.setdefault(frozenset(way), way)
    return list(ways.values())
