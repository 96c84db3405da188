"""Settles a text's doubts by all that it said, and gives its reading."""

from msgspec.structs import replace

from moderator.reader.book import RECENT, Line, Route, Share, armies_of, lands_of, touches
from moderator.reader.drafts import Meaning
from moderator.reader.edits import Edits
from moderator.reader.ledger import Doubt, Ledger
from moderator.reader.reading import Answer, Command, Problem, Reading
from moderator.reader.words import AMOUNTS, BREAKS, NUMBERS, UNKNOWN, VERBS, is_figure
from moderator.rules.orders import ALL, Attack, Placement, gather

MOST_ANSWERS = 8
_NEVER_COVERED = ("doubtful", "no_such_order", "empty_cell", "too_long")
_MISNAMED = BREAKS | {"STRANGER", "NUMBER", "PLACE", "IN", "FILLER"}  # "Atlântida 2"


def close(ledger: Ledger) -> Reading:
    _swap_amounts(ledger)
    edits = Edits(ledger)
    ledger.doubts = [
        doubt for doubt in ledger.doubts if not (_is_covered(edits, doubt) or _completes(edits, doubt))
    ]
    edits.close()
    orders, cancels, problems = edits.orders, edits.cancels, []
    for doubt in sorted(ledger.doubts, key=lambda doubt: doubt.words[0].start):
        if asked := _if_it_matters(edits, doubt):
            problems.append(_problem(edits, asked))
        elif _is_like_an_order(doubt):
            ledger.remark("talk", doubt.words)
    # "Sem ataques nesta rodada" is as good as PASSO.
    is_idle = (
        ledger.has_cue("IDLE")
        and ledger.sight.step == "attacks"
        and not (orders or edits.standing or problems)
    )
    return Reading(
        gather(orders),
        (Command("pass"),) * is_idle,
        problems=tuple(problems if ledger.sight.blind else dict.fromkeys(problems)),
        remarks=tuple(dict.fromkeys(ledger.remarks)),
        withdraws=not problems and _is_in_vain(edits),
        amends=edits.amends and bool(orders or cancels),
        cancels=gather(cancels),
        inferred=ledger.inferred,
    )


def _swap_amounts(ledger: Ledger) -> None:
    """ "É o contrário", of his only two orders."""
    match ledger.book.revisable, ledger.book.written:
        case [Placement() | Attack() as one, Placement() | Attack() as other], [] if ledger.has_cue("SWAP"):
            swapped = replace(one, armies=other.armies), replace(other, armies=one.armies)
            ledger.book, ledger.inferred = ledger.book.changed(swapped, (one, other)), True


def _is_in_vain(edits: Edits) -> bool:
    """He seems to want a change, and none was found."""
    ledger = edits.ledger
    wishes = ledger.has_cue("CHANGE", "SWAP", "FIX", "AFRESH", "RETRACT", "INSTEAD") and not edits.lines
    wishes |= ledger.has_cue("NO_MORE") and not (edits.lines or ledger.said)  # Or it means "that is all".
    is_explained = any(word.value in ("wait", "undo", "pass") for word in ledger.said)
    has_tried = wishes or (edits.cancels and not ledger.has_cue("KEEP"))
    return bool(has_tried and edits.before and edits.changes_nothing and not is_explained)


def _is_covered(edits: Edits, doubt: Doubt) -> bool:
    """Other orders say what it left out: "Quero o Egito. Mando 3 do Sudão", "Da China saem 2: …"."""
    trouble = doubt.problem.trouble
    if trouble == "unchanged":
        return doubt.is_meant and edits.ledger.has_taken_after(doubt.words[-1])
    if edits.sight.blind or trouble in _NEVER_COVERED or "TRADE" in doubt.kinds:
        return False
    named = {word.value for word in doubt.words if word.kind == "TERRITORY"}
    about = [line for line in edits.lines[-RECENT:] if named <= {*lands_of(line)}]
    amounts = [word for word in doubt.words if word.kind in (AMOUNTS if trouble == "which" else NUMBERS)]
    if not amounts:
        return bool(named and about)
    sums = {sum(map(armies_of, about)), *(armies_of(line) for line in about if named)}
    return len(about) > 1 and all(
        w.kind == "ALL" or (w.kind == "NUMBER" and int(w.value) in sums) for w in amounts
    )


def _completes(edits: Edits, doubt: Doubt) -> bool:
    """Takes an order with no amount, if only one will do."""
    ledger, sight = edits.ledger, edits.sight
    if doubt.problem.trouble != "no_number" or not (doubt.options and doubt.options[0].is_loose):
        return False
    line, everything = doubt.options[0].adds[0], [*edits.standing, *edits.lines]
    if isinstance(line, Route):
        if (
            not sight.marching
            or sight.spare(line.origin, everything if ledger.has_cue("ALSO") else edits.lines) != 1
        ):
            return False
        line = replace(line, armies=1)
    elif not edits.purse or edits.purse.left(edits.lines if ledger.has_cue("FIX") else everything) <= 0:
        return False
    edits.lines.append(line)
    ledger.taken.append(doubt.words)
    ledger.inferred = True
    return True


