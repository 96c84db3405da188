"""Reads a mail: its body, its signature and its sheets."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import Protocol, TypeVar

from msgspec.structs import replace

from moderator.reader.assent import gist, opens_with_a_yes
from moderator.reader.choices import with_choice
from moderator.reader.cues import cue
from moderator.reader.founding import founding, spelt, styles_in
from moderator.reader.misnamed import with_guesses
from moderator.reader.pending import with_questions
from moderator.reader.reading import Problem, Reading, Remark, Situation
from moderator.reader.text import Reader
from moderator.reader.words import folded
from moderator.rules.orders import KIND_OF, Orders, gather

Item = TypeVar("Item")

# In a signature these are a year, a postcode or a telephone, and no army.
_ADDRESS_NUMBER = re.compile(r"\b(?:19|20)\d\d\b|\d{5}|\d{4}\W\d{3}|\+\d\d\W+\d")
_ROUND_TAB = re.compile(r"\b(?:rodada|turno|round|turn|r)[\W_]*(\d+)", re.IGNORECASE)


class Sheet(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def lines(self) -> Sequence[str]: ...


class Texts(Protocol):
    """As in a `mail.incoming.Letter`."""

    @property
    def lines(self) -> Sequence[str]: ...
    @property
    def signature(self) -> Sequence[str]: ...
    @property
    def sheets(self) -> Sequence[Sheet]: ...
    @property
    def unread(self) -> Sequence[str]: ...
    @property
    def contacts(self) -> Sequence[tuple[int, str]]: ...


def read(letter: Texts, situation: Situation, split: bool = False) -> Reading:
    """Each text is read alone, so that the table header of one does not govern another.

    With `split`, a message that was left open ends where the orders below it begin.
    """
    if situation.is_ballot and not cue("OF_ORDERS").search(folded("\n".join(letter.lines))):
        # Then "esquece" is about the vote, unless it names a land.
        alone = read(letter, replace(situation, is_ballot=False, standing=Orders(), questions=()), split)
        if not alone.has_order_lines:
            return replace(alone, withdraws=False)
    reader, lines = Reader(situation, split, {text for _, text in letter.contacts}), list(letter.lines)
    for at, text in reversed(letter.contacts):
        lines.insert(at, text)
    body = with_choice(reader.read(lines), letter.lines, reader.lexer, situation)
    body = with_guesses(body, lines, situation)
    strays = reader.strays(line for line in letter.signature if not _ADDRESS_NUMBER.search(line))
    problems = (
        *(Problem("unread_file", name) for name in letter.unread),
        *(Problem("in_signature", line) for line in strays),
    )
    whole = reduce(_merge, (*_read_sheets(reader, letter.sheets), Reading(problems=problems)), body)
    agrees = bool(situation.questions) and not reader.answered and opens_with_a_yes(letter.lines)
    whole = with_questions(whole, situation, reader.answered, agrees)
    whole = replace(whole, declines=bool(reader.answered) and not whole.changes_orders)
    if not (situation.is_talk or whole.changes_orders or whole.notes or whole.says("create")):
        whole = _with_a_game(whole, letter.lines)
    elif whole.says("create") and not whole.says("option"):
        styles = styles_in(letter.lines)  # "Quero que seja anônima", below the commands.
        quotes = (*whole.quotes, *((each.name, spelt(each)) for each in styles))
        whole = replace(whole, commands=(*whole.commands, *styles), quotes=quotes, is_guess=bool(styles))
    return replace(whole, gist=gist(letter.lines, whole))


def _with_a_game(reading: Reading, lines: Sequence[str]) -> Reading:
    """Commands that he wrote out win over the prose."""
    commands, is_guess = founding(lines)
    if not commands:
        return reading
    commands = [each for each in commands if each.name == "option" or not reading.says(each.name)]
    quotes = tuple((each.name, spelt(each)) for each in commands)
    problems = tuple(
        problem for problem in reading.problems if problem.of_command and problem.word != "CRIAR"
    )
    commands += reading.commands
    return Reading(
        commands=tuple(commands), problems=problems, is_guess=is_guess, quotes=quotes + reading.quotes
    )


def _read_sheets(reader: Reader, sheets: Sequence[Sheet]) -> list[Reading]:
    """In a workbook with a tab for each round, the latest round that has orders is the one meant."""
    readings: dict[Sheet, Reading] = {}
    latest = 0
    for sheet in sorted(sheets, key=_round_of, reverse=True):
        if 0 < _round_of(sheet) < latest:
            readings[sheet] = Reading(remarks=(Remark("talk", sheet.title),))
        else:
            # Nothing that is attached is ever relayed.
            readings[sheet] = replace(reader.read(sheet.lines, sheet.title), notes=())
            latest = latest or (_round_of(sheet) if readings[sheet].has_order_lines else 0)
    return [readings[sheet] for sheet in sheets]


def _round_of(sheet: Sheet) -> int:
    found = _ROUND_TAB.search(sheet.title)
    return int(found[1]) if found else 0


def _merge(one: Reading, other: Reading) -> Reading:
    orders = [
        line for kind in KIND_OF.values() for line in _union(one.orders.of(kind), other.orders.of(kind))
    ]
    return Reading(
        gather(orders),
        _union(one.commands, other.commands),
        _union(one.notes, other.notes),
        _union(one.problems, other.problems),
        _union(one.remarks, other.remarks),
        one.withdraws and not other.changes_orders,
        one.amends or other.amends,
        gather(list(_union(tuple(one.cancels.lines), tuple(other.cancels.lines)))),
        one.inferred or other.inferred,
        quotes=_union(one.quotes, other.quotes),
    )


def _union(first: tuple[Item, ...], second: tuple[Item, ...]) -> tuple[Item, ...]:
    """People paste a table and attach it too: what both say counts once."""
    return (*first, *(Counter(second) - Counter(first)).elements())
