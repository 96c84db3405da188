"""The reference that every mail carries and its answer brings back: TOKEN-ROUND, or TOKEN-ROUND-TOPIC.

In a button's, the round is followed by "s" and the step that it is good for.
"""

import re
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # An idle poll reads no header.
    from moderator.home.home import Home
    from moderator.mail.headers import Headers

TOKEN_LENGTH = 12
# A topic is one of these letters. All but the first are followed by the mail, note or choice in question.
AMEND, HOLD, OFFER, NOTE, VOTE = "r", "c", "o", "m", "v"
UNDO = "u"  # Of that button, with the number of changes that his orders had had.
MAIL_KEY_LENGTH = 8  # So much of a mail's key names it there.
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


def topic_about(kind: str, mail_key: str) -> str:
    """`kind` is HOLD or OFFER."""
    return kind + mail_key[:MAIL_KEY_LENGTH]


def is_key(home: "Home", token: str) -> bool:
    """Only the database can tell: "libertadores-2027" has the shape of a reference."""
    return bool(home.store.tokens.count(token=token) or home.store.codes.count(code=token))


def references_in(home: "Home", headers: "Headers") -> list[Reference]:
    """The surest first: what was answered, then what the thread remembers.

    Where no key is known, one that was revoked is told by standing where we write ours.
    """
    places = (*headers.recipients, *headers.delivered_to, headers.subject, *headers.references[:_MOST])
    text, openers = " ".join(places).lower(), (f"{home.config.address.rpartition('@')[0].lower()}+", "(", "<")
    found = list(islice(REFERENCE.finditer(text), _MOST))
    keys = {token for token in {each[1] for each in found} if is_key(home, token)}
    ours = [each for each in found if each[1] in keys] or [
        each
        for each in found
        if text.endswith(openers, 0, each.start()) and not home.store.games.count(key=each[0])
    ]
    parts = (each.groups("") for each in ours)
    return [Reference(token, int(number), topic, int(step or 0)) for token, number, step, topic in parts]


def topic_in(home: "Home", headers: "Headers") -> str:
    """Like the round, it is no secret, so it is believed even beside a token that was revoked."""
    if references := references_in(home, headers):
        return references[0].topic
    return NOTE if _ANSWER_TO_A_NOTE.search(headers.subject) else ""


def round_in(home: "Home", headers: "Headers") -> int:
    """0 if it names none."""
    if references := references_in(home, headers):
        return references[0].round
    found = _ROUND.search(headers.subject)
    return int(found[1]) if found else 0


def step_in(home: "Home", headers: "Headers") -> int:
    """0 unless a button wrote it."""
    references = references_in(home, headers)
    return references[0].step if references else 0


def tags_in(subject: str) -> list[str]:
    return _TAG.findall(subject)[:_MOST]


def without_tags(subject: str) -> str:
    return _TAG.sub("", subject).strip()
