"""Finds the cheapest way through a sentence's phrases, each being part of an order or left over."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moderator.reader.book import RECENT, Book, Route, Sight
from moderator.reader.drafts import MARGIN, Draft, Lead, Meaning
from moderator.reader.groups import Group, groups, price
from moderator.reader.meanings import best_meaning
from moderator.reader.parser import Phrase
from moderator.rules.orders import Cut, Move, Placement

_BEAM, _WITHIN = 4, 3.0  # So many readings are followed, if they cost at most this much more than the best.
MOST_DRAFTS = 2_000  # For one mail. Past half of them the search follows one reading only.


class Spent(Exception):
    """The mail has had all the search that it may have."""


class Step(NamedTuple):
    phrases: tuple[Phrase, ...]
    meaning: Meaning | None  # None: they are left over.
    lead: Lead  # Before it.


class Path(NamedTuple):
    cost: float
    lead: Lead
    book: Book
    outcome: int = 0  # A hash of what its steps order.
    step: Step | None = None
    before: "Path | None" = None

    @property
    def steps(self) -> list[Step]:
        path, steps = self, []
        while path.step and path.before:
            steps.append(path.step)
            path = path.before
        return steps[::-1]


class Resolver:
    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.effort: float = MOST_DRAFTS

    def resolve(self, phrases: Sequence[Phrase], lead: Lead, book: Book, heading: Lead) -> list[Path]:
        """The best reading, and any other that is too close to call."""
        price(phrases, self.sight)
        # With no board, a verb ends with its own order, unless a colon gives it to the whole list.
        is_fleeting = self.sight.blind and not (phrases[0].verb and phrases[0].pause == "COLON")
        paths: list[dict[tuple[int, Lead], Path]] = [{(0, lead): Path(0, lead, book)}, *({} for _ in phrases)]
        for at, phrase in enumerate(phrases):
            beginning = list(groups(phrases, at)) if paths[at] else []
            for path in self._best(paths[at]):
                if is_fleeting and phrase.pause == "SEMICOLON" and path.lead.verb not in ("PLACE", "CUT"):
                    path = path._replace(lead=heading)
                for size, new in ((1, _skipping(path, phrase)), *self._ordering(path, beginning)):
                    if new.cost < paths[at + size].setdefault((new.outcome, new.lead), new).cost:
                        paths[at + size][new.outcome, new.lead] = new
        best, *others = self._best(paths[-1])
        close = {path.outcome: path for path in others[::-1] if path.cost < best.cost + MARGIN / 2}
        return [best, *(path for outcome, path in close.items() if outcome != best.outcome)]

    def spend(self, effort: float) -> None:
        self.effort -= effort
        if self.effort < 0:
            raise Spent

    def _best(self, paths: dict[tuple[int, Lead], Path]) -> list[Path]:
        ranked = sorted(paths.values(), key=lambda path: path.cost)[
            : _BEAM if self.effort > MOST_DRAFTS / 2 else 1
        ]
        return [path for path in ranked if path.cost <= ranked[0].cost + _WITHIN]

    def _ordering(self, path: Path, beginning: list[Group]) -> Iterator[tuple[int, Path]]:
        for size, phrases, cost in beginning:
            self.spend((0.5 if self.sight.blind else 1) + len(path.book.revisable) / RECENT)
            draft, book, outcome = Draft(phrases, self.sight, path.lead, path.book), path.book, path.outcome
            if not (meaning := best_meaning(draft)):
                continue
            if meaning.adds:
                outcome = hash((outcome, meaning.effect))
            if not (meaning.rivals or meaning.is_loose):
                book = book.changed(meaning.adds, meaning.drops)
            step = Step(phrases, meaning if meaning.adds else None, path.lead)
            yield (
                size,
                Path(path.cost + cost + meaning.cost, _after(draft, meaning), book, outcome, step, path),
            )


def _skipping(path: Path, phrase: Phrase) -> Path:
    lead = path.lead
    if phrase.verb not in ("", "SEND"):
        lead = lead._replace(verb=phrase.verb)
    if phrase.is_exact:
        lead = lead._replace(topics=(*lead.topics[-2:], phrase.value))
    return Path(
        path.cost + phrase.skip, lead, path.book, path.outcome, Step((phrase,), None, path.lead), path
    )


def _after(draft: Draft, meaning: Meaning) -> Lead:
    """What an order leaves for the next to inherit."""
    line, blind = meaning.adds[-1] if meaning.adds else None, draft.sight.blind
    named = tuple(place.value for place in draft.places if place.is_exact)
    if meaning.is_loose or meaning.rivals:
        return draft.lead._replace(verb=draft.verb, topics=named, origins=(), targets=(), is_heading=False)
    lead = draft.lead._replace(just_changed=False) if draft.lead.just_changed else draft.lead
    if isinstance(line, Placement):
        return lead._replace(verb=draft.verb, topics=(), armies=line.armies)
    if not isinstance(line, Route):
        verb = draft.verb if isinstance(line, Cut) or not line else ""
        return lead._replace(verb=verb, topics=(), player=line.seat if isinstance(line, Cut) else "")
    is_bare = not (draft.own_verb or any(place.link for place in draft.places))
    if (len(named) < 2 and (lead.is_heading or blind)) or (blind and is_bare):
        return lead
    # With no board, only the name that came first, and with a verb, is taken to hold for what follows.
    lasting = named[:1] * bool(draft.own_verb) if blind else (line.origin, line.target)
    origins, targets = (tuple(end for end in lasting if end == role) for role in (line.origin, line.target))
    lead = lead._replace(origins=origins, targets=targets, topics=(), armies=line.armies, is_heading=False)
    return lead._replace(verb="MOVE" if isinstance(line, Move) else "ATTACK")
