"""What a receipt asks where a line has more than one meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from moderator.reader.reading import Answer, Problem
from moderator.reports.buttons import Button
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.rules.orders import Attack, Move, Placement, subject_of


class Choice(NamedTuple):
    number: int  # 0 where a digit would be an amount.
    label: str
    text: str  # A mail with this makes the choice, whatever has been asked since.


def choices(view: View, problem: Problem) -> list[Choice]:
    return [choice_of(view, answer, problem.asks_how_many) for answer in problem.answers]


def choice_of(view: View, answer: Answer, is_open: bool = False) -> Choice:
    words = view.words
    # A tap that names an order which is already gone would be refused as stale.
    cancels = [line for line in answer.cancels.lines if line in view.orders.lines or not answer.orders.lines]
    texts = [words("question.send_cancel", line=view.write(line)) for line in cancels]
    labels = []
    for line in answer.orders.lines:
        if isinstance(line, Placement):
            texts.append(words("question.send_more", armies=line.armies, land=words.land(line.territory)))
        else:
            texts.append(words("question.send_also", line=view.write(line)))
        old = next((each for each in cancels if subject_of(each) == subject_of(line)), None)
        if isinstance(old, Placement | Attack | Move) and not is_open:
            cancels.remove(old)
            amount = view.write(old).rpartition(" ")[2]
            labels.append(words("question.instead", line=view.write(line), old=amount))
        else:
            labels.append(view.write(line))
    # Last, or the word would seem to govern the whole list.
    labels += [words("question.cancel", line=view.write(line)) for line in cancels]
    return Choice(answer.number, "; ".join(labels), "\n".join(texts))


def show_questions(doc: Document, view: View, problems: Sequence[Problem]) -> None:
    questions = [problem for problem in problems if problem.answers]
    for problem in questions:
        found = choices(view, problem)
        if problem.asks_how_many:
            doc.warn("question.how_many", text=problem.text, line=found[0].label.rpartition(" ")[0])
            doc.buttons([Button(found[0].label, found[0].text)], told=found[0].text)
            continue
        kind = "which" if problem.awaits_an_answer else problem.trouble
        doc.warn(f"question.{'whether' if kind == 'which' and len(found) == 1 else kind}", text=problem.text)
        doc.choose(
            Button(doc.words("question.choice", number=each.number, label=each.label), each.text)
            for each in found
        )
    if all(problem.asks_how_many for problem in questions):
        return
    is_lone = sum(len(problem.answers) for problem in questions) == 1
    how = doc.words("question.yes_or_no" if is_lone else "question.by_number")
    if not any(problem.awaits_an_answer for problem in questions):
        doc.say("question.how_to_answer", how=how)
    else:
        doc.say("question.or_pass" if view.owes_a_move else "question.or_leave_it_out", how=how)
