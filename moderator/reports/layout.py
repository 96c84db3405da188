"""Lays a document out as plain text and as HTML."""

from collections.abc import Callable
from functools import lru_cache

from moderator.reports.buttons import Button
from moderator.reports.document import Block, Document
from moderator.reports.templating import template

_PREVIEW_WORDS = 40
_WIDEST = 600


def lay_out(
    document: Document, game: str, picture_id: Callable[[bytes], str], mailto: Callable[[Button], str]
) -> tuple[str, str]:
    def linked(block: Block) -> Block:
        buttons = tuple(each._replace(url=each.url or mailto(each)) for each in block.buttons)
        return block._replace(buttons=buttons) if buttons else block

    words = document.words
    blocks = [
        _laid(linked(block), picture_id(block.picture) if block.picture else "") for block in document.blocks
    ]
    facts = {
        "language": words("mail.language"),
        "preview": " ".join(" ".join(document.preview).split()[:_PREVIEW_WORDS]),
        "game": game,
        "title": document.title,
        "footer": words("mail.footer"),
        "signature": words("mail.signature"),
    }
    text, html = ("".join(block[part] for block in blocks) for part in (0, 1))
    return template("mail.txt").render(facts, body=text) + "\n", template("mail.html").render(
        facts, body=html
    )


@lru_cache(maxsize=128)  # Most of a report is the same for all its readers.
def _laid(block: Block, picture_id: str) -> tuple[str, str]:
    text, html = (template(name).module for name in ("blocks.txt", "blocks.html"))
    # A PNG's header gives its width. Shown at full size, its hard edges would look rough.
    width = min(_WIDEST, int.from_bytes(block.picture[16:20]) * 2 // 3)
    return vars(text)["lay"](block), vars(html)["lay"](block, picture_id, width)
