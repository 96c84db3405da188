"""Settles a text's doubts by all that it said, and gives its reading."""

from msgspec.structs import replace

from moderator.reader.book import Line, Route, Share, armies_of, lands_of, touches
from moderator.reader.drafts import Meaning
from moderator.reader.edits import Edits
from moderator.reader.ledger import Doubt, Ledger
from moderator.reader.reading import Answer, Command, Problem, Reading, Remark
from moderator.reader.words import AMOUNTS, BREAKS, NUMBERS, UNKNOWN, VERBS, is_figure, is_sure_name, kinds_of
from moderator.rules.orders import ALL, gather

MOST_ANSWERS = 8


def close(ledger: Ledger) -> Reading:
    edits = Edits(ledger)
    ledger.doubts = [doubt for doubt in ledger.doubts if not _is_settled(edits, doubt)]
    edits.close()
    orders, cancels, problems = edits.orders, edits.cancels, []
    for doubt in sorted(ledger.doubts, key=lambda doubt: doubt.words[0].start):
        if problem := _problem(edits, doubt):
            problems.append(replace(problem, line=ledger.text.count("\n", 0, doubt.words[0].start) + 1))
        elif _is_like_an_order(doubt):
            ledger.remarks.append(Remark("talk", doubt.problem.text))
    # "Sem ataques nesta rodada" is as good as PASSO.
    is_idle = (
        ledger.has_cue("IDLE")
        and ledger.sight.step == "attacks"
        and not (orders or edits.standing or problems)
    )
    wants_a_change = ledger.has_cue("CHANGE", "FIX", "AFRESH") and not orders
    is_in_vain = wants_a_change or (edits.amends and cancels and not ledger.has_cue("KEEP"))
    is_in_vain = is_in_vain and not any(word.value in ("wait", "undo") for word in ledger.said)
    return Reading(
        gather(orders),
        (Command("pass"),) * is_idle,
        problems=tuple(dict.fromkeys(problems)) if not ledger.sight.blind else tuple(problems),
        remarks=tuple(dict.fromkeys(ledger.remarks)),
        withdraws=bool(is_in_vain and edits.before and edits.changes_nothing and not problems),
        amends=edits.amends and bool(orders or cancels),
        cancels=gather(cancels),
        inferred=ledger.inferred,
    )


def _is_settled(edits: Edits, doubt: Doubt) -> bool:
    """Other orders may fill in what it lacks. An order with no amount is whole if only one will do."""
    ledger, sight, trouble = edits.ledger, edits.sight, doubt.problem.trouble
    if trouble == "unchanged":
        return doubt.is_meant and ledger.has_taken_after(doubt.words[-1])
    if (
        sight.blind
        or trouble in ("doubtful", "no_such_order", "empty_cell")
        or "TRADE" in kinds_of(doubt.words)
    ):
        return False
    named = {word.value for word in doubt.words if word.kind == "TERRITORY"}
    figures = [
        word.value if word.kind in NUMBERS else word.kind
        for word in doubt.words
        if word.kind in (AMOUNTS if trouble == "which" else NUMBERS)
    ]
    about = [line for line in edits.lines[-MOST_ANSWERS * 5 :] if named <= {*lands_of(line)}]
    sums = {"ALL", str(sum(map(armies_of, about))), *(str(armies_of(line)) for line in about if named)}
    is_their_sum = len(about) > 1 and figures and sums.issuperset(figures)  # "Da China saem 2: …"
    if is_their_sum or (named and about and not figures):
        return True
    if trouble != "no_number" or not (doubt.options and doubt.options[0].is_loose):
        return False
    line, others = doubt.options[0].adds[0], [*edits.standing, *edits.lines]
    if isinstance(line, Route):
        if sight.spare(line.origin, others if ledger.has_cue("ALSO") else edits.lines) != 1:
            return False
        line = replace(line, armies=1)
    elif not edits.purse or edits.purse.left(edits.lines if ledger.has_cue("FIX") else others) <= 0:
        return False
    edits.lines.append(line)
    ledger.taken.append(doubt.words)
    ledger.inferred = True
    return True


def _problem(edits: Edits, doubt: Doubt) -> Problem | None:
    """None where it does not matter."""
    problem, options, sight = doubt.problem, doubt.options, edits.sight
    kinds, named = set(kinds_of(doubt.words)), {word.value for word in doubt.words if is_sure_name(word)}
    if edits.ledger.is_talk:
        is_like = (
            options or len(named) > 1 or any(map(is_figure, doubt.words)) or problem.trouble == "three_cards"
        )
        if not (doubt.is_meant and is_like) or "OTHERS" in kinds:
            return None
    has_a_site = any(map(sight.holds, named)) or (
        kinds & NUMBERS and kinds & {"IN", "TO", "CONTINENT", "EACH"}
    )
    numbers = {word.value for word in doubt.words if word.kind == "NUMBER"}
    garrisons = {str(sight.armies[land]) for land in named if not sight.blind and not sight.holds(land)}
    if (
        numbers
        and numbers <= garrisons
        and not (options or kinds & (VERBS | {"SEND", "WITH", "TO"}) or len(named) > 1)
    ):
        return None  # "Nove na França!"
    if (
        problem.trouble != "unchanged"
        and has_a_site
        and (edits.has_shares or (sight.placing and numbers and edits.is_wanting and not options))
    ):
        pass  # "O resto" would hide whatever was not understood.
    elif not doubt.is_meant and options and not options[0].is_loose and edits.is_wanting:
        pass  # It passed for talk, but is a legal order, and he gives no other.
    elif not doubt.is_meant:
        # An unknown word for cancelling would leave his order standing in silence.
        figures = {word.value for word in doubt.words if is_figure(word) and not named}
        about = [line for line in edits.standing if touches(line, named) or str(armies_of(line)) in figures]
        is_a_scene = "IN" in kinds and sight.marching and not kinds & (NUMBERS | {"ATTACK", "NEVER"})
        if not about or edits.ledger.taken or is_a_scene:
            return None
        problem, options = (
            replace(problem, trouble="unchanged"),
            [Meaning(0, drops=(line,)) for line in about],
        )
    elif edits.purse and edits.lines and not edits.is_wanting and not _outlasts_placing(kinds, named):
        return None
    answers = dict.fromkeys(_answer(edits, option) for option in options if not sight.blind)
    answers.pop(Answer(), None)
    return replace(problem, answers=tuple(answers) if len(answers) <= MOST_ANSWERS else ())


def _answer(edits: Edits, option: Meaning) -> Answer:
    lines: list[Line] = list(option.adds)
    if edits.purse:
        lines = edits.purse.shared([*edits.standing, *edits.lines], lines)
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
    kinds = kinds_of(doubt.words)
    is_like = sum(kind in UNKNOWN for kind in kinds) <= 1 or not (VERBS | NUMBERS).isdisjoint(kinds)
    return doubt.problem.trouble not in ("unchanged", "which") and (
        "TRADE" in kinds or (is_like and any(map(is_sure_name, doubt.words)))
    )


def _outlasts_placing(kinds: set[str], named: set[str]) -> bool:
    """When every army is placed, a name alone or a number alone can be no order."""
    is_whole = named and kinds & (AMOUNTS | {"ATTACK", "MOVE"})
    is_misnamed = {"STRANGER", "NUMBER"} <= kinds <= {"STRANGER", "NUMBER", "PLACE", "IN", "FILLER", *BREAKS}
    return bool(is_whole or is_misnamed or kinds & {"TRADE", "JOKER", "RETRACT", "NEVER"})
