"""Knows a robot that answers messages by what it does: it goes on, repeats itself and never plays."""

import re
import zlib

from moderator.commands.messages import LONGEST_NOTE, is_at_the_table
from moderator.commands.request import Request
from moderator.home import limits
from moderator.store.rows import Voice


def _words(request: Request) -> frozenset[int]:
    """Without numbers, which a robot may change."""
    text = "\n".join(request.mail.letter.lines)[:LONGEST_NOTE].lower()
    return frozenset(zlib.crc32(word.encode()) for word in re.findall(r"[^\W\d]+", text))


def _voice_with(request: Request, is_talk: bool) -> Voice | None:
    """What this mail would make of his."""
    reading, voice = request.reading, request.place[1].voice or Voice()
    if not is_talk and reading.gives_orders:
        return None
    if not (is_talk or reading.notes):
        return request.place[1].voice
    words, answered = _words(request), "".join(request.mail.headers.references[:1])
    if answered and answered == voice.answered:
        run = voice.run  # A loop needs new mail to answer.
    elif 3 * len(words & voice.words) > 2 * len(words | voice.words):
        run = voice.run + limits.A_REPEAT_COUNTS
    else:
        run = min(voice.run, 0) if reading.notes else voice.run + 1
    return Voice(run, words, answered)


def may_be_a_robot(request: Request, is_talk: bool) -> bool:
    voice = _voice_with(request, is_talk) if is_at_the_table(request) else None
    return bool(voice and voice.run > limits.MESSAGES_IN_A_ROW)


def hear(request: Request, is_talk: bool = False) -> None:
    """Of a mail that has passed the checks."""
    if request.verified and is_at_the_table(request):
        request.place[1].voice = _voice_with(request, is_talk)


def trust(request: Request) -> None:
    """He has answered as no robot can, so he may talk for a whole day's messages before he is asked again."""
    if request.member:
        request.member.voice = Voice(-limits.MESSAGES.most)
