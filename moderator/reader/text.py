"""Reads a whole text: first its messages and commands, by their lines, and then the orders among the chat."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate

from msgspec.structs import replace

from moderator.editions.edition import Edition
from moderator.editions.names import name_key
from moderator.reader.answers import take_answers
from moderator.reader.book import Book, Sight
from moderator.reader.closing import close
from moderator.reader.commands import in_capitals, opening
from moderator.reader.cues import cue
from moderator.reader.drafts import Lead
from moderator.reader.intent import Candidate, command_at, is_broken_command, meant, said_in_earnest
from moderator.reader.layout import Layout
from moderator.reader.ledger import Ledger
from moderator.reader.lexer import Lexer
from moderator.reader.lines import joined
from moderator.reader.messages import Misaddressed, read_note, with_asides_apart
from moderator.reader.overhearing import weigh_a_correction
from moderator.reader.reading import ONE_WORD_ORDERS, Command, Note, Problem, Reading, Situation
from moderator.reader.resolve import Resolver, Spent
from moderator.reader.restoring import take_restoring
from moderator.reader.spelling import mended, with_minuses
from moderator.reader.taps import take_taps
from moderator.reader.times import times_beside
from moderator.reader.wishes import Wishes, offer_to_send
from moderator.reader.words import VERBS, Word, folded, is_sure_name, keyword, kinds_of, strike_out
from moderator.rules.board import Seat

LONGEST_LINE = 2_000
LONGEST_TEXT = 40_000
MOST_LINES = 2_000
MOST_WORDS = 4_000  # With numbers and signs.
_STARRED = re.compile(r"[^*\n]+\*")  # A chat's way to mend one line.
_STARRED_WORD = re.compile(r"\*+\w[\w ]{0,30}|\w[\w ]{0,30}\*+[^\d*\n]{0,30}")
_SHOWN = 120  # Characters of a line that a problem repeats.


def read_text(edition: Edition, players: Mapping[Seat, str], lines: Iterable[str]) -> Reading:
    return Reader(Situation(edition, players)).read(lines)


class Reader:
    """Reads the texts of one mail. Each stands alone, but all draw on one allowance of words."""

    def __init__(self, situation: Situation, split: bool = False, contacts: Collection[str] = ()) -> None:
        self.lexer, self.split = Lexer(situation.edition, situation.names), split
        self.contacts = contacts
        self.resolver = Resolver(Sight(situation))
        self.words_left = MOST_WORDS
        self.answered: list[Problem] = []

    def read(self, lines: Iterable[str], title: str = "") -> Reading:
        """A title such as "Remanejamento" makes routes moves. No other title does anything."""
        moves = VERBS.intersection(kinds_of(list(self.lexer.words(title[:_SHOWN])))) == {"MOVE"}
        text = _Text(self, with_asides_apart(lines), is_talk=self.resolver.sight.situation.is_talk)
        return text.read(Lead("MOVE" * moves, is_heading=moves))

    def is_contact(self, line: str) -> bool:
        """Unless the street is a territory, as on a city's board."""
        if line not in self.contacts:
            return False
        names = (
            line[each.start : each.end] for each in filter(is_sure_name, self.lexer.words(line[:_SHOWN]))
        )
        return all(keyword(name_key(name)[0]) != "STREET" for name in names)

    def strays(self, lines: Iterable[str]) -> list[str]:
        """The lines of a signature that look like orders, whether or not they could be read."""
        text = _Text(self, lines, is_talk=True)
        found = {problem.line - 1 for problem in text.read(Lead(), is_signature=True).problems}
        found |= text.order_lines | {
            at for command, line, at in text.commands if in_capitals(line) and not command.values
        }
        return [_shown(line) for index, line in enumerate(text.written) if index in found]


