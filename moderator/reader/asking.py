"""Whether a doubt is worth a question: a warning on a right reading is a fault too."""

from collections.abc import Sequence

from msgspec.structs import replace

from moderator.reader.book import RECENT, Route, armies_of, lands_of, subject, touches
from moderator.reader.clauses import MOODS
from moderator.reader.drafts import Meaning
from moderator.reader.edits import Edits
from moderator.reader.ledger import Doubt
from moderator.reader.reading import Problem
from moderator.reader.words import AMOUNTS, BREAKS, JUST, NUMBERS, UNKNOWN, VERBS, WHOLE, Word, is_figure
from moderator.rules.orders import ALL, Attack, Move, Trade

_SITES = {"IN", "TO", "CONTINENT", "EACH"}
_WEIGHTY = {"TRADE", "JOKER", "RETRACT", "NEVER", "OR"}
_MISNAMED = BREAKS | {"STRANGER", "NUMBER", "PLACE", "IN", "FILLER"}  # "Atlântida 2"


def if_it_matters(edits: Edits, doubt: Doubt) -> Doubt | None:
    """The doubt as it is to be put to him."""
    purse = edits.purse
    if doubt.problem.trouble == "too_long" or (
        edits.has_shares and "BAD_NUMBER" in doubt.kinds and doubt.is_meant
    ):
        return doubt
    if edits.ledger.is_talk:
        return doubt if _is_an_order_amid_talk(doubt) else None
    if _is_of_a_garrison(edits, doubt) or _was_corrected(edits, doubt):
        return None
    # "As cartas no Peru"
    is_sent = doubt.named and doubt.kinds & {"IN", "TO"} and not doubt.kinds & MOODS.keys()
    if "CARDS" in doubt.kinds and (edits.has_shares or is_sent) and purse and purse.may_trade:
        # "O resto" adds up with a trade or without.
        return doubt._replace(
            problem=replace(doubt.problem, trouble="doubtful"), options=[Meaning(0, (Trade(),))]
        )
    if _may_be_a_lost_placement(edits, doubt):
        return doubt
    if not (doubt.is_meant or _is_half_a_march(edits, doubt) or _is_all_he_said(edits, doubt)):
        # What passed for talk may be his only order, or cancel one with a word that is in no class.
        may_count = edits.is_wanting or edits.ledger.has_cue("FIX")
        return doubt if _is_a_new_order(edits, doubt) and may_count else _as_a_cancelling(edits, doubt)
    is_all_placed = purse and edits.lines and not edits.is_wanting
    return doubt if not is_all_placed or _is_more_than_a_word(edits, doubt) else None


def with_the_amount_asked(doubt: Doubt, questions: Sequence[Problem]) -> Doubt:
    """He names only the march that he was asked about, so its amount is the one that he gave before."""
    if len(doubt.options) != 1 or any(is_figure(word) or word.kind in WHOLE for word in doubt.words):
        return doubt
    option = doubt.options[0]
    asked = {line for each in questions for answer in each.answers for line in answer.orders.lines}
    match option.adds:
        case [Attack() | Move() as line] if line.armies == ALL:
            same = tuple(each for each in asked if subject(each) == subject(line))
            if len(same) == 1 and same != option.adds:
                problem = replace(doubt.problem, trouble="doubtful")
                return doubt._replace(problem=problem, options=[option._replace(adds=same)])
    return doubt


def _is_an_order_amid_talk(doubt: Doubt) -> bool:
    is_like = doubt.options or len(doubt.named) > 1 or any(map(is_figure, doubt.words))
    return doubt.is_meant and bool(is_like or "TRADE" in doubt.kinds) and "OTHERS" not in doubt.kinds


def _may_be_a_lost_placement(edits: Edits, doubt: Doubt) -> bool:
    """Armies are left over, or "o resto" would hide whatever was not understood."""
    sight, kinds = edits.sight, doubt.kinds
    has_a_site = any(map(sight.holds, doubt.named)) or (kinds & NUMBERS and kinds & _SITES)
    is_missed = sight.placing and edits.is_wanting and "NUMBER" in kinds and edits.lines + edits.ledger.said
    is_lost = edits.has_shares or (is_missed and not doubt.options)
    return bool(has_a_site and is_lost) and doubt.problem.trouble != "unchanged"


def _is_a_new_order(edits: Edits, doubt: Doubt) -> bool:
    return any(not (each.is_loose or {*each.adds} <= {*edits.before}) for each in doubt.options[:1])


def _is_more_than_a_word(edits: Edits, doubt: Doubt) -> bool:
    """Once every army is placed, a name alone or a number alone can be no order."""
    kinds, named = doubt.kinds, doubt.named
    is_prose = sum(word.kind in UNKNOWN for word in doubt.words) > 1 and not any(
        map(edits.sight.holds, named)
    )
    is_a_placement = named and kinds & AMOUNTS and not is_prose
    is_an_attack = edits.sight.marching and doubt.options and any(map(_is_his_attack, doubt.words))
    is_a_march = is_an_attack or (len(named) > 1 and kinds & {"ATTACK", "MOVE", "TO"})
    is_misnamed = {"STRANGER", "NUMBER"} <= kinds <= _MISNAMED
    is_listed = doubt.options and doubt.words[0].kind == "AND" and not kinds & UNKNOWN  # "…, Peru e Aral"
    return bool(is_listed or is_a_placement or is_a_march or is_misnamed or kinds & _WEIGHTY)


