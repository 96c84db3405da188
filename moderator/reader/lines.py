"""Reads one line of orders, under the headings and table header above it."""

import re

from moderator.reader.context import Context, Line, casts_doubt, is_address, read_heading, signs_off
from moderator.reader.diagnosis import fault
from moderator.reader.lexer import Lexer
from moderator.reader.reading import Problem, Remark
from moderator.reader.sentences import Sentence, accept
from moderator.reader.statements import Lead, parse_all
from moderator.reader.tables import Row, read_header, read_rows
from moderator.reader.tidying import sentences, tidy, without_bullet
from moderator.reader.words import TALK, Word, kinds_of, meaningful
from moderator.rules.orders import Placement, Trade

_COMMA_IN_DIGITS = re.compile(r"(?<=\d),(?=\d)")  # Two cells, in a table that commas part.


def read_line(lexer: Lexer, text: str, context: Context) -> Line:
    text = without_bullet(text)
    if context.header and context.header.delimiter == "," and '"' not in text:
        text = _COMMA_IN_DIGITS.sub(", ", text)
    written = lexer.words(text)
    if not written:
        return Line(context.after_blank())
    if header := read_header(text, written):
        return Line(context.under(header), written)
    if is_address(text, written):
        return Line(context, written)

    line = Line(context, written)
    rows = read_rows(context.header, text, written) if context.header else None
    if rows is None:
        words = tidy(text, written)
        if words and (heading := read_heading(words, context)):
            return Line(heading, written)
        _read_text(lexer, line, text, words)
    for row in rows or ():
        _read_row(lexer, line, row)

    if line.orders or line.problems:
        line.context = context._replace(has_rows=True, signature=context.signature and not line.orders)
    elif signs_off(written):
        line.context = context._replace(signature=True)
    if written[-1].kind == "COLON" and not line.orders:
        line.context = line.context._replace(doubt=casts_doubt(text, written))
        if line.context.doubt:
            line.context = line.context._replace(has_rows=False)
        elif marches := {"ATTACK", "MOVE"}.intersection(kinds_of(written) if line.problems else ()):
            # Under "Ataco a Argélia:", "Brasil 3" places nothing.
            line.context = line.context._replace(lead=Lead(max(marches)))
    return line


def _read_text(lexer: Lexer, line: Line, text: str, words: list[Word]) -> None:
    kinds = kinds_of(words)
    tokens = kinds_of(meaningful(words))
    if tokens == ["TRADE"] and "COLON" in kinds and kinds[-1] in ("COLON", "CELL"):
        # A form left blank may mean no trade, and a dash does.
        line.problems += [Problem("three_cards", text.strip())] * (kinds[-1] == "COLON")
        return
    for sentence in sentences(words):
        Sentence(lexer.places, line, text).read(sentence)

    header = line.context.header
    placed = len(tokens) == 2 and any(isinstance(order, Placement) for order in line.orders)
    if placed and header and header.has_routes and line.context.in_table and "PLUS" not in kinds:
        # Right under DE PARA EXERCITOS, "Brasil 3" is a row that lost a cell.
        line.orders.clear()
        line.problems.append(Problem("empty_cell", text.strip()))
    if "READY" in kinds and (line.orders or _insists_on_ready(text, words)):
        line.remarks.append(Remark("ready_inline", text.strip()))


def _insists_on_ready(text: str, words: list[Word]) -> bool:
    kinds = kinds_of(meaningful(words))
    shouted = any(word.kind == "READY" and text[word.start : word.end].isupper() for word in words)
    return TALK.isdisjoint(kinds) and (shouted or words[0].kind == "READY" or set(kinds) <= {"STOP"})


def _read_row(lexer: Lexer, line: Line, row: Row) -> None:
    text = " | ".join(row.cells)
    words = tidy(text, lexer.words(text))
    routed = len(row.cells) > 2
    # Whatever the heading, a table of territories and armies places them.
    lead = Lead(row.verb or line.context.lead.verb) if routed else Lead()
    parsed = parse_all(words, lead)
    whole = parsed and len(parsed.orders) == 1 and routed != isinstance(parsed.orders[0], Placement | Trade)
    if row.withdrawn or not TALK.isdisjoint(kinds_of(words)):
        line.problems.append(Problem("doubtful", text))
    elif not any(row.cells[:-1]):
        line.nameless.append((words[-1].value, Problem("empty_cell", text)))
    elif not all(row.cells):
        line.problems.append(Problem("empty_cell", text))
    elif parsed and whole:
        accept(line, text, words, parsed)
    else:
        line.problems.append(fault(lexer.places, text, words, lead) if words else Problem("unclear", text))
