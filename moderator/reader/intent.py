"""Tells a command from chat, a title or a signature that happens to read as one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from moderator.reader.commands import in_capitals, opening
from moderator.reader.context import Line
from moderator.reader.joining import is_wrapped
from moderator.reader.reading import Command
from moderator.reader.words import LINKS, TALK

_TITLES = ("orders", "round")
_FIELDS = ("name", "colour", "address", "code")  # Signatures and forms have these too.
_GRAVE = ("resign", "leave", "stop", "decline", "create", "replace")
_EVERYDAY = ("yes", "no", "end", "ready", "send", "message", "trial", "position", "games", *_TITLES)
_TRAILING_OFF = re.compile(r"(\.\.|[^\w\s.!*>])\s*$")
_SHOUTED_WORDS = 3  # A longer line all in capitals is just loud.


class Candidate(NamedTuple):
    command: Command
    text: str
    in_signature: bool


def ends_a_sentence(text: str, above: str, line_above: Line) -> bool:
    """ "desistir", under "dá vontade de"."""
    if (
        not text[:1].islower()
        or line_above.orders
        or not line_above.words
        or not above.rstrip()[-1].isalpha()
    ):
        return False
    last = line_above.words[-1]
    return is_wrapped(above) or last.kind in LINKS | TALK or last.value in ("vou", "quero", "vai", "will")


def meant(candidates: Sequence[Candidate], has_orders: bool, has_chat: bool) -> tuple[Command, ...]:
    joins = any(candidate.command.name in ("join", "create") for candidate in candidates)

    def counts(command: Command, text: str, in_signature: bool) -> bool:
        if command.name in _TITLES:
            return not has_orders
        if command.name in _FIELDS and (":" in text or not in_capitals(text)):
            if in_signature or (command.name == "name" and not joins and command.value.islower()):
                return False
            return joins or command.name == "code" or not (has_orders or has_chat)
        if command.name in _GRAVE and not in_capitals(text):
            return not (in_signature or has_orders or _TRAILING_OFF.search(text))
        return True

    return tuple(candidate.command for candidate in candidates if counts(*candidate))


def is_broken_command(text: str) -> bool:
    """A command's word in capitals, with something wrong after it."""
    name = opening(text)
    if not name or name in _EVERYDAY or not in_capitals(text) or (name in _FIELDS and ":" in text):
        return False
    return not (text.isupper() and len(text.split()) > _SHOUTED_WORDS)
