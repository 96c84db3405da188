"""Lays a document out as plain text and as HTML."""

import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, select_autoescape

from moderator.reports.document import Document
from moderator.resources import data

# Our first and last lines tell the reader where quoted mail lies, so nothing between may look like them.
_MARKER = re.compile(r"\b(war)\s+(?=simult)|\b(moderador|automatic)\s+(?=autom|moderator)", re.IGNORECASE)


def _defuse(text: object) -> str:
    return _MARKER.sub(lambda found: found[0].rstrip() + "_", str(text))


@cache
def _template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(data("templates") / "mail"),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["defuse"] = _defuse
    return environment.get_template(name)


def lay_out(document: Document, game: str, picture_id: str) -> tuple[str, str]:
    words = document.words
    facts = {
        "language": words("mail.language"),
        "game": game,
        "title": document.title,
        "blocks": document.blocks,
        "picture_id": picture_id,
        "footer": words("mail.footer"),
        "signature": words("mail.signature"),
    }
    return _template("mail.txt").render(facts) + "\n", _template("mail.html").render(facts)
