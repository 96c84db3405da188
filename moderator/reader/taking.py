"""Takes the orders of a sentence's best reading, as far as they are sure."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Sequence

from moderator.reader.book import Route, lands_of
from moderator.reader.clauses import Clause
from moderator.reader.diagnosis import Setting, fault, is_meant
from moderator.reader.drafts import GUESS, Draft, Lead, Meaning, together
from moderator.reader.groups import CHEAP, WEAK
from moderator.reader.ledger import Doubt, Ledger
from moderator.reader.parser import Phrase, parse
from moderator.reader.reading import Problem
from moderator.reader.resolve import Path, Step
from moderator.reader.words import AMOUNTS, Word


def take_orders(ledger: Ledger, live: list[Clause], lead: Lead, heading: Lead, setting: Setting) -> Lead:
    phrases = parse(live)
    if not phrases:
        _leave(ledger, [word for clause in live for word in clause.words], lead, setting)
        return lead
    best, *others = ledger.resolver.resolve(phrases, lead, ledger.book, heading)
    others = [path for path in others if _effect(path) != _effect(best)]
    readings = [{step[:2]: step for step in path.steps} for path in (best, *others)]
    agreed = {key: step for key, step in readings[0].items() if all(key in each for each in readings)}
    if others:
        options = [
            together([s.meaning for key, s in each.items() if s.meaning and key not in agreed])
            for each in readings
        ]
        disputed = [
            phrase for key, step in readings[0].items() if key not in agreed for phrase in step.phrases
        ]
        ledger.doubt("unclear" if ledger.sight.blind else "which", _words(disputed), options)
    used = {phrase.clause for step in best.steps if step.meaning for phrase in step.phrases}
    setting = Setting.ORDERS if used and setting is not Setting.SIGNATURE else setting
    for run in _runs(list(agreed.values()), ledger.sight.blind):
        found = [phrase for step in run for phrase in step.phrases]
        spoilt = [step.meaning for step in run if step.meaning]
        if spoilt and len(run) == 1:
            _keep(ledger, run[0], spoilt[0], setting)
        elif any(phrase.skip > CHEAP for phrase in found) or len(run[0].phrases) > 1:
            _leave(ledger, _words(found, () if spoilt else used), run[0].lead, setting, spoilt)
    return best.lead


def _effect(path: Path) -> Counter[object]:
    meanings = [step.meaning for step in path.steps if step.meaning]
    return Counter(each for meaning in meanings for each in (*meaning.adds, *zip(meaning.drops)))


def _keep(ledger: Ledger, step: Step, meaning: Meaning, setting: Setting) -> None:
    draft, words = Draft(step.phrases, ledger.sight, step.lead, ledger.book), _words(step.phrases)
    is_shaky = _is_shaky(draft, meaning)
    ledger.counted |= {phrase.word.start for phrase in step.phrases}
    if setting is Setting.SIGNATURE and not draft.own_verb and (draft.unknown or meaning.is_loose):
        _leave(ledger, words, step.lead, setting)
    elif is_shaky or meaning.rivals:
        problem = fault(ledger, words, step.lead)
        if problem.trouble not in ("continent", "ambiguous_name"):
            problem = Problem("which" if meaning.rivals else "doubtful", problem.text)
        meant = not is_shaky or bool(draft.amount) or is_meant(ledger.text, words, setting)
        ledger.doubts.append(Doubt(problem, words, meaning.rivals or (meaning,), meant))
    elif meaning.is_loose:
        ledger.doubt("no_number", words, [meaning])
    else:
        ledger.take(meaning, words)
        ledger.inferred |= draft.unknown > 0
        if draft.unknown and not any(phrase.verb for phrase in step.phrases):
            ledger.weak |= dict.fromkeys(meaning.adds, words)
        ledger.cues |= _cues(draft, meaning)
        lands = [land for line in meaning.adds for land in (*lands_of(line), *getattr(line, "cards", ()))]
        for word in (place.word for place in draft.places):
            if land := next((land for land in lands if land in word.guesses), ""):
                ledger.remark("corrected", [word], land)


def _is_shaky(draft: Draft, meaning: Meaning) -> bool:
    """The more was guessed, the fewer unknown words may stand around it."""
    tolerance = 1 + 2 * bool(draft.own_verb) + bool(draft.lead.verb) + (meaning.cost < GUESS)
    tolerance -= bool(meaning.drops) and not (draft.amount or draft.own_verb or draft.places[0].link)
    if not (
        draft.own_verb or meaning.drops or draft.sight.placing or draft.counts("WITH")
    ) and draft.amounts == ("ALL",):
        tolerance = 0  # "Brasil acima de tudo"
    if meaning.drops and not ("TERRITORY" in draft.kinds or draft.own_verb):
        tolerance = 0  # "Ratifico os outros dois"
    if meaning.is_loose:
        tolerance = max(tolerance - 5 + 2 * len(draft.places), 0)
    amounts = (
        [word.kind for word in draft.amount.clause.words if word.kind in AMOUNTS] if draft.amount else []
    )
    if amounts == ["ALL", "NUMBER"] and draft.unknown and not draft.sight.placing and not draft.sight.blind:
        return True  # "com todos salvo dois"
    return (meaning.is_guess or meaning.is_loose) and draft.unknown > tolerance


def _cues(draft: Draft, meaning: Meaning) -> set[str]:
    """What the way it is put says of how it meets his other orders."""
    placing, verb = draft.sight.placing, draft.own_verb
    is_shifted = placing and meaning.drops and lands_of(meaning.adds[-1]) != lands_of(meaning.drops[0])
    is_reinforcement = verb == "PLACE" and meaning.is_guess and not placing
    is_the_rest = draft.amounts == ("REST",) and not (placing or draft.book.own)  # Of what stands.
    cues = {
        "PROSE": verb,
        "CHATTY": draft.is_chatty or (meaning.is_guess and verb),
        "MORE": (draft.amount and draft.amount.more) or is_shifted or is_reinforcement or is_the_rest,
    }
    return {cue for cue, holds in cues.items() if holds}


def _leave(
    ledger: Ledger, words: list[Word], lead: Lead, setting: Setting, spoilt: Sequence[Meaning] = ()
) -> None:
    meant = bool(spoilt) or is_meant(ledger.text, words, setting)
    if meant or any(word.kind in ("TERRITORY", "NUMBER", "BAD_NUMBER", "TRADE", "CARDS") for word in words):
        ledger.doubts.append(
            Doubt(fault(ledger, words, lead), words, spoilt if len(spoilt) == 1 else (), meant)
        )


def _words(phrases: Sequence[Phrase], used: Collection[Clause] = ()) -> list[Word]:
    """Theirs, and the rest of their clauses where those gave no order."""
    first, last = phrases[0], phrases[-1]
    words = [word for clause in dict.fromkeys(phrase.clause for phrase in phrases) for word in clause.words]
    start = bisect_left(words, first.start, key=lambda word: word.start) if first.clause in used else 0
    end = bisect_right(words, last.word.end, key=lambda word: word.end) if last.clause in used else len(words)
    return words[start:end] or [first.word]


def _runs(steps: list[Step], blind: bool) -> list[list[Step]]:
    """Each order alone, and what is left over together, with any order that it spoils."""
    runs: list[list[Step]] = []
    for step in steps:
        if runs and _belong_together(runs[-1][-1], step, blind):
            runs[-1].append(step)
        else:
            runs.append([step])
    return runs


def _belong_together(one: Step, other: Step, blind: bool) -> bool:
    pause = other.phrases[0].pause
    order, (stray, *more) = one.meaning or other.meaning, other.phrases if one.meaning else one.phrases
    if not order:
        is_whole = more or len(other.phrases) > 1 or (stray.kind == "AMOUNT" and stray.clause.is_whole)
        return not pause or not (is_whole or pause in ("SEMICOLON", "AND", "LINE"))
    if (one.meaning and other.meaning) or more or stray.skip <= WEAK:
        return False
    is_plain = not stray.clause.unknown
    if not blind:  # "Brasil > Argélia 3 2"
        return (
            is_plain
            and not pause
            and stray.kind == "AMOUNT"
            and isinstance(order.adds[0], Route)
            and not stray.verb
        )
    if not pause or not is_plain or other.phrases[0].verb:
        return not pause
    # "Brasil e Peru 2" and "Brasil, 3, Argélia" place nothing.
    return (
        pause in ("CELL", "COLON") and not stray.clause.is_whole if one.meaning else pause in ("CELL", "AND")
    )
