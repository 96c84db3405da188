"""Whether the rest of a mail casts doubt on an answer in it. Then none is guessed at."""

from collections.abc import Sequence

from moderator.reader.book import touches
from moderator.reader.clauses import DOING, TAKING_BACK, THINGS, Clause
from moderator.reader.cues import cue
from moderator.reader.stance import YES, Stance, amount_in
from moderator.reader.words import AMOUNTS, JUST, NUMBERS, VERBS, WHOLE, folded

_OVERRULING = frozenset({"pass", "undo", "wait", "autopilot"})
_CHANGING = frozenset({"AFRESH", "CHANGE", "SWAP", "TRADE", "HALF", "REST", "ELSE"})
_QUALIFYING = frozenset(
    {"NEVER", "BUT", "IF", "HEDGE", "MUSE", "WHEN", "RETRACT", "KEEP", "HOME", "STAY", "PERSON", "FIX"}
)


def _rest(stance: Stance, used: Sequence[Clause]) -> list[Clause]:
    spent = (stance.is_an_answer, stance.is_a_refusal, stance.reaffirms)
    return [each for each in stance.clauses if each not in used and not any(says(each) for says in spent)]


def _is_another_order(stance: Stance, clause: Clause) -> bool:
    return clause in stance.others and clause.has(AMOUNTS) and not clause.has("BUT")


def doubts_a_choice(stance: Stance, used: Sequence[Clause]) -> bool:
    """One made by number, name or amount, in `used`."""
    if not stance.commands.isdisjoint(_OVERRULING) or stance.starts_afresh:
        return True
    if stance.is_yes and cue("NOT_FOR_IT").search(folded(stance.text)):
        return True
    if (stance.names_more or stance.others) and not (stance.is_yes or stance.is_no):
        return True  # It is a list, and replaces orders as any does.
    last = max((each.words[0].start for each in used), default=0)
    if any(each.words[0].start > last and stance.says(each, "NO_TO_IT") for each in stance.clauses):
        return True
    for clause in (each for each in _rest(stance, used) if not _is_another_order(stance, each)):
        if (
            clause.has(_CHANGING)
            or (clause.has("STAY") and clause.has(THINGS))
            or (clause.mood == "fix" and not stance.is_no)
        ):
            return True
        if clause.mood == "cancel" and "?" not in clause.values:
            return True
        things = THINGS - WHOLE if clause.mood == "deny" else THINGS  # "Com 2, todos não"
        if clause.mood not in ("talk", "aside") and clause.has(things) and not _is_a_garrison(clause):
            return True
    return False


def _is_a_garrison(clause: Clause) -> bool:
    """ "É o único com 1"."""
    return not clause.has("TERRITORY", DOING) and not clause.values.isdisjoint(("unico", "unica"))


def doubts_a_yes(stance: Stance, used: Sequence[Clause]) -> bool:
    """It may be about anything, so it stands only beside empty chat or a further order."""
    if not stance.commands <= {"ready", "yes"} or cue("WAVERS|NOT_FOR_IT").search(folded(stance.text)):
        return True
    if any(
        stance.is_a_refusal(each) or (stance.reaffirms(each) and each.values & JUST)
        for each in stance.clauses
    ):
        return True
    is_plain = any(stance.says(each, "PLAIN_YES") for each in stance.opening)
    for clause in _rest(stance, used):
        if is_plain and _is_another_order(stance, clause):
            continue
        things = NUMBERS | {"TERRITORY"} if stance.says(clause, YES) else THINGS | DOING
        if clause.has(things, _CHANGING, _QUALIFYING):
            return True
    return False


def doubts_a_no(stance: Stance) -> bool:
    """ "Não, ataca mesmo assim" and "não, pode cancelar" ask for what he was offered."""
    if not stance.commands.isdisjoint(_OVERRULING):
        return True
    is_mended = any(each.mood == "fix" for each in stance.clauses)
    if not stance.is_no and (stance.names_more or stance.others or is_mended):
        return True
    return any(_asks_for_more(stance, clause) for clause in _rest(stance, ()))


def _asks_for_more(stance: Stance, clause: Clause) -> bool:
    named = stance.named(clause)
    if clause.mark == "WHY":  # "É pra excluir o da China"
        return any(touches(line, named) for line in stance.standing)
    if named - stance.lands:
        return False  # That is read as any order is.
    is_a_cancel = clause.has("RETRACT") and "esquece" not in clause.values and not clause.has("NEVER")
    is_an_order = clause.has(VERBS) and clause.mood not in ("talk", "aside", *TAKING_BACK) and not named
    is_an_order |= bool(named) and clause.mood == "order" and not amount_in(clause)  # "Não, é o Congo"
    return is_a_cancel or is_an_order or (clause.mark == "STAY" and bool(named or amount_in(clause)))
