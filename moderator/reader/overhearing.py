"""What is made of clauses that give no order outright: talk, hedged orders, and commands in passing."""

from itertools import accumulate, groupby, pairwise

from moderator.reader.book import Route
from moderator.reader.clauses import SUBJECTS, THINGS, Clause
from moderator.reader.drafts import Lead, Meaning, together
from moderator.reader.ledger import Ledger
from moderator.reader.parser import parse
from moderator.reader.reading import ACTS
from moderator.reader.words import NAMES, NUMBERS, SKIPPED, UNKNOWN, VERBS, is_figure, is_sure_name, kinds_of
from moderator.rules.orders import Placement

_DETERMINERS = ("o", "a", "os", "as", "meu", "minha", "the", "my")
_OBJECTS = UNKNOWN | THINGS | {"FROM", "WITH"}
_MAY_CANCEL = ("STATE", "STAY", "NEVER", "HOME", "DID", "MUSE", "HEDGE", "INSTEAD", "RETRACT")
_WEAK = ("DID", "STATE", "OTHERS", "WHY")


def overhear(ledger: Ledger, clause: Clause) -> None:
    """Talk that is like an order is shown to him, and may yet be asked about."""
    sure = sum(map(is_sure_name, clause.words))
    is_like = sure and (
        clause.has(VERBS) or any(map(is_figure, clause.words)) or (sure > 1 and not clause.unknown)
    )
    if is_like or (clause.has("TRADE") and clause.mark not in ("NEVER", "WHY") and not clause.is_inherited):
        ledger.remark("talk", clause.words)
    if clause.has("ELSE") and clause.has("ATTACK"):
        ledger.cues.add("NO_MORE")
    if sure and clause.mark in _MAY_CANCEL:
        ledger.doubt("unchanged", clause.words, is_meant=False)
    if clause.has(NAMES) and clause.has(NUMBERS) and not ledger.sight.blind:
        _doubt_its_mark(ledger, clause)


def _doubt_its_mark(ledger: Ledger, clause: Clause) -> None:
    """The word that made it talk may be about something else than a whole order beside it."""
    is_weak = clause.mark in _WEAK and (clause.unknown > 0 or clause.mark == "OTHERS")
    is_misjudged = (is_weak or not clause.mark) and not clause.has("WHEN", "HEDGE", "PERSON", "NEVER")
    has_run_on = clause.unknown > 1 and not clause.has("WHEN", "HEDGE", "MUSE", SUBJECTS)
    found = _meanings(ledger, [clause], Lead()) if is_misjudged or has_run_on else []
    if found := [each for each in found if not (each.is_guess or _is_a_garrison(ledger, each))]:
        is_meant = is_weak and is_misjudged and clause.mark != "DID" and isinstance(found[0].adds[0], Route)
        ledger.doubt("doubtful", clause.words, [together(found)], is_meant)


def weigh(ledger: Ledger, doubted: list[Clause], lead: Lead) -> None:
    """Who hedges an order expects something to happen."""
    count = len(ledger.doubts)
    semicolons = dict(zip(doubted, accumulate(clause.has("SEMICOLON") for clause in doubted), strict=True))
    for _, group in groupby(doubted, semicolons.get):
        part = list(group)
        found, words = _meanings(ledger, part, lead), [word for clause in part for word in clause.words]
        kinds = set(kinds_of(words))
        if (
            ledger.sight.blind
        ):  # "Brasil 3, acho" is an order in doubt, and "acho que o Brasil tem 3" is talk.
            found *= part[0].mark != "HEDGE" or any(
                w.kind in NAMES and w.start < part[0].marked for w in words
            )
        elif kinds & (SUBJECTS | {"WHEN", "WORD", "DID"}) and "OR" not in kinds:
            found = [meaning for meaning in found if not (meaning.is_loose or meaning.rivals)]
        if found:
            ledger.doubt("doubtful", words, (len(found) == 1 and found[0].rivals) or [together(found)])
    for clause in doubted * (len(ledger.doubts) == count):
        overhear(ledger, clause)


def _meanings(ledger: Ledger, parts: list[Clause], lead: Lead) -> list[Meaning]:
    """The legal orders that they would be."""
    phrases = parse(parts)
    steps = ledger.resolver.resolve(phrases, lead, ledger.book, lead)[0].steps if phrases else []
    return [step.meaning for step in steps if step.meaning and not step.meaning.is_void]


def _is_a_garrison(ledger: Ledger, meaning: Meaning) -> bool:
    return any(
        isinstance(x, Placement) and ledger.sight.armies[x.territory] == x.armies for x in meaning.adds
    )


def hear_commands(ledger: Ledger, clause: Clause) -> None:
    """A command that acts must be no question, and most of what follows the orders in its clause."""
    if not clause.has("COMMAND") or not (clause.mood == "order" or clause.mark in ("HEDGE", "MUSE")):
        return
    words = clause.words
    since = max((at + 1 for at, word in enumerate(words) if word.kind in THINGS), default=0)
    at, word = next((at, word) for at, word in reversed(list(enumerate(words))) if word.kind == "COMMAND")
    size, after = len(ledger.text[word.start : word.end].split()), kinds_of(words[at + 1 :])
    after = [kind for kind in after if kind not in SKIPPED]
    odd = sum(kind in UNKNOWN or kind in VERBS for kind in (*kinds_of(words[since:at]), *after)) + (
        at < since
    )
    # "o almoço tá pronto", "terminei o relatório", and "pronto para perder" with no orders.
    has_subject = any(a.value in _DETERMINERS and b.kind in UNKNOWN for a, b in pairwise(words[since:at]))
    has_object = after[0] in _OBJECTS if after else clause.runs_on and not ledger.taken
    is_plain = clause.mood == "order" and not has_subject and not (size == 1 and has_object) and odd <= size
    if is_plain or word.value not in ACTS:
        ledger.said += [each for each in words[min(since, at) : at + 1] if each.kind == "COMMAND"]
