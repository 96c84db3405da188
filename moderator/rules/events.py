"""What can happen in a game. docs/log-format.md describes these as they are written."""

from typing import Literal

from msgspec import Struct

from moderator.rules.board import Card, Objective, Seat
from moderator.rules.orders import Armies, Attack, Cut, Move, Placement, Target, Trade

# Raised by any fix that changes a result; the verifier must keep every older one.
RULES_VERSION = 1

Phase = Literal["placement", "attack"]
Rolls = dict[Seat, tuple[int, ...]]
Fault = Literal["zero", "not_held", "not_adjacent", "own_target", "reduced", "no_armies", "lost", "foreign"]
Ending = Literal["objective", "survivor", "limit", "draw", "aborted"]


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag=str.lower):
    """Seen by everyone, unless it is a Private or a Sealed one."""


class Private(Event, frozen=True):
    """Seen by one seat until the game ends."""

    seat: Seat


class Sealed(Event, frozen=True):
    """Seen by nobody until the game ends."""


class Leg(Struct, frozen=True, array_like=True):
    """An attack or move line, judged: `armies` of the `asked` went."""

    origin: str
    target: str
    asked: Armies
    armies: int
    fault: Fault | None

    @property
    def lacks_armies(self) -> bool:
        """More in its origin would have mended it."""
        return self.fault in ("no_armies", "reduced")


class Dealt(Event, frozen=True):
    owners: dict[str, Seat]
    jokers: tuple[Seat, ...]
    spare_jokers: int
    extra: dict[Seat, int] = {}  # Armies for the first placement.


class Shuffled(Sealed, frozen=True):
    deck: tuple[Card, ...]


class Assigned(Private, frozen=True):
    objective: Objective


class Opened(Event, frozen=True):
    round: int
    phase: Phase
    commitment: str
    rules: int
    at: str


class Ordered(Event, frozen=True):
    seat: Seat
    placements: tuple[Placement, ...] = ()
    attacks: tuple[Attack, ...] = ()
    moves: tuple[Move, ...] = ()
    silent: bool = False


class Offered(Private, frozen=True):
    """Trade lines stay private: a void one would show cards that are still in the hand."""

    trades: tuple[Trade, ...]


class Traded(Event, frozen=True):
    seat: Seat
    cards: tuple[Card, ...]
    number: int
    value: int
    bonus: dict[str, int]


class Exceeded(Event, frozen=True):
    """`seat` wrote more than he can pay, and `chooser` won the roll to say what is cut."""

    seat: Seat
    armies: int
    chooser: Seat
    rolls: Rolls


class Marched(Event, frozen=True):
    seat: Seat
    legs: tuple[Leg, ...]


class Contested(Event, frozen=True):
    territory: str
    order: tuple[Seat, ...]
    rolls: Rolls
    chooser: Seat | None = None


class Decided(Event, frozen=True):
    seat: Seat
    cuts: tuple[Cut, ...] = ()
    targets: tuple[Target, ...] = ()


class Placed(Event, frozen=True):
    seat: Seat
    armies: dict[str, int]
    void: tuple[Placement, ...] = ()
    cut: dict[str, int] = {}
    trimmed: dict[str, int] = {}
    lost: int = 0

    @property
    def wanted(self) -> dict[str, int]:
        """What would be placed if nothing were trimmed."""
        return self.armies | {key: self.armies.get(key, 0) + armies for key, armies in self.trimmed.items()}


class Battle(Event, frozen=True):
    """`dice` holds each throw as attacker:defender, in the order rolled: "541:631 6:22"."""

    territory: str
    attacker: Seat
    defender: Seat
    armies: tuple[int, int]
    left: tuple[int, int]
    dice: str
    strike: bool = False  # Against a rival force (ALVO), not against the territory.

    @property
    def won(self) -> bool:
        return self.left[0] > 0

    @property
    def conquest(self) -> bool:
        return self.won and not self.strike


class Moved(Event, frozen=True):
    seat: Seat
    legs: tuple[Leg, ...]


class Eliminated(Event, frozen=True):
    seat: Seat
    destroyers: tuple[Seat, ...]


class Drew(Event, frozen=True):
    seat: Seat


class Inherited(Event, frozen=True):
    victim: Seat
    heir: Seat | None
    cards: int
    rolls: Rolls


class Received(Private, frozen=True):
    cards: tuple[Card, ...]


class Discarded(Sealed, frozen=True):
    cards: tuple[Card, ...]


class Ended(Event, frozen=True):
    reason: Ending
    winners: tuple[Seat, ...]
    common: tuple[Seat, ...] = ()  # The winners who met the common objective.


Question = Exceeded | Contested
RuleEvent = (
    Dealt
    | Shuffled
    | Assigned
    | Opened
    | Ordered
    | Offered
    | Traded
    | Exceeded
    | Marched
    | Contested
    | Decided
    | Placed
    | Battle
    | Moved
    | Eliminated
    | Drew
    | Inherited
    | Received
    | Discarded
    | Ended
)
