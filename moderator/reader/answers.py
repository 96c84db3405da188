"""A digit, a name or a yes, in answer to the questions of his last receipt."""

from collections.abc import Sequence, Set
from itertools import pairwise

from msgspec.structs import replace

from moderator.reader.book import Route, lands_of
from moderator.reader.cues import cue
from moderator.reader.drafts import Meaning
from moderator.reader.fitting import fits
from moderator.reader.ledger import Ledger
from moderator.reader.picking import pick
from moderator.reader.reading import Answer, Problem, Reading, Situation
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


def take_answers(ledger: Ledger, lines: list[list[Word]], commands: Set[str]) -> list[Problem]:
    """Takes them out of the lines, and returns the questions that they settle."""
    situation = ledger.sight.situation
    if not situation.questions or is_a_tap(ledger, lines):
        return []
    settled: list[Problem] = []
    for line in filter(None, lines):
        left = [question for question in situation.questions if question not in settled]
        picks = _all(left) if _wants_all(ledger, left, line) else _chosen(left, line)
        for question, answer in picks.items():
            _take(ledger, answer, line[:])
            settled.append(question)
            line[:] = [word for word in line if word.kind in ("COMMAND", "STOP", "CELL")] or [
                line[0]._replace(kind="STOP")
            ]
    if settled or situation.is_ballot:
        return settled
    picked, spent = pick(ledger.sight, stance := Stance(ledger, lines, commands))
    said = [word for line in lines for word in line if word.start in spent] or [Word("STOP", ".")]
    for choice in picked:
        _take(ledger, choice.answer, said)
    naming = [names for line in lines if (names := {word.value for word in line if is_sure_name(word)})]
    about = {land for each in stance.answers if not stance.starts_afresh for land in _lands(each)}
    if naming and all(names <= about for names in naming):
        ledger.cues.add("KEEP")  # However it is read, it is about what he was asked.
    elif len(naming) == 1 and naming[0] & about:
        ledger.cues.add("ASKED")
    ledger.inferred |= bool(picked) and len(spent) > 1
    strike_out(lines, spent)
    return [choice.question for choice in picked]


def _take(ledger: Ledger, answer: Answer, words: list[Word]) -> None:
    """The orders that were not in question go on standing."""
    ledger.cues.add("KEEP")
    if answer != Answer():
        ledger.take(Meaning(0, tuple(answer.orders.lines), tuple(answer.cancels.lines)), words)
        ledger.cues.add("MORE")


def _wants_all(ledger: Ledger, questions: Sequence[Problem], line: Sequence[Word]) -> bool:
    """ "As duas" is not the second choice, though it may be an amount."""
    text = folded(ledger.text[line[0].start : line[-1].end])
    if cue("KEEP_IT").fullmatch(text):
        return all(each.trouble == "replaced" for each in questions)
    return bool(cue("ALL_OF_THEM").fullmatch(text)) and [each.asks_how_many for each in questions] != [True]


def _all(questions: Sequence[Problem]) -> dict[Problem, Answer]:
    are_plain = all(len(each.answers) == 1 and not each.asks_how_many for each in questions)
    return {each: each.answers[0] for each in questions if are_plain}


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
        found = [answer for answer in question.answers if _lands(answer) & {word.value, *word.guesses}]
        return found * (len(found) < len(question.answers))  # A name that all have tells none apart.
    if not question.asks_how_many:
        return [answer for answer in question.answers if str(answer.number) == word.value]
    (line,) = question.answers[0].orders.lines
    if not isinstance(line, Route) or word.kind not in ("NUMBER", "ALL"):
        return []
    return [Answer(gather([replace(line, armies=int(word.value) if word.value.isdigit() else ALL)]))]


def _lands(edit: Answer | Reading) -> set[str]:
    return {land for line in (*edit.orders.lines, *edit.cancels.lines) for land in lands_of(line)}


def _is_overlooked(question: Problem, reading: Reading, has_orders: bool) -> bool:
    """Who says more than PRONTO may not have seen it, and who has no other order may mean a yes."""
    is_wordy = any(name == "ready" and len(line.split()) > 1 for name, line in reading.quotes)
    is_his_all = question.awaits_an_answer and not (has_orders or reading.says("pass"))
    is_unsure = is_wordy or (is_his_all and reading.says("ready"))
    return is_unsure and not question.is_repeated and (reading.amends or not reading.changes_orders)


def _is_passed_over(question: Problem, reading: Reading) -> bool:
    """He has gone on to orders that are elsewhere, and has not said that he is done."""
    is_elsewhere = bool(reading.orders.kinds) and not any(
        _lands(each) & _lands(reading) for each in question.answers
    )
    return is_elsewhere and question.asks_how_many and not (question.is_repeated or reading.says("ready"))


def with_questions(reading: Reading, situation: Situation, answered: Sequence[Problem]) -> Reading:
    """Numbers the new questions. If he answers some of the old, the others stay open, as numbered."""
    asked, has_orders = situation.questions, bool(situation.standing.kinds)
    # A tap sends its answer written out.
    left = [
        each
        for each in asked
        if each not in answered and all(_lands(x) - _lands(reading) for x in each.answers)
    ]
    if len(left) < len(asked):  # "Se ele vier, 4 no Peru; senão, no Brasil" is settled by either.
        left = [each for each in left if any(fits(answer, reading, situation) for answer in each.answers)]
    else:
        left = [
            replace(each, is_repeated=True)
            for each in left
            if _is_overlooked(each, reading, has_orders) or _is_passed_over(each, reading)
        ]
    number = max((answer.number for question in asked for answer in question.answers), default=0) * bool(left)
    has_choices = any(each.answers and not each.asks_how_many for each in (*left, *reading.problems))
    problems = []
    for problem in reading.problems:
        if problem.asks_how_many and has_choices:  # A digit must not be both an amount and a choice.
            problem = replace(problem, trouble="which")
        if problem.answers and not problem.asks_how_many:
            answers = tuple(replace(each, number=at) for at, each in enumerate(problem.answers, number + 1))
            problem, number = replace(problem, answers=answers), number + len(answers)
        problems.append(problem)
    return replace(reading, problems=(*left, *problems))
