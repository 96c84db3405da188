"""Reads one line of orders, under the headings and table header above it."""

import re
from dataclasses import dataclass, field, replace

from moderator.orders import clauses as cl
from moderator.orders.diagnosis import diagnose, quote
from moderator.orders.grammar import VERBS, Word
from moderator.orders.lexer import Lexer
from moderator.orders.reading import Problem, Remark
from moderator.orders.tables import Header, read_header, read_row
from moderator.rules.orders import Order, Placement, Trade

_BULLET = re.compile(r"\s*(?:[-–—*•·]+\s*|\d{1,2}[.)ºª°]+\s*(?=[^\d\s])|\d{1,2} ?[-–] ?(?=\D+\d\W*$))")
_BRACKETS = re.compile(r"\([^()]*\)")


@dataclass(frozen=True)
class Context:
    heading: str = ""  # The verb of the last heading, such as "Remanejamento:".
    header: Header | None = None
    in_table: bool = False  # No blank line since the header.
    has_rows: bool = False
    signature: bool = False


@dataclass
class Line:
    context: Context  # For the line after this one.
    orders: list[Order] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)


class LineReader:
    def __init__(self, lexer: Lexer) -> None:
        self.lexer = lexer

    def read(self, text: str, context: Context) -> Line:
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        words = self.lexer.words(text)
        if not words:
            return Line(replace(context, in_table=False))
        if header := read_header(self.lexer, text, words):
            heading = "" if context.has_rows else context.heading
            return Line(Context(heading, header, in_table=True))
        if heading := _heading(words):
            return Line(Context(heading))
        if _is_address(words):
            return Line(context)

        line = Line(context)
        rows = read_row(self.lexer, context.header, text, words) if context.header else None
        if rows is None:
            self._read_text(line, text, words)
            self._check_table_row(line, text, words)
        for row in rows or ():
            self._read_row(line, row)
        signs_off = words[0].kind == "SIGN_OFF" and not line.orders
        if line.orders or signs_off:
            line.context = replace(line.context, has_rows=True, signature=signs_off)
        return line

    def _read_row(self, line: Line, cells: list[str]) -> None:
        text = " | ".join(cells)
        words = self.lexer.words(text)
        if all(cells):
            # Whatever the heading, a table of territories and armies places them.
            self._read_sentence(line, text, _uncounted(words), line.context.heading * (len(cells) > 2), True)
        elif any(word.kind == "TERRITORY" for word in words):
            line.problems.append(Problem("empty_cell", text))

    def _check_table_row(self, line: Line, text: str, words: list[Word]) -> None:
        """Right under DE PARA EXERCITOS, "Brasil 3" is a row that lost a cell."""
        header = line.context.header
        bare = cl.kinds_of(words) == ["TERRITORY", "NUMBER"]
        placed = any(isinstance(order, Placement) for order in line.orders)
        if header and header.has_routes and line.context.in_table and bare and placed:
            line.orders.clear()
            line.problems.append(Problem("empty_cell", text.strip()))

    def _read_text(self, line: Line, text: str, words: list[Word]) -> None:
        sentences: list[list[Word]] = [[]]
        for word in _uncounted(_without_comments(text, words)):
            if word.kind != "STOP":
                sentences[-1].append(word)
            if word.kind == "STOP" or word.value == "?":
                sentences.append([])
        for sentence in sentences:
            parts = cl.split(sentence, "SEMICOLON")
            # A semicolon parts orders, unless it is all that parts cells: "Brasil;Argélia;3".
            mixed = sum(w.kind == "NUMBER" for w in sentence) > 1 or any(w.value == "," for w in sentence)
            listed = len(parts) > 1 and mixed and any(_has_number(p) and cl.parse_all(p, "") for p in parts)
            verb = line.context.heading
            for part in parts if listed else [sentence]:
                carried = self._read_sentence(line, text, part, verb, listed)
                verb = carried if carried == "PLACE" else line.context.heading
        if line.orders and any(word.kind == "READY" for word in words):
            line.remarks.append(Remark("ready_inline", text.strip()))

    def _read_sentence(self, line: Line, text: str, words: list[Word], verb: str, listed: bool) -> str:
        """Returns the verb in force at its end."""
        if not cl.meaningful(words):
            return verb
        if (whole := cl.parse_all(words, verb)) and not _splits_a_trade(whole, words):
            self._accept(line, text, words, whole)
            return whole.verb

        parts = cl.clauses(words)
        doubt = "HEDGE" in cl.kinds_of(words) or any(
            cl.kinds_of(cl.meaningful(p)) == ["NEVER"] for p in parts
        )
        talking = False
        for part in parts:
            kinds = cl.kinds_of(cl.meaningful(part))
            # After "perdi 3 no Egito," only a verb starts an order.
            talking = (talking and kinds[0] not in VERBS) or "TALK" in kinds or "NEVER" in kinds
            parsed = cl.parse_all(part, verb)
            if parsed and (doubt or talking):
                problem = Problem("doubtful", quote(text, words))
                line.problems += [problem] * (problem not in line.problems)
            elif parsed and not _splits_a_trade(parsed, part):
                self._accept(line, text, part, parsed)
                verb = parsed.verb
            else:
                among = listed or line.context.in_table or bool(line.orders and not cl.is_chat(part))
                found = diagnose(self.lexer.places, text, part, verb, among, line.context.signature)
                if isinstance(found, Problem):
                    line.problems.append(found)
                elif found:
                    line.remarks.append(found)
                verb = next((kind for kind in kinds if kind in ("PLACE", "ATTACK", "MOVE")), verb)
        return verb

    def _accept(self, line: Line, text: str, words: list[Word], parsed: cl.Parse) -> None:
        line.orders += parsed.orders
        line.remarks += [Remark("corrected", quote(text, [w]), w.value) for w in words if w.guesses]


