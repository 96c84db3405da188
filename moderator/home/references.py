"""The reference that every mail carries and its answer brings back: TOKEN-ROUND, or TOKEN-ROUND-TOPIC.

In a button's, the round is followed by "s" and the step that it is good for.
"""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # An idle tick reads no header.
    from moderator.mail.headers import Headers

TOKEN_LENGTH = 12
# A topic is one of these letters; the last two are followed by the key of the mail or note in question.
AMEND, HOLD, NOTE = "r", "c", "m"
REFERENCE = re.compile(
    rf"(?<![a-z0-9])([a-z2-7]{{{TOKEN_LENGTH}}})-([0-9]{{1,6}})(?:s([0-9]{{1,7}}))?"
    r"(?:-([a-z0-9]{1,12}))?(?![a-z0-9])",
    re.IGNORECASE,
)
NO_GAME = "War Simultâneo"  # The tag of mail outside any game. No game's name has a space.
_TAG = re.compile(r"\[\s*([\w-]{1,40})\s*\]")
_ROUND = re.compile(r"\b(?:rodada|round) ([0-9]{1,6})\b", re.IGNORECASE)
_ANSWER_TO_A_NOTE = re.compile(r":\s*\[[\w-]+\] (?:mensagem de|message from) ", re.IGNORECASE)
_MOST = 50


class Reference(NamedTuple):
    token: str
    round: int
    topic: str = ""
    step: int = 0

    def __str__(self) -> str:
        step = f"s{self.step}" if self.step else ""
        return f"{self.token}-{self.round}{step}-{self.topic}".rstrip("-")


@lru_cache(maxsize=1)
def references_in(headers: "Headers") -> tuple[Reference, ...]:
    """The surest first: what was answered, then what the thread remembers."""
    places = (*headers.recipients, *headers.delivered_to, headers.subject, *headers.references[:_MOST])
    found = REFERENCE.findall(" ".join(places).lower())[:_MOST]
    references = (
        Reference(token, int(number), topic, int(step or 0)) for token, number, step, topic in found
    )
    return tuple(dict.fromkeys(references))


def topic_in(headers: "Headers") -> str:
    """Like the round, it is no secret, so it is believed even beside a token that was revoked."""
    if references := references_in(headers):
        return references[0].topic
    return NOTE if _ANSWER_TO_A_NOTE.search(headers.subject) else ""


def round_in(headers: "Headers") -> int:
    """0 if it names none."""
    if references := references_in(headers):
        return references[0].round
    found = _ROUND.search(headers.subject)
    return int(found[1]) if found else 0


def step_in(headers: "Headers") -> int:
    """0 unless a button wrote it."""
    references = references_in(headers)
    return references[0].step if references else 0


def tags_in(subject: str) -> list[str]:
    return _TAG.findall(subject)[:_MOST]


def without_tags(subject: str) -> str:
    return _TAG.sub("", subject).strip()
