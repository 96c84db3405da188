"""A digit, a name or a yes, in answer to the questions of his last receipt."""

import re
from collections.abc import Sequence, Set
from itertools import pairwise

from msgspec.structs import replace

from moderator.reader.book import Route
from moderator.reader.cues import cue
from moderator.reader.drafts import Meaning
from moderator.reader.fitting import lands_touched
from moderator.reader.ledger import Ledger
from moderator.reader.picking import TOP_LINES, pick
from moderator.reader.purse import Purse
from moderator.reader.reading import Answer, Problem
from moderator.reader.stance import Stance
from moderator.reader.taps import is_a_tap
from moderator.reader.words import (
    AMOUNTS,
    LINKS,
    UNKNOWN,
    Word,
    folded,
    is_sure_name,
    kinds_of,
    meaningful,
    ordinal,
    strike_out,
)
from moderator.rules.orders import ALL, gather

_BESIDE = LINKS | UNKNOWN | {"STOP", "COMMAND", "SEND", "ATTACK", "PLACE"}
_ANOTHER_AMOUNT = re.compile(r"\W*(?:[oa] |opcao )+(\w+)\W+(?:mas )?(?:so |com )+([0-9]{1,4})\W*")


def take_answers(ledger: Ledger, lines: list[list[Word]], commands: Set[str]) -> list[Problem]:
    """Takes them out of the lines, and returns the questions that they settle."""
    situation = ledger.sight.situation
    if not situation.questions or is_a_tap(ledger, lines):
        return []
    if (settled := _take_short_answers(ledger, lines, commands)) or situation.is_ballot:
        return settled
    picked, spent = pick(ledger.sight, stance := Stance(ledger, lines, commands))
    rest = [[word for word in line if word.start not in spent] for line in lines]
    cues = _how_it_meets_his_orders(ledger, rest, stance, bool(picked))
    if not cues and all(each.answer == Answer() for each in picked):
        return []  # Its no is then a correction's.
    said = [word for line in lines for word in line if word.start in spent] or [Word("STOP", ".")]
    for choice in (each for each in picked if each.answer != Answer()):
        _take(ledger, choice.answer, said)
    ledger.inferred |= len(spent) > 1
    strike_out(lines, spent)
    ledger.cues |= cues
    return [choice.question for choice in picked]


def _how_it_meets_his_orders(
    ledger: Ledger, lines: list[list[Word]], stance: Stance, is_answered: bool
) -> set[str]:
    """What he writes in place of the line in doubt leaves the others standing, if they leave it room."""
    placed = sum(int(word.value) for line in lines for word in line if word.kind == "NUMBER")
    is_too_much = ledger.sight.placing and placed > Purse(ledger.sight, stance.standing).left(stance.standing)
    if is_too_much or (stance.starts_afresh and any(map(is_sure_name, (x for line in lines for x in line)))):
        return set()
    naming = [names for line in lines if (names := {word.value for word in line if is_sure_name(word)})]
    about = {land for each in stance.answers for land in lands_touched(each)}
    if is_answered or (naming and all(names <= about for names in naming)):
        return {"KEEP"}
    return {"ASKED"} if len(naming) == 1 and naming[0] & about else set()


def _take_short_answers(ledger: Ledger, lines: list[list[Word]], commands: Set[str]) -> list[Problem]:
    """A line that is nothing but a digit, a name or a yes is an answer, whatever else the mail says."""
    asked, text = ledger.sight.situation.questions, folded(ledger.text)
    settled: list[Problem] = []
    # Of several, "sim, só uma delas" agrees to one, and which is unknown.
    may_agree = len(asked) == 1 or not ("no" in commands or cue("SOME_OF_THEM").search(text))
    may_agree &= "yes" in commands or not cue("NOT_FOR_IT").search(text)
    for at, line in enumerate(filter(None, lines)):
        if at >= TOP_LINES and not UNKNOWN.isdisjoint(kinds_of(line)) and "TERRITORY" in kinds_of(line):
            continue
        left = [question for question in asked if question not in settled]
        said = folded(ledger.text[line[0].start : line[-1].end])
        picks = (
            _all(left)
            if _wants_all(left, said)
            else _with_another_amount(left, line, said)
            or _chosen([] if _begins_with_both(left, said) else left, line)
            or _agreed(left if may_agree else [], line, "yes" in commands)
        )
        for question, answer in picks.items():
            _take(ledger, answer, line[:])
            settled.append(question)
            line[:] = [word for word in line if word.kind in ("COMMAND", "STOP", "CELL")] or [
                line[0]._replace(kind="STOP")
            ]
    return settled


