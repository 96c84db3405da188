"""A name that is nearly a territory's becomes a question, where that territory would make a legal order."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from moderator.reader.closing import MOST_ANSWERS
from moderator.reader.fitting import fits, left_standing
from moderator.reader.reading import Answer, Problem, Reading, Situation
from moderator.reader.text import Reader
from moderator.rules.orders import gather

# The text is read again for each guess, so only a short one with few such names is.
_LONGEST, _MOST_NAMES = 1_500, 3


def with_guesses(reading: Reading, lines: Sequence[str], situation: Situation) -> Reading:
    misnamed = [each for each in reading.problems if each.suggestions and not each.answers]
    if situation.is_talk or not (misnamed and situation.position):
        return reading
    if len(misnamed) > _MOST_NAMES or sum(map(len, lines)) + len(lines) > _LONGEST:
        return reading

    def asked(problem: Problem) -> Problem:
        found = (
            _answer(reading, lines, situation, problem, key) for key in problem.suggestions[:MOST_ANSWERS]
        )
        return replace(problem, answers=tuple(dict.fromkeys(filter(None, found))))

    return replace(reading, problems=tuple(asked(x) if x in misnamed else x for x in reading.problems))


def _answer(
    reading: Reading, lines: Sequence[str], situation: Situation, problem: Problem, land: str
) -> Answer | None:
    """What would stand otherwise, had he written that territory's name."""
    if not 0 <= (at := problem.line - 1) < len(lines):
        return None
    name = situation.edition.territories[land].name
    line = re.sub(rf"(?<![^\W\d]){re.escape(problem.word)}(?![^\W\d])", lambda _: name, lines[at], count=1)
    other = Reader(situation).read([*lines[:at], line, *lines[at + 1 :]])
    if len(other.problems) >= len(reading.problems):
        return None
    now, then = left_standing(reading, situation), left_standing(other, situation)
    answer = Answer(gather(list((then - now).elements())), gather(list((now - then).elements())))
    return answer if now != then and fits(answer, reading, situation) else None
