"""Groups a sentence's phrases into orders, in the way that best fits its punctuation and the board."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from moderator.reader.book import Book, Route, Sight
from moderator.reader.drafts import MARGIN, Draft, Lead, Meaning, is_list
from moderator.reader.meanings import best_meaning
from moderator.reader.parser import Phrase
from moderator.rules.orders import Cut, Move, Placement

CHEAP, WEAK, DEAR = 0.3, 2.5, 5.5  # The prices of leaving a phrase out.
_JOINING = {"": 0.0, "COLON": 0.2, "LINE": 0.4, "CELL": 0.4, "SEMICOLON": 1.0, "AND": 2.0}
_SPARE_WORDS = ("SPLIT", "EACH", "BONUS", "FREE", "SIDES", "SAME")
_LONGEST = 9  # Phrases of an order.
_BEAM, _WITHIN = 4, 3.0  # So many readings are followed, if they cost at most this much more than the best.
_EFFORT = 2_000  # Drafts that are weighed for one mail before the search narrows to one reading.

Group = tuple[int, tuple[Phrase, ...], float]  # How many phrases it covers, those that it uses, and its cost.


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
        self.effort = _EFFORT

    def resolve(self, phrases: Sequence[Phrase], lead: Lead, book: Book, heading: Lead) -> list[Path]:
        """The best reading, and any other that is too close to call."""
        _price(phrases, self.sight)
        # After "Mover:" the verb holds for the whole list; after "MOVER" it ends with its own order.
        is_titled = bool(phrases[0].verb) and phrases[0].pause == "COLON"
        paths: list[dict[tuple[int, Lead], Path]] = [{(0, lead): Path(0, lead, book)}, *({} for _ in phrases)]
        for at, phrase in enumerate(phrases):
            groups = list(_groups(phrases, at))
            for path in self._best(paths[at]):
                ends = (
                    phrase.pause == "SEMICOLON" and not is_titled and path.lead.verb not in ("PLACE", "CUT")
                )
                path = path._replace(lead=heading) if ends and self.sight.blind else path
                for size, new in self._extended(path, phrase, groups):
                    if new.cost < paths[at + size].setdefault((new.outcome, new.lead), new).cost:
                        paths[at + size][new.outcome, new.lead] = new
        best, *others = self._best(paths[-1])
        close = {path.outcome: path for path in others[::-1] if path.cost < best.cost + MARGIN / 2}
        return [best, *(path for outcome, path in close.items() if outcome != best.outcome)]

    def _best(self, paths: dict[tuple[int, Lead], Path]) -> list[Path]:
        ranked = sorted(paths.values(), key=lambda path: path.cost)[: _BEAM if self.effort > 0 else 1]
        return [path for path in ranked if path.cost <= ranked[0].cost + _WITHIN]

    def _extended(self, path: Path, phrase: Phrase, groups: list[Group]) -> Iterator[tuple[int, Path]]:
        cost, lead, book, outcome, *_ = path
        yield (
            1,
            Path(
                cost + phrase.skip,
                _after_skipping(lead, phrase),
                book,
                outcome,
                Step((phrase,), None, lead),
                path,
            ),
        )
        for size, group, extra in groups:
            self.effort -= 1
            draft = Draft(group, self.sight, lead, book)
            if meaning := best_meaning(draft):
                after = (
                    book if meaning.rivals or meaning.is_loose else book.changed(meaning.adds, meaning.drops)
                )
                ordered = (
                    hash((outcome, *map(type, meaning.adds), meaning.adds, meaning.drops))
                    if meaning.adds
                    else outcome
                )
                step = Step(group, meaning if meaning.adds else None, lead)
                yield (
                    size,
                    Path(cost + extra + meaning.cost, _after(draft, meaning), after, ordered, step, path),
                )


def _price(phrases: Sequence[Phrase], sight: Sight) -> None:
    """Leaving a phrase out costs less the more of its clause is chat."""
    seen: set[str] = set()
    for at, phrase in enumerate(phrases):
        unknown, near = phrase.clause.unknown, phrases[max(at - 1, 0) : at + 2]
        is_pointed_at = phrase.link in ("IN", "TO", "FROM") or phrase.is_object
        if phrase.kind == "AMOUNT":
            later = [int(each.value) for each in phrases[at + 1 : at + 2 * _LONGEST] if each.value.isdigit()]
            is_total = len(later) > 1 and phrase.value == str(sum(later)) and near[-1].kind == "AMOUNT"
            is_title = (
                not seen and near[-1] is not phrase and (near[-1].pause == "COLON" or is_total)
            )  # "Coloco 7: …"
            is_echo = at > 0 and near[0].values == phrase.values and not phrase.pause
            is_garrison = not sight.placing and any(
                str(sight.armies.get(each.value)) == phrase.value for each in near
            )
            is_weak = (unknown and phrase.value in ("ALL", "REST")) or (
                is_garrison and (unknown or is_pointed_at)
            )
            price = (
                CHEAP if phrase.value in _SPARE_WORDS or is_title or is_echo else WEAK if is_weak else DEAR
            )
        elif phrase.kind == "TERRITORY":
            price = WEAK if phrase.value in seen or (phrase.word.guesses and unknown) else DEAR
            seen.add(phrase.value)
        elif phrase.kind == "STRANGER":
            price = (
                WEAK if sight.blind or "TARGET" in phrase.clause.kinds else 1.2 if is_pointed_at else CHEAP
            )
        elif phrase.kind in ("CONTINENT", "PERSON", "THERE"):
            price = 3.0 if is_pointed_at and phrase.link != "FROM" and phrase.kind != "THERE" else CHEAP
        else:
            price = 3.0
        phrase.skip = price - 0.5 * min(unknown, 3) * (price == DEAR)


def _groups(phrases: Sequence[Phrase], at: int) -> Iterator[Group]:
    """Each run of phrases from here that could be one order, less any that are cheap to pass over."""
    runs: list[tuple[tuple[Phrase, ...], float]] = [((), 0.0)]
    for end in range(at + 1, min(at + _LONGEST, len(phrases)) + 1):
        phrase = phrases[end - 1]
        longer = [((*run, phrase), cost) for run, cost in runs if _may_join(run, phrase)]
        for run, cost in longer:
            is_long = run[0].kind == "TRADE" or is_list(run)
            if is_long or len(run) < 4:
                parting = _parting(run, phrases[end]) if end < len(phrases) else 0
                yield end - at, run, cost + _joining(phrases[at:end], is_long) + parting
        passing = [(run, cost + phrase.skip) for run, cost in runs if run and cost + phrase.skip <= 3]
        if not (runs := sorted(longer + passing, key=lambda each: each[1])[:3]):
            return


def _may_join(run: tuple[Phrase, ...], phrase: Phrase) -> bool:
    if phrase.kind in ("AMOUNT", "PLAYER"):
        return all(each.kind != phrase.kind for each in run)
    return not (run and phrase.kind == "TRADE")


def _joining(span: Sequence[Phrase], is_long: bool) -> float:
    if is_long:
        return sum(3.0 for phrase in span[1:] if phrase.verb and phrase.pause)
    verbs = [phrase.verb for phrase in span if phrase.verb not in ("", "SEND")]
    return sum(_JOINING[phrase.pause] for phrase in span[1:]) + 1.5 * any(a != b for a, b in pairwise(verbs))


def _parting(run: tuple[Phrase, ...], following: Phrase) -> float:
    """Of ending an order here, where nothing may part it from the next."""
    kinds, last, pause = [phrase.kind for phrase in run], run[-1], following.pause
    is_plain = not (following.link or following.verb)
    # "TROCA Brasil, Peru 2" is a faulty trade, and "1 Brasil Argélia 3" is not two placements.
    if (
        kinds == ["TRADE"]
        and is_plain
        and pause in ("", "COLON")
        and following.word.start - last.word.end < 3
    ):
        return 2 * DEAR
    if kinds == ["AMOUNT", "TERRITORY"] and following.kind == "TERRITORY" and is_plain and not last.link:
        return 2 * DEAR * (pause in ("", "CELL"))
    return 0 if pause else 0.5 if following.is_object else 1


def _after_skipping(lead: Lead, phrase: Phrase) -> Lead:
    if phrase.verb not in ("", "SEND"):
        lead = lead._replace(verb=phrase.verb)
    return lead._replace(topics=(*lead.topics[-2:], phrase.value)) if phrase.is_exact else lead


def _after(draft: Draft, meaning: Meaning) -> Lead:
    """What an order leaves for the next to inherit."""
    lead, line = draft.lead, (None, *meaning.adds)[-1]
    named = tuple(place.value for place in draft.places if place.is_exact)
    if meaning.is_loose or meaning.rivals:
        return lead._replace(verb=draft.verb, topics=named, origins=(), targets=(), is_heading=False)
    if not isinstance(line, Route):
        verb = draft.verb if isinstance(line, Placement | Cut) or not line else ""
        armies, player = (
            line.armies if isinstance(line, Placement) else None,
            line.seat if isinstance(line, Cut) else "",
        )
        return lead._replace(verb=verb, topics=(), armies=armies, player=player, just_changed=False)
    blind = draft.sight.blind
    is_bare = not (draft.own_verb or any(place.link for place in draft.places))
    if (len(named) < 2 and (lead.is_heading or blind)) or (blind and is_bare):
        return lead._replace(just_changed=False)
    # With no board, only the name that came first, and with a verb, is taken to hold for what follows.
    lasting = named[:1] * bool(draft.own_verb) if blind else (line.origin, line.target)
    origins, targets = (tuple(end for end in lasting if end == role) for role in (line.origin, line.target))
    verb = "MOVE" if isinstance(line, Move) else "ATTACK"
    return lead._replace(
        verb=verb,
        origins=origins,
        targets=targets,
        topics=(),
        armies=line.armies,
        is_heading=False,
        just_changed=False,
    )
