"""§4.3 and §4.6: which cards a player trades."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from moderator.rules.board import Board, Card, Seat
from moderator.rules.events import Traded
from moderator.rules.orders import Trade
from moderator.rules.position import Position

SET_SIZE = 3
TradeFault = Literal["no_set", "not_in_hand", "not_a_set"]


def is_set(board: Board, cards: Sequence[Card]) -> bool:
    figures = [board.territories[card].figure for card in cards if not board.is_wild(card)]
    return len(cards) == SET_SIZE and len(set(figures)) in (1, len(figures))


def best_set(board: Board, position: Position, seat: Seat) -> tuple[Card, ...] | None:
    """Most held territories, then fewest jokers and wild cards, then first in board order."""
    hand = sorted(position.hands.get(seat, ()), key=board.rank.__getitem__)
    return min(
        (cards for cards in combinations(hand, SET_SIZE) if is_set(board, cards)),
        key=lambda cards: (
            -sum(position.owners.get(card) == seat for card in cards),
            sum(map(board.is_wild, cards)),
            [board.rank[card] for card in cards],
        ),
        default=None,
    )


def trade_fault(board: Board, position: Position, seat: Seat, line: Trade) -> TradeFault | None:
    if not line.cards:
        return None if best_set(board, position, seat) else "no_set"
    if Counter(line.cards) - Counter(position.hands.get(seat, ())):
        return "not_in_hand"
    return None if is_set(board, line.cards) else "not_a_set"


def must_trade(board: Board, position: Position, seat: Seat) -> bool:
    return position.hand_sizes[seat] >= board.hand_limit


def judge_trade(board: Board, position: Position, seat: Seat, lines: Sequence[Trade]) -> Traded | None:
    """The trade that these lines, or a full hand, lead to."""
    valid = [line for line in lines if not trade_fault(board, position, seat, line)]
    if not valid and not must_trade(board, position, seat):
        return None
    cards = (valid and valid[-1].cards) or best_set(board, position, seat)
    if not cards:
        return None
    cards = tuple(sorted(cards, key=board.rank.__getitem__))
    bonus = {card: board.card_bonus for card in cards if position.owners.get(card) == seat}
    return Traded(seat, cards, position.trades + 1, board.trade_value(position.trades), bonus)
