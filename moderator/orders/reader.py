"""Reads a whole text: orders, commands and messages, among greetings and chat."""

import unicodedata
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from moderator.editions.edition import Edition
from moderator.orders.commands import is_broken_command, read_command
from moderator.orders.lexer import Lexer
from moderator.orders.lines import Context, Line, LineReader
from moderator.orders.notes import find_readers
from moderator.orders.reading import Command, Note, Problem, Reading, Remark
from moderator.rules.board import Seat
from moderator.rules.orders import Order, Trade, gather

LONGEST_LINE = 2_000
LONGEST_TEXT = 40_000
_SHOWN = 120  # Characters of a line that a problem repeats.
_JOINED = 3  # An order may be spread over so many lines.


def read_text(edition: Edition, players: Mapping[Seat, str], lines: Iterable[str]) -> Reading:
    return _Reader(Lexer(edition, players), lines).read()


class _Reader:
    def __init__(self, lexer: Lexer, lines: Iterable[str]) -> None:
        self.lexer = lexer
        self.reader = LineReader(lexer)
        self.lines = [unicodedata.normalize("NFC", line) for line in lines]
        self.at = 0
        self.context = Context()
        self.orders: list[Order] = []
        self.commands: list[Command] = []
        self.notes: list[Note] = []
        self.problems: list[Problem] = []
        self.remarks: list[Remark] = []

    def read(self) -> Reading:
        budget = LONGEST_TEXT
        while self.at < len(self.lines) and budget >= 0:
            text = self.lines[self.at]
            self.at += 1
            budget -= len(text)
            if budget < 0 or len(text) > LONGEST_LINE:
                self._complain(Problem("too_long", text))
            elif not self._read_command(text):
                self._read_orders(text)
        commands = self.commands
        if self.orders:
            # Above orders, these are titles.
            commands = [command for command in commands if command.name not in ("orders", "round")]
        return Reading(
            gather(self.orders),
            tuple(commands),
            tuple(self.notes),
            tuple(self.problems),
            tuple(dict.fromkeys(self.remarks)),
        )

    def _complain(self, problem: Problem, number: int = 0) -> None:
        text = problem.text if len(problem.text) <= _SHOWN else problem.text[:_SHOWN] + "…"
        self.problems.append(replace(problem, text=text, word=problem.word[:_SHOWN], line=number or self.at))

    def _read_command(self, text: str) -> bool:
        command = read_command(text) if text.strip() else None
        if command and command.name == "message":
            return self._read_note(text, *command.values)
        if command:
            self.commands.append(command)
        return command is not None

    def _read_note(self, text: str, names: str, opening: str) -> bool:
        readers = find_readers(self.lexer, names)
        if readers is None and ":" not in text and not text.split()[0].isupper():
            return False  # "Mensagem enviada do meu celular"
        if not names and not opening and ":" not in text:
            self.commands.append(Command("send"))
            return True
        if readers is None:
            self._complain(Problem("unknown_player", text.partition(":")[0], names))
        # Whether or not it can be sent, a message's text is never an order.
        body = [opening]
        while self.at < len(self.lines):
            line = self.lines[self.at]
            command = read_command(line) if 0 < len(line) <= LONGEST_LINE else None
            if command and command.name == "message" and ":" in line:
                break
            self.at += 1
            if command and command.name == "end":
                break
            body.append(line)
        if readers is not None:
            self.notes.append(Note(readers, "\n".join(body).strip()))
        return True

    def _read_orders(self, text: str) -> None:
        number = self.at
        line = self.reader.read(text, self.context)
        if line.problems or line.orders == [Trade()] or _may_open_a_header(text, line):
            line = self._continued(text, line)
        if not line.orders and is_broken_command(text):
            line.problems = [Problem("bad_command", text.strip(), text.split()[0])]
        self.context = line.context
        self.orders += line.orders
        self.remarks += line.remarks
        for problem in line.problems:
            self._complain(problem, number)

    def _continued(self, text: str, alone: Line) -> Line:
        """Joins a wrapped line, or "De: / Para: / Exércitos:", with the lines that complete it."""
        window = range(self.at, min(self.at + 2 * _JOINED, len(self.lines)))
        for index in [index for index in window if self.lines[index].strip()][: _JOINED - 1]:
            following = self.lines[index]
            if len(text) + len(following) > LONGEST_LINE:
                break
            by_itself = self.reader.read(following, self.context)
            joined = self.reader.read(f"{text} {following}", self.context)
            # A line that reads well by itself is left alone, unless it holds the end of a name.
            split_name = len(joined.remarks) < len(by_itself.remarks) and len(joined.orders) > len(
                alone.orders
            )
            if by_itself.orders and not by_itself.problems and not split_name:
                break
            text = f"{text} {following}"
            is_header = joined.context.header is not self.context.header
            if not joined.problems and (is_header or (joined.orders and joined.orders != alone.orders)):
                self.at = index + 1
                return joined
        return alone


def _may_open_a_header(text: str, line: Line) -> bool:
    """A pasted table may come one cell a line."""
    return not line.orders and len(text.split()) == 1 and text.strip().isalpha()
