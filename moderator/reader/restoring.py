"""An order that his last change took away, and that he asks to have back: "volta o ataque à China"."""

from moderator.reader.book import RECENT, Book, Line, touches
from moderator.reader.clauses import SUBJECTS, Clause
from moderator.reader.cues import cue
from moderator.reader.drafts import Meaning
from moderator.reader.ledger import Ledger
from moderator.reader.words import AMOUNTS, NAMES, VERBS, folded, is_sure_name

_NOT_OUTRIGHT = SUBJECTS | AMOUNTS | {"NEVER", "IF", "WHEN", "HEDGE", "MUSE", "RETRACT", "INSTEAD", "DID"}


def restore(ledger: Ledger, sentence: list[Clause]) -> list[Clause]:
    """Returns the clauses that are left to read."""
    if ledger.is_talk or not ledger.sight.situation.dropped.kinds or len(ledger.sentences) > RECENT:
        return sentence
    left: list[Clause] = []
    for clause in sentence:
        if line := _wanted_back(ledger, clause):
            # An "esquece o que eu disse" before it was about the cancelling.
            left = [each for each in left if each.mood != "cancel" or each.has(NAMES, VERBS)]
            above = (each for earlier in ledger.sentences[:-1] for each in earlier)
            if not (ledger.book.own or any(each.has(NAMES, VERBS) for each in above)):
                ledger.book = Book(tuple(ledger.sight.situation.standing.lines))
            ledger.take(Meaning(0, (line,)), clause.words)
            ledger.cues |= {"KEEP", "MORE"}
            ledger.inferred = True
        else:
            left.append(clause)
    return left


def _wanted_back(ledger: Ledger, clause: Clause) -> Line | None:
    named = [word.value for word in clause.words if is_sure_name(word)]
    if not named or clause.mood not in ("order", "aside") or clause.has(_NOT_OUTRIGHT) or clause.unknown > 2:
        return None
    text = folded(ledger.text[clause.words[0].start : clause.words[-1].end])
    if not cue("HAVE_IT_BACK").search(text):
        return None
    lines = (*ledger.book.standing, *ledger.book.own, *ledger.sight.situation.dropped.lines)
    found = [line for line in lines if all(touches(line, [land]) for land in named)]
    return found[0] if len(found) == 1 and found[0] in ledger.sight.situation.dropped.lines else None
