"""Reads lines of orders under their headings and table headers, down to the signature."""

import re
from collections.abc import Iterator
from itertools import accumulate

from moderator.reader.book import Route
from moderator.reader.diagnosis import Setting
from moderator.reader.drafts import Lead
from moderator.reader.ledger import Ledger
from moderator.reader.lines import Line
from moderator.reader.scopes import Mood, under
from moderator.reader.sentences import enter
from moderator.reader.tables import Header, Row, read_header, read_rows
from moderator.reader.tidying import tidy
from moderator.reader.words import AMOUNTS, NAMES, UNKNOWN, VERBS, Word, is_figure, kinds_of, meaningful
from moderator.rules.orders import Placement

_STATE_AND_POSTCODE = re.compile(r"[a-z], [A-Z]{2} \d{5}\s*$")  # "New York, NY 10001"
_SIGNED_WORDS = 3  # "Abraço, Ana Maria Souza"
_HEADINGS = frozenset({"PLACE", "ATTACK", "MOVE"})
_PLAIN = (
    _HEADINGS
    | UNKNOWN
    | {"FROM", "IN", "STOP", "CONTINENT", "BONUS", "FREE", "SEND", "WITH", "TO", "NUMBER", "WHY"}
)


class Layout:
    def __init__(self, ledger: Ledger, heading: Lead, is_signature: bool = False) -> None:
        self.ledger, self.text = ledger, ledger.text
        self.heading = self.lead = heading
        self.header: Header | None = None
        self.mood: Mood = "order"  # Under "Se o Bruno atacar:" it is another.
        self.in_table = False  # No blank line since the header.
        self.has_rows = is_signature  # Since the last heading.
        self.is_signature = is_signature
        self.sign_off: Word | None = None
        self.headings: list[Word] = []  # The first word of each.

    def read(self, line: Line) -> None:
        ledger, text = self.ledger, self.text
        if not line:
            self.in_table, self.mood = False, "order" if self.has_rows else self.mood
        elif kinds_of(line) == ["STOP"]:  # A command or a message stood here.
            self.mood = "order"
        elif header := read_header(line):
            verb = header.verb or ("" if self.has_rows else self.heading.verb)
            self._head(
                line, Lead(verb, target_first=header.target_first), "order" if self.has_rows else self.mood
            )
            self.header, self.in_table = header, True
        elif self.header and (cut := _end_of_a_row(line)):
            self.read(line[:cut])
            self.read(line[cut + 1 :])
        elif not _is_address(text, line):
            count = len(ledger.taken), len(ledger.doubts) + len(ledger.remarks)
            rows = read_rows(self.header, line, self.in_table) if self.header else None
            is_heading = self._read_text(line) if rows is None else False
            for row in rows or ():
                self._read_row(row, line)
            if len(ledger.taken) > count[0]:
                self.is_signature, self.sign_off = False, None
            if not is_heading and count != (len(ledger.taken), len(ledger.doubts) + len(ledger.remarks)):
                self.has_rows = True
            elif _signs_off(line):
                self.is_signature, self.sign_off = True, self.sign_off or line[0]

    def _head(self, line: Line, lead: Lead, mood: Mood = "order") -> None:
        self.heading, self.lead, self.mood, self.has_rows, self.header = lead, lead, mood, False, None
        self.is_signature, self.sign_off = False, None
        self.headings.append(line[0])

    def _read_text(self, line: Line) -> bool:
        """Returns whether it was a heading."""
        ledger, blind = self.ledger, self.ledger.sight.blind
        if line[0].kind == "TO" and line[0].value != ">" and not line[0].value.isalpha():
            line = line[1 - self.heading.is_heading :]  # An arrow for a bullet.
        words = tidy(self.text, line, ledger.sight)
        if (
            kinds_of(meaningful(words)) == ["TRADE"]
            and "COLON" in kinds_of(words)
            and words[-1].kind in ("COLON", "CELL")
        ):
            if words[-1].kind == "COLON":  # A form left blank may mean no trade, and a dash does.
                ledger.doubt("three_cards", words)
            return False
        if words and (heading := _heading(words, self.heading, blind)):
            ledger.cues |= set(kinds_of(words)) - VERBS
            self._head(line, heading)
            return True
        lead = heading = self.heading
        if not blind and not heading.is_heading:
            lead = lead._replace(targets=self.lead.targets, topics=self.lead.topics, armies=self.lead.armies)
        setting = Setting.ORDERS if self.in_table and any(map(is_figure, words)) else Setting.ALONE
        if self.is_signature and "LABEL" not in kinds_of(words[:1]):
            setting = Setting.SIGNATURE if self.has_rows else Setting.CHAT
        taken, last = len(ledger.taken), None
        mood = "order" if words and words[-1].kind == "COLON" else self.mood
        for sentence in _sentences(words):
            lead, last = enter(
                ledger,
                sentence,
                heading if blind else lead._replace(verb=heading.verb),
                heading,
                mood,
                setting,
            )
        self.lead = lead
        if last and words[-1].kind == "COLON":
            verbs = [kind for kind in kinds_of(last.words) if kind in _HEADINGS and last.mood == "order"]
            last.is_inherited = False
            if len(ledger.taken) == taken or verbs:
                self._head(line, Lead(verbs[0]) if verbs else self.heading, under(last))
                self.lead = lead
            return True
        return False

    def _read_row(self, row: Row, line: Line) -> None:
        ledger, is_route = self.ledger, len(row.cells) > 2
        words = [word for cell in row.cells for word in cell] or line
        words.sort(key=lambda word: word.start)
        if row.withdrawn:
            ledger.doubt("doubtful", words)
        elif not all(row.cells) or not (AMOUNTS | NAMES).intersection(kinds_of(row.cells[-1])):
            if any(row.cells[:-1]) or not self._add_up_to(words[-1].value):
                ledger.doubt("empty_cell", words)
        else:
            links = ("FROM", "TO", "WITH") if is_route else ("IN", "WITH")
            said = [
                each
                for link, cell in zip(links, row.cells, strict=True)
                for each in (
                    *(w for w in cell if w.kind in VERBS),
                    cell[0]._replace(kind=link, end=cell[0].start),
                    *(w for w in cell if w.kind not in VERBS),
                )
            ]
            # Whatever the heading, a table of territories and armies places them.
            lead = Lead(row.verb or self.heading.verb, is_heading=True) if is_route else Lead()
            enter(ledger, tidy(self.text, said, ledger.sight), lead, lead, self.mood, Setting.ORDERS)

    def _add_up_to(self, total: str) -> bool:
        """A sum under a column often has no label."""
        lines = self.ledger.book.own[::-1]
        columns = ([x.armies for x in lines if isinstance(x, kind)] for kind in (Placement, *Route.__args__))
        sums = (list(accumulate(n for n in column if isinstance(n, int)))[1:] for column in columns)
        return total.isdecimal() and any(int(total) in each for each in sums)


