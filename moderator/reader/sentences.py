"""Enters a sentence in the ledger: first what it takes back or only mentions, and then what it orders."""

from itertools import groupby, pairwise

from moderator.reader.book import RECENT, Book, armies_of, lands_of
from moderator.reader.cancelling import THAT, cancel
from moderator.reader.clauses import TAKING_BACK, THINGS, Clause, Mood, cut
from moderator.reader.diagnosis import Setting
from moderator.reader.drafts import Lead, Meaning, swapping
from moderator.reader.ledger import Ledger
from moderator.reader.neighbours import EXCEPTING
from moderator.reader.overhearing import hear_commands, overhear, weigh
from moderator.reader.scopes import clauses
from moderator.reader.taking import take_orders
from moderator.reader.words import AMOUNTS, NAMES, Word, is_sure_name, kinds_of, meaningful
from moderator.rules.orders import Attack, Placement

_SWAPPING = ("substitu", "replace", "swap")
_FOR = ("por", "pelo", "pela", "pra", "para", "pro", "for", "with")
_FORMAL = ("movo", "mover", "remanej")
_MENTIONS = 4  # The names that an order may pick up from the talk around it.


def enter(
    ledger: Ledger, words: list[Word], lead: Lead, heading: Lead, above: Mood, setting: Setting
) -> tuple[Lead, Clause]:
    """Returns the lead that the sentence leaves, and its last clause."""
    if ledger.book.standing or ledger.book.own:
        words = _without_an_emptied_continent(ledger, _without_a_swap(ledger, words))
        words = _with_old_amounts(_with_old_names(_with_swaps(words), ledger.book), ledger.book)
    parts = clauses(words, above)
    ledger.sentences.append(parts)
    if setting is Setting.ALONE and sum(not clause.has("LINE") for clause in parts) > 1:
        setting = Setting.CHAT
    for clause in parts:
        verbs = (ledger.text[word.start : word.end] for word in clause.words if word.kind == "MOVE")
        clause.is_formal = any(verb == "MOVE" or verb.lower().startswith(_FORMAL) for verb in verbs)
        ledger.just_changed |= clause.mark == "FIX" and not ledger.book.own  # "…, na verdade"
    last = Clause()
    for is_fix, group in groupby(parts, lambda clause: clause.mood == "fix"):
        run = list(group)
        if is_fix:
            _correct(ledger, run[0], last)
        else:
            lead = _enter_run(ledger, run, lead, heading, setting)
        last = run[-1]
    return lead, last


def _without_a_swap(ledger: Ledger, words: list[Word]) -> list[Word]:
    """ "inverte o Peru e o Brasil" has their amounts change places. Returns what is left to read."""
    kinds, names = kinds_of(words), [word for word in words if is_sure_name(word)]
    if "SWAP" not in kinds or len(names) != 2 or not AMOUNTS.isdisjoint(kinds) or "NEVER" in kinds:
        return words
    match [
        [line for line in ledger.book.revisable if lands_of(line)[-1:] == (name.value,)] for name in names
    ]:
        case [[Placement() | Attack() as one], [Placement() | Attack() as other]] if one != other:
            ledger.take(swapping(one, other), words)
            return [word for word in words if word.kind in ("SWAP", "COMMAND")]
    return words


def _without_an_emptied_continent(ledger: Ledger, words: list[Word]) -> list[Word]:
    """ "Os dois da Ásia vão pra Groenlândia" takes back what he had placed there."""
    if not ledger.sight.placing:
        return words
    shape, lands = meaningful(words), ledger.sight.board.territories
    things = [word for word in shape if word.kind in THINGS]
    if kinds_of(things) != ["NUMBER", "CONTINENT", "TERRITORY"]:
        return words
    amount, continent, target = things
    link, goal = (shape[shape.index(each) - 1] for each in (continent, target))
    placed = (line for line in ledger.book.revisable if isinstance(line, Placement))
    there = tuple(line for line in placed if lands[line.territory].continent == continent.value)
    is_all = there and str(sum(line.armies for line in there)) == amount.value
    is_elsewhere = ledger.sight.holds(target.value) and lands[target.value].continent != continent.value
    if not ((link.kind, goal.kind) == ("FROM", "TO") and is_all and is_elsewhere):
        return words
    if not any(x.mood == "order" and {continent, target} <= {*x.words} for x in clauses(words, "order")):
        return words
    ledger.take(Meaning(0, drops=there), [link, continent])
    return [word for word in words if word not in (link, continent)]


