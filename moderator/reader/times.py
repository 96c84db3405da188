"""Finds the words that say when a request begins, and how long it lasts."""

import re
from collections.abc import Sequence

from moderator.reader.cues import cue
from moderator.reader.words import folded

SENTENCE = re.compile(r"(?:[^.!?\n]|\n(?![ \t]*\n))+[.!?]*")
LONGEST_CLAUSE = 200  # Characters.
_GOES_ON = r" (?:mas )?(?:so )?(?:a partir|de \w+ a |\w+ e (?:seg|ter|qua|qui|sex|sab|dom))"
_PAUSE_OF_TIME = re.compile(rf"(?:,|\bmas\b)(?!{_GOES_ON})|[;(]|\b(?:but|que(?! vem))\b")
_CLAUSE = re.compile(r"[^,;.!?\n]+")
_MOST_TIMES = 8


def times_of(text: str, sentence: re.Match[str], start: int, end: int) -> tuple[str, ...]:
    """What may say when, and for how long, the likeliest first. The request is from `start` to `end`."""
    parts = _PAUSE_OF_TIME.split(text[sentence.start() : sentence.end()])
    own = len(_PAUSE_OF_TIME.findall(text[sentence.start() : end]))
    nearest = [parts[index] for index in sorted(range(len(parts)), key=lambda index: abs(index - own))]
    said = [nearest[0], *(found[0] for part in nearest[1:] if (found := cue("OF_TIME").search(part)))]
    elsewhere = SENTENCE.findall(text) if cue("THAT_TIME").search(nearest[0]) else []
    returns = cue("HIS_RETURN").findall(text)
    return tidied([*_trip(text[:start], nearest[0], returns), *said, *returns, *elsewhere])


def _trip(before: str, request: str, returns: Sequence[str]) -> list[str]:
    """ "Sábado eu viajo, joga por mim" is for Saturday, and "o prazo é sábado, joga por mim" for now."""
    before = before[-LONGEST_CLAUSE:]
    own_sentence = 0 if cue("THAT_DAY").search(request) else max(map(before.rfind, ".!?\n"))
    starts = [
        each[0]
        for each in _CLAUSE.finditer(before)
        if cue("LATER|DATE").search(each[0])
        and (each.start() >= own_sentence or cue("HIS_LEAVING").search(each[0]))
        and not cue("NO_START").search(re.split(" e | and ", each[0])[0])
    ]
    is_for_now = cue("THIS_PLAY").search(cue("THAT_DAY").sub("", request))
    return [] if is_for_now else [" ".join([each, request, *returns]) for each in starts[-1:]]


def times_beside(lines: Sequence[str], at: int) -> tuple[str, ...]:
    """The same for a command that has that line to itself."""
    below = cue("TIME_BELOW").match(folded("".join(lines[at + 1 : at + 2])).strip())
    above, returns = folded("\n".join(lines[:at])), cue("HIS_RETURN").findall(folded("\n".join(lines)))
    return tidied([*([below[0]] if below else _trip(above, "", returns)), *returns])


def tidied(times: Sequence[str]) -> tuple[str, ...]:
    return tuple(" ".join(each[:LONGEST_CLAUSE].split()) for each in times[:_MOST_TIMES])
