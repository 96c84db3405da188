"""The reference that every mail carries and its answer brings back: TOKEN-ROUND, or TOKEN-ROUND-TOPIC."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moderator.mail.headers import Headers

TOKEN_LENGTH = 12
# A topic is one of these letters; the last two are followed by the key of the mail or note in question.
AMEND, HOLD, NOTE = "r", "c", "m"
REFERENCE = re.compile(
    rf"(?<![a-z0-9])([a-z2-7]{{{TOKEN_LENGTH}}})-([0-9]{{1,6}})(?:-([a-z0-9]{{1,12}}))?(?![a-z0-9])",
    re.IGNORECASE,
)
_TAG = re.compile(r"\[\s*([\w-]{1,40})\s*\]")
_ROUND = re.compile(r"\b(?:rodada|round) ([0-9]{1,6})\b", re.IGNORECASE)
_MOST = 50


class Reference(NamedTuple):
    token: str
    round: int
    topic: str = ""

    def __str__(self) -> str:
        return f"{self.token}-{self.round}-{self.topic}".rstrip("-")


def references_in(headers: Headers) -> Iterator[Reference]:
    """The surest first: what was answered, then what the thread remembers."""
    places = (*headers.recipients, *headers.delivered_to, headers.subject, *headers.references[:_MOST])
    for token, number, topic in REFERENCE.findall(" ".join(places).lower())[:_MOST]:
        yield Reference(token, int(number), topic)


def tags_in(subject: str) -> list[str]:
    return _TAG.findall(subject)[:_MOST]


def round_in(subject: str) -> int | None:
    found = _ROUND.search(subject)
    return int(found[1]) if found else None