def _with_swaps(words: list[Word]) -> list[Word]:
    """ "troca o Peru pelo Brasil" is about no cards."""
    kinds = kinds_of(words)
    verbs = (at for at, word in enumerate(words) if word.kind == "TRADE" or word.value.startswith(_SWAPPING))
    verb = next(verbs, len(words))
    link = next((at for at in range(verb, len(words) - 1) if words[at].value in _FOR), 0)
    old, new = kinds[verb + 1 : link], kinds[link:]
    is_of_cards = old.count("TERRITORY") > 2 or {"CARDS", "AND", "CELL", "JOKER", "PLACE"}.intersection(old)
    if not link or is_of_cards or not ("TERRITORY" in old + new or "NUMBER" in old):
        return words
    is_whole = "TERRITORY" in old and new.count("TERRITORY") > 1  # Another order takes its place.
    is_spelt_out = new.count("TERRITORY") > 1 and "ATTACK" in new  # "troca o ataque por Egito ataca Sudão"
    swapped = {verb: "INSTEAD" if is_whole else "CHANGE", link: "CELL" if is_whole or is_spelt_out else "TO"}
    return [word._replace(kind=swapped.get(at, word.kind)) for at, word in enumerate(words)]


def _with_old_names(words: list[Word], book: Book) -> list[Word]:
    """In "China não Mongólia" and "não é a China é a Mongólia", the one that he had ordered goes."""
    ordered = {land for line in book.standing[-RECENT:] for land in lands_of(line)}
    first, last, *_ = *(at for at, word in enumerate(words) if word.kind == "TERRITORY"), 0, 0
    between = {"FILLER" if word.value == "era" else word.kind for word in words[first + 1 : last]}
    is_denied = between == {"NEVER"} or (between == {"FILLER"} and "NEVER" in kinds_of(words[:first])[-3:])
    if not (first < last and (is_denied or between == {"FIX"})):
        return words
    new, old = sorted((words[first], words[last]), key=lambda word: word.value in ordered)
    if new.value in ordered or old.value not in ordered or (between == {"FILLER"} and old != words[first]):
        return words
    start = first if "NEVER" in between else 0
    instead, pause = words[start]._replace(kind="INSTEAD"), words[last - 1]._replace(kind="CELL")
    if old == words[first]:
        return [*words[:start], instead, old, pause, *words[last:]]
    return (
        [*words[: first + 1], pause, pause._replace(kind="INSTEAD"), *words[last:]]
        if "NEVER" in between
        else words
    )


def _with_old_amounts(words: list[Word], book: Book) -> list[Word]:
    """ "é 4 não 3" takes back the 3 that stands, where dictation would be correcting a 4."""
    old = {str(armies_of(line)) for line in book.standing[-RECENT:]}
    is_old = kinds_of(words[-3:]) == ["NUMBER", "NEVER", "NUMBER"] and words[-1].value in old
    return words[:-2] if is_old and words[-3].value not in old else words


def _correct(ledger: Ledger, clause: Clause, last: Clause) -> None:
    written = ledger.book.written
    ledger.open_to_change()
    ledger.cues.add("FIX")
    ledger.dropped.clear()  # It may be the cancelling that he takes back.
    if written and clause.mark != "FIX" and last.mood == "order":
        order = ledger.taken[-1]
        if (
            "\n" not in ledger.text[order[-1].end : clause.words[-1].end]
        ):  # After a bare "não", more must follow.
            ledger.doubt("unchanged", [*order, *clause.words], [Meaning(0, drops=written[-1:])])


