"""Cuts a sentence that is not all orders into clauses, so that its readable parts still count."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from moderator.reader.grammar import VERBS
from moderator.reader.words import (
    BREAKS,
    LINKS,
    NUMBERS,
    SKIPPED,
    TALK,
    UNKNOWN,
    Word,
    is_figure,
    is_sure_name,
    meaningful,
)

_CHAT = 3  # So many unknown words in a row are no name, unless all have capitals.
_CHATTY = TALK | {"LABEL", "SIGN_OFF", "FILLER"}


class _Tally(NamedTuple):
    """What a run of words holds."""

    first: str = ""
    kinds: frozenset[str] = frozenset()
    sure: bool = False  # An exact name.
    figure: bool = False
    chatty: bool = False
    unknown: int = 0
    lower: bool = False  # An unknown word without a capital.

    def then(self, other: "_Tally") -> "_Tally":
        return _Tally(
            self.first or other.first,
            self.kinds | other.kinds,
            self.sure or other.sure,
            self.figure or other.figure,
            self.chatty or other.chatty,
            self.unknown + other.unknown,
            self.lower or other.lower,
        )

    @property
    def is_chat(self) -> bool:
        """No name or number, and not just a word or two that may be a misspelt name."""
        if self.sure or self.figure:
            return False
        if not self.unknown or (self.unknown >= _CHAT and self.lower):
            return True
        return self.chatty and self.first not in ("FROM", "TO", "IN")


def _tally(text: str, words: Sequence[Word]) -> _Tally:
    kinds = [word.kind for word in words if word.kind not in SKIPPED and word.kind not in BREAKS]
    unknown = [word for word in words if word.kind in UNKNOWN or word.guesses]
    return _Tally(
        kinds[0] if kinds else "",
        frozenset(kinds),
        "TERRITORY" in kinds and any(map(is_sure_name, words)),
        not NUMBERS.isdisjoint(kinds) and any(map(is_figure, words)),
        # An article says nothing in "a Atlântida", but does in "perdoa a demora".
        any(
            w.kind in _CHATTY and (len(w.value) > 1 or (unknown and unknown[0].end < w.start)) for w in words
        ),
        len(unknown),
        any(text[word.start].islower() for word in unknown),
    )


def is_chat(text: str, words: Sequence[Word]) -> bool:
    return _tally(text, words).is_chat


def clauses(text: str, words: Sequence[Word]) -> list[list[Word]]:
    cells: list[list[Word]] = [[]]  # Each but the first begins with its breaks.
    for word in words:
        if word.kind in BREAKS and cells[-1] and cells[-1][-1].kind not in BREAKS:
            cells.append([])
        cells[-1].append(word)
    if len(cells) == 1:
        return cells
    tallies = [_tally(text, cell) for cell in cells]
    rests = list(accumulate(reversed(tallies), lambda rest, tally: tally.then(rest)))[::-1]
    parts, current = [cells[0]], tallies[0]
    for cell, tally, rest in zip(cells[1:], tallies[1:], rests[1:], strict=True):
        signs = [word for word in cell if word.kind in BREAKS]
        if current.first and tally.first and _ends_here(current, signs, tally, rest):
            parts[-1] += signs
            parts.append(cell[len(signs) :])
            current = tally
        else:
            parts[-1] += cell
            current = current.then(tally)
    return [part for part in parts if meaningful(part)]


def _ends_here(before: _Tally, signs: list[Word], cell: _Tally, rest: _Tally) -> bool:
    numbered = not NUMBERS.isdisjoint(before.kinds)
    talks = not TALK.isdisjoint(before.kinds)
    kinds = {sign.kind for sign in signs}
    if cell.first in VERBS:
        # "Brasil, ataca Peru" and "Brasil (5) ataca Peru" are one statement; "Oi, Ana, ataco" begins one.
        return talks or not before.sure or "TRADE" in before.kinds or (numbered and signs[-1].value != ")")
    if cell.first in TALK and (numbered or "TRADE" in before.kinds):
        return True
    if before.kinds <= LINKS:
        return False
    if not numbered:
        return _is_preamble(before, cell, colon="COLON" in kinds)
    if before.kinds <= NUMBERS | VERBS:
        return False
    if (before.first, cell.first, kinds) == ("NUMBER", "TERRITORY", {"CELL"}) and len(before.kinds) == 2:
        return False  # "1, Brasil, Argélia, 3"
    if NUMBERS.isdisjoint(rest.kinds):
        # "Brasil, 3, Argélia" must not place 3 in Brasil.
        return bool(kinds & {"SEMICOLON", "AND"}) or cell.is_chat or rest.is_chat
    return not rest.kinds <= NUMBERS


def _is_preamble(before: _Tally, cell: _Tally, colon: bool) -> bool:
    """Whether words without a number lead up to an order, rather than begin it."""
    if before.sure or (TALK.isdisjoint(before.kinds) and not VERBS.isdisjoint(before.kinds)):
        return False
    titled = before.kinds <= {"CONTINENT", "PERSON", "FROM", "IN"} or (before.unknown > 1 and before.lower)
    # What stands before a whole route cannot be its origin.
    routed = cell.first == "TERRITORY" and "TO" in cell.kinds
    return (colon and titled) or routed or before.is_chat
