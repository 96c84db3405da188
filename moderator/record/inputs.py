"""What the players wrote in a phase, taken back out of its log entries."""

from moderator.record.log import Entry, WrongLine
from moderator.rules import events as ev
from moderator.rules.board import JOKER, Board, Seat
from moderator.rules.orders import Orders, Trade


def logged_orders(board: Board, entries: list[Entry], with_offers: bool) -> dict[Seat, Orders]:
    """Without the private offers, a player is taken to have named the cards that he traded."""
    ordered: dict[Seat, ev.Ordered] = {}
    trades: dict[Seat, tuple[Trade, ...]] = {}
    for number, event, _ in entries:
        if unknown := [name for name in _territories(event) if name not in board.territories]:
            raise WrongLine(number, f"'{unknown[0]}' is not on the board")
        # Of two entries for one seat, the second is the wrong one. So is a trade below another's orders.
        last = next(reversed(ordered), None)
        if isinstance(event, ev.Ordered):
            ordered.setdefault(event.seat, event)
        elif isinstance(event, ev.Offered) and event.seat == last:
            trades.setdefault(event.seat, event.trades)
        elif isinstance(event, ev.Traded) and event.seat == last and not with_offers:
            trades.setdefault(event.seat, (Trade(event.cards),))
    return {
        seat: Orders(lines.placements, trades.get(seat, ()), lines.attacks, lines.moves)
        for seat, lines in ordered.items()
        if not lines.silent
    }


def logged_answers(entries: list[Entry]) -> dict[Seat, Orders]:
    decided = [event for _, event, _ in reversed(entries) if isinstance(event, ev.Decided)]
    return {event.seat: Orders(cuts=event.cuts, targets=event.targets) for event in decided}


def _territories(event: ev.Event) -> list[str]:
    match event:
        case ev.Ordered(placements=placements, attacks=attacks, moves=moves):
            ends = [end for lines in (attacks, moves) for line in lines for end in (line.origin, line.target)]
            return [line.territory for line in placements] + ends
        case ev.Offered(trades=trades):
            return [card for line in trades for card in line.cards if card != JOKER]
        case ev.Traded(cards=cards):
            return [card for card in cards if card != JOKER]
    return []
