"""What could not be read in a mail, and what was read otherwise than written."""

from collections.abc import Sequence

from moderator.reader.commands import opening
from moderator.reader.reading import LARGEST_NUMBER, Problem, Reading
from moderator.reports.document import Document, Item


def is_about_a_command(problem: Problem) -> bool:
    is_a_note = problem.trouble == "unknown_player" and opening(problem.text) == "message"
    return is_a_note or problem.trouble == "bad_command"


def show_problems(doc: Document, problems: Sequence[Problem]) -> None:
    words = doc.words
    items = []
    for problem in problems:
        reason = words(f"problem.{problem.trouble}", word=problem.word, largest=LARGEST_NUMBER)
        if problem.suggestions:
            lands = [words.land(key) for key in problem.suggestions]
            reason += " " + words("problem.suggestion", lands=lands)
        items.append(Item(words("problem.line", text=problem.text), reason))
    if items:
        doc.warn("problem.heading", count=len(items))
        doc.list(items)


def show_remarks(doc: Document, reading: Reading) -> None:
    words = doc.words
    doc.list(
        words(
            f"remark.{remark.kind}", text=remark.text, land=remark.territory and words.land(remark.territory)
        )
        for remark in reading.remarks
    )
