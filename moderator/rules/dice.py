"""Dice and shuffles that anyone can recompute from a revealed secret, and which secret a phase has."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Literal, NamedTuple, Protocol

from moderator.rules.board import Rules, Seat
from moderator.rules.events import Phase, Rolls
from moderator.rules.position import Position

# 252 is the largest multiple of six that fits a byte; skipping the rest avoids modulo bias.
_FAIR_BYTES = 252
_LONGEST_TIE = 1000


class EndlessTie(ValueError):
    """Only scripted dice can do this."""

    def __init__(self, label: str, seats: list[Seat]) -> None:
        super().__init__(f"the dice for '{label}' tie for ever")
        self.seats = seats


class Dice(Protocol):
    def faces(self, label: str, seat: Seat) -> Iterator[int]:
        """The seat's dice for this label. Asking again goes on where the last throw stopped."""

    def shuffle(self, label: str, items: Iterable[str]) -> list[str]: ...


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Handover(NamedTuple):
    """What becomes of the secrets when one phase gives way to another."""

    reveals: bool  # The open phase's secret is published first.
    keeps: bool  # The phase that opens has the secret of the orders revealed last, and not a fresh one.


def handover(rules: Rules, position: Position, cause: Literal["resolved", "redo", "reopen"]) -> Handover:
    """`position` stands just after its phase is resolved, or just before a take-back."""
    if cause == "resolved":
        # With one deadline a round, the attacks were written before the placements' dice were seen.
        shared = rules.pace == "single" and position.phase == "placement"
        return Handover(reveals=not shared, keeps=shared)
    # A phase that is redone in its decision step may ask again, so its dice stay unknown.
    redo = cause == "redo"
    return Handover(reveals=not (redo and position.questions), keeps=redo)


def phase_taken_back(rules: Rules, position: Position) -> tuple[int, Phase]:
    """The first phase under the secret of the orders revealed last. Its round is 0 if none were."""
    number, phase = position.round, position.phase
    if not position.questions:
        number, phase = (number - 1, "attack") if phase == "placement" else (number, "placement")
    return number, "placement" if rules.pace == "single" else phase


class SecretDice:
    def __init__(self, secret: str) -> None:
        self._key = secret.encode()
        self._streams: dict[tuple[str, Seat], Iterator[int]] = {}

    def _block(self, label: str, name: str, number: int) -> bytes:
        return hmac.digest(self._key, f"{label}|{name}|{number}".encode(), "sha256")

    def faces(self, label: str, seat: Seat) -> Iterator[int]:
        if (label, seat) not in self._streams:
            self._streams[label, seat] = (
                byte % 6 + 1 for n in count() for byte in self._block(label, seat, n) if byte < _FAIR_BYTES
            )
        return self._streams[label, seat]

    def shuffle(self, label: str, items: Iterable[str]) -> list[str]:
        seen: Counter[str] = Counter()
        keyed = []
        for item in items:
            keyed.append((self._block(label, item, seen[item]), item))
            seen[item] += 1
        return [item for _, item in sorted(keyed)]


def roll_off(dice: Dice, label: str, seats: Iterable[Seat], places: int) -> tuple[list[Seat], Rolls]:
    """Rank the first `places` seats by one die each; those tied roll again among themselves."""
    rolls: Rolls = dict.fromkeys(sorted(seats), ())
    for _ in range(_LONGEST_TIE):
        ranking = sorted(rolls, key=rolls.__getitem__, reverse=True)
        counts = Counter(rolls.values())
        ties = {rolls[seat] for seat in ranking[:places] if counts[rolls[seat]] > 1}
        if not ties:
            return ranking[:places], {seat: faces for seat, faces in rolls.items() if faces}
        for seat, faces in rolls.items():
            if faces in ties:
                rolls[seat] = (*faces, next(dice.faces(label, seat)))
    raise EndlessTie(label, [seat for seat, faces in rolls.items() if len(faces) == _LONGEST_TIE])
