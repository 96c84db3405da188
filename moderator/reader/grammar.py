"""Loads grammar/orders.lark, and turns a statement's words into an order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from moderator.reader.words import Word
from moderator.resources import data
from moderator.rules.orders import ALL, Armies, Attack, Cut, Move, Order, Placement, Target, Trade

VERBS = frozenset({"PLACE", "ATTACK", "MOVE", "TRADE", "CUT", "TARGET"})
_IDIOM = "_IDIOM"
_TARGET_FIRST = ("backward", "assault")


class _Shape(NamedTuple):
    """What the parser makes of a run of terminals."""

    followers: frozenset[str] = frozenset()
    rule: str = ""  # Empty until the run is a whole statement.
    target_first: bool = False


@cache
def _parser() -> Lark:
    source = (data("grammar") / "orders.lark").read_text("utf-8")
    return Lark(source, parser="lalr", lexer="basic", start=["statement", "aside"])


@cache
def _terminals(idioms: bool) -> re.Pattern[str]:
    chosen = [terminal for terminal in _parser().terminals if terminal.name.endswith(_IDIOM) == idioms]
    either = "|".join(f"(?P<{t.name.removesuffix(_IDIOM)}>{t.pattern.to_regexp()})" for t in chosen)
    return re.compile(f"(?:{either})(?= |$)")


@lru_cache(maxsize=8192)
def keyword(word: str) -> str | None:
    """The terminal that a folded word or sign is."""
    found = _terminals(False).fullmatch(word)
    return found.lastgroup if found else None


def idiom(words: Sequence[str]) -> tuple[str, int] | None:
    """The terminal that these folded words begin with, and how many of them it takes."""
    found = _terminals(True).match(" ".join(words))
    return (str(found.lastgroup), found[0].count(" ") + 1) if found else None


@cache  # The grammar has no recursion, so there are only so many beginnings of a statement.
def _shape(kinds: tuple[str, ...]) -> _Shape:
    parser = _parser().parse_interactive(start="statement")
    followers: frozenset[str] = frozenset()
    try:
        for kind in kinds:
            parser.feed_token(Token(kind, ""))
        followers = frozenset(parser.choices())  # type: ignore[no-untyped-call]
        if "$END" not in followers:
            return _Shape(followers)
        tree = parser.feed_token(Token("$END", ""))
    except UnexpectedInput:
        return _Shape(followers)
    target_first = any(isinstance(part, Tree) and part.data in _TARGET_FIRST for part in tree.children)
    return _Shape(followers, str(tree.data), target_first)


def statements(words: Iterable[Word]) -> Iterator[tuple[int, Order]]:
    """Each statement that these words begin with: its length and its order."""
    taken: list[Word] = []
    kinds: tuple[str, ...] = ()
    shape = _shape(kinds)
    for word in words:
        if word.kind not in shape.followers:
            return
        taken.append(word)
        kinds += (word.kind,)
        shape = _shape(kinds)
        if shape.rule and (order := _order(shape, taken)):
            yield len(taken), order


def _order(shape: _Shape, words: list[Word]) -> Order | None:
    places = [word.value for word in words if word.kind in ("TERRITORY", "JOKER")]
    values = {word.kind: word.value for word in words}
    player, number = values.get("PLAYER"), values.get("NUMBER", "0")
    armies: Armies = ALL if number == ALL else int(number)
    match shape.rule:
        case "attack" | "move":
            origin, target = reversed(places) if shape.target_first else places
            return Attack(origin, target, armies) if shape.rule == "attack" else Move(origin, target, armies)
        case "trade":
            return Trade(tuple(places))
        case "target":
            return Target(places[0], player)
    if armies == ALL:
        return None
    return Cut(player, places[0], armies) if player else Placement(places[0], armies)