def _take(ledger: Ledger, answer: Answer, words: list[Word]) -> None:
    ledger.take(Meaning(0, tuple(answer.orders.lines), tuple(answer.cancels.lines)), words)
    ledger.cues |= {"KEEP", "MORE"}


def _wants_all(questions: Sequence[Problem], text: str) -> bool:
    if cue("KEEP_IT").fullmatch(text):
        return all(each.trouble == "replaced" for each in questions)
    return bool(cue("ALL_OF_THEM").fullmatch(text)) and [each.asks_how_many for each in questions] != [True]


def _begins_with_both(questions: Sequence[Problem], text: str) -> bool:
    """ "As duas" is not the second choice, though it may be an amount."""
    return bool(cue(r"BOTH\W*").match(re.split(r"[!.,;]", text)[0])) and not any(
        each.asks_how_many for each in questions
    )


def _with_another_amount(
    questions: Sequence[Problem], line: Sequence[Word], text: str
) -> dict[Problem, Answer]:
    """ "O primeiro, mas só 3"."""
    if not (found := _ANOTHER_AMOUNT.fullmatch(text)):
        return {}
    choice = [word for word in line if word.start == line[0].start + found.start(1)]
    return {
        question: replace(answer, orders=gather([replace(order, armies=int(found[2]))]))
        for question, answer in _chosen(questions, choice).items()
        for order in answer.orders.lines
        if isinstance(order, Route) and len(answer.orders.lines) == 1 and not question.asks_how_many
    }


def _all(questions: Sequence[Problem]) -> dict[Problem, Answer]:
    are_plain = all(len(each.answers) == 1 and not each.asks_how_many for each in questions)
    return {each: each.answers[0] for each in questions if are_plain}


def _agreed(questions: Sequence[Problem], line: Sequence[Word], says_yes: bool) -> dict[Problem, Answer]:
    """A yes will do where each has but one answer."""
    tokens = [word for word in meaningful(line) if word.kind != "STOP"]
    is_yes = (
        tokens[0][:2] == ("COMMAND", "yes") if tokens else says_yes or line[0].value in ("sim", "isso", "yes")
    )
    says_more = any(word.kind in AMOUNTS or word.kind in ("TERRITORY", "NEVER") for word in tokens)
    return _all(questions) if is_yes and not says_more else {}


def _chosen(questions: Sequence[Problem], line: Sequence[Word]) -> dict[Problem, Answer]:
    """What a line answers, if it is nothing but numbers, or nothing but names."""
    counted = (
        word._replace(kind="NUMBER", value=str(ordinal(word))) if ordinal(word) > 0 else word for word in line
    )
    tokens = meaningful(list(counted))
    words = [word for word in tokens if word.kind not in _BESIDE]
    kinds = {"NUMBER" if word.kind in AMOUNTS else word.kind for word in words}
    if kinds not in ({"NUMBER"}, {"TERRITORY"}) or sum(word.kind in UNKNOWN for word in tokens) > 1:
        return {}
    is_an_amount = ("WITH", "NUMBER") in pairwise(kinds_of(line))  # "Vai, mas só com 1"
    if is_an_amount and not all(each.asks_how_many for each in questions):
        return {}
    picks: dict[Problem, Answer] = {}
    for word in words:
        fitting = [
            (each, answer) for each in questions if each not in picks for answer in _fitting(each, word)
        ]
        numbered = [(question, answer) for question, answer in fitting if answer.number]
        if len(numbered) > 1 or not fitting:
            return {}
        picks.update((numbered or fitting)[:1])
    return picks


def _fitting(question: Problem, word: Word) -> list[Answer]:
    if word.kind == "TERRITORY":
        found = [answer for answer in question.answers if lands_touched(answer) & {word.value, *word.guesses}]
        return found * (len(found) < len(question.answers))  # A name that all have tells none apart.
    if not question.asks_how_many:
        return [answer for answer in question.answers if str(answer.number) == word.value]
    (line,) = question.answers[0].orders.lines
    if not isinstance(line, Route) or word.kind not in ("NUMBER", "ALL"):
        return []
    return [Answer(gather([replace(line, armies=int(word.value) if word.value.isdigit() else ALL)]))]