def _enter_run(ledger: Ledger, run: list[Clause], lead: Lead, heading: Lead, setting: Setting) -> Lead:
    run, spared = _without_exceptions(run) if ledger.sight.placing else (run, ())
    _note_cues(ledger, run)
    nearby = [word.value for clause in run if clause.mood == "order" for word in clause.words]
    for clause, following in zip(run, [*run[1:], Clause()], strict=True):
        if (
            clause.mood in TAKING_BACK
            and clause.is_bare
            and following.has("COLON")
            and following.is_inherited
        ):
            continue  # "remover: …" names what it is about below.
        if clause.mood in TAKING_BACK:
            earlier = (word for each in run[: run.index(clause)] for word in each.words if is_sure_name(word))
            topic = [*lead.topics, *(word.value for word in earlier)][-1:]
            cancel(ledger, clause, [*nearby, *topic] if _points_back(clause) else nearby)
        elif clause.mood in ("talk", "aside"):
            overhear(ledger, clause)
        hear_commands(ledger, clause)
    lead = _informed(lead, ledger, run)._replace(spared=spared)
    if doubted := [clause for clause in run if clause.mood == "doubt"]:
        weigh(ledger, doubted, lead)
    if live := [clause for clause in run if clause.mood == "order"]:
        lead = take_orders(ledger, live, lead, heading, setting)
        ledger.just_changed = lead.just_changed
    return lead


def _points_back(clause: Clause) -> bool:
    return bool(clause.values & THAT) or (clause.mood == "deny" and not clause.has(NAMES))


def _without_exceptions(run: list[Clause]) -> tuple[list[Clause], tuple[str, ...]]:
    """ "um em cada, menos no Brasil" cancels nothing. Returns the lands that it leaves out, too."""
    for at, clause in enumerate(run if any(each.has("EACH") for each in run) else ()):
        order = [word for word in clause.words if word.start < clause.marked]
        rest = clause.words[len(order) :]
        if clause.mood == "cancel" and rest[0].value in EXCEPTING and AMOUNTS.isdisjoint(kinds_of(rest)):
            return [*run[:at], *cut(order), *run[at + 1 :]], tuple(word.value for word in rest)
    return run, ()


def _note_cues(ledger: Ledger, run: list[Clause]) -> None:
    """The words that say whether he adds to his orders, changes them or starts afresh."""
    live = [word for clause in run if clause.mood == "order" for word in clause.words]
    kinds = kinds_of(live)
    ledger.cues |= {kind for clause in run if clause.mood in ("order", "aside") for kind in clause.kinds}
    if any(clause.mark == "MUSE" and clause.has("ALSO") and not clause.has(NAMES) for clause in run):
        ledger.cues.add("ALSO")  # "posso atacar mais um?"
    ledger.kept |= {word.value for clause in run if clause.mark in ("KEEP", "ONLY") for word in clause.words}
    goes_on = kinds[:1] == ["AND"] or kinds[:2] == ["PLUS", "TERRITORY"]
    if goes_on and not ledger.taken and any(map(is_sure_name, live)):
        ledger.cues.add("ALSO")
    if "CHANGE" in kinds and not NAMES.intersection(kinds) and {"ALL", "LABEL"}.issubset(kinds):
        ledger.cues.add("AFRESH")  # "troca todas as minhas ordens por estas"
    is_amended = any(a.mark == "KEEP" and a.has(NAMES) and b.has("BUT") for a, b in pairwise(run))
    if "CHANGE" in kinds or "SWAP" in kinds or is_amended:
        ledger.open_to_change()


def _informed(lead: Lead, ledger: Ledger, run: list[Clause]) -> Lead:
    talk = [
        each
        for each in run
        if each.mood in ("talk", "aside", "doubt", "deny") and each.mark not in ("WHEN", "IF")
    ]
    mentions = tuple(word.value for clause in talk for word in clause.words if is_sure_name(word))
    staying = [word for clause in run if clause.mark == "STAY" for word in clause.words]
    return lead._replace(
        topics=(*lead.topics, *mentions)[-_MENTIONS:],
        mentions=mentions[-_MENTIONS:],
        reserve=max([0, *(int(word.value) for word in staying if word.kind == "NUMBER")]),
        adding=ledger.has_cue("ALSO", "KEEP", "ADD"),
        changing=ledger.has_cue("CHANGE", "SWAP", "FIX") or ledger.just_changed,
        just_changed=ledger.just_changed,
    )
