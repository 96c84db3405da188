"""Loads grammar/orders.lark, and turns one statement's tokens into an order."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from moderator.resources import data
from moderator.rules.orders import ALL, Armies, Attack, Cut, Move, Order, Placement, Target, Trade

VERBS = frozenset({"PLACE", "ATTACK", "MOVE", "TRADE", "CUT", "TARGET"})


class Word(NamedTuple):
    """A token, with where it stands in its line."""

    kind: str
    value: str
    start: int
    end: int
    guesses: tuple[str, ...] = ()  # The territories that an inexact name may be.


@cache
def _parser() -> Lark:
    source = (data("grammar") / "orders.lark").read_text("utf-8")
    return Lark(source, parser="lalr", lexer="basic", start=["statement", "aside"])


@cache
def _keywords() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{t.name}>{t.pattern.to_regexp()})" for t in _parser().terminals))


@lru_cache(maxsize=4096)
def keyword(word: str) -> str | None:
    """The terminal that a folded word or sign is."""
    found = _keywords().fullmatch(word)
    return found.lastgroup if found else None


@lru_cache(maxsize=8192)
def _shape(kinds: tuple[str, ...]) -> tuple[str, bool] | None:
    """The rule that accepts these terminals, and whether its target comes first."""
    parser = _parser().parse_interactive(start="statement")
    try:
        for kind in kinds:
            parser.feed_token(Token(kind, ""))
        tree = parser.feed_token(Token("$END", ""))
    except UnexpectedInput:
        return None
    return str(tree.data), any(isinstance(part, Tree) and part.data == "backward" for part in tree.children)


def parse_statement(words: Sequence[Word]) -> Order | None:
    shape = _shape(tuple(word.kind for word in words))
    if shape is None:
        return None
    rule, backward = shape
    places = [word.value for word in words if word.kind in ("TERRITORY", "JOKER")]
    player = next((word.value for word in words if word.kind == "PLAYER"), None)
    number = next((word.value for word in words if word.kind == "NUMBER"), "0")
    armies: Armies = ALL if number == ALL else int(number)
    match rule:
        case "attack" | "move":
            origin, target = reversed(places) if backward else places
            return Attack(origin, target, armies) if rule == "attack" else Move(origin, target, armies)
        case "trade":
            return Trade(tuple(places))
        case "target":
            return Target(places[0], player)
    if armies == ALL:
        return None
    return Cut(player, places[0], armies) if player else Placement(places[0], armies)
