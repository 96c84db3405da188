"""What has been made of a text so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from moderator.reader.book import RECENT, Book, Line, Sight
from moderator.reader.clauses import THINGS, Clause
from moderator.reader.drafts import Meaning
from moderator.reader.reading import Problem, Remark, Trouble
from moderator.reader.resolve import Resolver
from moderator.reader.words import Word, is_sure_name, quote


class Doubt(NamedTuple):
    """Words that made no order. Whether he must be asked is settled when all the text is read."""

    problem: Problem
    words: Sequence[Word]
    options: Sequence[Meaning] = ()
    is_meant: bool = True  # By themselves they look like an order.

    @property
    def kinds(self) -> set[str]:
        return {word.kind for word in self.words}

    @property
    def named(self) -> set[str]:
        return {word.value for word in self.words if is_sure_name(word)}


@dataclass
class Ledger:
    text: str
    sight: Sight
    resolver: Resolver
    book: Book
    is_talk: bool = False  # It is written to another player, so less of it is taken for orders.
    cues: set[str] = field(default_factory=set)  # The classes of the words that he meant, such as ALSO.
    kept: set[str] = field(default_factory=set)  # Lands whose orders he says are to stand.
    taken: list[Sequence[Word]] = field(default_factory=list)  # The words of each order or change.
    counted: set[int] = field(default_factory=set)  # Where the numbers that gave an order begin.
    dropped: set[str] = field(default_factory=set)  # The lands of orders that he cancelled outright.
    sentences: list[list[Clause]] = field(default_factory=list)
    weak: dict[Line, Sequence[Word]] = field(default_factory=dict)  # Orders that chat may have formed.
    guessed: dict[Line, Sequence[Word]] = field(default_factory=dict)  # Those that the board completed.
    doubts: list[Doubt] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    said: list[Word] = field(default_factory=list)  # Commands inside sentences.
    inferred: bool = False
    just_changed: bool = False  # No order has yet followed his "muda" or "aliás".

    def take(self, meaning: Meaning, words: Sequence[Word]) -> None:
        self.book = self.book.changed(meaning.adds, meaning.drops)
        self.inferred |= meaning.is_guess or bool(meaning.drops) or meaning.is_turned
        self.taken.append(words)
        self.guessed |= dict.fromkeys(meaning.adds if meaning.is_guess else (), words)

    def doubt(
        self, trouble: Trouble, words: Sequence[Word], options: Sequence[Meaning] = (), is_meant: bool = True
    ) -> None:
        self.doubts.append(Doubt(Problem(trouble, quote(self.text, words)), words, options, is_meant))

    def remark(
        self, kind: Literal["corrected", "talk", "unheeded"], words: Sequence[Word], land: str = ""
    ) -> None:
        self.remarks.append(Remark(kind, quote(self.text, words), land))

    def open_to_change(self) -> None:
        book, self.just_changed = self.book, True
        self.book = book._replace(earlier=book.earlier + book.written, written=())

    def has_taken_after(self, word: Word) -> bool:
        last = self.taken[-1] if self.taken else ()
        return any(each.start > word.start and (each.kind in THINGS or each is last[0]) for each in last)

    def clauses_after(self, word: Word) -> Iterator[Clause]:
        """In its sentence, where it ends a clause."""
        pairs = (pair for sentence in self.sentences[:RECENT] for pair in pairwise(sentence))
        return (other for one, other in pairs if one.words[-1] == word)

    def has_cue(self, *kinds: str) -> bool:
        return not self.cues.isdisjoint(kinds)
