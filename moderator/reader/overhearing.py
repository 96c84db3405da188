"""What is made of clauses that give no order outright: talk, hedged orders, and commands in passing."""

from itertools import accumulate, groupby, pairwise

from moderator.reader.book import Route
from moderator.reader.clauses import SUBJECTS, THINGS, Clause, is_own_verb
from moderator.reader.drafts import Lead, Meaning, together
from moderator.reader.ledger import Ledger
from moderator.reader.parser import parse
from moderator.reader.words import (
    NAMES,
    NUMBERS,
    UNKNOWN,
    VERBS,
    is_figure,
    is_sure_name,
    kinds_of,
    meaningful,
)
from moderator.rules.orders import Placement

_DETERMINERS = ("o", "a", "os", "as", "meu", "minha", "the", "my")
_POINTING = (*_DETERMINERS, "essa", "esse", "esta", "este")
_POINTED_AT = (["TERRITORY"], ["CONTINENT"], ["ATTACK"])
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
    if (
        sure and kinds_of(meaningful(clause.words)[:1]) == ["OR"] and ledger.taken
    ):  # "2 na China. Ou será no Japão"
        ledger.doubt("doubtful", clause.words)
    if clause.has("ELSE") and clause.has("ATTACK"):
        ledger.cues.add("NO_MORE")
    if sure and (clause.mark in _MAY_CANCEL or (clause.mood == "doubt" and clause.unknown)):
        ledger.doubt("unchanged", clause.words, is_meant=False)
    if clause.has(NAMES) and clause.has(NUMBERS) and not ledger.sight.blind:
        _doubt_its_mark(ledger, clause)


def _doubt_its_mark(ledger: Ledger, clause: Clause) -> None:
    """The word that made it talk may be about something else than a whole order beside it."""
    is_weak = clause.mark in _WEAK and (clause.unknown > 0 or clause.mark == "OTHERS" or ledger.sight.placing)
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
        found = _placements_proper(ledger, part, lead) or _meanings(ledger, part, lead)
        words = [word for clause in part for word in clause.words]
        kinds = set(kinds_of(words))
        if (
            ledger.sight.blind
        ):  # "Brasil 3, acho" is an order in doubt, and "acho que o Brasil tem 3" is talk.
            found *= part[0].mark != "HEDGE" or any(
                w.kind in NAMES and w.start < part[0].marked for w in words
            )
        elif kinds & (SUBJECTS | {"WHEN", "WORD", "DID"}) and "OR" not in kinds:
            is_his = any(map(is_own_verb, words)) and "WHEN" not in kinds
            found = [each for each in found if not (each.is_loose or (each.rivals and not is_his))]
        if found:
            ledger.doubt("doubtful", words, (len(found) == 1 and found[0].rivals) or [together(found)])
    for clause in doubted * (len(ledger.doubts) == count):
        overhear(ledger, clause)


def _placements_proper(ledger: Ledger, part: list[Clause], lead: Lead) -> list[Meaning]:
    """In "2 na França se o Bruno reforçar a Argélia", the Argélia is no target."""
    own = [
        each for each in part if not (each.has("IF") and each.has(SUBJECTS, "PERSON")) or each.has(NUMBERS)
    ]
    found = _meanings(ledger, own, lead) if ledger.sight.placing and own and own != part else []
    return found * all(isinstance(line, Placement) for each in found for line in each.adds)


def weigh_a_correction(ledger: Ledger) -> None:
    """ "*Argentina" may mend an order, or some other mail, so he is asked."""
    situation = ledger.sight.situation
    parts = [clause for sentence in ledger.sentences for clause in sentence if clause.mood == "order"]
    if ledger.taken or not ledger.book.standing or situation.amending or situation.questions:
        return
    if not all(ledger.sight.holds(each.territory) for each in situation.standing.placements):
        return  # It is plainly about that one.
    if found := [x for x in _meanings(ledger, parts, Lead(changing=True, just_changed=True)) if x.drops]:
        ledger.doubts.clear()
        ledger.doubt(
            "doubtful", [word for clause in parts for word in clause.words], found[0].rivals or found[:1]
        )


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
    """A command must be no question, and most of what follows the orders in its clause."""
    if clause.mood == "cancel" and clause.words[0][:2] == ("COMMAND", "wait"):
        ledger.said.append(clause.words[0])  # "ainda não acabei tira um do Peru"
    if not clause.has("COMMAND") or not (clause.mood == "order" or clause.mark in ("HEDGE", "MUSE", "WHY")):
        return
    words = clause.words
    since = max((at + 1 for at, word in enumerate(words) if word.kind in THINGS), default=0)
    at = max(at for at, word in enumerate(words) if word.kind == "COMMAND")
    said = [word for word in words[min(since, at) : at + 1] if word.kind == "COMMAND"]
    phrase, before, after = (
        ledger.text[words[at].start : words[at].end].lower(),
        words[since:at],
        words[at + 1 :],
    )
    size, is_last = len(phrase.split()), not meaningful(after)
    odd = sum(word.kind in UNKNOWN | VERBS for word in (*before, *after)) + (at < since)
    # "o almoço tá pronto", "terminei o relatório", and "pronto para perder" with no orders.
    has_subject = any(
        a.value in _DETERMINERS and (b.kind in UNKNOWN or b.value == "soma") for a, b in pairwise(before)
    )
    # "os dois que podem ir", "um livro que não terminei"
    has_subject |= (
        kinds_of(words[:at][-2:])[:1] in (["NUMBER"], ["ALL"], ["WORD"]) and words[at - 1].value == "que"
    )
    has_object = (clause.runs_on and not ledger.taken) if is_last else meaningful(after)[0].kind in _OBJECTS
    # "até o fim da rodada", "os outros podem ir"
    leading = kinds_of(meaningful(words[:at]))
    has_subject |= (
        leading[-1:] in (["TO"], ["IN"], ["FROM"]) and bool(before) and before[-1].value in _DETERMINERS
    )
    has_subject |= phrase.startswith("complet") and leading[-1:] == ["WORD"]  # "elenco completo"
    has_subject |= kinds_of(after[:1]) == ["IN"] and "CARDS" in kinds_of(after)  # "pode dar baixa nas cartas"
    has_subject |= phrase == "me espera" and leading in (["CONTINENT"], ["TERRITORY"])
    has_subject |= leading == ["REST"] or (leading[-1:] == ["IN"] and not is_last)
    has_subject |= kinds_of(after[:2]) == ["WITH", "NUMBER"]  # "que a Argélia feche a fase com 5"
    # "bora fechar essa América"
    has_subject |= any(word.value in _POINTING for word in after[:1]) and kinds_of(after[1:2]) in _POINTED_AT
    if clause.mood == "order" and not (has_subject or (size == 1 and has_object) or odd > size):
        ledger.said += said
    elif words[at].value == "ready" and not clause.has("HEDGE", "MUSE", "NEVER", "IF", "WHEN"):
        # "…que eu terminei" and "fechou, tio" will do below orders.
        is_his = is_last and phrase.endswith("ei")
        rest = kinds_of(meaningful(after))
        if is_his or (
            odd == len(rest) and 0 < odd <= 1 + (not before) and not clause.mark and {*rest} <= UNKNOWN
        ):
            ledger.said.append(words[at]._replace(guesses=("ready",)))
