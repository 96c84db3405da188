"""Hears what a player asks of the moderator in his own words, by the cues of grammar/wishes.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache
from typing import NamedTuple

from moderator.reader.reading import Command
from moderator.reader.words import NUMBERS, Word, folded, is_sure_name, with_shorthand
from moderator.resources import data
from moderator.rules.board import Seat

_SENTENCE = re.compile(r"(?:[^.!?\n]|\n(?![ \t]*\n))+[.!?]*")
# A comma or an "e" in a list of names parts no clauses.
_NAME = r" *(?:(?:p|pr[oa]|para|em|ao|[dn]?[oa]|seu|dona)[ /]+){0,2}P+"
_PAUSE = re.compile(
    rf"[,;:(\n](?!{_NAME}(?:,| e\b| and\b|\W*$))|\b(?:mas|but|entao|(?:e|and)(?! que\b|{_NAME}))\b"
)
_PAUSE_OF_TIME = re.compile(r"[,;(]|\b(?:mas|but|que(?! vem))\b")
_OF_ORDERS = ("TERRITORY", "TRADE")
_LONGEST_CLAUSE = 200  # Characters. It bounds the work of the patterns.
_MOST_CLAUSES, _MOST_TIMES = 60, 8


class Wish(NamedTuple):
    command: Command
    start: int
    end: int


class _Rule(NamedTuple):
    name: str
    clauses: list[list[re.Pattern[str]]]
    not_after: re.Pattern[str]
    not_with: re.Pattern[str]


@cache
def _grammar() -> dict[str, dict[str, str]]:
    return tomllib.loads((data("grammar") / "wishes.toml").read_text("utf-8"))


@cache
def _cue(pattern: str) -> re.Pattern[str]:
    def either(name: re.Match[str]) -> str:
        return "(?:{})".format("|".join(re.split(r", +|\n", _grammar()["cues"][name[0]].strip())))

    spelt = re.sub(r"[(](?![?])", "(?:", with_shorthand(re.sub(r"[A-Z_]{2,}", either, pattern)))
    return re.compile(rf"(?:(?<!\w)|(?!\w))(?:{spelt})(?:(?<!\w)|(?!\w))")


@cache
def _rules() -> list[_Rule]:
    return [
        _Rule(
            name,
            [list(map(_cue, line.split(" & "))) for line in rule["clauses"].strip().split("\n")],
            *(_cue(rule.get(key, "(?!)")) for key in ("not_after", "not_with")),
        )
        for name, rule in _grammar().items()
        if name != "cues"
    ]


def wishes_in(text: str, words: Sequence[Word], names: Mapping[Seat, str]) -> Iterator[Wish]:
    """A wish is made where no land is named, so it can take no order with it."""
    read = folded(text[: words[-1].end if words else 0])
    letters = list(read)
    lands = [word for word in words if is_sure_name(word) or word.kind == "CONTINENT"]
    people = [word for word in words if word.kind == "PERSON" and not _cue("COMPUTER").match(_at(text, word))]
    emoji = [word for word in words if word.kind == "CELL" and not word.value.isascii()]
    for mask, masked in (("L", lands), ("P", people), (",", emoji)):
        for word in masked:
            letters[word.start : word.end] = mask * (word.end - word.start)
    plain = "".join(letters).replace("-", " ")
    verbs = {found.start() for found in re.finditer("[éÉ]", text)}  # Folded, "é" looks like "e".
    has_orders = bool(lands) or any(word.kind in NUMBERS and _at(text, word).isdecimal() for word in words)
    for _, (sentence, start, end) in zip(range(_MOST_CLAUSES), _clauses(plain, verbs), strict=False):
        if not (found := _wish(plain[start:end])) or (has_orders and found[0] in ("wait", "help")):
            continue  # Among orders, "peraí" begins a correction, and "socorro" is a cry.
        name, first, last = found
        values: Sequence[str] = ()
        if name == "nudge":
            named = [word for word in people if start <= word.start < end]
            is_of_all = _cue("OTHERS(?<!dois)(?<!tres)").search(plain[start:end])
            values = [names[word.value] for word in named or ([] if is_of_all else people)]
        elif name == "autopilot":
            # Its "3 dias" are no armies, but whatever may be an order is left to be read.
            kept = (word.start for word in words if word.kind in _OF_ORDERS and word.start >= start + last)
            values, last = _times(read, sentence, start), min(end, next(kept, end)) - start
        yield Wish(Command(name, tuple(values), is_wish=True), start + first, start + last)


def _at(text: str, word: Word) -> str:
    return folded(text[word.start : word.end])


def _clauses(plain: str, verbs: Set[int]) -> Iterator[tuple[re.Match[str], int, int]]:
    """Each with its sentence. Of one that names a land, only what follows; after a condition, none."""
    for sentence in _SENTENCE.finditer(plain):
        pauses = [each for each in _PAUSE.finditer(plain, *sentence.span()) if each.start() not in verbs]
        starts = [sentence.start(), *(pause.end() for pause in pauses)]
        for start, end in zip(starts, [*(pause.start() for pause in pauses), sentence.end()], strict=True):
            if _cue("IF").match(plain[start:end].lstrip()):
                break
            start = max(start, plain.rfind("L", start, end) + 1)
            if end - start <= _LONGEST_CLAUSE and plain[start:end].strip(" .!\n"):
                yield sentence, start, end


def _wish(clause: str) -> tuple[str, int, int] | None:
    """Its name, and where its cues begin and end."""
    for rule in _rules():
        for cues in rule.clauses:
            if all(cue.search(clause) for cue in cues):
                spans = [found.span() for cue in cues if (found := cue.search(clause))]
                first, last = min(spans)[0], max(end for _, end in spans)
                if not (rule.not_after.search(clause[:first]) or rule.not_with.search(clause)):
                    return rule.name, first, last
    return None


def _times(plain: str, sentence: re.Match[str], at: int) -> tuple[str, ...]:
    """What may say for how long, the likeliest first."""
    parts = _PAUSE_OF_TIME.split(plain[sentence.start() : sentence.end()])
    own = len(_PAUSE_OF_TIME.findall(plain[sentence.start() : at]))
    nearest = [parts[index] for index in sorted(range(len(parts)), key=lambda index: abs(index - own))]
    said = [nearest[0], *(found[0] for part in nearest[1:] if (found := _cue("OF_TIME").search(part)))]
    elsewhere = _SENTENCE.findall(plain) if _cue("THAT_TIME").search(nearest[0]) else []
    return _tidied([*said, *_cue("HIS_RETURN").findall(plain), *elsewhere])


def _tidied(times: Sequence[str]) -> tuple[str, ...]:
    return tuple(" ".join(each[:_LONGEST_CLAUSE].split()) for each in times[:_MOST_TIMES])


def times_beside(lines: Sequence[str], at: int) -> tuple[str, ...]:
    """The same for a command that has that line to itself."""
    below = _cue("TIME_BELOW").match(folded("".join(lines[at + 1 : at + 2])).strip())
    return _tidied([*([below[0]] if below else ()), *_cue("HIS_RETURN").findall(folded("\n".join(lines)))])
