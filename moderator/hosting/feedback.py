"""What could not be read in a mail, and what was read otherwise than written."""

from moderator.orders.reading import LARGEST_NUMBER, Reading
from moderator.reports.document import Document, Item


def show_problems(doc: Document, reading: Reading) -> None:
    words = doc.words
    items = []
    for problem in reading.problems:
        reason = words(f"problem.{problem.trouble}", word=problem.word, largest=LARGEST_NUMBER)
        if problem.suggestions:
            reason += " " + words(
                "problem.suggestion", lands=[words.land(key) for key in problem.suggestions]
            )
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