def _has_number(words: list[Word]) -> bool:
    return "NUMBER" in cl.kinds_of(words)


def _splits_a_trade(parsed: cl.Parse, words: list[Word]) -> bool:
    """ "TROCA Brasil, Peru 2" is a faulty trade, not a bare TROCA and an attack."""
    if Trade() not in parsed.orders:
        return False
    after = cl.kinds_of(words[cl.kinds_of(words).index("TRADE") + 1 :])
    follows = next((kind for kind in after if kind not in cl.SKIPPED), None)
    return follows == "COLON" or (follows is not None and follows not in cl.BREAKS)


def _heading(words: list[Word]) -> str:
    """The verb of a line such as "Meus ataques:"."""
    kinds = [kind for kind in cl.kinds_of(cl.meaningful(_uncounted(words))) if kind not in ("FROM", "STOP")]
    # "Meus movimentos" may title any orders.
    if kinds == ["MOVE"] and words[0].kind == "FILLER":
        return ""
    return kinds[0] if kinds in (["PLACE"], ["ATTACK"], ["MOVE"]) else ""


def _is_address(words: list[Word]) -> bool:
    kinds = cl.kinds_of(words)
    if not VERBS.isdisjoint(kinds) or "STREET" not in kinds:
        return False
    return "TERRITORY" not in kinds[: kinds.index("STREET")]


def _uncounted(words: list[Word]) -> list[Word]:
    """Drops the number of "rodada 3" and "Total: 7"."""
    kept: list[Word] = []
    counting = False
    for word in words:
        if not (counting and word.kind in cl.NUMBERS):
            kept.append(word)
        between = word.kind in ("CELL", "COLON", "SEMICOLON", "STOP", "FROM", "ARMIES") and word.value != ","
        counting = word.kind == "COUNTED" or (counting and between)
    return kept


def _without_comments(text: str, words: list[Word]) -> list[Word]:
    """Drops "(3 livres + 2 do bônus)", but not "(3)" or "(se der)"."""
    for found in _BRACKETS.finditer(text):
        inside = [word for word in words if found.start() < word.start < found.end() - 1]
        kinds = set(cl.kinds_of(inside))
        if kinds - {"NUMBER", "PLUS", "ARMIES"} and not kinds & {"HEDGE", "NEVER"}:
            if not any(map(cl.is_sure_name, inside)):
                words = [word for word in words if word not in inside]
    return words
