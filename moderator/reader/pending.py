"""The questions that a mail leaves him with: its own, and those of his last receipt that are still open."""

from collections.abc import Sequence

from msgspec.structs import replace

from moderator.reader.fitting import fits, lands_touched
from moderator.reader.reading import Problem, Reading, Situation


def _is_overlooked(question: Problem, reading: Reading, situation: Situation) -> bool:
    """Who says more than PRONTO may not have seen it, and who has no other order may mean a yes."""
    is_wordy = any(name == "ready" and len(line.split()) > 1 for name, line in reading.quotes)
    is_his_all = not (situation.standing.kinds or reading.says("pass"))
    may_be_unmeant = question.awaits_an_answer and (is_his_all or situation.crossed)
    is_unsure = is_wordy or (may_be_unmeant and reading.says("ready"))
    return is_unsure and not question.is_repeated and (reading.amends or not reading.changes_orders)


def _is_passed_over(question: Problem, reading: Reading) -> bool:
    """He has gone on to orders that are elsewhere, and has not said that he is done."""
    is_elsewhere = bool(reading.orders.kinds) and not any(
        lands_touched(each) & lands_touched(reading) for each in question.answers
    )
    return is_elsewhere and question.asks_how_many and not (question.is_repeated or reading.says("ready"))


def _is_of_another_kind(question: Problem, reading: Reading) -> bool:
    """At single pace, a new placement says nothing of the attack in doubt."""
    kinds = {kind for each in question.answers for kind in each.orders.kinds}
    is_placing = reading.changes_orders and {*reading.orders.kinds, *reading.cancels.kinds} <= {"placements"}
    is_apart = is_placing and question.awaits_an_answer and kinds and kinds <= {"attacks", "moves"}
    return bool(is_apart) and not (question.is_repeated or reading.says("pass", "undo", "ready"))


def with_questions(
    reading: Reading, situation: Situation, answered: Sequence[Problem], agrees: bool
) -> Reading:
    """Numbers the new questions. If he answers some of the old, the others stay open, as numbered.

    So do those that he `agrees` to, in a mail that says too much else for his yes to be taken.
    """
    asked = situation.questions

    def still_fits(question: Problem) -> bool:
        return any(fits(answer, reading, situation) for answer in question.answers)

    def may_stay(question: Problem) -> bool:
        is_agreed = agrees and reading.changes_orders and question.trouble != "added"
        return is_agreed or (situation.rules.pace == "single" and _is_of_another_kind(question, reading))

    # A tap sends its answer written out.
    left = [
        each
        for each in asked
        if each not in answered and all(lands_touched(x) - lands_touched(reading) for x in each.answers)
    ]
    if len(left) < len(asked):  # "Se ele vier, 4 no Peru; senão, no Brasil" is settled by either.
        left = list(filter(still_fits, left))
    else:
        left = [
            replace(each, is_repeated=True)
            for each in left
            if _is_overlooked(each, reading, situation)
            or _is_passed_over(each, reading)
            or (may_stay(each) and still_fits(each))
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
