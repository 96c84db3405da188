"""Whether words that made no order were meant as one, and what is wrong with them."""

from collections.abc import Sequence
from enum import Enum, auto

from moderator.reader.drafts import Lead
from moderator.reader.gazetteer import gazetteer_of
from moderator.reader.ledger import Ledger
from moderator.reader.reading import Problem, Trouble
from moderator.reader.words import (
    AMOUNTS,
    NAMES,
    UNKNOWN,
    VERBS,
    Word,
    is_figure,
    is_sure_name,
    kinds_of,
    meaningful,
    quote,
)

_FEW = 3  # More unknown words than this make a clause prose.
_ARTICLES = ("o", "a", "os", "as", "the")
_ARMY_DIGITS = 3  # A longer number beside unknown words is a year or a register.


class Setting(Enum):
    """Where words stand, which says how likely they are to be an order."""

    ORDERS = auto()
    ALONE = auto()
    CHAT = auto()
    SIGNATURE = auto()


def is_meant(text: str, clause: Sequence[Word], setting: Setting) -> bool:
    words = meaningful(clause)
    kinds = kinds_of(words)
    sure = sum(map(is_sure_name, words))
    named = sum(kind in NAMES for kind in kinds)
    unknown = sum(len(text[word.start : word.end].split()) for word in words if word.kind in UNKNOWN)
    figures = [word for word in words if is_figure(word) and (named or word.value[0] != "-")]  # "tá -15 aqui"
    armies = any(len(word.value) <= _ARMY_DIGITS or not unknown for word in figures)
    arrow = any(word.kind in ("TO", "FROM") and not word.value[:1].isalpha() for word in words)
    chatty = any(
        word.kind in ("FILLER", "SIGN_OFF", "WILL") and word.value not in _ARTICLES for word in clause
    )
    if (
        not words
        or (kinds == ["CUT"] and chatty)
        or ("PERSON" in kinds and not named and "ATTACK" not in kinds)
    ):
        return False
    if not VERBS.isdisjoint(kinds):
        shouted = kinds[0] in ("TRADE", "CUT", "TARGET") and text[words[0].start :][:2].isupper()
        brief = (
            kinds[0] in VERBS and unknown <= 1 and (named > 0 or kinds in (["TRADE", "STRANGER"], ["CUT"]))
        )
        return (
            (sure > 0 and unknown <= 2 * _FEW and (kinds[0] not in UNKNOWN or armies or sure > 1))
            or (armies and unknown <= _FEW)
            or shouted
            or brief
        )
    if sure > 1:
        return unknown < sure or (armies and unknown <= 2 * _FEW)
    if setting is Setting.SIGNATURE and kinds[:2] != ["NUMBER", "IN"]:
        return sure > 0 and (arrow or (armies and unknown <= 1))
    if sure and (armies or (not AMOUNTS.isdisjoint(kinds) and not figures and unknown <= 1)):
        return unknown <= _FEW or arrow
    if sure:
        is_listed = setting is Setting.ALONE or (setting is Setting.ORDERS and "SEND" not in kinds)
        return (is_listed and not unknown and not chatty and kinds[0] != "SEND") or (
            arrow and unknown <= _FEW
        )
    # "Atlântida, 3" and "3 na Atlântida", but not "são 3 horas".
    shaped = kinds[-1] in AMOUNTS or (kinds[0] in AMOUNTS and (named > 0 or "IN" in kinds))
    if (named and arrow) or (
        kinds == ["NUMBER"] and setting is Setting.ALONE and len(clause) == 1 and len(text.strip()) < 3
    ):
        return True
    if setting is Setting.ORDERS:
        return armies and unknown <= _FEW and (shaped or not unknown or "IN" in kinds or "TO" in kinds)
    return armies and shaped and 0 < unknown + named <= _FEW and (named > 0 or not chatty)


def fault(ledger: Ledger, clause: Sequence[Word], lead: Lead) -> Problem:
    places, text = gazetteer_of(ledger.sight.board), ledger.text
    trouble, culprit = _trouble(meaningful(clause), lead)
    word = quote(text, [culprit]) if culprit else ""
    guesses = culprit.guesses if culprit and culprit.kind == "TERRITORY" else ()
    suggestions = places.suggest(word) if trouble == "unknown_name" else guesses
    return Problem(trouble, quote(text, clause), word, suggestions)


def _trouble(words: list[Word], lead: Lead) -> tuple[Trouble, Word | None]:
    kinds = ["AMBIGUOUS" if word.kind == "TERRITORY" and word.guesses[1:] else word.kind for word in words]
    verb = next((kind for kind in kinds if kind in VERBS), lead.verb)
    plain: dict[str, Trouble] = {"AMBIGUOUS": "ambiguous_name", "CONTINENT": "continent"}
    for kind, trouble in (*plain.items(), ("BAD_NUMBER", "bad_number"), ("HALF", "bad_number")):
        if kind in kinds:
            return trouble, words[kinds.index(kind)]
    places, has_player = kinds.count("TERRITORY"), "PLAYER" in kinds or bool(lead.player)
    if unknown := [word for word in words if word.kind == "STRANGER"] or [
        w for w in words if w.kind == "WORD"
    ]:
        if verb in ("CUT", "TARGET") and not has_player and places:
            return "unknown_player", unknown[0]
        if len(unknown) <= _FEW and (places < 2 or verb == "TRADE") and "PERSON" not in kinds:
            return "unknown_name", unknown[0]
    if unknown or "PERSON" in kinds or (places > 1 and kinds[-1] in VERBS):
        return "unclear", None
    if verb == "TRADE" or "JOKER" in kinds:
        return "three_cards", None
    if verb == "CUT" and not has_player:
        return "unknown_player", None
    if not places:
        return "no_place", None
    if verb != "TARGET" and AMOUNTS.isdisjoint(kinds):
        return "no_number", None
    if places == 1 and (verb in ("ATTACK", "MOVE") or "FROM" in kinds):
        return "no_origin", None
    return "no_number" if "NUMBER" not in kinds and places == 1 else "unclear", None
