"""Tells a command from chat, a title or a signature that happens to read as one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moderator.editions.names import name_key
from moderator.reader.book import RECENT
from moderator.reader.commands import in_capitals, opening, read_command
from moderator.reader.ledger import Ledger
from moderator.reader.lexer import Lexer
from moderator.reader.lines import is_wrapped
from moderator.reader.reading import ONE_WORD_ORDERS, Command
from moderator.reader.words import LINKS, NAMES, VERBS, Word, folded, keyword

_READY = ("pronto", "pronta", "ready")
_TITLES = ("orders", "round")
_FIELDS = ("name", "colour", "address", "code")  # Signatures and forms have these too.
_GRAVE = ("resign", "leave", "stop", "decline", "create", "replace")
_EVERYDAY = ("yes", "no", "end", "ready", "send", "message", "trial", "position", "games", *_TITLES)
_OPEN_ENDED = LINKS | {"WILL", "SEND", "NEVER", "IF", "HEDGE", "MUSE", "DID", "STATE", "OTHERS", "OR"}
_TRAILING_OFF = re.compile(r"(\.\.|[^\w\s.!*>])\s*$")
DOUBT = re.compile(r"\?|\b(?:nao|not|never|nunca)\b|n t\b")
_DEAL = re.compile(r"(?:\w+ )?(?:fech(?:ado|ou)|feito|done|all set)")  # Between players, no PRONTO.
_SHOUTED_WORDS = 3  # A longer line all in capitals is just loud.
_FEW_WORDS = 1
_LONGEST_LIST = 2_000  # Characters.


class Candidate(NamedTuple):
    command: Command
    text: str  # None of one that was said inside a sentence.
    line: int


def command_at(lexer: Lexer, lines: Sequence[str], at: int) -> tuple[Command, int] | None:
    """The command that takes this line, and the index after it."""
    text, after = _with_invitees(lines, at) if opening(lines[at]) == "invite" else (lines[at], at + 1)
    command, above = read_command(text), lines[at - 1].rstrip() if at else ""
    if not command or _ends_a_sentence(text, above):
        return None
    if command.name == "message":
        return None if any(command.values) else (Command("send"), after)
    if command.name == "trial" and command.value:  # "Try harder" is none.
        is_meant = any(word.kind in NAMES | VERBS | {"NUMBER"} for word in lexer.words(command.value))
        return (command, after) if is_meant else None
    return None if command.name == "no" and above.endswith(":") else (command, after)  # Under "Ataques:".


def _ends_a_sentence(text: str, above: str) -> bool:
    """ "desistir", under "dá vontade de"."""
    if not text[:1].islower() or not above[-1:].isalpha() or any(map(str.isdecimal, above)):
        return False
    return is_wrapped(above) or any(keyword(word) in _OPEN_ENDED for word in name_key(above[-20:])[-1:])


def _with_invitees(lines: Sequence[str], at: int) -> tuple[str, int]:
    """A list of addresses is often wrapped, or written one a line."""
    text, at = lines[at], at + 1
    while at < len(lines) and "@" in lines[at] and not opening(lines[at]) and len(text) < _LONGEST_LIST:
        text, more = text.rstrip(), lines[at].strip(" \t-•*")
        closed = "@" in text.rpartition(" ")[2] and not text.endswith((",", ";"))
        text += ("" if text.endswith("<") else ", " if closed else " ") + more
        at += 1
    return text, at


def said_in_earnest(ledger: Ledger) -> Iterator[Word]:
    """Of the commands inside sentences. Before orders, "Pronto," only clears the throat."""
    has_doubt = bool(ledger.said and DOUBT.search(folded(ledger.text)))
    for word in ledger.said:
        phrase = folded(ledger.text[word.start : word.end])
        if word.value == "undo" and ledger.taken:  # "Desconsidere o anterior", above new orders.
            ledger.book = ledger.book._replace(standing=())
            ledger.cues.add("AFRESH")
        elif word.guesses:  # Only orders above it vouch for it.
            is_vouched = ledger.taken or (ledger.book.standing and word.start == 0 and phrase in _READY)
            if is_vouched and not (ledger.has_taken_after(word) or ledger.is_talk or ledger.sight.blind):
                ledger.inferred = True
                yield word
        elif word.value == "ready" and " " not in phrase and _is_amid_chat(ledger, word):
            ledger.remark("talk", [word])
        elif word.value in ONE_WORD_ORDERS:
            if (" " in phrase or not ledger.has_taken_after(word)) and not (
                ledger.is_talk and _DEAL.fullmatch(phrase)
            ):
                ledger.inferred |= phrase not in _READY
                yield word
        elif not (ledger.is_talk or ledger.taken or (word.value == "yes" and has_doubt)):
            yield word


def _is_amid_chat(ledger: Ledger, word: Word) -> bool:
    """With no orders to be done with, one word will do only where its sentence has little else."""
    if ledger.taken or ledger.book.standing or ledger.sight.blind or ledger.has_cue("IDLE"):
        return False
    around = (each for each in ledger.sentences[:RECENT] if any(word in clause.words for clause in each))
    return any(
        sum(clause.unknown for clause in sentence) > _FEW_WORDS
        or any(each.has("PERSON") for each in sentence)
        for sentence in around
    )


def meant(
    written: Sequence[Candidate], said: Sequence[Candidate], has_orders: bool, has_chat: bool, signed: int
) -> list[Candidate]:
    """The signature begins at line `signed`."""
    joins = any(candidate.command.name in ("join", "create") for candidate in written)

    def counts(command: Command, text: str, line: int) -> bool:
        if command.name in _TITLES:
            return not has_orders
        if command.name in _FIELDS and (":" in text or not in_capitals(text)):
            if line > signed or (command.name == "name" and not joins and command.value.islower()):
                return False
            return joins or command.name == "code" or not (has_orders or has_chat)
        if command.name in _GRAVE and not in_capitals(text):
            return not (line > signed or has_orders or _TRAILING_OFF.search(text))
        return True

    found = [candidate for candidate in written if counts(*candidate)]
    for candidate in said:
        name = candidate.command.name  # Each nudge may name another player, and each help another matter.
        found += [candidate] * (name in ("nudge", "help") or all(each.command.name != name for each in found))
    if any(each.command.name in ("autopilot", "holiday") for each in found):  # He has chosen how to be away.
        found = [each for each in found if (each.command.name, each.command.value) != ("help", "holiday")]
    return sorted(found, key=lambda candidate: candidate.line)


def is_broken_command(text: str) -> bool:
    """A command's word in capitals, with something wrong after it."""
    name = opening(text)
    if not name or name in _EVERYDAY or not in_capitals(text) or (name in _FIELDS and ":" in text):
        return False
    return not (text.isupper() and len(text.split()) > _SHOUTED_WORDS)
