"""What an edition tells the rules: the board, the deck, the objectives and the numbers."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

Seat = str  # A seat is known by its colour's id.
Card = str  # A territory's id, or JOKER.
JOKER = "joker"


class Territory(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    continent: str
    figure: Literal["circle", "square", "triangle", "wild"]
    neighbours: tuple[str, ...]


class Continent(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    bonus: int


class Objective(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Hold `territories` with `armies` on each, hold `continents` and `others` more, or `destroy` a seat."""

    territories: int = 0
    armies: int = 1
    continents: tuple[str, ...] = ()
    others: int = 0
    destroy: Seat | None = None


class ShortDeal(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What makes up for being dealt a territory fewer than a rival."""

    joker: bool = False
    armies: int = 0  # Free armies, in the first placement.


class Board(Struct, frozen=True, kw_only=True, dict=True, forbid_unknown_fields=True):
    territories: Mapping[str, Territory]
    continents: Mapping[str, Continent]
    objectives: tuple[Objective, ...]
    fallback_objective: Objective
    minimum_armies: int = 3
    territories_per_army: int = 2
    trade_values: tuple[int, ...] = (4, 6, 8, 10, 12, 15, 20)
    trade_step: int = 5
    card_bonus: int = 2
    hand_limit: int = 5
    jokers: int = 2
    attack_dice: int = 3
    defence_dice: int = 3
    # Unset, these stay out of the log, so that an older verifier can read a game that has neither.
    short_deal: ShortDeal | UnsetType = UNSET
    common_objective: Objective | UnsetType = UNSET

    @property
    def amends(self) -> ShortDeal:
        """Games were dealt with this joker even from decks that had none, and their logs must verify."""
        return self.short_deal or ShortDeal(joker=True)

    @cached_property
    def members(self) -> dict[str, tuple[str, ...]]:
        """Each continent's territories."""
        return {
            continent: tuple(key for key, land in self.territories.items() if land.continent == continent)
            for continent in self.continents
        }

    @cached_property
    def rank(self) -> dict[Card, int]:
        """Board order: the file's, jokers last."""
        return {card: index for index, card in enumerate([*self.territories, JOKER])}

    def is_wild(self, card: Card) -> bool:
        return card == JOKER or self.territories[card].figure == "wild"

    def borders(self, one: str, other: str) -> bool:
        return other in self.territories[one].neighbours

    def trade_value(self, earlier_trades: int) -> int:
        beyond = earlier_trades - len(self.trade_values) + 1
        if beyond > 0:
            return self.trade_values[-1] + beyond * self.trade_step
        return self.trade_values[earlier_trades]


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The options that can change a result."""

    excess: Literal["rival", "trim"] = "rival"
    contested: Literal["order", "choice"] = "order"
    pace: Literal["double", "single"] = "double"
    rounds: int = 0  # The round limit; 0 for none.
