"""The verifier's dice and cards: stand-ins for secrets not yet revealed, and dice that cannot run away."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from msgspec.structs import replace

from moderator.rules import events as ev
from moderator.rules.board import JOKER, Board, Seat
from moderator.rules.dice import SecretDice
from moderator.rules.position import Position

# Enough to play out a battle that was dropped or shortened, and so to name its line.
_SPARE_DICE = 200_000
_ALWAYS_A_SET = 5


class Unrevealed(Exception):
    """A die that only the phase's secret can give."""


class TooManyDice(Exception):
    """A forged log can call for a battle that would take years."""


def dice_shown(event: ev.Event) -> int:
    if isinstance(event, ev.Battle):
        return sum(map(event.dice.count, "123456"))
    if isinstance(event, ev.Exceeded | ev.Contested | ev.Inherited):
        return sum(map(len, event.rolls.values()))
    return 0


class RationedDice(SecretDice):
    """A revealed secret's dice, but not many more of them than the log shows."""

    def __init__(self, secret: str, events: Iterable[ev.Event]) -> None:
        super().__init__(secret)
        self._left = _SPARE_DICE + sum(map(dice_shown, events))

    def faces(self, label: str, seat: Seat) -> Iterator[int]:
        return map(self._spend, super().faces(label, seat))

    def _spend(self, face: int) -> int:
        self._left -= 1
        if self._left < 0:
            raise TooManyDice
        return face


class LoggedDice:
    """Replays the roll-offs that a log shows while their phase waits for a decision."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._blanks = count(-1, -1)
        self._faces: dict[tuple[str, Seat], Iterator[int]] = {}
        for event in events:
            if isinstance(event, ev.Exceeded | ev.Contested):
                label = f"cut {event.seat}" if isinstance(event, ev.Exceeded) else f"order {event.territory}"
                for seat, faces in event.rolls.items():
                    self._faces.setdefault((label, seat), iter([face for face in faces if 1 <= face <= 6]))

    def faces(self, label: str, seat: Seat) -> Iterator[int]:
        if not label.startswith(("cut ", "order ")):
            raise Unrevealed
        # A face that the log lacks is one that no die has, so its line is found wrong.
        return chain(self._faces.get((label, seat), ()), self._blanks)

    def shuffle(self, label: str, items: Iterable[str]) -> list[str]:
        raise Unrevealed


def with_blank_cards(board: Board, position: Position, logged: Sequence[ev.Event]) -> Position:
    """Hands and a deck of the right sizes: the cards that were traded, and jokers for the unknown."""
    traded = {event.seat: event.cards for event in reversed(logged) if isinstance(event, ev.Traded)}
    hands = {
        seat: (*traded.get(seat, ()), *[JOKER] * size)[:size] for seat, size in position.hand_sizes.items()
    }
    if position.phase == "placement":
        # Where an edition's full hand is smaller, it may hold no set: then it forces no trade.
        hands |= {seat: () for seat in hands if seat not in traded and len(hands[seat]) < _ALWAYS_A_SET}
    outside_hands = len(board.territories) + board.jokers - sum(position.hand_sizes.values())
    # A spare joker may still be in play, which only the end of the game shows.
    drawn = min(sum(isinstance(event, ev.Drew) for event in logged), outside_hands + position.spare_jokers)
    return replace(position, hands=hands, deck=(JOKER,) * max(outside_hands, drawn), discards=())
