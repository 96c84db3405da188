"""The rules in brief, and a game's options in words."""

import re
from collections.abc import Iterable, Mapping

from moderator.editions.edition import name_of
from moderator.reports.document import Document
from moderator.reports.words import Words, catalogue
from moderator.rules.board import Rules

_ALWAYS_TOLD = ("deadline", "pace", "early", "excess", "contested", "press")
_TOLD_IF_SET = ("anonymous", "rounds", "grace", "absence", "holidays")
_LENGTHS = ("deadline", "grace")


def explain_rules(doc: Document, rules: Rules) -> None:
    words, board = doc.words, doc.words.edition
    facts = {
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
        "attack",
        "battle",
        f"contested_{rules.contested}",
        "move",
        "cards",
        "victory",
    )
    doc.section("rules.heading", [words(f"rules.{topic}", **facts) for topic in topics])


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
    return words("option.timetable", days=weekdays, hours=hours.split(","), zone=zone.replace("_", " "))
