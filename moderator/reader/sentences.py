"""Enters a sentence in the ledger: first what it takes back or only mentions, and then what it orders."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from moderator.reader.book import touches
from moderator.reader.cancelling import cancellings, freed_by
from moderator.reader.diagnosis import Setting
from moderator.reader.drafts import Draft, Lead, Meaning
from moderator.reader.ledger import Ledger
from moderator.reader.parser import parse
from moderator.reader.reading import ACTS, Remark
from moderator.reader.scopes import Clause, Mood, clauses
from moderator.reader.taking import take_orders, together
from moderator.reader.words import (
    AMOUNTS,
    NAMES,
    SKIPPED,
    UNKNOWN,
    VERBS,
    Word,
    is_figure,
    is_sure_name,
    kinds_of,
    quote,
)
from moderator.rules.orders import Placement

_SWAPPING = ("por", "pelo", "pela", "pra", "para", "pro", "for", "with")
_REPLACING = ("substitu", "replace", "swap")
_DETERMINERS = ("o", "a", "os", "as", "meu", "minha", "the", "my")
_OBJECTS = UNKNOWN | NAMES | AMOUNTS | {"FROM", "WITH"}
_FORMAL = ("movo", "mover", "remanej")


def enter(
    ledger: Ledger, words: list[Word], lead: Lead, heading: Lead, above: Mood, setting: Setting
) -> tuple[Lead, Clause]:
    """Returns the lead that the sentence leaves, and its last clause."""
    parts = clauses(_with_swaps(words) if ledger.book.standing or ledger.book.own else words, above)
    setting = (
        Setting.CHAT
        if setting is Setting.ALONE and sum("LINE" not in each.kinds for each in parts) > 1
        else setting
    )
    for clause in parts:
        verbs = [ledger.text[word.start : word.end] for word in clause.words if word.kind == "MOVE"]
        clause.is_formal = any(verb.isupper() or verb.lower().startswith(_FORMAL) for verb in verbs)
    ledger.just_changed |= not ledger.book.own and any(
        clause.mark == "FIX" for clause in parts
    )  # "…, na verdade"
    for is_fix, group in groupby(parts, lambda clause: clause.mood == "fix"):
        run = list(group)
        if is_fix:
            _correct(
                ledger,
                run[0],
                follows_order=parts[parts.index(run[0]) - 1].mood == "order" or run[0] is parts[0],
            )
            continue
        lead = _before_the_orders(ledger, run, lead)
        if doubted := [clause for clause in run if clause.mood == "doubt"]:
            _weigh(ledger, doubted, lead)
        if live := [clause for clause in run if clause.mood == "order"]:
            lead = take_orders(ledger, live, lead, heading, setting)
            ledger.just_changed = lead.just_changed
    return lead, parts[-1]


def _with_swaps(words: list[Word]) -> list[Word]:
    """ "troca o Peru pelo Brasil" is about no cards."""
    kinds = kinds_of(words)
    at = next(
        (
            index
            for index, word in enumerate(words)
            if word.kind == "TRADE" or word.value.startswith(_REPLACING)
        ),
        len(words),
    )
    link = next((index for index in range(at, len(words) - 1) if words[index].value in _SWAPPING), 0)
    between = kinds[at + 1 : link]
    if not link or between.count("TERRITORY") > 2 or {"CARDS", "AND", "CELL", "JOKER", "PLACE"} & {*between}:
        return words
    swapped = {at: "CHANGE", link: "TO"} if "TERRITORY" in kinds[at:] or "NUMBER" in between else {}
    if "TERRITORY" in between and kinds[link:].count("TERRITORY") > 1:  # A whole order takes its place.
        swapped = {at: "INSTEAD", link: "CELL"}
    return [word._replace(kind=swapped.get(index, word.kind)) for index, word in enumerate(words)]


def _open_to_change(ledger: Ledger) -> None:
    book, ledger.just_changed = ledger.book, True
    ledger.book = book._replace(earlier=book.earlier + book.written, written=())


def _correct(ledger: Ledger, clause: Clause, follows_order: bool) -> None:
    book = ledger.book
    _open_to_change(ledger)
    ledger.cues.add("FIX")
    is_near = book.written and "\n" not in ledger.text[ledger.taken[-1][-1].end : clause.words[-1].end]
    if clause.mark != "FIX" and is_near and follows_order:
        # After a bare "não", another order must follow.
        ledger.doubt("unchanged", [*ledger.taken[-1], *clause.words], [Meaning(0, drops=book.written[-1:])])


def _before_the_orders(ledger: Ledger, run: list[Clause], lead: Lead) -> Lead:
    live = [word for clause in run if clause.mood == "order" for word in clause.words]
    ledger.cues |= {kind for clause in run if clause.mood in ("order", "aside") for kind in clause.kinds}
    if (
        not ledger.taken
        and (kinds_of(live[:1]) == ["AND"] or kinds_of(live[:2]) == ["PLUS", "TERRITORY"])
        and any(map(is_sure_name, live))
    ):
        ledger.cues.add("ALSO")
    ledger.kept |= {word.value for clause in run if clause.mark in ("KEEP", "ONLY") for word in clause.words}
    topics, reserve = [], 1
    is_amended = any(a.mark == "KEEP" and a.has(NAMES) and "BUT" in b.kinds for a, b in pairwise(run))
    if is_amended or "CHANGE" in kinds_of(live):
        _open_to_change(ledger)
    for clause in run:
        if clause.mood in ("cancel", "deny", "only"):
            _cancel(ledger, clause, [word.value for word in live])
        elif clause.mood in ("talk", "aside"):
            _overhear(ledger, clause)
            if clause.is_whole and not ledger.sight.blind and _may_be_misjudged(clause):
                found = _meanings(ledger, [clause], Lead())
                if found := [each for each in found if not (each.is_guess or _is_a_garrison(ledger, each))]:
                    ledger.doubt("which", clause.words, [together(found)], is_meant=False)
            topics += [word.value for word in clause.words if is_sure_name(word) and clause.mark != "WHEN"]
        if clause.mood == "order" or clause.mark in ("HEDGE", "MUSE"):
            _hear_commands(ledger, clause)
        if clause.mark == "STAY":
            reserve = max([reserve, *(int(word.value) for word in clause.words if word.kind == "NUMBER")])
    return lead._replace(
        topics=(*lead.topics, *topics)[-4:],
        mentions=tuple(topics[-4:]),
        reserve=reserve,
        adding=ledger.has_cue("ALSO", "KEEP", "ADD"),
        changing=ledger.has_cue("CHANGE", "FIX") or ledger.just_changed,
        just_changed=ledger.just_changed,
    )


def _cancel(ledger: Ledger, clause: Clause, nearby: list[str]) -> None:
    book, sight = ledger.book, ledger.sight
    if ready := [word for word in clause.words if word[:2] == ("COMMAND", "ready")]:
        ledger.said.append(ready[0]._replace(value="wait"))
        return
    draft = Draft(parse([clause]), sight, Lead(), book)
    is_named = clause.has(NAMES | {"PERSON"})
    pool = (*book.standing, *book.own) if clause.mood == "cancel" else book.revisable
    pool = tuple(line for line in pool if is_named or not touches(line, ledger.kept))
    if clause.mood == "only" and (
        draft.amount or not any(touches(line, (w.value for w in clause.words)) for line in pool)
    ):  # "fica só:", above what is to stand.
        ledger.cues |= {"AFRESH"} if is_named or not ledger.taken else set()
        clause.mood = "order" if is_named else "aside"
        return
    is_vague = clause.unknown and not (is_named or clause.has(VERBS | AMOUNTS | {"LABEL"}))
    ways = [] if is_vague else cancellings(clause, draft, pool)
    ways = [way for way in ways if touches(way.drops[0], nearby)] or ways
    if len(ways) == 1 and clause.unknown <= 3:
        is_all = len(ways[0].drops) > 1 and not is_named
        ledger.take(ways[0], clause.words)
        ledger.book = ledger.book._replace(freed=book.freed + freed_by(ways[0]) * (not is_all))
        ledger.cues.add("RETRACT")
    elif ways:
        ledger.cues |= {"AFRESH"} if clause.is_bare else set()  # "Desconsidere. O certo é: …"
        ledger.doubt("unchanged" if clause.is_bare or len(ways) == 1 else "which", clause.words, ways)
    elif (
        clause.mark == "RETRACT" and clause.is_whole and (sight.marching or sight.step == "cuts") and not pool
    ):
        clause.mood = "order"  # "tira 2 do Peru e põe no Brasil"
    elif clause.mood == "cancel" and clause.mark != "INSTEAD" and draft.phrases and clause.unknown < 2:
        ledger.doubt("doubtful" if sight.blind else "no_such_order", clause.words)
    else:
        ledger.cues |= {"IDLE"} if "ATTACK" in clause.kinds and not is_named else set()
        _overhear(ledger, clause)


def _overhear(ledger: Ledger, clause: Clause) -> None:
    """Talk that is like an order is shown to him, and may yet be asked about."""
    sure = sum(map(is_sure_name, clause.words))
    if (
        (clause.has(VERBS) and sure)
        or (any(map(is_figure, clause.words)) and sure)
        or (sure > 1 and not clause.unknown)
    ) or ("TRADE" in clause.kinds and clause.mark not in ("NEVER", "WHY") and not clause.is_inherited):
        ledger.remarks.append(Remark("talk", quote(ledger.text, clause.words)))
    if sure and clause.mark in ("STATE", "STAY", "NEVER", "HOME", "DID", "MUSE", "HEDGE"):
        ledger.doubt("unchanged", clause.words, is_meant=False)


def _weigh(ledger: Ledger, doubted: list[Clause], lead: Lead) -> None:
    """Who hedges an order expects something to happen."""
    blind, is_asked = ledger.sight.blind, False
    for part in _by_semicolons(doubted):
        found, words = _meanings(ledger, part, lead), [word for clause in part for word in clause.words]
        if blind:  # "Brasil 3, acho" is an order in doubt, and "acho que o Brasil tem 3" is talk.
            found *= part[0].mark != "HEDGE" or any(
                word.kind in NAMES and word.start < part[0].marked for word in words
            )
        elif {"OTHERS", "PERSON", "WHEN", "WORD"}.intersection(kinds_of(words)) and "OR" not in kinds_of(
            words
        ):
            found = [meaning for meaning in found if not (meaning.is_loose or meaning.rivals)]
        if found:
            ledger.doubt(
                "doubtful",
                words,
                found[0].rivals if len(found) == 1 and found[0].rivals else [together(found)],
            )
            is_asked = True
    for clause in () if is_asked else doubted:
        _overhear(ledger, clause)


def _meanings(ledger: Ledger, parts: list[Clause], lead: Lead) -> list[Meaning]:
    """The legal orders that they would be."""
    phrases = parse(parts)
    steps = ledger.resolver.resolve(phrases, lead, ledger.book, lead)[0].steps if phrases else []
    return [step.meaning for step in steps if step.meaning and not step.meaning.is_void]


def _may_be_misjudged(clause: Clause) -> bool:
    """Its mood comes from a heading, or from a word that may be about something else."""
    is_weak = clause.mark in ("DID", "STATE", "OTHERS", "WHY") and clause.unknown > 0
    return (is_weak or not clause.mark) and not clause.has(frozenset({"WHEN", "HEDGE", "PERSON"}))


def _is_a_garrison(ledger: Ledger, meaning: Meaning) -> bool:
    return any(
        isinstance(x, Placement) and ledger.sight.armies[x.territory] == x.armies for x in meaning.adds
    )


def _by_semicolons(parts: Sequence[Clause]) -> list[list[Clause]]:
    runs: list[list[Clause]] = []
    for clause in parts:
        runs += [[]] * (not runs or "SEMICOLON" in clause.kinds)
        runs[-1] = [*runs[-1], clause]
    return runs


def _hear_commands(ledger: Ledger, clause: Clause) -> None:
    """A command that acts must be most of what follows the orders in its clause, and no question."""
    kinds = kinds_of(clause.words)
    since = max((at + 1 for at, kind in enumerate(kinds) if kind in NAMES | AMOUNTS), default=0)
    for at, word in enumerate(clause.words):
        if word.kind == "COMMAND":
            size = len(ledger.text[word.start : word.end].split())
            before, after = kinds[since:at], [kind for kind in kinds[at + 1 :] if kind not in SKIPPED]
            has_subject = any(
                a.value in _DETERMINERS and b.kind in UNKNOWN for a, b in pairwise(clause.words[since:at])
            )
            has_object = size == 1 and (
                (after[:1] and after[0] in _OBJECTS) or (clause.runs_on and not after)
            )
            odd = sum(kind in UNKNOWN | VERBS for kind in (*before, *after)) + (at < since)
            is_plain = clause.mood == "order" and not (has_subject or has_object) and odd <= size
            if is_plain or word.value not in ACTS:
                ledger.said.append(word)
