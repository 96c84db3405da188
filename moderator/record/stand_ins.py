"""What the verifier uses in place of secrets that a running game has not revealed."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from moderator.rules import events as ev
from moderator.rules.board import JOKER, Board, Seat
from moderator.rules.position import Position


class Unrevealed(Exception):
    """A die that only the phase's secret can give."""


class LoggedDice:
    """Replays the roll-offs that a log shows while their phase waits for a decision."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._faces: dict[tuple[str, Seat], Iterator[int]] = {}
        for event in events:
            if isinstance(event, ev.Exceeded | ev.Contested):
                label = f"cut {event.seat}" if isinstance(event, ev.Exceeded) else f"order {event.territory}"
                self._faces |= {(label, seat): iter(faces) for seat, faces in event.rolls.items()}

    def faces(self, label: str, seat: Seat) -> Iterator[int]:
        yield from self._faces.get((label, seat), ())
        raise Unrevealed

    def shuffle(self, label: str, items: Iterable[str]) -> list[str]:
        raise Unrevealed


def with_blank_cards(board: Board, position: Position, logged: Sequence[ev.Event]) -> Position:
    """Hands and a deck of the right sizes: the cards that were traded, and jokers for the unknown."""
    traded = {event.seat: event.cards for event in logged if isinstance(event, ev.Traded)}
    hands = {
        seat: (*traded.get(seat, ()), *[JOKER] * size)[:size] for seat, size in position.hand_sizes.items()
    }
    outside_hands = len(board.territories) + board.jokers - sum(position.hand_sizes.values())
    # A spare joker may still be in play, which only the end of the game shows.
    drawn = min(sum(isinstance(event, ev.Drew) for event in logged), outside_hands + position.spare_jokers)
    return replace(position, hands=hands, deck=(JOKER,) * max(outside_hands, drawn), discards=())
