"""The rules in brief, how orders are written, and a game's options in words."""

import re
from collections.abc import Iterable, Iterator, Mapping

from moderator.editions.edition import name_of
from moderator.reports.document import Document
from moderator.reports.narration import common_objective
from moderator.reports.view import View
from moderator.reports.words import Words, catalogue
from moderator.rules.board import Rules, Seat
from moderator.rules.orders import Attack, Cut, Move, Order, Placement, Target, Trade

_ALWAYS_TOLD = ("deadline", "pace", "early", "excess", "contested", "press")
_TOLD_IF_SET = ("anonymous", "rounds", "grace", "absence", "holidays", "safety_net")
_LENGTHS = ("deadline", "grace")


def explain_rules(doc: Document, rules: Rules) -> None:
    words, board = doc.words, doc.words.edition
    wild = [words.card(key) for key in board.territories if board.is_wild(key)]
    facts = {
        "wild": wild,
        "per": board.territories_per_army,
        "minimum": board.minimum_armies,
        "bonuses": ", ".join(
            f"{words.continent(key).name} +{each.bonus}" for key, each in board.continents.items()
        ),
        "values": ", ".join(map(str, board.trade_values)),
        "step": board.trade_step,
        "bonus": board.card_bonus,
        "hand": board.hand_limit,
        "attack": board.attack_dice,
        "defence": board.defence_dice,
    }
    topics = (
        "placement",
        "trade",
        *["wild"] * bool(wild),
        "attack",
        "battle",
        f"contested_{rules.contested}",
        "move",
        "cards",
        "victory",
    )
    doc.section(
        "rules.heading", [words(f"rules.{topic}", **facts) for topic in topics] + common_objective(words)
    )


def explain_options(doc: Document, options: Mapping[str, object]) -> None:
    words = doc.words
    items = [words("option.board", edition=name_of(words.edition, words.language))]
    for name in (*_ALWAYS_TOLD, *(name for name in _TOLD_IF_SET if options[name] not in (0, "0"))):
        chosen = f"option.{name}_{options[name]}"
        key = chosen if chosen in catalogue(words.language) else f"option.{name}"
        value = options[name]
        if name == "deadline" and ":" in str(value):
            items.append(_timetable(words, str(value), str(options["timezone"])))
        else:
            items.append(words(key, value=_length(words, str(value)) if name in _LENGTHS else value))
    doc.section("option.heading", items)


def choices_in_words(words: Words, choices: Iterable[str]) -> list[str]:
    known = catalogue(words.language)
    return [known.get(f"choice.{choice}", choice) for choice in choices]


def _length(words: Words, short: str) -> list[str]:
    """From "1d12h"."""
    return [words(f"length.{unit}", count=int(count)) for count, unit in re.findall(r"(\d+)(\w)", short)]


def _timetable(words: Words, short: str, zone: str) -> str:
    """From "mon,wed 12:00,21:00"."""
    days, _, hours = short.rpartition(" ")
    names = zip(catalogue("en")["time.weekdays"].split(), words("time.weekdays").split(), strict=True)
    weekdays = [own for english, own in names if english[:3].lower() in days] or [words("option.daily")]
    return words("option.timetable", days=weekdays, hours=hours.split(","), zone=words.zone(zone))


def explain_orders(doc: Document, view: View, seat: Seat) -> None:
    lines = (
        doc.words(f"help.order_{kind}", example=view.write(order)) for kind, order in _examples(view, seat)
    )
    doc.section("help.orders_heading", lines)


def _examples(view: View, seat: Seat) -> Iterator[tuple[str, Order]]:
    """With names from his own position."""
    owners, board = view.position.owners, view.edition
    borders = [
        (own, other) for own in view.position.held(seat) for other in board.territories[own].neighbours
    ]
    origin, target = next(((own, other) for own, other in borders if owners[other] != seat), borders[0])
    yield "place", Placement(origin, 2)
    yield "trade", Trade()
    yield "attack", Attack(origin, target, 3)
    yield (
        "move",
        Move(*next(((own, other) for own, other in borders if owners[other] == seat), borders[0]), 2),
    )
    if view.rules.excess == "rival":
        yield "cut", Cut(owners[target], target, 1)
    if view.rules.contested == "choice":
        third = next((other for other in view.names if other not in (seat, owners[target])), None)
        yield "target", Target(target, third)
