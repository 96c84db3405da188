"""What a reading leaves unexplained: mostly chat, but at times the sign of an order misread."""

from collections.abc import Iterator, Sequence

from moderator.reader.book import RECENT, Route, armies_of, lands_of, subject, touches
from moderator.reader.clauses import DOING, SUBJECTS, TAKING_BACK, Clause
from moderator.reader.drafts import Meaning
from moderator.reader.edits import Edits
from moderator.reader.words import AMOUNTS, Word, is_figure, is_sure_name
from moderator.rules.orders import ALL, Attack

_OF_TALK = SUBJECTS | {"WHEN", "IF", "MUSE", "HEDGE", "DID"}
_MOST_ARMIES = 99  # A larger number is a year or a price.


def doubt_loose_ends(edits: Edits) -> None:
    ledger = edits.ledger
    if edits.sight.blind or ledger.is_talk:
        return
    _doubt_what_he_kept(edits)
    doubted = {word.start for doubt in ledger.doubts if doubt.is_meant for word in doubt.words}
    for sentence in ledger.sentences[:RECENT]:
        words = [word for clause in sentence for word in clause.words]
        named = [word.value for word in words if is_sure_name(word)]
        for clause, number in _unexplained(edits, sentence, named):
            armies = int(number.value)
            if number.start in doubted:
                continue
            if options := _beside_all(edits, named, armies) or _unsent(edits, named, armies):
                ledger.doubt("which", words, options)
            elif edits.before and edits.changes_nothing and clause.has(DOING, "WITH", "PLUS"):
                ledger.cues.add("CHANGE")  # His receipt will say that nothing has.
            else:
                continue
            break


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
    sight, lines = edits.sight, (*edits.standing, *edits.lines[-RECENT:])
    about = [line for line in lines if not named or {*lands_of(line)} & {*named}]
    known = {sight.armies[land] for land in named} | {*map(armies_of, about), sum(map(armies_of, about))}
    for clause in sentence:
        if clause.mood in (*TAKING_BACK, "doubt") or clause.has(_OF_TALK):
            continue
        for word in clause.words:
            is_count = word.kind == "NUMBER" and (is_figure(word) or clause.has(DOING)) and not word.guesses
            is_left = is_count and word.start not in edits.ledger.counted and int(word.value) not in known
            if is_left and int(word.value) <= _MOST_ARMIES and not (clause.has("STAY") and word.value == "1"):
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