def _end_of_a_row(line: Line) -> int:
    """In a table that came one cell a line."""
    kinds = kinds_of(line)
    ends = (at for at in range(2, len(kinds)) if kinds[at] == "LINE" and kinds[at - 1] in AMOUNTS)
    return next(ends, 0) if kinds[0] == "TERRITORY" else 0


def _sentences(words: list[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    only_names = True
    padded = [*words, Word("", ""), Word("", "")]
    for word, after, then in zip(padded, padded[1:], padded[2:], strict=False):
        # A phone puts a full stop for two spaces: "Brasil. Argélia. 3". And "vs." ends nothing.
        is_cell = only_names and after.kind in ("TERRITORY", "PLAYER", "NUMBER")
        is_cell = is_cell or (after.kind in ("TO", "TARGET", "ARMIES") and then.kind == "COLON")
        if (
            word.value == "."
            and sentence
            and (is_cell or sentence[-1].value in ("vs", "qtd", "exerc", "p", "c"))
        ):
            word = word._replace(kind="CELL")
        if word.kind != "STOP":
            sentence.append(word)
            opens = word.kind == "CUT" or word.value in ("mover", "move")
            only_names = only_names and (opens or word.kind in ("TERRITORY", "PLAYER", "CELL", "TO"))
        if sentence and (word.kind == "STOP" or word.value == "?" or not after.kind):
            yield sentence
            sentence, only_names = [], True


def _heading(words: list[Word], above: Lead, blind: bool) -> Lead | None:
    """The lead under a line such as "Meus ataques:", "Do Brasil:" or "CORTAR Ana:"."""
    tokens = [word for word in meaningful(words) if word.kind != "STOP"]
    kinds, colon = kinds_of(tokens), words[-1].kind == "COLON"
    verbs, lands = VERBS.intersection(kinds), tuple(word.value for word in tokens if word.kind == "TERRITORY")
    if colon and kinds in (["CUT", "PLAYER"], ["CUT", "FROM", "PLAYER"]):
        return Lead("CUT", player=tokens[-1].value)
    if (
        colon
        and len(lands) == 1
        and {*kinds} <= {"TERRITORY", "FROM", "TO", "WITH", "IN", "ATTACK", "MOVE", "TARGET"}
    ):
        verb, at = "MOVE" if "MOVE" in (verbs or {above.verb}) else "ATTACK", kinds.index("TERRITORY")
        if kinds[at - 1 : at] == ["FROM"] or (at == 0 and verbs):
            return Lead(verb, origins=lands, is_heading=True)
        if verbs or kinds[0] == "TO":
            return Lead(verb, targets=lands, is_heading=True)
        return Lead(above.verb, origins=lands * blind, topics=lands, is_heading=True)
    if lands or not {*kinds} <= _PLAIN or ("NUMBER" in kinds and not (colon or "BONUS" in kinds)):
        return None
    is_title = (
        colon or {*kinds} <= verbs | {"FROM"} or any(w.value.startswith("remanejamento") for w in tokens)
    )
    if verbs and is_title and words[-1].value != "!":
        return Lead(min(verbs) if len(verbs) == 1 else "", is_heading=True)
    return (
        Lead()
        if (colon or "NUMBER" in kinds)
        and {"LABEL", "CARDS", "BONUS", "FREE", "CONTINENT"}.intersection(kinds_of(words))
        else None
    )


def _signs_off(words: list[Word]) -> bool:
    tokens = meaningful(words)
    plain = all(word.kind in UNKNOWN | NAMES | {"STOP", "PERSON"} for word in tokens)
    return words[0].kind == "SIGN_OFF" and plain and len(tokens) <= _SIGNED_WORDS


def _is_address(text: str, words: list[Word]) -> bool:
    """ "Av. Brasil, 15" and "12 Congo Road", but not "tô na rua, Brasil 3"."""
    kinds = [word.kind for word in words if word.value != "."]
    if not VERBS.isdisjoint(kinds):
        return False
    if _STATE_AND_POSTCODE.search(text[words[0].start : words[-1].end][-20:]):
        return True
    country = kinds[0] == "STREET" and kinds.count("NUMBER") < 2  # "Rua México, 31, Rio, Brasil"
    if "STREET" not in kinds or kinds.count("TERRITORY") > kinds.count("STREET") + country:
        return False
    at = kinds.index("STREET")
    if kinds[:at] == ["NUMBER", "TERRITORY"]:
        return True
    opens = at == 0 or kinds[at - 1] in ("CELL", "COLON")
    return opens and "TERRITORY" not in kinds[:at] and kinds[at + 1 : at + 2] not in (["CELL"], ["COLON"])