def _is_his_attack(word: Word) -> bool:
    """At single pace, "ataco a China" beside a placement is no plan for later."""
    return word.kind == "ATTACK" and not word.value.endswith("m")  # "Ataquem" is said to the others.


def _is_half_a_march(edits: Edits, doubt: Doubt) -> bool:
    """ "do Sudão vou", or the Sudão and a rival's land next to it, where the Sudão has armies to send."""
    sight, has_will = edits.sight, {"FROM", "WILL"} <= doubt.kinds or {"FROM", "SEND"} <= doubt.kinds
    if not sight.marching or doubt.problem.trouble == "unchanged":
        return False
    origins = [land for land in doubt.named if sight.holds(land) and sight.spare(land, edits.lines) > 0]
    targets = [land for land in doubt.named if not sight.holds(land)]
    is_plain = not doubt.kinds & MOODS.keys()
    if doubt.problem.trouble == "doubtful" and not (is_plain and "FROM" in doubt.kinds):
        return False
    if len(doubt.options) == 1 and is_plain and has_will and doubt.options[0].is_loose:
        return True
    if doubt.options and is_plain:  # It may join an attack that was read.
        targets += [line.target for line in edits.lines[-RECENT:] if isinstance(line, Attack)]
    return any(has_will or {*targets} & {*sight.neighbours(origin)} for origin in origins)


def _is_all_he_said(edits: Edits, doubt: Doubt) -> bool:
    """He says that he is done, and nothing was ordered, so what he wrote of a land may have been an order."""
    ledger = edits.ledger
    is_done = any(word.value == "ready" for word in ledger.said) and not ledger.has_cue("IDLE")
    ordered = {land for line in edits.before for land in lands_of(line)}
    is_new = doubt.problem.trouble != "unchanged" and (not doubt.named <= ordered or "THERE" in doubt.kinds)
    return is_done and is_new and not (ledger.taken or edits.sight.blind)


def _was_corrected(edits: Edits, doubt: Doubt) -> bool:
    """ "do Peru pro Brasil, não, pra Argentina 2": he broke off before its amount."""
    if doubt.problem.trouble != "no_number" or not doubt.options or edits.ledger.has_cue("ALSO"):
        return False
    is_broken_off = any(each.mood == "fix" for each in edits.ledger.clauses_after(doubt.words[-1]))
    is_replaced = any(touches(line, doubt.named) for line in edits.lines[-RECENT:])
    return is_broken_off and is_replaced and edits.ledger.has_taken_after(doubt.words[-1])


def _is_of_a_garrison(edits: Edits, doubt: Doubt) -> bool:
    """ "Nove na França!" """
    sight, numbers = edits.sight, {word.value for word in doubt.words if word.kind == "NUMBER"}
    may_march = doubt.options or doubt.kinds & (VERBS | {"SEND", "WITH", "TO"})
    if sight.blind or may_march or len(doubt.named) != 1:
        return False
    return any(numbers == {str(sight.armies[land])} and not sight.holds(land) for land in doubt.named)


def _keeps_only_that(edits: Edits, doubt: Doubt) -> bool:
    """ "Só a Suécia", unless he has been asked which to cancel."""
    if any(answer.cancels.kinds for each in edits.sight.situation.questions for answer in each.answers):
        return False
    words = [word for word in doubt.words if word.kind not in BREAKS and word.kind != "STOP"]
    return words[0].value in JUST and doubt.kinds - BREAKS <= {"FILLER", "FROM", "TERRITORY", "STOP"}


def _as_a_cancelling(edits: Edits, doubt: Doubt) -> Doubt | None:
    """A question, where it names an order of his and nothing has changed."""
    kinds, ledger = doubt.kinds, edits.ledger
    is_pointed = "RETRACT" in kinds and not ledger.has_taken_after(doubt.words[0]) and not ledger.is_talk
    is_of_play = kinds & (NUMBERS | {"ATTACK", "NEVER", "RETRACT"})
    is_a_scene = "IN" in kinds and edits.sight.marching and not (is_of_play or "FROM" in kinds)
    is_kept = any(each.has("KEEP") and not each.names for last in ledger.sentences[-2:] for each in last)
    if is_a_scene or (ledger.taken and not is_pointed) or (is_kept and "MUSE" in kinds):
        return None
    named = doubt.named
    figures = {word.value for word in doubt.words if is_figure(word) and not named}
    lines = (*edits.standing, *edits.lines[-RECENT:])
    about = [line for line in lines if touches(line, named) or str(armies_of(line)) in figures]
    options = [Meaning(0, drops=(line,)) for line in about]
    if named and _keeps_only_that(edits, doubt):
        others = tuple(line for line in lines if isinstance(line, Route) and line not in about)
        options, about = [Meaning(0, drops=others)], about * bool(others)
    return (
        doubt._replace(problem=replace(doubt.problem, trouble="unchanged"), options=options)
        if about
        else None
    )
