"""What a reading leaves unexplained: mostly chat, but at times the sign of an order misread."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from moderator.reader.book import RECENT, Route, armies_of, counted, lands_of, subject, touches
from moderator.reader.clauses import DOING, SUBJECTS, TAKING_BACK, Clause
from moderator.reader.cues import cue
from moderator.reader.drafts import Meaning
from moderator.reader.edits import Edits
from moderator.reader.words import AMOUNTS, NAMES, NUMBERS, Word, folded, is_figure, is_sure_name, with_next
from moderator.rules.orders import ALL, Attack, Move

_OF_TALK = SUBJECTS | {"WHEN", "IF", "MUSE", "HEDGE", "DID"}
_SURELY_TALK = SUBJECTS | {"WHEN", "IF", "HEDGE", "NEVER", "BUT", "RETRACT"}
_HIS = ("meus", "meu", "esse", "desse", "aquele", "daquele", "my", "that")
_ATTACKS = ("ataque", "ataques", "attack", "attacks")
_LIVE = ("order", "fix")
_MOST_ARMIES = 99  # A larger number is a year or a price.


def doubt_loose_ends(edits: Edits) -> None:
    ledger = edits.ledger
    if edits.sight.blind or ledger.is_talk:
        return
    _own_up_to_the_unheeded(edits)
    _doubt_what_he_kept(edits)
    _doubt_repeats(edits)
    if ledger.taken and ledger.said and not (edits.lines or edits.before or ledger.has_cue("IDLE")):
        ledger.doubt("unclear", ledger.taken[0])  # He is done, and a correction has left him no order.
    doubted = {word.start for doubt in ledger.doubts if doubt.is_meant for word in doubt.words}
    above: list[str] = []  # The last names before this sentence.
    for sentence in ledger.sentences[:RECENT]:
        named = [word.value for clause in sentence for word in clause.words if is_sure_name(word)]
        for clause, number in islice(_unexplained(edits, sentence, named), RECENT):
            if number.start not in doubted and _doubt_a_number(
                edits, sentence, clause, int(number.value), above
            ):
                break
        _doubt_its_talk(edits, sentence)
        above = [*above, *named][-2:]


def _own_up_to_the_unheeded(edits: Edits) -> None:
    """ "Para se sobrar 3": the attack stands, and he must not count on the rest."""
    ledger = edits.ledger
    if not any(isinstance(line, Attack) for line in (*edits.standing, *edits.lines)):
        return
    words = [word for sentence in ledger.sentences[:RECENT] for clause in sentence for word in clause.words]
    has_a_move = any(isinstance(line, Move) for line in edits.lines)
    for found in cue("BEYOND_AN_ATTACK").finditer(folded(ledger.text[: words[-1].end if words else 0])):
        said = [word for word in words if found.start() <= word.start < found.end()]
        is_of_a_move = has_a_move and found[0].startswith(("ate", "until"))
        if said and not is_of_a_move:
            ledger.remark("unheeded", said)
            ledger.doubts[:] = (each for each in ledger.doubts if each.named or not {*each.words} <= {*said})
            ledger.counted.update(word.start for word in said)
            ledger.inferred = True


def _doubt_a_number(
    edits: Edits, sentence: list[Clause], clause: Clause, armies: int, above: list[str]
) -> bool:
    words = [word for each in sentence for word in each.words]
    named, is_live = [word.value for word in words if is_sure_name(word)], clause.mood == "order"
    options = _beside_all(edits, named, armies)
    if not (options or clause.has("STAY")):
        options = _unsent(edits, [*above * is_live, *named], armies)
    is_of_play = any(each.has(DOING, "FIX") and each.mood in _LIVE for each in sentence)
    is_of_play |= bool(edits.before) and clause.has("WILL") and not clause.unknown  # "Vamos de 4"
    if is_doubted := bool(
        options or (edits.sight.marching and is_of_play and is_live and _counts_armies(clause))
    ):
        edits.ledger.doubt("which" if options else "unclear", words, options)
    return is_doubted


def _doubt_its_talk(edits: Edits, sentence: list[Clause]) -> None:
    ledger = edits.ledger
    for clause in sentence:
        if options := _silenced(edits, sentence, clause) or _move_under_a_denial(edits, clause):
            ledger.doubt("doubtful", clause.words, options)
        elif edits.before and _speaks_of_his_attack(clause):
            marches = (line for line in edits.standing[-RECENT:] if isinstance(line, Attack))
            ledger.doubt("unchanged", clause.words, [Meaning(0, drops=(line,)) for line in marches])
        elif clause.unknown and clause.mood == "order" and not (ledger.taken or ledger.said):
            for line in counted(edits.standing, clause.ordinal):  # "Suprima-se o item 2"
                ledger.doubt("unchanged", clause.words, [Meaning(0, drops=(line,))])
    if _has_half_a_change(edits, sentence):
        ledger.doubt("unclear", [word for clause in sentence for word in clause.words])
    elif edits.before and edits.changes_nothing and any(map(_wishes_a_change, sentence)):
        ledger.cues.add("CHANGE")  # His receipt will say that nothing has.


def _silenced(edits: Edits, sentence: list[Clause], clause: Clause) -> list[Meaning]:
    """A whole march among his orders, which only a word that may be misjudged has made talk."""
    numbers = [word for word in clause.words if word.kind == "NUMBER" and not word.guesses]
    is_whole = clause.names == 2 and len(numbers) == 1 and clause.has(DOING, "WILL") and edits.lines
    if (
        not is_whole
        or clause.mark not in ("MUSE", "DID", "WHY")
        or any(each.has(_SURELY_TALK) for each in sentence)
    ):
        return []
    named = [word.value for word in clause.words if is_sure_name(word)]
    return _unsent(edits, named, int(numbers[0].value), may_move=True)


def _move_under_a_denial(edits: Edits, clause: Clause) -> list[Meaning]:
    """ "Sem ataques: passo 2 do Peru pro Brasil" denies no move."""
    is_denied = edits.ledger.has_cue("IDLE") and clause.is_inherited and clause.mood == "deny"
    if not (is_denied and clause.has("NUMBER")):
        return []
    armies = next(int(word.value) for word in clause.words if word.kind == "NUMBER")
    named = [word.value for word in clause.words if is_sure_name(word)]
    found = _unsent(edits, named, armies, may_move=True)
    return [each for each in found if isinstance(each.adds[0], Move)]


def _speaks_of_his_attack(clause: Clause) -> bool:
    """With a verb that is in no class: "suspendam os meus ataques"."""
    is_named = any(a.value in _HIS and b.value in _ATTACKS for a, b in pairwise(clause.words))
    return is_named and clause.mood == "order" and clause.unknown > 0 and not clause.has(NAMES, NUMBERS)


def _has_half_a_change(edits: Edits, sentence: list[Clause]) -> bool:
    """ "…, not China" has cancelled an order, and what was to take its place passed for talk."""
    if edits.cancels and not edits.lines and any(each.mark == "INSTEAD" for each in sentence):
        return True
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


def _doubt_repeats(edits: Edits) -> None:
    """People give each march once, so a guess that repeats one has missed where it goes."""
    marches = [line for line in edits.lines[-RECENT:] if isinstance(line, Route)]
    for line in dict.fromkeys(marches):
        if line in edits.ledger.guessed and [*map(subject, marches)].count(subject(line)) > 1:
            edits.ledger.doubt("unclear", edits.ledger.guessed[line])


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


def _unsent(edits: Edits, named: Sequence[str], armies: int, may_move: bool = False) -> list[Meaning]:
    """It names a land of his that sends nobody and could send so many, and a rival's beside it."""
    sight, lines = edits.sight, (*edits.standing, *edits.lines[-RECENT:])
    sending = {line.origin for line in lines if isinstance(line, Route)}
    lands = dict.fromkeys(named[:RECENT]) if sight.marching else {}
    return [
        Meaning(0, ((Move if sight.holds(target) else Attack)(origin, target, armies),))
        for origin in lands
        if origin not in sending and 0 < armies <= sight.spare(origin, ())
        for target in lands
        if sight.reaches(origin, target) and (may_move or not sight.holds(target))
    ]
