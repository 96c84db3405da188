"""Settles a text's doubts by all that it said, and gives its reading."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from moderator.reader.asking import if_it_matters, with_the_amount_asked
from moderator.reader.book import RECENT, Line, Route, Share, armies_of, subject
from moderator.reader.clauses import DOING
from moderator.reader.completing import settle
from moderator.reader.drafts import Meaning, swapping
from moderator.reader.edits import Edits
from moderator.reader.ledger import Doubt, Ledger
from moderator.reader.loose_ends import doubt_loose_ends
from moderator.reader.omissions import doubt_omissions
from moderator.reader.reading import Answer, Command, Problem, Reading
from moderator.reader.words import AMOUNTS, NUMBERS, UNKNOWN, VERBS
from moderator.rules.orders import ALL, Attack, Move, Order, Placement, Trade, gather

MOST_ANSWERS = 8
_OF_MEANT_CHANGES = ("PROSE", "FIX", "CHANGE", "SWAP", "AFRESH", "CANCELLED", "ALL", "WILL", "ONLY")


def close(ledger: Ledger) -> Reading:
    _swap_amounts(ledger)
    edits = Edits(ledger)
    settle(edits)
    edits.close()
    _doubt_a_remark(edits)
    doubt_loose_ends(edits)
    doubt_omissions(edits)
    orders, cancels, problems = edits.orders, edits.cancels, list[Problem]()
    for doubt in sorted(ledger.doubts, key=lambda doubt: doubt.words[0].start):
        if doubt.options and all(_restates(edits, option) for option in doubt.options):
            continue
        if asked := if_it_matters(edits, doubt):
            problem = _problem(edits, with_the_amount_asked(asked, ledger.sight.situation.questions))
            is_asked = any(
                (each.line, each.answers) == (problem.line, problem.answers) for each in problems[-1:]
            )
            problems += [] if problem.answers and is_asked else [problem]
        elif _is_like_an_order(doubt):
            ledger.remark("talk", doubt.words)
    # "Sem ataques nesta rodada" is as good as PASSO.
    is_idle = (
        ledger.has_cue("IDLE")
        and ledger.sight.step == "attacks"
        and not (orders or edits.standing or problems)
    )
    # Who takes all back with a "peraí" is no longer ready.
    is_open = cancels and not (orders or edits.standing or is_idle or ledger.said) and ledger.has_cue("FIX")
    return Reading(
        gather(orders),
        (Command("pass"),) * is_idle + (Command("wait"),) * bool(is_open),
        problems=tuple(problems if ledger.sight.blind else dict.fromkeys(problems)),
        remarks=tuple(dict.fromkeys(ledger.remarks)),
        withdraws=not problems and _is_in_vain(edits),
        amends=edits.amends and bool(orders or cancels),
        cancels=gather(cancels),
        inferred=ledger.inferred or _has_placed_in_vain(ledger),
    )


def _doubt_a_remark(edits: Edits) -> None:
    """ "O México com 1 me dá medo" must not take the place of orders that stand."""
    ledger, situation = edits.ledger, edits.sight.situation
    is_meant = ledger.said or situation.amending or situation.questions or ledger.has_cue(*_OF_MEANT_CHANGES)
    if is_meant or edits.amends or len(ledger.taken) != 1 or not edits.lines:
        return
    gone = tuple(line for line in edits.before if line not in edits.standing)
    if not gone or edits.changes_nothing:
        return
    own = (each for each in ledger.sentences if any(ledger.taken[0][-1] in clause.words for clause in each))
    clauses = next(own, [])
    is_plain = all(each.mood == "order" and not each.unknown for each in clauses)
    if is_plain or any(each.has("LINE", "COLON", DOING) for each in clauses):
        return
    words, new = ledger.taken.pop(), tuple(line for line in edits.lines if line not in edits.before)
    if new:
        ledger.doubt("doubtful", words, [Meaning(0, new, tuple(x for x in gone if x not in edits.lines))])
    else:
        ledger.remark("talk", words)
        ledger.doubts.clear()
    edits.lines, edits.standing = [], list(edits.before)


def _has_placed_in_vain(ledger: Ledger) -> bool:
    """He speaks of armies, and none was placed."""
    clauses = (clause for sentence in ledger.sentences for clause in sentence)
    return ledger.sight.placing and not ledger.taken and any(each.has(AMOUNTS, "EACH") for each in clauses)


def _swap_amounts(ledger: Ledger) -> None:
    """ "É o contrário", of his only two orders."""
    match ledger.book.revisable, ledger.book.written:
        case [Placement() | Attack() as one, Placement() | Attack() as other], [] if ledger.has_cue("SWAP"):
            swap = swapping(one, other)
            ledger.book, ledger.inferred = ledger.book.changed(swap.adds, swap.drops), True


def _is_in_vain(edits: Edits) -> bool:
    """He seems to want a change, and none was found."""
    ledger = edits.ledger
    wishes = (
        ledger.has_cue("CHANGE", "SWAP", "FIX", "AFRESH", "RETRACT", "INSTEAD", "HOME") and not edits.lines
    )
    talk = (clause for sentence in ledger.sentences for clause in sentence if clause.mood == "talk")
    wishes |= any(each.has("RETRACT") and each.has("ATTACK") and not each.has("NEVER") for each in talk)
    wishes |= ledger.has_cue("NO_MORE") and not (edits.lines or ledger.said)  # Or it means "that is all".
    wishes |= not ledger.taken and any(
        {"TO", "NUMBER"} <= doubt.kinds and not doubt.named for doubt in ledger.doubts
    )
    is_explained = any(word.value in ("wait", "undo", "pass") for word in ledger.said)
    has_tried = wishes or (edits.cancels and not ledger.has_cue("KEEP"))
    return bool(has_tried and edits.before and edits.changes_nothing and not is_explained)


def _is_a_whole_placement(edits: Edits, lines: Sequence[Line]) -> bool:
    """Such a list takes the place of any other, as it would in a mail of its own."""
    is_list = len(lines) > 1 and all(isinstance(line, Placement) for line in lines)
    return bool(edits.purse and is_list and edits.purse.left(lines) <= 0)


def _restates(edits: Edits, option: Meaning) -> bool:
    """ "Na dúvida: Peru 2, Brasil 1", which is what he has placed already."""
    if option.adds == (Trade(),) and not option.drops:
        return Trade() in edits.lines[-RECENT:]
    is_whole = _is_a_whole_placement(edits, option.adds) and not option.drops
    return is_whole and _placed(edits) == Counter(option.adds)


def _placed(edits: Edits) -> Counter[Order]:
    return Counter(x for x in (*edits.standing, *edits.lines[-RECENT:]) if isinstance(x, Placement))


def _problem(edits: Edits, doubt: Doubt) -> Problem:
    options = () if edits.sight.blind or len(doubt.options) > MOST_ANSWERS else doubt.options
    may_displace = doubt.problem.trouble == "which" and not edits.ledger.has_cue("ALSO")
    answers = dict.fromkeys(
        answer for option in options if (answer := _answer(edits, option, may_displace)) != Answer()
    )
    line = edits.ledger.text.count("\n", 0, doubt.words[0].start) + 1
    return replace(doubt.problem, answers=tuple(answers), line=line)


def _displaced(edits: Edits, adds: Sequence[Line]) -> list[Order]:
    """The march whose armies a choice would take: offered beside it, the choice would be void."""
    sight = edits.sight
    match adds:
        case [Attack() | Move() as new] if sight.marching and not edits.lines:
            olds = [line for line in edits.standing if isinstance(line, Route) and line.origin == new.origin]
            rest, needed = [line for line in edits.standing if line not in olds], max(armies_of(new), 1)
            is_freed = sight.spare(new.origin, edits.standing) < needed <= sight.spare(new.origin, rest)
            return [*olds] * (is_freed and len(olds) == 1 and subject(olds[0]) != subject(new))
    return []


def _answer(edits: Edits, option: Meaning, may_displace: bool) -> Answer:
    adds_once = dict.fromkeys(option.adds) if all(isinstance(x, Route) for x in option.adds) else option.adds
    lines: list[Line] = list(adds_once)
    if edits.purse:
        lines = edits.purse.shared([*edits.standing, *edits.lines[-RECENT:]], lines)
    for at, line in enumerate(lines):
        if (
            isinstance(line, Route)
            and line.armies == ALL
            and edits.sight.spare(line.origin, edits.lines) == 1
        ):
            lines[at] = replace(line, armies=1)
    adds, drops = ([line for line in each if not isinstance(line, Share)] for each in (lines, option.drops))
    drops += _displaced(edits, adds) if may_displace and not drops else []
    if _is_a_whole_placement(edits, adds):
        old, new = _placed(edits), Counter(adds)
        adds, drops = list((new - old).elements()), list((old - new | Counter(drops) - new).elements())
    # The same mail may have changed one already, and to cancel it now would cut what took its place.
    left = [*edits.standing, *edits.lines[-RECENT:]] if drops else []
    changed = {subject(line) for line in (*left, *adds)}
    return Answer(
        gather(adds), gather([line for line in drops if line in left or subject(line) not in changed])
    )


def _is_like_an_order(doubt: Doubt) -> bool:
    is_like = sum(word.kind in UNKNOWN for word in doubt.words) <= 1 or doubt.kinds & (VERBS | NUMBERS)
    return doubt.problem.trouble != "unchanged" and bool("TRADE" in doubt.kinds or (is_like and doubt.named))
