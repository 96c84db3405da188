"""Says why a clause is no order: because it is talk, or what is wrong with it."""

from collections.abc import Sequence
from enum import Enum, auto

from moderator.reader.gazetteer import Gazetteer
from moderator.reader.grammar import VERBS
from moderator.reader.reading import Problem, Remark, Trouble
from moderator.reader.statements import Lead, begins_with_order
from moderator.reader.words import (
    DOUBT,
    NAMES,
    NUMBERS,
    TALK,
    UNKNOWN,
    Word,
    is_figure,
    is_sure_name,
    kinds_of,
    meaningful,
    quote,
)
from moderator.rules.orders import ALL

_FEW = 3  # More unknown words than this make a clause prose.
_ARTICLES = ("o", "a", "os", "as", "the")
_ARMY_DIGITS = 3  # A longer number beside unknown words is a year or a register.


class Setting(Enum):
    """Where a clause stands, which says how likely it is to be an order."""

    ORDERS = auto()
    ALONE = auto()
    CHAT = auto()
    SIGNATURE = auto()


def diagnose(
    places: Gazetteer, line: str, clause: Sequence[Word], lead: Lead, setting: Setting
) -> Problem | Remark | None:
    """None for plain chat."""
    words = meaningful(clause)
    kinds = set(kinds_of(words))
    sure = any(map(is_sure_name, words))
    figure = any(map(is_figure, words))
    if not TALK.isdisjoint(kinds):
        # Who hedges an order, or takes one back, expects something to happen.
        hedged = not kinds.isdisjoint(DOUBT | {"NEVER", "RETRACT"}) and begins_with_order(clause, lead)
        retracts = words[0].kind == "RETRACT" and (sure or kinds.isdisjoint(UNKNOWN | {"WHEN"}))
        if hedged or retracts:
            return Problem("doubtful", quote(line, clause))
        route = sum(map(is_sure_name, words)) > 1 and kinds.isdisjoint(UNKNOWN)
        noted = (sure and (figure or route or not VERBS.isdisjoint(kinds))) or kinds == {"RETRACT", "WHEN"}
    elif _looks_like_an_order(line, clause, words, setting):
        return fault(places, line, clause, lead)
    else:
        short = sum(word.kind in UNKNOWN for word in words) <= 1 and setting is Setting.ALONE
        noted = (sure and (figure or short)) or "TRADE" in kinds
    return Remark("talk", quote(line, clause)) if noted else None


def _looks_like_an_order(line: str, clause: Sequence[Word], words: list[Word], setting: Setting) -> bool:
    kinds = kinds_of(words)
    sure = sum(map(is_sure_name, words))
    named = sum(kind in NAMES for kind in kinds)
    unknown = sum(kind in UNKNOWN or kind == "OTHER" for kind in kinds)
    figures = [word for word in words if is_figure(word)]
    small = any(len(word.value) <= _ARMY_DIGITS or word.value.isalpha() for word in figures)
    armies = small or (bool(figures) and not unknown)
    arrow = any(word.kind in ("TO", "FROM") and not word.value[0].isalpha() for word in words)
    chatty = any(word.kind == "FILLER" and word.value not in _ARTICLES for word in clause)

    if not VERBS.isdisjoint(kinds):
        shouted = kinds[0] in ("TRADE", "CUT", "TARGET") and line[words[0].start :][:2].isupper()
        brief = kinds[0] in VERBS and unknown <= 1 and (bool(named) or kinds in (["TRADE", "WORD"], ["CUT"]))
        return bool(sure) or (armies and unknown <= _FEW) or shouted or brief
    if ("CONTACT" in kinds and not armies) or ("PERSON" in kinds and not named):
        return False
    if sure > 1:
        return unknown < sure or (armies and unknown <= 2 * _FEW)
    if sure and not unknown and not chatty and kinds[0] in ("FROM", "TO") and clause[1].kind == "COLON":
        return True
    if setting is Setting.SIGNATURE and kinds[:2] != ["NUMBER", "IN"] and "LABEL" not in kinds_of(clause):
        return bool(sure) and (arrow or (armies and unknown <= 1))
    if sure and (armies or (NUMBERS.intersection(kinds) and not figures and unknown <= 1)):
        return unknown <= _FEW or arrow
    if sure:
        bare = not unknown and not chatty and setting is Setting.ALONE
        return bare or (arrow and unknown <= _FEW) or (unknown <= 1 and setting is Setting.ORDERS)
    if setting is Setting.ORDERS:
        return unknown + named <= 2 + armies and bool(unknown + named + armies) and kinds != ["CONTINENT"]
    # "Atlântida, 3" and "3 na Atlântida", but not "são 3 horas".
    shaped = kinds[-1] in NUMBERS or (kinds[0] in NUMBERS and (named > 0 or "IN" in kinds))
    return (
        armies
        and shaped
        and 0 < unknown + named <= _FEW
        and "OTHER" not in kinds
        and (named > 0 or not chatty)
    )


def fault(places: Gazetteer, line: str, clause: Sequence[Word], lead: Lead) -> Problem:
    """What is wrong with a clause that was meant as an order."""
    trouble, culprit = _trouble(meaningful(clause), lead)
    word = quote(line, culprit) if culprit else ""
    suggestions = culprit[0].guesses if trouble == "ambiguous_name" else ()
    if trouble == "unknown_name":
        suggestions = places.suggest(word)
    return Problem(trouble, quote(line, clause), word, suggestions)


def _trouble(words: list[Word], lead: Lead) -> tuple[Trouble, list[Word]]:
    kinds = kinds_of(words)
    verb = next((kind for kind in kinds if kind in VERBS), lead.verb)
    plain: tuple[tuple[str, Trouble], ...] = (
        ("AMBIGUOUS", "ambiguous_name"),
        ("CONTINENT", "continent"),
        ("BAD_NUMBER", "bad_number"),
        ("PERSON", "unclear"),
    )
    for kind, trouble in plain:
        if kind in kinds:
            return trouble, [words[kinds.index(kind)]] * (trouble != "unclear")
    places = kinds.count("TERRITORY")
    has_player = "PLAYER" in kinds or (verb == lead.verb and bool(lead.subject))
    if "WORD" in kinds:
        first = last = kinds.index("WORD")
        # "Coreia do Sul" is one name.
        while kinds[last + 1 : last + 2] == ["WORD"] or kinds[last + 1 : last + 3] == ["FROM", "WORD"]:
            last += 1 + (kinds[last + 1] == "FROM")
        if verb in ("CUT", "TARGET") and not has_player and places:
            return "unknown_player", words[first : last + 1]
        if kinds.count("WORD") <= _FEW and (places < 2 or verb == "TRADE"):
            return "unknown_name", words[first : last + 1]
        return "unclear", []
    if verb == "TRADE" or "JOKER" in kinds:
        return "three_cards", []
    if verb == "CUT" and not has_player:
        return "unknown_player", []
    if not places:
        return "no_place", []
    if verb != "TARGET" and "NUMBER" not in kinds:
        return "no_number", []
    if places == 1 and (verb in ("ATTACK", "MOVE") or "FROM" in kinds):
        return "no_origin", []
    return "no_number" if any(word.value == ALL for word in words) and places == 1 else "unclear", []
