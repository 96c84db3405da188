"""Takes the history and the signature out of a body."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import NamedTuple

from moderator.mail.footers import without_footers
from moderator.mail.limits import Budget
from moderator.mail.lines import Line
from moderator.mail.openers import Opener, opener_at

# Outlook puts "[Ana]" before what she types inside the history.
COMMENT = re.compile(r"\[[^\W\d][^][<>]{0,60}\]")
_POINTS_DOWN = re.compile(r"baixo|\bbelow|\bbottom|\bno fi(?:m|nal)\b", re.IGNORECASE)
_GREETING = re.compile(r"(?i)(?:(?:oi+|ol[aá]|opa|e a[ií]|bo[ma] \w+|hi|hello|hey)\b\W*\w*\W*)?")
_NO_COUNT = re.compile(r"\d{3}")  # In a signature: a year, or some register's number.


@dataclass(frozen=True)
class OwnMail:
    """How to know our own mail when it comes back. `first` and `last` are searched for across lines."""

    first: re.Pattern[str]
    last: re.Pattern[str]
    attachments: re.Pattern[str]
    topic: re.Pattern[str]
    """Words, in lower case, that people who write to us use and away notices do not."""


class NewText(NamedTuple):
    lines: list[str]
    aside: list[str]
    """A signature, and what cannot be told from the history."""
    contacts: list[tuple[int, str]]
    """Each line of contact details, after how many of `lines` it stood."""


def new_text(lines: Sequence[Line], own: OwnMail | None, budget: Budget) -> NewText:
    sifter = _Sifter(lines, own, budget)
    kept = without_footers(sifter.sift())
    typed = " ".join(
        line.text for line in kept if line.text and not (line.aside or line.boxed or line.contact)
    )
    says_nothing = _GREETING.fullmatch(typed[:50])
    # A click on the blank line that opens a signature puts all that she then types inside it.
    unboxed = says_nothing or typed.endswith(":")
    new: list[str] = []
    aside: list[str] = []
    contacts: list[tuple[int, str]] = []
    for line in kept:
        if line.aside or (line.boxed and (not unboxed or _NO_COUNT.search(line.text))):
            aside += [line.text] * (not line.contact)
        elif line.contact:
            contacts.append((len(new), line.text))
        # Wherever a quote was, a blank line keeps apart what it kept apart.
        elif line.text or (new and new[-1]):
            new.append(line.text)
    if (says_nothing or _POINTS_DOWN.search(typed)) and not any(map(str.isdecimal, "".join(new))):
        last = without_footers(sifter.last_paragraphs())
        aside += [line.text for line in last if not line.contact and line.text not in aside]
    new = new[:-1] if new and not new[-1] else new
    return NewText(new, [text for text in aside if text.strip("- ")], contacts)


_GAP = Line("", quoted=True)
_LONGEST_SCRAP = 40  # Lines.
_LONGEST_LINE = 300  # Characters, of a line of the history that is set aside.


class _Sifter:
    def __init__(self, lines: Sequence[Line], own: OwnMail | None, budget: Budget) -> None:
        self._budget = budget
        self._lines = list(lines)
        self._kept: list[Line] = []
        self._firsts: dict[int, int] = {}  # Line -> column at which our mail opens.
        # Only the final closing line is believed: our mail may relay what somebody else wrote.
        self._last = range(0)
        self._after_last = 0
        self._cut_short = False
        self._unclosed: list[Line] = []  # History whose end nothing marks.
        if own:
            self._find(own)

    def _find(self, own: OwnMail) -> None:
        text = "\n".join(line.text for line in self._lines)
        starts = [0, *accumulate(len(line.text) + 1 for line in self._lines)]
        final_first = 0
        for first in own.first.finditer(text):
            index = bisect_right(starts, first.start()) - 1
            self._firsts.setdefault(index, first.start() - starts[index])
            final_first = first.start()
        for last in list(own.last.finditer(text))[-1:]:
            self._last = range(bisect_right(starts, last.start()) - 1, bisect_right(starts, last.end() - 1))
            self._after_last = last.end() - starts[self._last[-1]]
            self._cut_short = final_first > last.start()

    def sift(self) -> list[Line]:
        index = 0
        while index < len(self._lines):
            line = self._lines[index]
            if line.quoted:
                self._kept.append(_GAP)
                index = self._after_quoted_closing(index) if index in self._last else index + 1
            elif line.text.strip() and (opener := opener_at(self._lines, index)):
                self._keep_start(line, opener.column)
                index = self._after_history(opener)
                self._set_aside_comments(self._lines[opener.end : index])
            elif index in self._firsts:
                self._keep_start(line, self._firsts[index])
                self._set_aside_a_scrap(index)
                index = self._after_own_mail(index)
            elif index in self._last:
                self._doubt_since_the_last_quote()
                index = self._after_own_mail(index)
            else:
                self._budget.keep(line.text)
                self._kept.append(line)
                index += 1
        return self._kept

    def last_paragraphs(self) -> list[Line]:
        """Where orders would be, if she typed them at the foot of history that has no known end."""
        lines = self._unclosed[-_LONGEST_SCRAP:]
        filled = [at for at, line in enumerate(lines) if line.text.strip()]
        numbered = [at for at in filled if any(map(str.isdecimal, lines[at].text))]
        if not numbered or numbered[-1] == filled[0]:
            return []
        start = max((at for at in range(filled[0], numbered[-1]) if at not in filled), default=numbered[-1])
        return [Line(line.text[:_LONGEST_LINE]) for line in lines[start:]]

    def _keep_start(self, line: Line, column: int) -> None:
        self._budget.keep(line.text[:column])
        self._kept += [line._replace(text=line.text[:column].rstrip(" -_*")), _GAP]

    def _set_aside(self, text: str) -> None:
        self._budget.keep(text)
        self._kept.append(Line(text, aside=True))

    def _set_aside_comments(self, history: list[Line]) -> None:
        for line in history:
            if not line.quoted and (comment := COMMENT.match(line.text)):
                self._set_aside(line.text[comment.end() :])

    def _set_aside_a_scrap(self, first: int) -> None:
        """Somebody may copy our first line as a title: a few lines under it, never closed, may be his."""
        lines = self._lines
        for end in range(first + 1, first + _LONGEST_SCRAP):
            if end == len(lines) or lines[end].quoted or end in self._firsts or opener_at(lines, end):
                if not (self._last and first <= self._last[0] < end):
                    for line in lines[first + 1 : end]:
                        self._set_aside(line.text)
                return

    def _after_history(self, opener: Opener) -> int:
        """History with no quote marks runs to the end, unless it is all ours: then its end is known."""
        lines = self._lines
        below = (at for at in range(opener.end, len(lines)) if lines[at].quoted or lines[at].text.strip())
        start = next(below, len(lines))
        if start == len(lines) or lines[start].quoted:
            return start
        if start in self._firsts:
            return self._after_own_mail(start)
        if opener.attribution and self._is_typed_above_a_quote(start):
            return start
        # Whatever follows the last mail of ours may be new, or a part of an older reply.
        if self._ends_below(start):
            self._set_aside_the_foot(lines[self._after_own_mail(start) :])
        else:
            self._unclosed = lines[start:]
        return len(lines)

    def _after_quoted_closing(self, index: int) -> int:
        """On a phone the cursor easily stays inside the quote, under our last line."""
        if self._cut_short:
            return self._last.stop
        closing, start = self._lines[index], self._after_own_mail(index)
        quote = [self._lines[start], *takewhile(lambda line: line.quoted, self._lines[start + 1 :])]
        beside_ours = [quote[0], *takewhile(lambda line: line.quoted == closing.quoted, quote[1:])]
        self._set_aside_the_foot(beside_ours)
        self._unclosed = [closing, _GAP, *quote[len(beside_ours) :]]
        return start + len(quote)

    def _set_aside_the_foot(self, lines: list[Line]) -> None:
        for line in [line for line in lines if line.text.strip()][:_LONGEST_SCRAP]:
            self._set_aside(line.text[:_LONGEST_LINE])

    def _ends_below(self, index: int) -> bool:
        return bool(self._last) and self._last[-1] >= index and not self._cut_short

    def _is_typed_above_a_quote(self, start: int) -> bool:
        for index in range(start, len(self._lines)):
            if self._lines[index].quoted:
                return True
            if index in self._firsts or opener_at(self._lines, index):
                break
        return False

    def _after_own_mail(self, index: int) -> int:
        if not self._ends_below(index):
            self._unclosed = self._lines[index:]
            return len(self._lines)
        # The closing line gives way to whatever is glued after it.
        index, self._last = self._last[-1], range(0)
        closing = self._lines[index]
        self._lines[index] = Line(closing.text[self._after_last :].lstrip("*_"), closing.quoted)
        self._firsts.pop(index, None)
        return index

    def _doubt_since_the_last_quote(self) -> None:
        """Our mail ends here and nothing shows where it began."""
        for index in reversed(range(len(self._kept))):
            if self._kept[index].quoted:
                break
            self._kept[index] = self._kept[index]._replace(aside=True)
        self._kept.append(_GAP)
