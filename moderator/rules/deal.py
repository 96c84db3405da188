"""§2: territories, jokers, the deck and the objectives."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle

from moderator.rules.board import JOKER, Board, Seat
from moderator.rules.dice import Dice
from moderator.rules.events import Assigned, Dealt, RuleEvent, Shuffled


def deal(board: Board, seats: Iterable[Seat], lots: Dice) -> list[RuleEvent]:
    order = lots.shuffle("seats", seats)
    owners = dict(zip(lots.shuffle("territories", board.territories), cycle(order)))
    dealt = evened_out(board, {territory: owners[territory] for territory in board.territories})
    cards = [*board.territories, *[JOKER] * (board.jokers - len(dealt.jokers))]
    events: list[RuleEvent] = [dealt, Shuffled(tuple(lots.shuffle("deck 0", cards)))]

    usable = {str(n): goal for n, goal in enumerate(board.objectives) if goal.destroy in (None, *order)}
    # The public deal shows who got the odd territories, so objectives follow an order of their own.
    drawn = dict(zip(lots.shuffle("readers", order), lots.shuffle("objectives", usable), strict=False))
    for seat in sorted(order):
        objective = usable[drawn[seat]]
        events.append(Assigned(seat, board.fallback_objective if objective.destroy == seat else objective))
    return events


def evened_out(board: Board, owners: dict[str, Seat]) -> Dealt:
    """The deal, with what the edition gives to those who got fewer territories."""
    counts = Counter(owners.values())
    short = tuple(sorted(seat for seat in counts if counts[seat] < max(counts.values())))
    jokers = short if board.amends.joker else ()
    extra = dict.fromkeys(short, board.amends.armies) if board.amends.armies else {}
    return Dealt(owners, jokers, max(0, len(jokers) - board.jokers), extra)
