"""What one line leaves for the lines below it: a heading, a table's header, or the start of a signature."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from moderator.reader.clauses import clauses
from moderator.reader.grammar import VERBS
from moderator.reader.reading import Problem, Remark
from moderator.reader.statements import Lead
from moderator.reader.tables import Header
from moderator.reader.words import NAMES, TALK, UNKNOWN, Word, is_figure, kinds_of, meaningful
from moderator.rules.orders import Order

_HEADINGS = frozenset({"PLACE", "ATTACK", "MOVE"})
_STATE_AND_POSTCODE = re.compile(r"[a-z], [A-Z]{2} \d{5}\s*$")  # "New York, NY 10001"
_SIGNED_WORDS = 3  # "Abraço, Ana Maria Souza"


class Context(NamedTuple):
    lead: Lead = Lead()
    header: Header | None = None
    in_table: bool = False  # No blank line since the header.
    has_rows: bool = False  # Orders since the last heading.
    doubt: bool = False  # Under "Se o Bruno atacar:".
    signature: bool = False

    def after_blank(self) -> "Context":
        return self._replace(in_table=False, doubt=self.doubt and not self.has_rows)

    def under(self, header: Header) -> "Context":
        verb = header.verb or ("" if self.has_rows else self.lead.verb)
        lead = Lead(verb, target_first=header.target_first)
        return Context(lead, header, in_table=True, doubt=self.doubt and not self.has_rows)


@dataclass
class Line:
    context: Context  # For the line after this one.
    words: list[Word] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    # Rows with armies and no name: each is that problem, unless its number is a total.
    nameless: list[tuple[str, Problem]] = field(default_factory=list)


def read_heading(words: list[Word], context: Context) -> Context | None:
    """The context under a line such as "Meus ataques:", "Do Brasil:" or "CORTAR Ana:"."""
    tokens = [word for word in meaningful(words) if word.kind != "STOP"]
    kinds = kinds_of(tokens)
    colon = words[-1].kind == "COLON"
    if colon and kinds in (["CUT", "PLAYER"], ["CUT", "FROM", "PLAYER"]):
        return Context(Lead("CUT", (tokens[-1],)))
    if colon and kinds[-2:] == ["FROM", "TERRITORY"] and kinds[:-2] in ([], ["ATTACK"], ["MOVE"]):
        verb = kinds[0] if len(kinds) > 2 else context.lead.verb
        return Context(Lead("MOVE" if verb == "MOVE" else "ATTACK", tuple(tokens[-2:])))
    if colon and kinds == ["TERRITORY", "ATTACK"]:
        return Context(Lead("ATTACK", (Word("FROM", ""), tokens[0])))
    verbs = VERBS.intersection(kinds)
    if "TERRITORY" in kinds or any(map(is_figure, tokens)) or not TALK.isdisjoint(kinds):
        return None
    titles = (
        colon
        or set(kinds) <= verbs | {"FROM"}
        or any(word.value.startswith("remanejamento") for word in tokens)
    )
    if verbs and verbs <= _HEADINGS and titles and words[-1].value != "!":
        return Context(Lead(min(verbs) if len(verbs) == 1 else ""))
    return Context() if colon and not verbs and "LABEL" in kinds_of(words) else None


def casts_doubt(text: str, words: list[Word]) -> bool:
    """Whether a line that ends in a colon opens conditional, withdrawn or past orders."""
    parts = clauses(text, words)
    last = set(kinds_of(meaningful(parts[-1]))) if parts else set()
    withdrawn = not last.isdisjoint({"RETRACT", "NEVER"}) and last <= VERBS - {"TRADE"} | {"RETRACT", "NEVER"}
    return withdrawn or "DID" in last or "IF" in kinds_of(words)


def signs_off(words: list[Word]) -> bool:
    tokens = meaningful(words)
    plain = all(word.kind in UNKNOWN | NAMES | {"STOP"} for word in tokens)
    return words[0].kind == "SIGN_OFF" and plain and len(tokens) <= _SIGNED_WORDS


def is_address(text: str, words: list[Word]) -> bool:
    """ "Av. Brasil, 15" and "12 Congo Road", but not "tô na rua, Brasil 3"."""
    kinds = [word.kind for word in words if word.value != "."]
    if not VERBS.isdisjoint(kinds):
        return False
    if _STATE_AND_POSTCODE.search(text):
        return True
    if "STREET" not in kinds or kinds.count("TERRITORY") > kinds.count("STREET"):
        return False
    at = kinds.index("STREET")
    if kinds[:at] == ["NUMBER", "TERRITORY"]:
        return True
    opens = at == 0 or kinds[at - 1] in ("CELL", "COLON")
    return opens and "TERRITORY" not in kinds[:at] and kinds[at + 1 : at + 2] not in (["CELL"], ["COLON"])
