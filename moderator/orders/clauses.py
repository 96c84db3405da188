"""Finds where one statement ends and the next begins, within a sentence."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from moderator.orders.grammar import VERBS, Word, parse_statement
from moderator.rules.orders import Order, Placement

BREAKS = frozenset({"CELL", "SEMICOLON", "COLON", "AND"})
SKIPPED = frozenset({"ARMIES", "PLACES", "LABEL", "FILLER", "SIGN_OFF", "READY", "COUNTED"})
NUMBERS = frozenset({"NUMBER", "BAD_NUMBER"})
NAMES = frozenset({"TERRITORY", "AMBIGUOUS", "CONTINENT", "JOKER"})
_LONGEST_STATEMENT = 9
_CHAT = 3  # So many unknown words in a row are no name.


class Parse(NamedTuple):
    orders: tuple[Order, ...]
    verb: str  # The verb that a following statement may leave out.


def kinds_of(words: Sequence[Word]) -> list[str]:
    return [word.kind for word in words]


def meaningful(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.kind not in BREAKS and word.kind not in SKIPPED]


def split(words: Sequence[Word], kind: str) -> list[list[Word]]:
    parts: list[list[Word]] = [[]]
    for word in words:
        if word.kind == kind:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def parse_all(words: Sequence[Word], verb: str) -> Parse | None:
    """Every word in some statement, in the one way that best follows the punctuation."""
    tokens: list[Word] = []
    after_break = {0}
    for word in words:
        if word.kind in BREAKS:
            after_break.add(len(tokens))
        elif word.kind not in SKIPPED:
            tokens.append(word)

    @cache
    def best(start: int, verb: str) -> tuple[int, set[Parse]]:
        """The readings of the rest that cut it at the fewest places without punctuation."""
        if start == len(tokens):
            return 0, {Parse((), verb)}
        found: dict[int, set[Parse]] = {}
        for end in range(start + 1, min(start + _LONGEST_STATEMENT, len(tokens)) + 1):
            if head := _statement(tokens[start:end], verb):
                cost, tails = best(end, head.verb)
                cost += end < len(tokens) and end not in after_break
                for tail in list(tails)[:2]:
                    found.setdefault(cost, set()).add(Parse(head.orders + tail.orders, tail.verb))
        return min(found.items(), default=(0, set()), key=lambda item: item[0])

    readings = best(0, verb)[1] if tokens else set()
    return readings.pop() if len(readings) == 1 else None


def _statement(tokens: list[Word], verb: str) -> Parse | None:
    if own := next((word.kind for word in tokens if word.kind in VERBS), None):
        order = parse_statement(tokens)
        return Parse((order,), own if own in ("PLACE", "ATTACK", "MOVE") else "") if order else None
    order = (verb and parse_statement([Word(verb, "", 0, 0), *tokens])) or parse_statement(tokens)
    # "ataco a Argélia do Brasil com 3 e o Peru 2" places nothing in Peru.
    if isinstance(order, Placement) and verb in ("ATTACK", "MOVE") and "PLUS" not in kinds_of(tokens):
        return None
    return Parse((order,), verb) if order else None


def is_chat(words: Sequence[Word]) -> bool:
    """No name or number, and not just a word or two that may be a misspelt name."""
    kinds = [word.kind for word in words if word.kind not in BREAKS]
    if any(is_sure_name(word) or is_figure(word) for word in words):
        return False
    unknown = sum(kind in ("WORD", "TERRITORY", "AMBIGUOUS") for kind in kinds)
    talk = any(kind in ("TALK", "NEVER", "HEDGE", "LABEL", "SIGN_OFF", "FILLER") for kind in kinds)
    return not unknown or unknown >= _CHAT or (talk and not {"FROM", "TO", "IN"} & set(kinds[:1]))


def is_sure_name(word: Word) -> bool:
    return word.kind == "TERRITORY" and not word.guesses


def is_figure(word: Word) -> bool:
    """A number, unless it is "um" or "tudo", which are everyday words as well."""
    return word.kind in NUMBERS and not (word.value in ("1", "all") and word.end - word.start > 1)


def clauses(words: Sequence[Word]) -> list[list[Word]]:
    """Cuts a sentence that did not parse whole, so that its readable parts still count."""
    parts: list[list[Word]] = [[]]
    for index, word in enumerate(words):
        current, rest = parts[-1], words[index + 1 :]
        if word.kind in BREAKS and _ends_here(current, word, rest):
            parts.append([])
        else:
            current.append(word)
    return [part for part in parts if meaningful(part)]


def _ends_here(current: list[Word], sign: Word, rest: Sequence[Word]) -> bool:
    before, after = kinds_of(meaningful(current)), kinds_of(meaningful(rest))
    if not before or not after:
        return False
    if after[0] in VERBS or (after[0] in ("NEVER", "TALK", "HEDGE") and not NUMBERS.isdisjoint(before)):
        # "Brasil, ataca Peru" is one statement; "Oi, Ana, ataco..." begins a new one.
        return not NUMBERS.isdisjoint(before) or not any(map(is_sure_name, current))
    if NUMBERS.isdisjoint(before):
        heading = sign.kind == "COLON" and set(before) <= {"CONTINENT", "FROM", "IN"}
        return heading or (VERBS.isdisjoint(before) and is_chat(current))
    if set(before) <= NUMBERS | VERBS:
        return False
    if NUMBERS.isdisjoint(after):
        # "Brasil, 3, Argélia" must not place 3 in Brasil.
        return sign.kind in ("SEMICOLON", "AND") or is_chat(rest)
    return not set(after) <= NUMBERS
