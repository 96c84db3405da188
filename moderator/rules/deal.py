"""§2: territories, jokers, the deck and the objectives."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle

from moderator.rules.board import JOKER, Board, Seat
from moderator.rules.dice import Dice
from moderator.rules.events import Assigned, Dealt, RuleEvent, Shuffled


def deal(board: Board, seats: Iterable[Seat], lots: Dice) -> list[RuleEvent]:
    order = lots.shuffle("seats", seats)
    dealt = dict(zip(lots.shuffle("territories", board.territories), cycle(order)))
    counts = Counter(dealt.values())
    short = tuple(sorted(seat for seat in order if counts[seat] < max(counts.values())))
    cards = [*board.territories, *[JOKER] * (board.jokers - len(short))]
    owners = {territory: dealt[territory] for territory in board.territories}
    events: list[RuleEvent] = [
        Dealt(owners, short, max(0, len(short) - board.jokers)),
        Shuffled(tuple(lots.shuffle("deck 0", cards))),
    ]

    usable = {str(n): goal for n, goal in enumerate(board.objectives) if goal.destroy in (None, *order)}
    # The public deal shows who got the odd territories, so objectives follow an order of their own.
    drawn = dict(zip(lots.shuffle("readers", order), lots.shuffle("objectives", usable), strict=False))
    for seat in sorted(order):
        objective = usable[drawn[seat]]
        events.append(Assigned(seat, board.fallback_objective if objective.destroy == seat else objective))
    return events
