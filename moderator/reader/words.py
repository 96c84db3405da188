"""The lexer's words, and the classes that their kinds fall into."""

from collections.abc import Sequence
from typing import NamedTuple

from moderator.rules.orders import ALL

LINKS = frozenset({"FROM", "TO", "IN", "WITH", "PLUS"})
BREAKS = frozenset({"CELL", "SEMICOLON", "COLON", "AND"})
SKIPPED = frozenset({"ARMIES", "PLACES", "LABEL", "AMEND", "FILLER", "SIGN_OFF", "READY", "COUNTED"})
NUMBERS = frozenset({"NUMBER", "BAD_NUMBER"})
NAMES = frozenset({"TERRITORY", "AMBIGUOUS", "CONTINENT", "JOKER"})
UNKNOWN = frozenset({"WORD", "PERSON"})
DOUBT = frozenset({"IF", "HEDGE"})
TALK = DOUBT | {"NEVER", "RETRACT", "WHEN", "DID", "TALK"}
_MEANINGLESS = BREAKS | SKIPPED


class Word(NamedTuple):
    """A token, with where it stands in its line."""

    kind: str
    value: str
    start: int = 0
    end: int = 0
    guesses: tuple[str, ...] = ()  # The territories that an inexact name may be.


def kinds_of(words: Sequence[Word]) -> list[str]:
    return [word.kind for word in words]


def meaningful(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.kind not in _MEANINGLESS]


def is_sure_name(word: Word) -> bool:
    return word.kind == "TERRITORY" and not word.guesses


def is_figure(word: Word) -> bool:
    """A number, unless it is "um" or "tudo", which are everyday words as well."""
    return word.kind in NUMBERS and not (word.value in ("1", ALL) and word.end - word.start > 1)


def quote(line: str, words: Sequence[Word]) -> str:
    return line[words[0].start : words[-1].end].lstrip(" ,;:\t|").rstrip(" ,;:-\t|")
