"""The rules in brief, and a game's options in words."""

from collections.abc import Mapping

from moderator.editions.edition import name_of
from moderator.reports.document import Document
from moderator.reports.words import catalogue
from moderator.rules.board import Rules

_ALWAYS_TOLD = ("deadline", "pace", "early", "excess", "contested", "press")
_TOLD_IF_SET = ("anonymous", "rounds", "grace", "absence", "holidays")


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
        items.append(words(key, value=options[name]))
    doc.section("option.heading", items)
