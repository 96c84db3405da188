"""Words, and the classes that grammar/words.toml puts them in."""

import re
import tomllib
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from moderator.editions.names import fold
from moderator.resources import data

LINKS = frozenset({"FROM", "TO", "IN", "WITH", "PLUS"})
BREAKS = frozenset({"CELL", "LINE", "SEMICOLON", "COLON", "AND", "BUT"})
VERBS = frozenset({"PLACE", "ADD", "ATTACK", "ATTACKED", "MOVE", "TRADE", "CUT", "TARGET"})
NAMES = frozenset({"TERRITORY", "CONTINENT", "JOKER"})
NUMBERS = frozenset({"NUMBER", "BAD_NUMBER"})
AMOUNTS = NUMBERS | {"ALL", "REST", "HALF", "SIDES"}
WHOLE = frozenset({"ALL", "REST", "SIDES"})  # As many as can go.
UNKNOWN = frozenset({"WORD", "STRANGER"})
SKIPPED = frozenset(
    {
        "ARMIES",
        "PLACES",
        "CARDS",
        "LABEL",
        "SIGN_OFF",
        "COUNTED",
        "FILLER",
        "POLITE",
        "WILL",
        "ALSO",
        "AFRESH",
    }
)
_LISTS = ("MENDED", "EVERYDAY")  # In words.toml, but no classes.
_ENDINGS = "(o|a|e|ar|am|em|amos|ando|arei|aremos|ara|arao)"
_ORDINALS = {
    "primeir": 1,
    "first": 1,
    "segund": 2,
    "second": 2,
    "terceir": 3,
    "third": 3,
    "ultim": -1,
    "last": -1,
}
_SHORTHAND = {
    "o que": "(?:o ?que|o ?q)",
    "que": "(?:que|q)",
    "tudo": "(?:tudo|td)",
    "todo": "(?:todo|td)",
    "nao": "(?:nao|n|naum)",
    "mesmo": "(?:mesmo|msm)",
    "para": "(?:para|pra|p)",
    "com": "(?:com|c)",
    "voce": "(?:voce|vc)",
}
JUST = frozenset({"so", "apenas", "somente", "just", "only"})


class Word(NamedTuple):
    """A token, with where it stands in its text."""

    kind: str
    value: str
    start: int = 0
    end: int = 0
    guesses: tuple[str, ...] = ()  # The territories that an inexact name may be.


def with_shorthand(pattern: str) -> str:
    """Lets a phrase be typed as on a phone."""
    return re.sub(
        r"(?<![\w\]\\)])(?:o que|que|tudo|todo|nao|mesmo|para|com|voce)(?![\w(\[?])",
        lambda word: _SHORTHAND[word[0]],
        pattern,
    )


def entries_of(text: str) -> list[str]:
    """Of a list in grammar/, which commas or line ends part."""
    return re.split(r", +|\n *", text.strip())


def without_captures(pattern: str) -> str:
    return re.sub(r"[(](?![?])", "(?:", pattern)


@cache
def vocabulary() -> dict[str, list[str]]:
    classes = tomllib.loads((data("grammar") / "words.toml").read_text("utf-8"))
    return {kind: entries_of(text) for kind, text in classes.items()}


@cache
def _classes(phrases: bool) -> re.Pattern[str]:
    groups = []
    for kind, every in vocabulary().items():
        entries = [entry for entry in every if (" " in entry) == phrases and kind not in _LISTS]
        if either := "|".join(entries).replace("~", _ENDINGS):
            either = with_shorthand(either) if phrases else either
            groups.append(f"(?P<_{kind}>{without_captures(either)})")
    return re.compile(rf"(?:{'|'.join(groups)})(?:(?<=\W)|(?!\w))", re.MULTILINE)


@cache
def _accented() -> set[str]:
    return {entry for entries in vocabulary().values() for entry in entries if not entry.isascii()}


@lru_cache(maxsize=8192)
def keyword(word: str) -> str | None:
    """The class of a word or sign."""
    word = word.lower()
    found = _classes(False).fullmatch(word if word in _accented() or not word.isalpha() else fold(word))
    return str(found.lastgroup)[1:] if found else None


def is_everyday(word: str) -> bool:
    return word in vocabulary()["EVERYDAY"]


def idiom(folded: str, at: int) -> tuple[str, int] | None:
    """The class of the phrase that begins here, and its end."""
    found = _classes(True).match(folded, at)
    return (str(found.lastgroup)[1:], found.end()) if found else None


def folded(text: str) -> str:
    """Letter for letter, so that a place in the folded text is the same place in the written one."""
    return text.lower().replace("'", " ") if text.isascii() else "".join(map(_folded_letter, text))


@lru_cache(maxsize=4096)
def _folded_letter(letter: str) -> str:
    if letter in "'’º":
        return letter if letter == "º" else " "  # The column "Nº" does not say no.
    return (fold(letter) or " ")[0]


def kinds_of(words: Sequence[Word]) -> list[str]:
    return [word.kind for word in words]


def with_next(words: Sequence[Word]) -> Iterator[tuple[Word, Word, Word]]:
    """Each with the two after it, which past the end are of no kind."""
    padded = [*words, Word("", ""), Word("", "")]
    return zip(padded, padded[1:], padded[2:], strict=False)


def meaningful(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.kind not in SKIPPED and word.kind not in BREAKS]


def is_sure_name(word: Word) -> bool:
    return word.kind == "TERRITORY" and not word.guesses


def is_figure(word: Word) -> bool:
    """A number, unless it is "um", which is an everyday word as well."""
    return word.kind in NUMBERS and not (word.value == "1" and word.end - word.start > 1)


def ordinal(word: Word) -> int:
    """1 for "o primeiro" and "linha 1", -1 for the last, and 0 for any other word."""
    if word.kind in NAMES or word.kind in ("PERSON", "PLAYER"):
        return 0
    if word.kind == "FILLER" and word.value.startswith("#"):
        return int(word.value[1:])
    return next((number for stem, number in _ORDINALS.items() if stem in word.value), 0)


def strike_out(lines: list[list[Word]], starts: Container[int]) -> None:
    """The words that begin there have been dealt with, and are read as full stops."""
    for line in lines:
        line[:] = [word._replace(kind="STOP", value=".") if word.start in starts else word for word in line]


def quote(text: str, words: Sequence[Word]) -> str:
    return " ".join(text[words[0].start : words[-1].end].split("\n")).strip(" ,;:\t|").rstrip("- ")
