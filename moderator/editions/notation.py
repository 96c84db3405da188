"""Writes orders as text that reads back the same."""

import re
from collections.abc import Mapping

from moderator.editions.edition import LANGUAGES, Edition, Language, name_of
from moderator.editions.names import name_key
from moderator.rules.board import JOKER, Card, Seat
from moderator.rules.orders import ALL, Attack, Cut, Move, Order, Orders, Placement, Target, Trade

_WORDS: dict[Language, dict[object, str]] = {
    "pt": {Trade: "TROCA", Move: "MOVER", Cut: "CORTAR", Target: "ALVO", JOKER: "Coringa", ALL: "todos"},
    "en": {Trade: "TRADE", Move: "MOVE", Cut: "CUT", Target: "TARGET", JOKER: "Joker", ALL: "all"},
}
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,5}")


def write_orders(
    edition: Edition, names: Mapping[Seat, str], language: Language, orders: Orders
) -> list[str]:
    return [write_order(edition, names, language, order) for order in orders.lines]


def write_order(edition: Edition, names: Mapping[Seat, str], language: Language, order: Order) -> str:
    words = _WORDS[language]

    def place(card: Card) -> str:
        return words[JOKER] if card == JOKER else name_of(edition.territories[card], language)

    match order:
        case Placement():
            return f"{place(order.territory)}, {order.armies}"
        case Attack() | Move():
            route = f"{place(order.origin)} > {place(order.target)} {words.get(order.armies, order.armies)}"
            return f"{words[Move]} {route}" if isinstance(order, Move) else route
        case Trade():
            return f"{words[Trade]} {', '.join(map(place, order.cards))}".strip()
        case Cut():
            player = write_player(edition, names, language, order.seat)
            return f"{words[Cut]} {player} {place(order.territory)} {order.armies}"
        case Target():
            player = write_player(edition, names, language, order.rival) if order.rival else ""
            return f"{words[Target]} {place(order.territory)} {player}".strip()


def write_player(edition: Edition, names: Mapping[Seat, str], language: Language, seat: Seat) -> str:
    """His name, or his colour where the name could be read as something else."""
    name = names.get(seat, "")
    rivals = [name_key(other) for other_seat, other in names.items() if other_seat != seat]
    if _PLAIN_NAME.fullmatch(name) and not _is_confusable(edition, name_key(name), rivals):
        return name
    colours = [name_of(edition.colours[seat], tongue) for tongue in (language, *LANGUAGES)]
    # A rival may be called Azul without being blue.
    return next((colour for colour in colours if name_key(colour) not in rivals), colours[0])


def _is_confusable(edition: Edition, key: tuple[str, ...], rivals: list[tuple[str, ...]]) -> bool:
    """Keywords need no check: right after CORTAR, or ALVO and its territory, a player's name comes first."""
    if any(rival[: len(key)] == key for rival in rivals):
        return True
    taken = [alias for land in edition.territories.values() for alias in land.aliases]
    for things in (edition.territories, edition.continents, edition.colours):
        taken += [name_of(thing, language) for thing in things.values() for language in LANGUAGES]
    return key[0] in name_key(" ".join(taken))
