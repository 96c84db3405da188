"""Orders that he may have given and the reading lacks.

No list of words can tell these from chat, but the board can: people seldom name, amid their orders, a land
that idle armies of theirs could go to, unless they mean them to.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from moderator.reader.book import RECENT, Line, Placing, Route, lands_of
from moderator.reader.clauses import TAKING_BACK, Clause
from moderator.reader.drafts import Meaning
from moderator.reader.edits import Edits
from moderator.reader.words import Word, is_figure, is_sure_name
from moderator.rules.orders import ALL, Armies, Attack, Move, Placement

_SURELY_TALK = ("DID", "HOME", "KEEP", "WHEN", "NEVER", "ELSE", "PERSON", "WHY", "MUSE")
_WHOLE = ("ALL", "REST", "SIDES")
_BEFORE_A_GOAL = ("TO", "ATTACK")


def doubt_omissions(edits: Edits) -> None:
    ledger, sight = edits.ledger, edits.sight
    if ledger.is_talk or not edits.lines or not (sight.placing or sight.marching):
        return
    lines = [*edits.standing[-RECENT:], *edits.lines[-RECENT:]]
    asked = {word.start for doubt in ledger.doubts if doubt.is_meant for word in doubt.words}
    sentences = ledger.sentences[:RECENT]
    for sentence, following in pairwise([*sentences, []]):
        live = [clause for clause in sentence if _may_order(clause)]
        words = [word for clause in live for word in clause.words]
        if asked.isdisjoint(word.start for word in words):
            pointing = [each for each in following if _may_order(each) and each.has("THERE", "OTHERS")]
            armies = _loose_amount(edits, [*live, *pointing])
            found = _placements if sight.placing else _marches
            if options := list(dict.fromkeys(found(edits, lines, live, armies))):
                ledger.doubt("doubtful", words, options)


def _may_order(clause: Clause) -> bool:
    is_anothers = clause.mood == "talk" and (clause.is_inherited or (clause.has("ATTACK") and clause.mark))
    return not (clause.mood in TAKING_BACK or clause.mark in _SURELY_TALK or is_anothers)


def _loose_amount(edits: Edits, clauses: Sequence[Clause]) -> Armies:
    """One that gave no order, and is not what stands on a land beside it. 0 if there is none."""
    words = [word for clause in clauses for word in clause.words]
    garrisons = {str(edits.sight.armies[word.value]) for word in words if is_sure_name(word)}
    for word in words:
        if word.start not in edits.ledger.counted:
            if word.kind == "NUMBER" and is_figure(word) and word.value not in garrisons:
                return int(word.value)
            if word.kind in _WHOLE:
                return ALL
    return 0


def _names(clauses: Sequence[Clause]) -> Iterator[tuple[Clause, str, Word]]:
    """Each with its clause, and the class of the word that leads up to it."""
    for clause in clauses:
        before = ""
        for word in clause.words:
            if is_sure_name(word):
                yield clause, before, word
            before = before if word.kind == "FILLER" else word.kind


def _marches(edits: Edits, lines: Sequence[Line], clauses: list[Clause], armies: Armies) -> Iterator[Meaning]:
    sight, names = edits.sight, list(_names(clauses))[:RECENT]
    reached = {line.target for line in lines if isinstance(line, Route)}
    named = {word.value for _, _, word in names}
    for clause, before, (_, target, start, *_) in names:
        if target in reached or start in edits.ledger.counted or clause.has("WHEN"):
            continue
        is_own, is_goal = sight.holds(target), before in _BEFORE_A_GOAL
        is_live = clause.mood == "order" and before not in ("IN", "FROM")
        for origin in filter(sight.holds, sight.neighbours(target)):
            spare = sight.spare(origin, lines)
            is_sent = bool(armies) and (armies == ALL or int(armies) <= spare)
            if is_own:
                is_likely = is_goal and (origin in named or is_sent)
            else:
                is_likely = is_live or is_goal or (is_sent and clause.mood != "talk")
            if is_likely and spare > 0:
                yield Meaning(0, ((Move if is_own else Attack)(origin, target, armies if is_sent else ALL),))


def _placements(
    edits: Edits, lines: Sequence[Line], clauses: list[Clause], armies: Armies
) -> Iterator[Meaning]:
    """ "O resto" swallows whatever was not understood."""
    placed = {land for line in lines if isinstance(line, Placing) for land in lands_of(line)}
    for _, _, word in _names(clauses) if edits.has_shares and isinstance(armies, int) and armies else ():
        if edits.sight.holds(word.value) and word.value not in placed:
            yield Meaning(0, (Placement(word.value, int(armies)),))
