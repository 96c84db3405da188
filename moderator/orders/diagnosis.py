"""Says why a clause is no order: because it is talk, or what is wrong with it."""

from collections.abc import Sequence

from moderator.orders.clauses import NUMBERS, is_figure, is_sure_name, kinds_of, meaningful
from moderator.orders.gazetteer import Gazetteer
from moderator.orders.grammar import VERBS, Word
from moderator.orders.reading import Problem, Remark, Trouble
from moderator.rules.orders import ALL

_FEW = 3  # More unknown words than this make a clause prose.


def quote(line: str, words: Sequence[Word]) -> str:
    return line[words[0].start : words[-1].end].strip(" ,;:-\t|")


def diagnose(
    places: Gazetteer, line: str, clause: Sequence[Word], verb: str, among_orders: bool, signature: bool
) -> Problem | Remark | None:
    """None for plain chat. `among_orders`: the clause stands in a table, or beside readable orders."""
    words = meaningful(clause)
    kinds = kinds_of(words)
    text = quote(line, clause)
    sure = sum(map(is_sure_name, words))
    named = sum(kind in ("TERRITORY", "AMBIGUOUS", "CONTINENT") for kind in kinds)
    figure = any(map(is_figure, words))
    number = not NUMBERS.isdisjoint(kinds)
    verbs = VERBS.intersection(kinds)
    unknown = sum(kind in ("WORD", "OTHER") for kind in kinds)

    if not {"HEDGE", "NEVER", "TALK"}.isdisjoint(kinds):
        return Remark("talk", text) if sure and (figure or verbs) else None
    if verbs:
        looks = bool(sure or (figure and unknown <= _FEW) or (kinds[0] in VERBS and named and unknown <= 1))
        looks = looks or (kinds[0] in ("TRADE", "CUT", "TARGET") and line[words[0].start :][:2].isupper())
    elif signature:
        looks = bool(sure and figure and not unknown)
    elif sure:
        looks = (
            (number and unknown <= _FEW)
            or unknown < sure
            or (unknown == 1 and (among_orders or "TO" in kinds))
        )
    else:
        # "Atlântida, 3" and "3 na Atlântida", but not "são 3 horas".
        shaped = kinds[-1] in NUMBERS or (kinds[0] in NUMBERS and (named or "IN" in kinds or among_orders))
        looks = (figure and shaped and 0 < unknown + named <= _FEW and "OTHER" not in kinds) or (
            among_orders and 0 < unknown + named <= 2 and kinds != ["CONTINENT"]
        )
    if not looks:
        return Remark("talk", text) if sure and (figure or unknown <= 1) and not signature else None
    trouble, culprit = _trouble(words, verb)
    word = quote(line, culprit) if culprit else ""
    suggestions = culprit[0].guesses if trouble == "ambiguous_name" else ()
    return Problem(trouble, text, word, places.suggest(word) if trouble == "unknown_name" else suggestions)


def _trouble(words: list[Word], inherited: str) -> tuple[Trouble, list[Word]]:
    kinds = kinds_of(words)
    verb = next((kind for kind in kinds if kind in VERBS), inherited)
    plain: tuple[tuple[str, Trouble], ...] = (
        ("AMBIGUOUS", "ambiguous_name"),
        ("CONTINENT", "continent"),
        ("BAD_NUMBER", "bad_number"),
    )
    for kind, trouble in plain:
        if kind in kinds:
            return trouble, [words[kinds.index(kind)]]
    places = kinds.count("TERRITORY")
    if "WORD" in kinds:
        first = last = kinds.index("WORD")
        while kinds[last + 1 : last + 2] == ["WORD"]:
            last += 1
        if verb in ("CUT", "TARGET") and "PLAYER" not in kinds and places:
            return "unknown_player", words[first : last + 1]
        if kinds.count("WORD") <= _FEW and (places < 2 or verb == "TRADE"):
            return "unknown_name", words[first : last + 1]
        return "unclear", []
    if verb == "TRADE":
        return "three_cards", []
    if verb == "CUT" and "PLAYER" not in kinds:
        return "unknown_player", []
    if not places:
        return "no_place", []
    if verb != "TARGET" and not any(word.kind == "NUMBER" for word in words):
        return "no_number", []
    if places == 1 and (verb in ("ATTACK", "MOVE") or "FROM" in kinds):
        return "no_origin", []
    return "no_number" if any(word.value == ALL for word in words) and places == 1 else "unclear", []
