"""Lays a document out as plain text and as HTML."""

from collections.abc import Callable

from moderator.reports.buttons import Button
from moderator.reports.document import Document
from moderator.reports.templating import template


def lay_out(
    document: Document, game: str, picture_id: str, mailto: Callable[[Button], str]
) -> tuple[str, str]:
    words = document.words
    facts = {
        "language": words("mail.language"),
        "game": game,
        "title": document.title,
        "blocks": document.blocks,
        "picture_id": picture_id,
        "mailto": mailto,
        "footer": words("mail.footer"),
        "signature": words("mail.signature"),
    }
    return template("mail.txt").render(facts) + "\n", template("mail.html").render(facts)
