"""Reads lines of orders under their headings and table headers, down to the signature."""

from itertools import accumulate

from moderator.reader.book import armies_of
from moderator.reader.clauses import Clause, Mood
from moderator.reader.diagnosis import Setting
from moderator.reader.drafts import Lead
from moderator.reader.headings import TITLES, heading, is_a_credential, is_address, is_his_name, signs_off
from moderator.reader.ledger import Ledger
from moderator.reader.lines import Line, rows_of, sentences
from moderator.reader.scopes import under
from moderator.reader.sentences import enter
from moderator.reader.tables import Header, Row, read_header, read_rows
from moderator.reader.tidying import tidy
from moderator.reader.words import AMOUNTS, NAMES, VERBS, Word, is_figure, kinds_of, meaningful
from moderator.rules.orders import Attack, Move, Placement


class Layout:
    def __init__(self, ledger: Ledger, above: Lead, is_signature: bool = False) -> None:
        self.ledger = ledger
        self.heading = self.lead = above  # The second is what the line above left.
        self.header: Header | None = None
        self.mood: Mood = "order"  # Under "Se o Bruno atacar:" it is another.
        self.in_table = False  # No blank line since the header.
        self.has_rows = is_signature  # Since the last heading.
        self.is_signature = is_signature
        self.sign_off: Word | None = None
        self.headings: list[Word] = []  # The first word of each.

    def read(self, line: Line) -> None:
        mood_below: Mood = "order" if self.has_rows else self.mood
        if not line:
            self.in_table, self.mood = False, mood_below
        elif kinds_of(line) == ["STOP"]:  # A command or a message stood here.
            self.mood = "order"
        elif header := read_header(line):
            verb = header.verb or ("" if self.has_rows else self.heading.verb)
            self._head(line, Lead(verb, target_first=header.target_first), mood_below)
            self.header, self.in_table = header, True
        elif not (is_address(self.ledger.text, line) or (self.sign_off and is_a_credential(line))):
            for part in rows_of(line) if self.header else [line]:
                self._read_orders(part)

    def _head(self, line: Line, lead: Lead, mood: Mood = "order") -> None:
        self.heading, self.lead, self.mood, self.has_rows, self.header = lead, lead, mood, False, None
        self.is_signature, self.sign_off = False, None
        self.headings.append(line[0])

    def _read_orders(self, line: Line) -> None:
        ledger = self.ledger
        taken, noted = len(ledger.taken), len(ledger.doubts) + len(ledger.remarks)
        rows = read_rows(self.header, ledger.text, line, self.in_table) if self.header else None
        if rows is None:
            self._read_text(line)
        for row in rows or ():
            self._read_row(row, line)
        has_orders, has_more = len(ledger.taken) > taken, len(ledger.doubts) + len(ledger.remarks) > noted
        if has_orders:
            self.is_signature, self.sign_off = False, None
        if (has_orders or has_more) and line[-1].kind != "COLON":
            self.has_rows = True
        elif signs_off(line) or (self.has_rows and is_his_name(ledger.text, line, ledger.sight.seat)):
            self.is_signature, self.sign_off = True, self.sign_off or line[0]

    def _read_text(self, line: Line) -> None:
        ledger = self.ledger
        is_bullet = line[0].kind == "TO" and line[0].value != ">" and not line[0].value.isalpha()
        words = tidy(ledger.text, line[is_bullet and not self.heading.is_heading :], ledger.sight)
        kinds = kinds_of(words)
        if not words:
            return
        if kinds_of(meaningful(words)) == ["TRADE"] and "COLON" in kinds and kinds[-1] in ("COLON", "CELL"):
            if kinds[-1] == "COLON":  # A form left blank may mean no trade, and a dash does.
                ledger.doubt("three_cards", words)
        elif lead := heading(words, self.heading, ledger.sight.blind):
            ledger.cues |= set(kinds) - VERBS
            self._head(line, lead)
        elif kinds[-1] != "COLON":
            self._read_sentences(words, self.mood)
        else:  # It introduces what is below.
            taken, last = len(ledger.taken), self._read_sentences(words, "order")
            verbs = [word.kind for word in last.words if word.kind in TITLES and last.mood == "order"]
            if len(ledger.taken) == taken or verbs:
                lead, last.is_inherited = self.lead, False
                self._head(line, Lead(verbs[0]) if verbs else self.heading, under(last))
                self.lead = lead

    def _read_sentences(self, words: list[Word], mood: Mood) -> Clause:
        """Returns the last clause."""
        lead = above = self.heading
        blind, last = self.ledger.sight.blind, Clause(words)
        if not above.is_heading:
            lead = lead._replace(targets=self.lead.targets, topics=self.lead.topics, armies=self.lead.armies)
        setting = Setting.ORDERS if self.in_table and any(map(is_figure, words)) else Setting.ALONE
        if self.is_signature and words[0].kind != "LABEL":
            setting = Setting.SIGNATURE if self.has_rows else Setting.CHAT
        for sentence in sentences(words):
            lead = above if blind else lead._replace(verb=above.verb)
            lead, last = enter(self.ledger, sentence, lead, above, mood, setting)
        self.lead = lead
        return last

    def _read_row(self, row: Row, line: Line) -> None:
        ledger, is_route = self.ledger, len(row.cells) > 2
        words = sorted((word for cell in row.cells for word in cell), key=lambda word: word.start) or line
        if row.withdrawn:
            ledger.doubt("doubtful", words)
        elif not all(row.cells) or (AMOUNTS | NAMES).isdisjoint(kinds_of(row.cells[-1])):
            if any(row.cells[:-1]) or not self._add_up_to(words[-1].value):
                ledger.doubt("empty_cell", words)
        else:
            said = [word for word in words if word.kind in VERBS]
            for link, cell in zip(
                ("FROM", "TO", "WITH") if is_route else ("IN", "WITH"), row.cells, strict=True
            ):
                said += [
                    Word(link, "", cell[0].start, cell[0].start),
                    *(w for w in cell if w.kind not in VERBS),
                ]
            # Whatever the heading, a table of territories and armies places them.
            lead = Lead(row.verb or self.heading.verb, is_heading=True) if is_route else Lead()
            enter(ledger, tidy(ledger.text, said, ledger.sight), lead, lead, self.mood, Setting.ORDERS)

    def _add_up_to(self, total: str) -> bool:
        """A sum under a column often has no label."""
        lines = self.ledger.book.own[::-1]
        columns = ([armies_of(x) for x in lines if isinstance(x, kind)] for kind in (Placement, Attack, Move))
        return total.isdecimal() and any(int(total) in list(accumulate(column))[1:] for column in columns)
