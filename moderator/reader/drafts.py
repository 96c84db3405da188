"""A draft is a few phrases that may be one order. Each meaning of it has a cost, in guesses and oddness."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from moderator.reader.book import RECENT, Book, Line, Route, Sight, lands_of
from moderator.reader.parser import Phrase
from moderator.rules.orders import Armies, Attack, Placement

NEVER = 100.0
VOID = 4.0  # An order that is written out in full is taken though illegal, and its receipt says why.
GUESS = 2.0  # For what only the board supplies.
HINTED = 0.8  # For what the text has named nearby.
MARGIN = 0.6  # A meaning that is no further ahead of the next is a question.
MARCHING = ("ATTACK", "ATTACKED", "MOVE")


class Lead(NamedTuple):
    """What an order may leave out, because a heading or the text before it said so."""

    verb: str = ""
    origins: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()  # Named, in no role yet.
    mentions: tuple[str, ...] = ()  # Named in the talk of its sentence.
    spared: tuple[str, ...] = ()  # Left out of "um em cada".
    player: str = ""
    armies: Armies | None = None
    reserve: int = 0  # The armies that he says are to stay.
    is_heading: bool = False  # It holds for a whole list.
    target_first: bool = False  # Under a header such as PARA DE EXERCITOS.
    adding: bool = False  # He has said "também", or that the rest stands.
    changing: bool = False  # He has said "muda" or "aliás",
    just_changed: bool = False  # and no order has followed that yet.


class Meaning(NamedTuple):
    cost: float
    adds: tuple[Line, ...] = ()
    drops: tuple[Line, ...] = ()
    is_guess: bool = False
    is_loose: bool = False  # It has no amount, and its line says "all" for now.
    is_void: bool = False
    is_turned: bool = False  # The board, and not the words, said which way it goes or that it is a move.
    rivals: tuple["Meaning", ...] = ()  # With it, all that are too close to call.

    @property
    def effect(self) -> tuple[object, ...]:
        return self.adds, self.drops, *map(type, self.adds)


def together(meanings: Sequence[Meaning]) -> Meaning:
    adds = tuple(line for each in meanings for line in each.adds)
    return Meaning(0, adds, tuple(line for each in meanings for line in each.drops))


def swapping(one: Placement | Attack, other: Placement | Attack) -> Meaning:
    """Their amounts change places."""
    return Meaning(0, (replace(one, armies=other.armies), replace(other, armies=one.armies)), (one, other))


def is_list(phrases: Sequence[Phrase]) -> bool:
    """Whether one amount is for several places: "2 em cada", "Egito e Congo atacam o Sudão com tudo"."""
    is_joined = any(
        a.kind == b.kind == "TERRITORY" and b.pause == "AND" and not b.verb for a, b in pairwise(phrases)
    )
    return any(each.each or each.split or (is_joined and each.value == "ALL") for each in phrases)


class Draft:
    def __init__(self, phrases: Sequence[Phrase], sight: Sight, lead: Lead, book: Book) -> None:
        self.phrases, self.sight, self.lead, self.book = phrases, sight, lead, book
        self.kinds = [phrase.kind for phrase in phrases]
        self.places = [phrase for phrase in phrases if phrase.kind not in ("AMOUNT", "PLAYER", "TRADE")]
        self.amount = phrases[self.kinds.index("AMOUNT")] if "AMOUNT" in self.kinds else None
        self.amounts = self.amount.values if self.amount else ("",)
        verbs = [verb for phrase in phrases for verb in (phrase.verb, phrase.trailing) if verb]
        self.own_verb = next((verb for verb in reversed(verbs) if verb != "SEND"), "SEND" if verbs else "")
        self.verb = lead.verb if self.own_verb in ("", "SEND") else self.own_verb
        is_a_march = self.own_verb in ("ATTACK", "SEND") or len(self.places) == 2
        if lead.reserve and is_a_march and not (self.amount or sight.blind):
            self.amounts = ("ALL",)  # "ataco o Egito deixando 2"
        self.unknown = sum(clause.unknown for clause in {phrase.clause for phrase in phrases})
        self.is_chatty = bool(phrases) and phrases[0].clause.is_chatty
        self.is_formal = lead.is_heading or any(phrase.clause.is_formal for phrase in phrases)
        self.is_listing = is_list(phrases)

    def counts(self, *links: str) -> bool:
        """Whether it has an amount after one of these links."""
        return self.amount is not None and self.amount.link in links

    def lands(self, place: Phrase) -> Sequence[str]:
        """The territories that a place may be."""
        sight = self.sight
        if place.kind == "TERRITORY":
            return () if sight.blind and len(place.values) > 1 else place.values
        if place.kind == "THERE":
            ordered = [lands_of(line)[-1:] for line in self.book.standing]  # "deixa 2 lá"
            return (
                self.lead.mentions
                or self.lead.topics
                or self.lead.targets
                or (ordered[0] if len(ordered) == 1 else ())
            )
        if place.kind == "CONTINENT" and not sight.blind:
            return [land for key in place.values for land in sight.board.members[key]]
        return [land for land, seat in sight.owners.items() if seat in place.values and not sight.holds(land)]

    def spare(self, land: str) -> int:
        """What is still free to leave. Orders that this mail may yet replace take nothing."""
        book, lead = self.book, self.lead
        kept = [line for line in book.standing if lead.adding or not isinstance(line, Route)]
        return self.sight.spare(land, (*kept, *(book.written[-RECENT:] if lead.changing else book.own)))
