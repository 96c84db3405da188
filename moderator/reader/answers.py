"""A digit, a name or a yes, in answer to the questions of his last receipt."""

from collections.abc import Sequence

from msgspec.structs import replace

from moderator.reader.book import Route, lands_of
from moderator.reader.drafts import Meaning
from moderator.reader.intent import Candidate
from moderator.reader.ledger import Ledger
from moderator.reader.reading import Answer, Problem, Reading
from moderator.reader.words import AMOUNTS, LINKS, UNKNOWN, Word, meaningful
from moderator.rules.orders import ALL, gather

_ORDINALS = {"primeir": "1", "first": "1", "segund": "2", "second": "2", "terceir": "3", "third": "3"}
_BESIDE = LINKS | UNKNOWN | {"STOP", "COMMAND", "SEND", "ATTACK", "PLACE"}


def take_answers(ledger: Ledger, lines: list[list[Word]], commands: list[Candidate]) -> list[Problem]:
    """Takes them out of the lines and commands, and returns the questions that they settle."""
    questions, settled = ledger.sight.situation.questions, []
    said = [each for each in commands if each.command.name in ("yes", "no")]
    for line in lines if questions else ():
        left = [question for question in questions if question not in settled]
        for question, answer in (
            _chosen(left, line) or _agreed(left, line, bool(said) and said[0].command.name == "yes")
        ).items():
            ledger.take(Meaning(0, tuple(answer.orders.lines), tuple(answer.cancels.lines)), line[:])
            ledger.cues |= {"KEEP", "MORE"}
            settled.append(question)
            line[:] = [word for word in line if word.kind in ("COMMAND", "STOP", "CELL")]
    commands[:] = [each for each in commands if not (settled and each in said)]
    return settled


def _agreed(questions: Sequence[Problem], line: Sequence[Word], says_yes: bool) -> dict[Problem, Answer]:
    """A yes will do where there is but one answer."""
    tokens = [word for word in meaningful(line) if word.kind != "STOP"]
    is_yes = (says_yes and line and not tokens) or [word[:2] for word in tokens[:1]] == [("COMMAND", "yes")]
    is_plain = len(questions) == 1 == len(questions[0].answers) and not questions[0].asks_how_many
    return (
        {questions[0]: questions[0].answers[0]}
        if is_yes and is_plain and not any(word.kind in AMOUNTS | {"TERRITORY", "NEVER"} for word in tokens)
        else {}
    )


def _chosen(questions: Sequence[Problem], line: Sequence[Word]) -> dict[Problem, Answer]:
    """What a line answers, if it is nothing but numbers, or nothing but names."""
    tokens = meaningful([_as_number(word) for word in line])
    words = [word for word in tokens if word.kind not in _BESIDE]
    kinds = {"NUMBER" if word.kind in AMOUNTS else word.kind for word in words}
    if kinds not in ({"NUMBER"}, {"TERRITORY"}) or sum(word.kind in UNKNOWN for word in tokens) > 1:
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


def _as_number(word: Word) -> Word:
    number = next((number for stem, number in _ORDINALS.items() if word.value.startswith(stem)), "")
    return word._replace(kind="NUMBER", value=number) if number else word


def _fitting(question: Problem, word: Word) -> list[Answer]:
    if word.kind == "TERRITORY":
        lands = [
            {land for line in (*x.orders.lines, *x.cancels.lines) for land in lands_of(line)}
            for x in question.answers
        ]
        found = [
            x for x, its in zip(question.answers, lands, strict=True) if its & {word.value, *word.guesses}
        ]
        return found * (len(found) < len(lands))  # A name that all have tells none apart.
    if not question.asks_how_many:
        return [answer for answer in question.answers if str(answer.number) == word.value]
    (line,) = question.answers[0].orders.lines
    is_amount = isinstance(line, Route) and word.kind in ("NUMBER", "ALL")
    return (
        [Answer(gather([replace(line, armies=int(word.value) if word.value.isdigit() else ALL)]))]
        if is_amount
        else []
    )


def with_questions(reading: Reading, asked: Sequence[Problem], answered: Sequence[Problem]) -> Reading:
    """Numbers the new questions. If he answers some of the old, the others stay open, as numbered."""
    left = [
        each for each in asked if each not in answered and not any(_is_in(x, reading) for x in each.answers)
    ]
    left *= len(left) < len(asked)
    number = max((answer.number for question in asked for answer in question.answers), default=0) * bool(left)
    problems = []
    for problem in reading.problems:
        if not problem.asks_how_many:
            answers = tuple(replace(each, number=at) for at, each in enumerate(problem.answers, number + 1))
            problem, number = replace(problem, answers=answers), number + len(answers)
        problems.append(problem)
    return replace(reading, problems=(*left, *problems))


def _is_in(answer: Answer, reading: Reading) -> bool:
    """As when he taps it, which sends it written out."""
    given = {lands_of(line) for line in (*reading.orders.lines, *reading.cancels.lines)}
    return all(lands_of(line) in given for line in (*answer.orders.lines, *answer.cancels.lines))
