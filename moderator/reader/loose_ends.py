"""What a reading leaves unexplained: mostly chat, but at times the sign of an order misread."""

from collections.abc import Iterator, Sequence

from moderator.reader.book import RECENT, Route, armies_of, lands_of, subject, touches
from moderator.reader.clauses import DOING, SUBJECTS, TAKING_BACK, Clause
from moderator.reader.drafts import Meaning
from moderator.reader.edits import Edits
from moderator.reader.words import AMOUNTS, Word, is_figure, is_sure_name, with_next
from moderator.rules.orders import ALL, Attack

_OF_TALK = SUBJECTS | {"WHEN", "IF", "MUSE", "HEDGE", "DID"}
_LIVE = ("order", "fix")
_MOST_ARMIES = 99  # A larger number is a year or a price.


def doubt_loose_ends(edits: Edits) -> None:
    ledger = edits.ledger
    if edits.sight.blind or ledger.is_talk:
        return
    _doubt_what_he_kept(edits)
    doubted = {word.start for doubt in ledger.doubts if doubt.is_meant for word in doubt.words}
    nearby: list[str] = []  # The names of this sentence and of those just above.
    for sentence in ledger.sentences[:RECENT]:
        words = [word for clause in sentence for word in clause.words]
        named = [word.value for word in words if is_sure_name(word)]
        nearby = [*nearby[-2:], *named]
        is_of_play = any(clause.has(DOING, "FIX") and clause.mood in _LIVE for clause in sentence)
        for clause, number in _unexplained(edits, sentence, named):
            armies = int(number.value)
            if number.start in doubted:
                continue
            if options := _beside_all(edits, named, armies) or _unsent(
                edits, nearby if clause.mood == "order" else named, armies
            ) * (not clause.has("STAY")):
                ledger.doubt("which", words, options)
            elif edits.sight.marching and is_of_play and clause.mood == "order" and _counts_armies(clause):
                ledger.doubt("unclear", words)
            else:
                continue
            break
        if _has_half_a_change(edits, sentence):
            ledger.doubt("unclear", words)
        elif edits.before and edits.changes_nothing and any(map(_wishes_a_change, sentence)):
            ledger.cues.add("CHANGE")  # His receipt will say that nothing has.


def _has_half_a_change(edits: Edits, sentence: list[Clause]) -> bool:
    """ "…, not China" has cancelled an order, and what was to take its place passed for talk."""
    if (
        edits.lines
        or not edits.cancels
        or not any(each.mood == "deny" and not each.has(DOING) for each in sentence)
    ):
        return False
    talk = (each for each in sentence if each.mood in ("talk", "aside") and each.mark not in ("KEEP", "WHY"))
    named = {word.value for clause in talk for word in clause.words if is_sure_name(word)}
    return any(not any(touches(line, [land]) for line in edits.before[-RECENT:]) for land in named)


def _wishes_a_change(clause: Clause) -> bool:
    is_talk = clause.has("WHEN", "PERSON", "DID", "KEEP", "IF") or clause.mood in TAKING_BACK
    return clause.has("NUMBER") and clause.has(DOING, "CHANGE", "PLUS", "ALSO") and not is_talk


def _counts_armies(clause: Clause) -> bool:
    return clause.has(DOING, "WITH", "ARMIES", "PLUS") or not clause.unknown


def _doubt_what_he_kept(edits: Edits) -> None:
    """He says that an order stands, and the reading has changed it."""
    ledger, gone = edits.ledger, [x for x in edits.cancels[-RECENT:] if x not in edits.lines]
    for sentence in ledger.sentences[:RECENT]:
        for clause in sentence[-1:] if len(sentence) == 1 else ():
            named = {word.value for word in clause.words if is_sure_name(word)}
            stands = any(touches(line, named) for line in edits.standing)
            if clause.mark == "KEEP" and not (stands or clause.has(AMOUNTS)):
                for line in (line for line in gone if touches(line, named)):
                    changed = tuple(x for x in edits.lines[-RECENT:] if subject(x) == subject(line))
                    ledger.doubt("doubtful", clause.words, [Meaning(0, (line,), changed)])


def _unexplained(edits: Edits, sentence: list[Clause], named: list[str]) -> Iterator[tuple[Clause, Word]]:
    """Numbers that gave no order, and that repeat neither the board nor his orders."""
    sight, lines = edits.sight, (*edits.standing, *edits.lines[-RECENT:])
    about = [line for line in lines if touches(line, named)] or lines * (not named)
    known = {sight.armies[land] for land in named} | {*map(armies_of, about), sum(map(armies_of, about))}
    idle = {land for land in named if sight.holds(land) and not any(touches(x, [land]) for x in lines)}
    for clause in sentence:
        if clause.mood in (*TAKING_BACK, "doubt") or clause.has(_OF_TALK):
            continue
        for word, after, then in with_next(clause.words):
            if word.kind != "NUMBER" or word.start in edits.ledger.counted or int(word.value) > _MOST_ARMIES:
                continue
            is_sent = after.kind == "FROM" and then.value in idle and not clause.has("STAY", "KEEP")
            is_count = (is_figure(word) or clause.has(DOING)) and not word.guesses
            stays = word.value == "1" and clause.has("STAY")
            if is_sent or (is_count and int(word.value) not in known and not stays):
                yield clause, word


def _beside_all(edits: Edits, named: Sequence[str], armies: int) -> list[Meaning]:
    """ "todos, fora dois": so many may be to go, or to stay."""
    for line in edits.lines[-RECENT:]:
        if isinstance(line, Route) and line.armies == ALL and {*lands_of(line)} & {*named}:
            spare = edits.sight.spare(line.origin, ())
            sizes = dict.fromkeys((spare + 1 - armies, armies, spare)) if 0 < armies < spare else {}
            return [Meaning(0, (type(line)(line.origin, line.target, size),), (line,)) for size in sizes]
    return []


def _unsent(edits: Edits, named: Sequence[str], armies: int) -> list[Meaning]:
    """It names a land of his that sends nobody and could send so many, and a rival's beside it."""
    sight, lines = edits.sight, (*edits.standing, *edits.lines[-RECENT:])
    sending = {line.origin for line in lines if isinstance(line, Route)}
    lands = dict.fromkeys(named[:RECENT]) if sight.marching else {}
    return [
        Meaning(0, (Attack(origin, target, armies),))
        for origin in lands
        if origin not in sending and 0 < armies <= sight.spare(origin, ())
        for target in lands
        if sight.reaches(origin, target) and not sight.holds(target)
    ]