def _if_it_matters(edits: Edits, doubt: Doubt) -> Doubt | None:
    kinds, named, sight = doubt.kinds, doubt.named, edits.sight
    if doubt.problem.trouble == "too_long":
        return doubt
    if edits.ledger.is_talk:
        is_like = doubt.options or len(named) > 1 or any(map(is_figure, doubt.words)) or "TRADE" in kinds
        return doubt if doubt.is_meant and is_like and "OTHERS" not in kinds else None
    if _is_of_a_garrison(edits, doubt):
        return None
    has_a_site = any(map(sight.holds, named)) or (
        kinds & NUMBERS and kinds & {"IN", "TO", "CONTINENT", "EACH"}
    )
    is_missed = sight.placing and edits.is_wanting and "NUMBER" in kinds and edits.lines + edits.ledger.said
    if (
        has_a_site
        and doubt.problem.trouble != "unchanged"
        and (edits.has_shares or (is_missed and not doubt.options))
    ):
        return doubt  # "O resto" would hide whatever was not understood.
    if not (doubt.is_meant or _is_half_a_march(edits, doubt) or _is_all_he_said(edits, doubt)):
        # What passed for talk may be his only order, or cancel one with a word that is in no class.
        is_legal = doubt.options and not (
            doubt.options[0].is_loose or {*doubt.options[0].adds} <= {*edits.before}
        )
        return doubt if is_legal and edits.is_wanting else _as_a_cancelling(edits, doubt)
    if edits.purse and edits.lines and not edits.is_wanting:
        # Every army is placed, so a name alone or a number alone can be no order.
        is_whole = (named and kinds & AMOUNTS) or (len(named) > 1 and kinds & {"ATTACK", "MOVE", "TO"})
        is_misnamed = {"STRANGER", "NUMBER"} <= kinds <= _MISNAMED
        return doubt if is_whole or is_misnamed or kinds & {"TRADE", "JOKER", "RETRACT", "NEVER"} else None
    return doubt


def _is_half_a_march(edits: Edits, doubt: Doubt) -> bool:
    """ "do Sudão vou", or the Sudão and a rival's land next to it, where the Sudão has armies to send."""
    sight, has_will = edits.sight, {"FROM", "WILL"} <= doubt.kinds or {"FROM", "SEND"} <= doubt.kinds
    if not sight.marching or doubt.problem.trouble in ("unchanged", "doubtful"):
        return False
    origins = [land for land in doubt.named if sight.holds(land) and sight.spare(land, edits.lines) > 0]
    targets = [land for land in doubt.named if not sight.holds(land)]
    return any(has_will or {*targets} & {*sight.neighbours(origin)} for origin in origins)


def _is_all_he_said(edits: Edits, doubt: Doubt) -> bool:
    """He says that he is done, and nothing was ordered, so what he wrote of a land may have been an order."""
    ledger = edits.ledger
    is_done = any(word.value == "ready" for word in ledger.said) and not ledger.has_cue("IDLE")
    ordered = {land for line in edits.before for land in lands_of(line)}
    is_new = doubt.problem.trouble != "unchanged" and not doubt.named <= ordered
    return is_done and is_new and not (ledger.taken or edits.sight.blind)


def _is_of_a_garrison(edits: Edits, doubt: Doubt) -> bool:
    """ "Nove na França!" """
    sight, numbers = edits.sight, {word.value for word in doubt.words if word.kind == "NUMBER"}
    if (
        sight.blind
        or len(doubt.named) != 1
        or doubt.options
        or doubt.kinds & (VERBS | {"SEND", "WITH", "TO"})
    ):
        return False
    return any(numbers == {str(sight.armies[land])} and not sight.holds(land) for land in doubt.named)


def _as_a_cancelling(edits: Edits, doubt: Doubt) -> Doubt | None:
    """A question, where it names an order of his and nothing has changed."""
    kinds, ledger = doubt.kinds, edits.ledger
    is_pointed = "RETRACT" in kinds and not ledger.has_taken_after(doubt.words[0]) and not ledger.is_talk
    is_a_scene = (
        "IN" in kinds and edits.sight.marching and not kinds & (NUMBERS | {"ATTACK", "NEVER", "RETRACT"})
    )
    if is_a_scene or (ledger.taken and not is_pointed):
        return None
    figures = {word.value for word in doubt.words if is_figure(word) and not doubt.named}
    lines = (*edits.standing, *edits.lines[-RECENT:])
    about = [line for line in lines if touches(line, doubt.named) or str(armies_of(line)) in figures]
    problem, options = (
        replace(doubt.problem, trouble="unchanged"),
        [Meaning(0, drops=(line,)) for line in about],
    )
    return doubt._replace(problem=problem, options=options) if about else None


def _problem(edits: Edits, doubt: Doubt) -> Problem:
    options = () if edits.sight.blind or len(doubt.options) > MOST_ANSWERS else doubt.options
    answers = dict.fromkeys(answer for option in options if (answer := _answer(edits, option)) != Answer())
    line = edits.ledger.text.count("\n", 0, doubt.words[0].start) + 1
    return replace(doubt.problem, answers=tuple(answers), line=line)


def _answer(edits: Edits, option: Meaning) -> Answer:
    lines: list[Line] = list(option.adds)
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
    return Answer(gather(adds), gather(drops))


def _is_like_an_order(doubt: Doubt) -> bool:
    is_like = sum(word.kind in UNKNOWN for word in doubt.words) <= 1 or doubt.kinds & (VERBS | NUMBERS)
    return doubt.problem.trouble != "unchanged" and bool("TRADE" in doubt.kinds or (is_like and doubt.named))
