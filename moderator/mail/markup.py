"""HTML to the lines that its reader sees, passing over what it quotes.

Building a tree as browsers do takes quadratic time, or memory, on hostile markup. This is one pass.
"""

import re

from moderator.mail.history import COMMENT, OwnMail
from moderator.mail.limits import Budget
from moderator.mail.lines import Line
from moderator.mail.openers import introduces_a_quote, opener_at
from moderator.mail.page import Page

_TAG = re.compile(
    r"""<!--.*?(?:-->|\Z) | <[!?][^>]*+>?
      | <(?P<raw>style|script|title|xml)\b.*?(?:</(?P=raw)\s*+>|\Z)
      | <(?P<closing>/?)(?P<name>[a-z][^\s/>]*+)
        (?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)>?""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_BLOCKQUOTE = re.compile(r"<(/?)blockquote\b[^>]*+>?", re.IGNORECASE)
_BLOCKQUOTE_END = re.compile("(?=</blockquote)", re.IGNORECASE)
# An "indent" button makes a blockquote too, with none of these.
_CITATION = re.compile("cite|(?<!block)quote|border-left")
_COMMENT = re.compile(f">{COMMENT.pattern}")
_TAIL = 2_000  # Characters in which our closing line is looked for.


def html_lines(markup: str, own: OwnMail | None, budget: Budget) -> list[Line]:
    budget.body_lines.spend(sum(map(markup.count, "<&\n")))
    return _lines(markup, own, budget)


def _lines(markup: str, own: OwnMail | None, budget: Budget) -> list[Line]:
    page = Page(budget)
    at = 0
    met_ours = quotes_are_bare = False
    while tag := _TAG.search(markup, at):
        text = markup[at : tag.start()]
        opens_ours = own and not met_ours and page.is_at_a_line_start and own.first.match(text.lstrip())
        page.write(text)
        at = tag.end()
        if own and opens_ours:
            met_ours = True
            if closing := _closing_line(markup, at, own):
                page.open("br", "")
                at = closing
                continue
        name = (tag["name"] or "").lower()
        attributes = (tag["attributes"] or "")[:2_000].lower()
        is_cited = name == "blockquote" and _CITATION.search(attributes)
        if name == "blockquote" and not (is_cited or tag["closing"] or quotes_are_bare):
            # A program that leaves one quote unmarked leaves them all so.
            quotes_are_bare = introduces_a_quote(page.last_text()) or _opens_as_a_mail(
                markup, at, own, budget
            )
        if tag["closing"]:
            page.close(name)
        elif name == "blockquote" and (is_cited or quotes_are_bare):
            start, at = at, _end_of_quote(markup, at)
            page.quote(_foot(markup[start:at], own, budget) if own else [])
        elif name:
            page.open(name, attributes)
    page.write(markup[at:])
    return page.finish()


def _end_of_quote(markup: str, at: int) -> int:
    """Most of a reply is its quote, which need not be read."""
    depth = 1
    for tag in _BLOCKQUOTE.finditer(markup, at):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return len(markup)


def _opens_as_a_mail(markup: str, at: int, own: OwnMail | None, budget: Budget) -> bool:
    end = _BLOCKQUOTE.search(markup, at, at + _TAIL)
    opening = markup[at : end.start() if end else at + _TAIL]
    if own and (own.first.search(opening) or own.last.search(opening)):
        return True
    lines = [line for line in _lines(opening, None, budget) if line.text.strip()]
    return bool(lines and opener_at(lines, 0))


def _foot(quote: str, own: OwnMail, budget: Budget) -> list[Line]:
    """Our closing line and what follows it in a quote, if anything does: she may have typed it."""
    ends = list(own.last.finditer(quote, max(0, len(quote) - _TAIL))) or list(own.last.finditer(quote))
    if not ends or not _TAG.sub("", foot := quote[ends[-1].end() :]).strip():
        return []
    beside, *outside = _BLOCKQUOTE_END.split(foot, maxsplit=1)
    return [
        *(Line(line.text, quoted=2) for line in _lines(ends[-1][0] + beside, None, budget)),
        *(Line(line.text, quoted=1) for line in _lines("".join(outside), None, budget)),
    ]


def _closing_line(markup: str, at: int, own: OwnMail) -> int | None:
    """Nor need the middle of our own mail be read, where it comes back with no quote round it."""
    ends = [last.start() for last in own.last.finditer(markup, max(at, len(markup) - _TAIL))]
    untouched = not (_BLOCKQUOTE.search(markup, at) or _COMMENT.search(markup, at))
    if ends and markup[ends[-1] - 1] == ">" and untouched:
        return ends[-1]
    return None
