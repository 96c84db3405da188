"""Reads one sentence: all orders if it can be, else clause by clause."""

from itertools import groupby

from moderator.reader.clauses import clauses, is_chat
from moderator.reader.context import Line
from moderator.reader.diagnosis import Setting, diagnose
from moderator.reader.gazetteer import Gazetteer
from moderator.reader.grammar import VERBS
from moderator.reader.reading import Problem, Remark
from moderator.reader.statements import Lead, Parse, parse_all
from moderator.reader.words import (
    DOUBT,
    LINKS,
    NAMES,
    TALK,
    Word,
    is_figure,
    is_sure_name,
    kinds_of,
    meaningful,
    quote,
)
from moderator.rules.orders import Placement, Trade

_BARE_TALK = LINKS | {"NEVER", "RETRACT", "WHEN", "NUMBER"}


def accept(line: Line, text: str, words: list[Word], parsed: Parse) -> None:
    if line.context.doubt:
        line.problems.append(Problem("doubtful", quote(text, words)))
        return
    line.orders += parsed.orders
    line.remarks += [Remark("corrected", quote(text, [word]), word.value) for word in words if word.guesses]


class Sentence:
    """Adds what it reads to `line`."""

    def __init__(self, places: Gazetteer, line: Line, text: str) -> None:
        self.places = places
        self.line = line
        self.text = text
        self.lead = line.context.lead
        self.among_orders = False
        self.doubt = False  # Holds to the end of the sentence.
        self.talking = False  # After "perdi 3 no Egito," or "o Bruno tem:", only a verb starts an order.

    def read(self, words: list[Word]) -> None:
        kinds = kinds_of(words)
        parts = [list(part) for parted, part in groupby(words, lambda w: w.kind == "SEMICOLON") if not parted]
        # A semicolon parts orders, unless it is all that parts cells: "Brasil;Argélia;3".
        mixed = kinds.count("NUMBER") > 1 or any(word.value == "," for word in words)
        numbered = (part for part in parts if "NUMBER" in kinds_of(part))
        self.among_orders = len(parts) > 1 and mixed and any(parse_all(part, self.lead) for part in numbered)
        # After "Mover:" the verb holds for the whole list; after "MOVER" it ends with its own order.
        titled = [kind for kind in kinds if kind in VERBS or kind == "COLON"][1:2] == ["COLON"]
        for part in parts if self.among_orders else [words]:
            if meaningful(part):
                self._read_part(part)
            if not titled and self.lead.verb not in ("PLACE", "CUT"):
                self.lead = self.line.context.lead

    def _read_part(self, words: list[Word]) -> None:
        if whole := parse_all(words, self.lead):
            self._take(words, whole, words)
            return
        parts = clauses(self.text, words)
        self.doubt = self.doubt or not DOUBT.isdisjoint(kinds_of(words)) or any(map(_is_bare_talk, parts))
        for part in parts:
            purpose = _purpose(part, self.lead)
            parsed = parse_all(part[:purpose], self.lead) if purpose or len(parts) > 1 else None
            if not parsed:
                self._explain(part, alone=len(parts) == 1)
            # "Troca: não" declines a trade.
            elif parsed.orders != (Trade(),) or kinds_of(meaningful(words)) != ["TRADE", "NEVER"]:
                self._take(part[:purpose], parsed, words)
                if purpose and any(map(is_sure_name, part[purpose:])):
                    self.line.remarks.append(Remark("talk", quote(self.text, part[purpose:])))

    def _take(self, words: list[Word], parsed: Parse, around: list[Word]) -> None:
        self.talking = self.talking and meaningful(words)[0].kind not in VERBS
        if not (self.doubt or self.talking):
            accept(self.line, self.text, words, parsed)
            self.lead, self.among_orders = parsed.lead, True
        elif (problem := Problem("doubtful", quote(self.text, around))) not in self.line.problems[-1:]:
            self.line.problems.append(problem)

    def _explain(self, clause: list[Word], alone: bool) -> None:
        found = diagnose(self.places, self.text, clause, self.lead, self._setting(clause, alone))
        if isinstance(found, Remark):
            self.line.remarks.append(found)
        elif found and not any(
            found.text in p.text and p.trouble == "doubtful" for p in self.line.problems[-1:]
        ):
            self.line.problems.append(found)
        tokens = meaningful(clause)
        kinds = kinds_of(tokens)
        if kinds[-1] == "PERSON" and clause[-1].kind == "COLON" and len(kinds) > 1:
            self.doubt = True  # What follows "Para o Bruno:" is for him.
        elif TALK.isdisjoint(kinds):
            self.lead = next((Lead(kind) for kind in kinds if kind in ("PLACE", "ATTACK", "MOVE")), self.lead)
        else:
            introduces = kinds[-1] in TALK or (kinds[-1] in VERBS - {"TRADE"} and clause[-1].kind == "COLON")
            self.talking = self.talking or introduces or any(is_figure(w) or is_sure_name(w) for w in tokens)

    def _setting(self, clause: list[Word], alone: bool) -> Setting:
        context = self.line.context
        if context.signature and not self.line.orders:
            # "Valeu!" may also open a mail.
            return Setting.SIGNATURE if context.has_rows else Setting.CHAT
        tabled = context.in_table and len(clause) > 1 and any(map(is_figure, clause))
        if tabled or (self.among_orders and not self.doubt and not is_chat(self.text, clause)):
            return Setting.ORDERS
        return Setting.ALONE if alone else Setting.CHAT


def _is_bare_talk(clause: list[Word]) -> bool:
    """ "não", "menos 2" and "na próxima rodada" can only be about the clauses beside them."""
    kinds = set(kinds_of(meaningful(clause)))
    if "RETRACT" in kinds and "WHEN" in kinds:  # "Cancela a anterior" is about another mail.
        return False
    return not TALK.isdisjoint(kinds) and kinds <= _BARE_TALK and "LABEL" not in kinds_of(clause)


def _purpose(clause: list[Word], lead: Lead) -> int | None:
    """Where "pra me defender" begins, after a whole order."""
    kinds = kinds_of(clause)
    at = max((index for index, word in enumerate(clause) if word.value in ("pra", "para", "to")), default=0)
    tail = meaningful(clause[at + 1 :])
    if not at or not tail or tail[0].kind in NAMES:
        return None
    if any(is_figure(word) or word.kind in ("WHEN", "RETRACT") for word in tail):
        return None
    parsed = parse_all(clause[:at], lead.without_target())
    # "Brasil 3 pra Atlântida" is an attack with a wrong name.
    open_ended = parsed and isinstance(parsed.orders[-1], Placement) and not {"PLACE", "IN"} & set(kinds[:at])
    infinitive = len(tail) > 1 and tail[0].value.endswith(("ar", "er", "ir"))
    return at if parsed and (infinitive or not open_ended) else None
