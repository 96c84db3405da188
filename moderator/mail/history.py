"""Takes the history and the signature out of a body."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from moderator.mail.footers import without_footers
from moderator.mail.limits import Budget
from moderator.mail.lines import SIGNATURE_MARK, Line
from moderator.mail.openers import Opener, opener_at

# Outlook puts "[Ana]" before what she types inside the history.
COMMENT = re.compile(r"\[[^\W\d][^][<>]{0,60}\]")


@dataclass(frozen=True)
class OwnMail:
    """How to know our own mail when it comes back. `first` and `last` are searched for across lines."""

    first: re.Pattern[str]
    last: re.Pattern[str]
    attachments: re.Pattern[str]


def new_text(lines: Sequence[Line], own: OwnMail | None, budget: Budget) -> tuple[list[str], list[str]]:
    """The lines that were written for this message, and those set aside as a signature or as doubtful."""
    new: list[str] = []
    aside: list[str] = []
    signing = False
    for line in _Sifter(lines, own, budget).sift():
        signing = line.text == SIGNATURE_MARK or (signing and not line.quoted)
        text = without_footers(line.text.rstrip()).rstrip().lstrip(" ")
        if not (signing or line.aside):
            # Wherever a quote was, a blank line keeps apart what it kept apart.
            if text or (new and new[-1]):
                new.append(text)
        elif text.strip("- "):
            aside.append(text)
    return new[:-1] if new and not new[-1] else new, aside


_GAP = Line("", quoted=True)
_LONGEST_SCRAP = 40  # Lines.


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
                index = self._last.stop if index in self._last else index + 1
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
        return len(lines)

    def _is_typed_above_a_quote(self, start: int) -> bool:
        for index in range(start, len(self._lines)):
            if self._lines[index].quoted:
                return True
            if index in self._firsts or opener_at(self._lines, index):
                break
        return False

    def _after_own_mail(self, index: int) -> int:
        if self._cut_short or not self._last or self._last[-1] < index:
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