class _Text:
    def __init__(self, reader: Reader, lines: Iterable[str], is_talk: bool) -> None:
        self.reader, self.is_talk = reader, is_talk
        self.written, self.unread = _within_limits(lines)
        self.lines = list(self.written)  # What is left of each for the orders.
        self.order_lines: set[int] = set()
        self.headings: set[int] = set()
        self.commands: list[Candidate] = []
        self.notes: list[Note] = []
        self.problems: list[Problem] = []

    def read(self, heading: Lead, is_signature: bool = False) -> Reading:
        at = 0
        while at < len(self.lines):
            at = self._set_aside(at)
        resolver = self.reader.resolver
        lines = with_minuses(self.lines) if resolver.sight.situation.standing.placements else self.lines
        lines = [mended(line, self.reader.lexer.places) for line in lines]
        text, self.ends = "\n".join(lines), list(accumulate(len(line) + 1 for line in lines))
        standing = tuple(resolver.sight.situation.standing.lines)
        ledger = Ledger(text, resolver.sight, resolver, Book(standing), is_talk=self.is_talk)
        ledger.cues |= {"KEEP"} if _STARRED.fullmatch(text.strip()) else set()
        layout, words = Layout(ledger, heading, is_signature), self._words(text)
        wished = [] if self.is_talk else self._take_wishes(ledger, words)
        named, asked = ({each.command.name for each in found} for found in (self.commands, wished))
        if answered := [] if self.is_talk else take_answers(ledger, words, named | asked):
            self.reader.answered += answered
            self.commands = [each for each in self.commands if each.command.name not in ("yes", "no")]
        take_restoring(ledger, [] if self.is_talk or named & {"undo", "pass"} else words)
        take_taps(ledger, [] if self.is_talk else words)
        for line in joined(text, words):
            try:
                resolver.spend(bool(line))
                layout.read(line)
            except Spent:
                ledger.doubt("too_long", line or [Word("", "")])
                break
        if _STARRED_WORD.fullmatch("\n".join(self.lines).strip()):
            weigh_a_correction(ledger)
        said = [Candidate(Command(word.value), "", self._line(word)) for word in said_in_earnest(ledger)]
        reading = close(ledger)

        self.order_lines = {self._line(taken[0]) for taken in ledger.taken}
        self.headings = {
            self._line(word) for word in (*layout.headings, *(w for w in ledger.said if w.value == "undo"))
        }
        signed = self._line(layout.sign_off) if layout.sign_off else len(lines)
        has_chat = any(word.kind == "WORD" for line in words[:signed] for word in line)
        self.commands = meant(self.commands, said + wished, reading.changes_orders, has_chat, signed)
        problems = self._with_broken_commands(reading.problems, signed)
        return replace(
            reading,
            commands=(*(each.command for each in self.commands), *reading.commands),
            quotes=tuple((each.command.name, _shown(self.written[each.line])) for each in self.commands),
            notes=tuple(self.notes),
            problems=tuple(
                replace(each, text=_shown(each.text), word=each.word[:_SHOWN]) for each in problems
            ),
            remarks=tuple(replace(remark, text=_shown(remark.text)) for remark in reading.remarks),
        )

    def _take_wishes(self, ledger: Ledger, lines: list[list[Word]]) -> list[Candidate]:
        """Their words are not read again, as orders or as a PRONTO."""
        words = [word for line in lines for word in line]
        wishes = list(Wishes(ledger.text, words, ledger.sight.situation.names))
        for wish in wishes:
            if any(map(is_sure_name, passed := [word for word in words if word.start in wish.taken])):
                ledger.remark("talk", passed)
        if wishes:
            strike_out(lines, {at for wish in wishes for at in wish.taken})
        return [Candidate(wish.command, "", bisect(self.ends, wish.start)) for wish in wishes]

    def _line(self, word: Word) -> int:
        return bisect(self.ends, word.start)

    def _set_aside(self, at: int) -> int:
        """Takes out the message or command that begins here, and returns the index after it."""
        text, after, rest, reader = self.written[at], at + 1, "", self.reader
        writer = reader.resolver.sight.situation.seat
        if opening(text) == "message" and not self.is_talk and (head := cue("TO_US").match(folded(text))):
            text = self.written[at] = self.lines[at] = text[head.end() :].strip()
        if found := read_note(reader.lexer, self.written, at, self._first_order, reader.split, writer):
            note, after = found
            if isinstance(note, Misaddressed):
                self._set_aside_unsent(note, at)
            else:
                self.notes.append(note)
        elif reader.is_contact(text):
            pass
        elif len(text) > LONGEST_LINE:
            self.problems.append(Problem("too_long", text, line=at + 1))
        elif opening(text) and (given := command_at(reader.lexer, self.lines, at)):
            command, after = given
            command, rest = (Command("trial"), command.value) if command.name == "trial" else (command, "")
            if command == Command("autopilot") and all(
                each.command.name != "autopilot" for each in self.commands
            ):
                command = Command("autopilot", times_beside(self.written, at))
            self.commands.append(Candidate(command, text, at))
        else:
            return after
        self.lines[at:after] = [rest or "!"] + [""] * (after - at - 1)  # It keeps the lines around it apart.
        return after

    def _set_aside_unsent(self, note: Misaddressed, at: int) -> None:
        self.problems.append(replace(note.problem, line=at + 1))
        if note.hidden is not None:
            line = self.written[note.hidden].strip()
            self.problems.append(Problem("in_message", line, line=note.hidden + 1, of_command=self.is_talk))
        names = self.reader.resolver.sight.situation.names
        if offer := offer_to_send(names, note.problem.word, note.text):
            self.commands.append(Candidate(offer, "", at))

    def _words(self, text: str) -> list[list[Word]]:
        """By lines, as far as the allowance of words goes."""
        lines: list[list[Word]] = [[]]
        unread, at = self.unread, len(self.lines)
        for word in self.reader.lexer.words(text):
            if word.kind == "NEWLINE":
                lines.append([])
            elif lines[-1] or self.reader.words_left > 0:
                lines[-1].append(word)
                self.reader.words_left -= 1
            else:
                at = self._line(word)
                unread = self.written[at]
                break
        self.problems += [Problem("too_long", unread, line=at + 1)] * bool(unread)
        return lines

    def _with_broken_commands(self, problems: Sequence[Problem], signed: int) -> list[Problem]:
        used = self.order_lines | {each.line for each in self.commands}
        broken = {
            at + 1: Problem("bad_command", text.strip(), text.split()[0], line=at + 1, of_command=True)
            for at, text in enumerate(self.lines[:signed])
            if is_broken_command(text) and at not in used and not (at in self.headings and ":" in text)
        }
        kept = [problem for problem in problems if problem.line not in broken]
        return sorted([*self.problems, *kept, *broken.values()], key=lambda problem: problem.line)

    def _first_order(self, lines: Sequence[str]) -> int | None:
        """Where orders would begin in a message. Its words may hide one, so each line is tried alone too."""
        if (found := _Text(self.reader, lines, is_talk=True).orders_begin()) is not None:
            return found
        alone = (
            (at, _Text(self.reader, [line], is_talk=True)) for at, line in enumerate(lines) if line.strip()
        )
        return next((at for at, text in alone if text.orders_begin() is not None), None)

    def orders_begin(self) -> int | None:
        reading = self.read(Lead())
        faults = reading.order_problems
        if not (reading.gives_orders or any(each.trouble != "doubtful" for each in faults)):
            return None
        said = [each.line for each in self.commands if each.command.name in ONE_WORD_ORDERS]
        return min({*self.order_lines, *self.headings, *said, *(each.line - 1 for each in faults)}, default=0)


def _within_limits(lines: Iterable[str]) -> tuple[list[str], str]:
    """The lines to read, and the first that there is no room for."""
    kept: list[str] = []
    room = LONGEST_TEXT
    for line in lines:
        room -= len(line)
        if room >= 0 and len(kept) < MOST_LINES:
            kept.append(unicodedata.normalize("NFC", line).replace("\n", " "))
        elif line.strip():
            return kept, line
    return kept, ""


def _shown(text: str) -> str:
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "…"
