"""Orders that he may have given and the reading lacks.

No list of words can tell these from chat, but the board can: amid their orders people seldom name idle armies
of theirs, or a land that these could go to, unless they mean them to go.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from moderator.reader.book import RECENT, Line, Placing, Route, lands_of
from moderator.reader.clauses import DOING, TAKING_BACK, Clause
from moderator.reader.drafts import Meaning
from moderator.reader.edits import Edits
from moderator.reader.words import WHOLE, is_figure, is_sure_name, meaningful
from moderator.rules.orders import ALL, Armies, Attack, Move, Placement, Trade

_SURELY_TALK = ("DID", "HOME", "KEEP", "WHEN", "NEVER", "ELSE", "PERSON", "MUSE")
_ALSO_IN_ORDERS = {"sera", "da pra", "da para", "should", "could", "plano", "plan"}
_BEFORE_A_GOAL = ("TO", "ATTACK")


class _Name(NamedTuple):
    land: str
    before: str  # The class of the word that leads up to it.
    clause: Clause
    is_used: bool


def doubt_omissions(edits: Edits) -> None:
    ledger, sight = edits.ledger, edits.sight
    if ledger.is_talk or not (edits.lines or edits.before) or not (sight.placing or sight.marching):
        return
    lines = [*edits.standing[-RECENT:], *edits.lines[-RECENT:]]
    asked = {word.start for doubt in ledger.doubts if doubt.is_meant for word in doubt.words}
    for sentence, following in pairwise([*ledger.sentences[:RECENT], []]):
        live = [clause for clause in sentence if _may_order(clause)]
        words = [word for clause in live for word in clause.words]
        if asked.isdisjoint(word.start for word in words):
            pointing = [each for each in following if _may_order(each) and each.has("THERE", "OTHERS")]
            names, armies = list(_names(edits, live))[:RECENT], _loose_amount(edits, [*live, *pointing])
            if sight.placing:
                found = list(_placements(edits, lines, names, armies)) or _trade(edits, live)
            else:
                found = list(_to_a_goal(edits, lines, names, armies))
                found = found or list(_from_an_origin(edits, lines, names, armies))
            if found:
                ledger.doubt("doubtful" if len({*found}) == 1 else "which", words, list(dict.fromkeys(found)))


def _may_order(clause: Clause) -> bool:
    if clause.mood == "talk" and clause.is_inherited:
        return False
    before = [word.kind for word in clause.words if word.start < clause.marked]
    if clause.mark == "NEVER" and "NUMBER" in before and not DOING.isdisjoint(before):
        return True  # "move the 3 doing nothing in Peru" denies nothing.
    if clause.mood in TAKING_BACK:
        return False
    if clause.mark == "MUSE" and clause.has("WITH"):
        return True
    return clause.mark not in _SURELY_TALK or not clause.values.isdisjoint(_ALSO_IN_ORDERS)


def _loose_amount(edits: Edits, clauses: Sequence[Clause]) -> Armies:
    """One that gave no order, and is not what stands on a land beside it. 0 if there is none."""
    words = [word for clause in clauses for word in clause.words]
    garrisons = {str(edits.sight.armies[word.value]) for word in words if is_sure_name(word)}
    with_a_goal = {word for clause in clauses if clause.has("TO", "THERE") for word in clause.words}
    for word in reversed(words):
        if word.start not in edits.ledger.counted:
            if word.kind == "NUMBER" and (
                word in with_a_goal or (is_figure(word) and word.value not in garrisons)
            ):
                return int(word.value)
            if word.kind in WHOLE:
                return ALL
    return 0


def _names(edits: Edits, clauses: Sequence[Clause]) -> Iterator[_Name]:
    ordered = {land for line in (*edits.lines[-RECENT:], *edits.before[-RECENT:]) for land in lands_of(line)}
    ordered |= edits.ledger.dropped
    for clause in clauses:
        before = ""
        for word in clause.words:
            if is_sure_name(word):
                yield _Name(
                    word.value, before, clause, word.start in edits.ledger.counted and word.value in ordered
                )
            before = before if word.kind == "FILLER" else word.kind


def _fits(armies: Armies, spare: int) -> bool:
    return spare > 0 and (armies == ALL or 0 < int(armies) <= spare)


def _march(edits: Edits, origin: str, target: str, armies: Armies, spare: int) -> Meaning:
    kind = Move if edits.sight.holds(target) else Attack
    return Meaning(0, (kind(origin, target, armies if _fits(armies, spare) else ALL),))


def _to_a_goal(edits: Edits, lines: Sequence[Line], names: list[_Name], armies: Armies) -> Iterator[Meaning]:
    sight, reached = edits.sight, {line.target for line in lines if isinstance(line, Route)}
    named, has_orders = {name.land for name in names}, any(name.is_used for name in names)
    freed = {line.origin for line in edits.cancels[-RECENT:] if isinstance(line, Route)}
    for target, before, clause, is_used in names:
        if target in reached or is_used or (clause.has("WHEN") and clause.mood == "doubt"):
            continue
        is_goal = before in _BEFORE_A_GOAL and not (clause.mood == "talk" and clause.has("ATTACK"))
        is_joined = has_orders and clause.has("AND") and not clause.has("STATE") and before != "FROM"
        is_live = clause.mood == "order" and before not in ("IN", "FROM")
        for origin in filter(sight.holds, sight.neighbours(target)):
            spare = sight.spare(origin, lines)
            is_sent = _fits(armies, spare)
            if sight.holds(target):
                is_likely = is_goal and (origin in named or is_sent or origin in freed)
            else:
                is_likely = (
                    is_live
                    or is_goal
                    or is_joined
                    or (is_sent and (clause.mood != "talk" or "posso" in clause.values))
                )
            if is_likely and spare > 0:
                yield _march(edits, origin, target, armies, spare)


def _from_an_origin(
    edits: Edits, lines: Sequence[Line], names: list[_Name], armies: Armies
) -> Iterator[Meaning]:
    sight, sending = edits.sight, {line.origin for line in lines if isinstance(line, Route)}
    named = {name.land for name in names}
    for origin, before, clause, is_used in names:
        spare = sight.spare(origin, lines) * sight.holds(origin)
        if origin in sending or is_used or spare <= 0 or before in ("TO", "ATTACK") or clause.has("STAY"):
            continue
        beside = [land for land in sight.neighbours(origin) if land in named]
        is_facing = not all(map(sight.holds, beside)) or (beside and (before == "FROM" or clause.has("SEND")))
        is_taken_up = (
            before in ("FROM", "WITH")
            and clause.mood == "order"
            and meaningful(clause.words)[0].kind == before
        )
        if _fits(armies, spare) or clause.has("ATTACK") or is_facing or is_taken_up:
            for target in beside or [land for land in sight.neighbours(origin) if not sight.holds(land)]:
                yield _march(edits, origin, target, armies, spare)


def _trade(edits: Edits, clauses: list[Clause]) -> list[Meaning]:
    is_open = any(each.has("TRADE") and each.has("IF", "OR") for each in clauses)
    return [Meaning(0, (Trade(),))] if is_open and edits.purse and edits.purse.may_trade else []


def _placements(edits: Edits, lines: Sequence[Line], names: list[_Name], armies: Armies) -> Iterator[Meaning]:
    """ "O resto" swallows whatever was not understood."""
    placed = {land for line in lines if isinstance(line, Placing) for land in lands_of(line)}
    clauses = dict.fromkeys(name.clause for name in names)
    is_listed = any(clause.has("SPLIT") for clause in clauses)
    for name in names if edits.has_shares and (armies or is_listed) else ():
        if edits.sight.holds(name.land) and name.land not in placed:
            yield Meaning(0, (Placement(name.land, armies if isinstance(armies, int) and armies else 1),))
