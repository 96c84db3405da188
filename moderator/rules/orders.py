"""Orders as written. Whether they are legal is judged when their phase closes."""

from typing import Final, Literal

from msgspec import Struct

from moderator.rules.board import Card, Seat

ALL: Final = "all"
Armies = int | Literal["all"]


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
    def lines(self) -> list[Order]:
        return [line for kind in self.kinds for line in self.of(kind)]

    def only(self, *kinds: str) -> "Orders":
        return Orders(**{kind: getattr(self, kind) for kind in kinds})


KIND_OF: dict[type, str] = {
    Placement: "placements",
    Trade: "trades",
    Attack: "attacks",
    Move: "moves",
    Cut: "cuts",
    Target: "targets",
}


def gather(lines: list[Order]) -> Orders:
    """Sort lines into their kinds, keeping the written order within each."""
    kinds: dict[str, tuple[Order, ...]] = {
        kind: tuple(line for line in lines if type(line) is shape) for shape, kind in KIND_OF.items()
    }
    return Orders(**kinds)  # type: ignore[arg-type]
