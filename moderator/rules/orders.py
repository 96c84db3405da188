"""Orders as written. Whether they are legal is judged when their phase closes."""

from typing import Final, Literal, NamedTuple

from msgspec import Struct, structs

from moderator.rules.board import Card, Seat

ALL: Final = "all"
Armies = int | Literal["all"]
Step = Literal["placements", "cuts", "attacks", "targets"]


class Placement(Struct, frozen=True, array_like=True):
    territory: str
    armies: int


class Trade(Struct, frozen=True, array_like=True):
    cards: tuple[Card, ...] = ()  # None named: the moderator picks.


class Attack(Struct, frozen=True, array_like=True):
    origin: str
    target: str
    armies: Armies


class Move(Struct, frozen=True, array_like=True):
    origin: str
    target: str
    armies: Armies


class Cut(Struct, frozen=True, array_like=True):
    seat: Seat
    territory: str
    armies: int


class Target(Struct, frozen=True, array_like=True):
    territory: str
    rival: Seat | None = None


Order = Placement | Trade | Attack | Move | Cut | Target


class Orders(Struct, frozen=True, omit_defaults=True):
    """One seat's orders for a round, by kind."""

    placements: tuple[Placement, ...] = ()
    trades: tuple[Trade, ...] = ()
    attacks: tuple[Attack, ...] = ()
    moves: tuple[Move, ...] = ()
    cuts: tuple[Cut, ...] = ()
    targets: tuple[Target, ...] = ()

    def of(self, kind: str) -> tuple[Order, ...]:
        lines: tuple[Order, ...] = getattr(self, kind)
        return lines

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds that have a line."""
        return tuple(kind for kind in self.__struct_fields__ if self.of(kind))

    @property
    def is_only_a_trade(self) -> bool:
        return self.kinds == ("trades",)

    @property
    def lines(self) -> list[Order]:
        return [line for kind in self.kinds for line in self.of(kind)]

    def only(self, *kinds: str) -> "Orders":
        return Orders(**{kind: getattr(self, kind) for kind in kinds})


class Kind(NamedTuple):
    name: str  # Its field of `Orders`.
    step: Step  # With which it closes.
    subject: int  # So many of its first fields say what it is about.


KINDS: dict[type, Kind] = {
    Placement: Kind("placements", "placements", 1),
    Trade: Kind("trades", "placements", 0),
    Attack: Kind("attacks", "attacks", 2),
    Move: Kind("moves", "attacks", 2),
    Cut: Kind("cuts", "cuts", 2),
    Target: Kind("targets", "targets", 1),
}
KIND_OF = {shape: kind.name for shape, kind in KINDS.items()}


def subject_of(line: Order) -> tuple[object, ...]:
    """A correction replaces the lines about the same thing."""
    return type(line), *structs.astuple(line)[: KINDS[type(line)].subject]


def gather(lines: list[Order]) -> Orders:
    """Sort lines into their kinds, keeping the written order within each."""
    kinds: dict[str, tuple[Order, ...]] = {
        kind: tuple(line for line in lines if type(line) is shape) for shape, kind in KIND_OF.items()
    }
    return Orders(**kinds)  # type: ignore[arg-type]
