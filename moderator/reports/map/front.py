"""Chooses the part of the map that a reader is shown close up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import itemgetter

from moderator.reports.map.canvas import Box
from moderator.rules.board import Board, Seat
from moderator.rules.events import Battle, Event
from moderator.rules.position import Position

# On a 390 px screen, names then come out above 11 px.
WIDTH, HEIGHT = 600, 520
_MARGIN = 8
_WEIGHT = itemgetter(4)


def interest(board: Board, position: Position, seat: Seat | None, events: Sequence[Event]) -> Counter[str]:
    """His borders, the more where armies gather, and his battles. A watcher's are everyone's battles."""
    weights, owners = Counter[str](), position.owners
    for own in position.held(seat) if seat else ():
        for other in board.territories[own].neighbours:
            if owners[other] != seat:
                for key in own, other:
                    weights[key] += min(position.armies[key], 6)
    for event in events:
        if isinstance(event, Battle) and seat in (None, event.attacker, event.defender):
            weights[event.territory] += 6
    return weights


def window(page: Box, labels: Mapping[str, Box], weights: Mapping[str, int]) -> Box:
    """The one that wholly shows the most weight, centred on it."""
    boxes = [(*labels[key].grown(_MARGIN), weight) for key, weight in weights.items()]
    best, most = [(*page, 0)], 0
    for edge in sorted({left for left, *_ in boxes}):
        column = sorted(
            [box for box in boxes if edge <= box[0] and box[2] <= edge + WIDTH], key=itemgetter(1)
        )
        for first, (_, top, *_) in enumerate(column):
            if sum(map(_WEIGHT, column[first:])) <= most:
                break
            shown = [box for box in column[first:] if box[3] <= top + HEIGHT]
            if (total := sum(map(_WEIGHT, shown))) > most:
                best, most = shown, total
    x, y = Box.enclosing(Box(*box[:4]) for box in best).centre
    width, height = min(WIDTH, page.right), min(HEIGHT, page.bottom)
    left = round(max(0, min(x - width / 2, page.right - width)))
    top = round(max(0, min(y - height / 2, page.bottom - height)))
    return Box(left, top, left + width, top + height)
