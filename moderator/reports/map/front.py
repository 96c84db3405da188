"""Chooses the part of the map that a reader is shown close up."""

from collections import Counter
from collections.abc import Mapping, Sequence

from moderator.reports.map.canvas import Box
from moderator.rules.board import Board, Seat
from moderator.rules.events import Battle, Event
from moderator.rules.position import Position

# On a 390 px screen, names then come out above 11 px.
WIDTH, HEIGHT = 600, 520
_MARGIN = 8


def interest(board: Board, position: Position, seat: Seat | None, events: Sequence[Event]) -> Counter[str]:
    """His borders, the more where armies gather, and his battles. A watcher's are everyone's battles."""
    weights, owners = Counter[str](), position.owners
    for own in position.held(seat) if seat else ():
        for other in board.territories[own].neighbours:
            if owners[other] != seat:
                weights.update({key: 1 + min(position.armies[key] - 1, 5) for key in (own, other)})
    for event in events:
        if isinstance(event, Battle) and seat in (None, event.attacker, event.defender):
            weights[event.territory] += 6
    return weights


def window(page: Box, labels: Mapping[str, Box], weights: Mapping[str, int]) -> Box:
    """The one that wholly shows the most weight, centred on it."""
    boxes = [(labels[key].grown(_MARGIN), weight) for key, weight in weights.items()]
    best, most = [page], 0
    for left in sorted({box.left for box, _ in boxes}):
        column = [(box, weight) for box, weight in boxes if left <= box.left and box.right <= left + WIDTH]
        if sum(weight for _, weight in column) <= most:
            continue
        for top in sorted({box.top for box, _ in column}):
            shown = [(box, weight) for box, weight in column if top <= box.top and box.bottom <= top + HEIGHT]
            if (total := sum(weight for _, weight in shown)) > most:
                best, most = [box for box, _ in shown], total
    (x, y), width, height = Box.enclosing(best).centre, min(WIDTH, page.right), min(HEIGHT, page.bottom)
    left = round(max(0, min(x - width / 2, page.right - width)))
    top = round(max(0, min(y - height / 2, page.bottom - height)))
    return Box(left, top, left + width, top + height)
