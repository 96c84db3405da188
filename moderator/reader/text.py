"""Reads a whole text: orders, commands and messages, among greetings and chat."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from moderator.editions.edition import Edition
from moderator.reader.commands import in_capitals, opening, read_command, said_in
from moderator.reader.context import Context, Line
from moderator.reader.intent import Candidate, ends_a_sentence, is_broken_command, meant
from moderator.reader.joining import JOINED, join
from moderator.reader.ledger import Ledger
from moderator.reader.lexer import Lexer
from moderator.reader.lines import read_line
from moderator.reader.messages import read_note
from moderator.reader.numbering import without_row_numbers
from moderator.reader.reading import ONE_WORD_ORDERS, Command, Note, Problem, Reading, Remark
from moderator.reader.statements import Lead
from moderator.reader.words import kinds_of
from moderator.rules.board import Seat
from moderator.rules.orders import gather

LONGEST_LINE = 2_000
LONGEST_TEXT = 40_000
MOST_LINES = 2_000
MOST_WORDS = 6_000  # With numbers and signs; a line that is tried with the next one counts again.
_SHOWN = 120  # Characters of a line that a problem repeats.


def read_text(edition: Edition, players: Mapping[Seat, str], lines: Iterable[str]) -> Reading:
    return Reader(edition, players).read(lines)


class Reader:
    """Reads the texts of one message. Each stands alone, but all draw on one allowance of words."""

    def __init__(self, edition: Edition, players: Mapping[Seat, str], split: bool = False) -> None:
        self.lexer, self.split = Lexer(edition, players), split
        self.words_left = MOST_WORDS

    def read(self, lines: Iterable[str], title: str = "") -> Reading:
        """A title such as "Remanejamento" makes routes moves. No other title does anything."""
        moves = self.line(f"{title}:", Context()).context.lead == Lead("MOVE") if title else False
        return _Text(self, lines, Context(Lead("MOVE" if moves else ""))).read()

    def strays(self, lines: Iterable[str]) -> list[str]:
        """The lines of a signature that look like orders, whether or not they could be read."""
        text = _Text(self, lines, Context(signature=True, has_rows=True))
        text.read()
        found = {problem.line - 1 for problem in text.problems} | text.order_lines
        return [_shown(line) for index, line in enumerate(text.lines) if index in found]

    def line(self, text: str, context: Context) -> Line:
        line = read_line(self.lexer, text, context)
        self.words_left -= len(line.words)
        return line


class _Text:
    def __init__(self, reader: Reader, lines: Iterable[str], context: Context) -> None:
        self.reader = reader
        self.lexer = reader.lexer
        kept, self.unread = _within_limits(lines)
        self.lines = without_row_numbers(self.lexer.places, kept)
        self.at = 0
        self.above = Line(context)
        self.ahead: dict[str, Line] = {}  # Lines already read in the present context.
        self.has_chat = False
        self.ledger = Ledger()
        self.order_lines: set[int] = set()
        self.cues: set[int] = set()  # Headings and one-word orders: orders may begin there.
        self.candidates: list[Candidate] = []
        self.notes: list[Note] = []
        self.problems: list[Problem] = []
        self.remarks: list[Remark] = []

    def read(self) -> Reading:
        while self.at < len(self.lines) and self.reader.words_left > 0:
            text = self.lines[self.at]
            if len(text) > LONGEST_LINE and opening(text) != "message":
                self._complain(Problem("too_long", text), self.at)
                self.at += 1
            elif not (opening(text) and (self._read_note() or self._read_command(text))):
                self._read_orders(text)
        unread = [*self.lines[self.at :], self.unread]
        if first := next((text for text in unread if text.strip()), None):
            self._complain(Problem("too_long", first), self.at + unread.index(first))
        return Reading(
            gather(self.ledger.orders),
            meant(self.candidates, bool(self.ledger.orders), self.has_chat),
            tuple(self.notes),
            tuple(self.problems),
            tuple(dict.fromkeys(self.remarks)),
        )

    def _complain(self, problem: Problem, index: int) -> None:
        self.problems.append(
            replace(problem, text=_shown(problem.text), word=problem.word[:_SHOWN], line=index + 1)
        )

    def _read_note(self) -> bool:
        found = read_note(self.lexer, self.lines, self.at, self._first_order, self.reader.split)
        if not found:
            return False
        note, after = found
        if isinstance(note, Problem):
            self._complain(note, self.at)
        else:
            self.notes.append(note)
        self.at, self.above = after, Line(self.above.context)
        return True

    def _first_order(self, lines: Sequence[str]) -> int | None:
        """Each line is also tried alone: a message's own words may hide an order from the reader."""
        whole = _Text(self.reader, lines, self.above.context)
        if whole.has_orders():
            return min(whole.order_lines | whole.cues | {problem.line - 1 for problem in whole.problems})
        alone = (_Text(self.reader, [line], Context()).has_orders() for line in lines)
        return next((index for index, is_order in enumerate(alone) if is_order), None)

    def has_orders(self) -> bool:
        reading = self.read()
        return reading.gives_orders or any(each.trouble != "doubtful" for each in reading.order_problems)

    def _read_command(self, text: str) -> bool:
        after = self.at + 1
        if opening(text) == "invite":
            text, after = _with_invitees(text, self.lines, after)
        command = read_command(text)
        if not command or (self.at and ends_a_sentence(text, self.lines[self.at - 1], self.above)):
            return False
        if command.name == "no" and kinds_of(self.above.words[-1:]) == ["COLON"]:
            return False  # An answer to "Ataques:".
        if command.name == "message":
            if any(command.values):
                return False
            command = Command("send")
        if command.name == "trial" and command.value:
            line = self._read(command.value)
            if not (line.orders or line.problems):
                return False  # "Try harder"
            self._keep(line, text)
            command = Command("trial")
        if in_capitals(text) and not command.values:
            self.order_lines.add(self.at)
        if command.name in ONE_WORD_ORDERS:
            self.cues.add(self.at)
        self.candidates.append(Candidate(command, text, self.above.context.signature))
        self.at, self.above = after, Line(self.above.context)
        return True

    def _read_orders(self, text: str) -> None:
        window = range(self.at + 1, min(self.at + 1 + 2 * JOINED, len(self.lines)))
        near = [index for index in window if self.lines[index].strip()][:JOINED]
        following = [self.lines[index][:LONGEST_LINE] for index in near]
        line, used = join(self.lexer.places, self._read, self.above.context, text, following)
        is_heading = not line.problems and line.context != self.above.context
        if is_heading and not line.context.signature and text.strip():
            self.cues.add(self.at)
        if not (line.orders or is_heading or line.context.signature) and is_broken_command(text):
            line = Line(
                line.context,
                problems=[Problem("bad_command", text.strip(), text.split()[0], of_command=True)],
            )
        if not line.problems:
            said = [each for each in said_in(text) if each.name not in (*ONE_WORD_ORDERS, "yes", "no")]
            self.candidates += [Candidate(each, text, line.context.signature) for each in said]
        self._keep(line, text)
        self.at = (near[used - 1] if used else self.at) + 1

    def _read(self, text: str) -> Line:
        if text not in self.ahead:
            self.ahead[text] = self.reader.line(text, self.above.context)
        return self.ahead[text]

    def _keep(self, line: Line, text: str) -> None:
        if line.context != self.above.context:
            self.ahead.clear()
        self.above = line
        self.has_chat |= not line.context.signature and any(word.kind == "WORD" for word in line.words)
        if line.orders:
            self.order_lines.add(self.at)
        self.remarks += [replace(remark, text=_shown(remark.text)) for remark in line.remarks]
        for problem in (*line.problems, *self.ledger.enter(line, text)):
            self._complain(problem, self.at)


def _within_limits(lines: Iterable[str]) -> tuple[list[str], str]:
    """The lines to read, and the first that there is no room for."""
    kept: list[str] = []
    room = LONGEST_TEXT
    for line in lines:
        room -= len(line)
        if room >= 0 and len(kept) < MOST_LINES:
            kept.append(unicodedata.normalize("NFC", line))
        elif line.strip():
            return kept, line
    return kept, ""


def _with_invitees(text: str, lines: list[str], at: int) -> tuple[str, int]:
    """A list of addresses is often wrapped, or written one a line."""
    while at < len(lines) and "@" in lines[at] and not opening(lines[at]) and len(text) < LONGEST_LINE:
        text, more = text.rstrip(), lines[at].strip(" \t-•*")
        closed = "@" in text.rpartition(" ")[2] and not text.endswith((",", ";"))
        text += ("" if text.endswith("<") else ", " if closed else " ") + more
        at += 1
    return text, at


def _shown(text: str) -> str:
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "…"
