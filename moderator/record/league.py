"""Ratings and totals, as a pure function of finished games. docs/league.md gives the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, tzinfo
from typing import NamedTuple

from msgspec import Struct

from moderator.editions.names import fold
from moderator.record.results import Result, Stint

FIRST_RATING = 1000
_POINTS = 20  # For each unit of openskill's ordinal, which is skill less three times the doubt about it.
_TAG_LENGTH = 4


class Career(Struct, frozen=True):
    """A member's row in a table."""

    id: str
    name: str
    label: str  # His name, and part of his id where another member has that name too.
    rank: int
    rating: int
    games: int
    wins: int
    draws: int
    dropped: int
    deadlines_met: float | None
    luck: float


class Season(Struct, frozen=True):
    name: str
    first: date
    last: date
    members: list[Career]


class Tables(Struct, frozen=True):
    members: list[Career] = []
    seasons: list[Season] = []  # The latest first.


class Outing(NamedTuple):
    """A member's part in one game."""

    game: str
    result: Result
    stint: Stint
    rating: int  # After it.
    change: int | None  # None where it was not rated.


Histories = dict[str, list[Outing]]  # By member, oldest first.


class League(NamedTuple):
    tables: Tables
    histories: Histories


def league(results: Mapping[str, Result], seasons: Mapping[str, tuple[date, date]], zone: tzinfo) -> League:
    """`results` are by the games' names. Of two copies of one game, the first counts."""
    once: dict[str, tuple[str, Result]] = {}
    for name, result in results.items():
        if result.ending != "aborted":
            once.setdefault(result.fingerprint, (name, result))
    games = sorted(once.values(), key=lambda game: (game[1].ended, game[1].fingerprint))
    histories = _histories(games)
    names = {member: outings[-1].stint.name for member, outings in histories.items()}
    labels = _labels(names)

    def season(name: str, first: date, last: date) -> Season:
        own = (game for game in games if first <= game[1].ended.astimezone(zone).date() <= last)
        return Season(name, first, last, _table(_histories(own), names, labels))

    latest_first = sorted(seasons.items(), key=lambda each: each[1], reverse=True)
    tables = Tables(_table(histories, names, labels), [season(name, *days) for name, days in latest_first])
    return League(tables, histories)


def _histories(games: Iterable[tuple[str, Result]]) -> Histories:
    from openskill.models import PlackettLuce, PlackettLuceRating  # Slow to load, and seldom needed.

    model = PlackettLuce()
    skills: dict[str, PlackettLuceRating] = defaultdict(model.rating)

    def rating(member: str) -> int:
        return FIRST_RATING + round(_POINTS * skills[member].ordinal())

    histories: Histories = {}
    for name, result in games:
        # One who came back to a game under another address is judged by his last stint.
        stints = {stint.member: stint for stint in result.stints}
        places = _places(stints.values())
        before = {member: rating(member) for member in places}
        if places:
            teams = model.rate([[skills[member]] for member in places], ranks=list(places.values()))
            skills.update(zip(places, (team[0] for team in teams), strict=True))
        for member, stint in stints.items():
            change = rating(member) - before[member] if member in places else None
            histories.setdefault(member, []).append(Outing(name, result, stint, rating(member), change))
    return histories


def _places(stints: Iterable[Stint]) -> dict[str, float]:
    """Only two: War has no second place. A replacement is not blamed for the position that he was given."""
    places = {
        stint.member: 1.0 if stint.fate in ("won", "drew") else 2.0
        for stint in stints
        if not (stint.replacement and stint.fate == "lost")
    }
    return places if len(places) > 1 and 1 in places.values() else {}


def _labels(names: Mapping[str, str]) -> dict[str, str]:
    namesakes = Counter(map(fold, names.values()))
    tags = Counter((fold(name), member[:_TAG_LENGTH]) for member, name in names.items())

    def tagged(member: str, name: str) -> str:
        tag = member[:_TAG_LENGTH]
        return f"{name} ({tag if tags[fold(name), tag] == 1 else member})"

    return {key: name if namesakes[fold(name)] == 1 else tagged(key, name) for key, name in names.items()}


def _table(histories: Histories, names: Mapping[str, str], labels: Mapping[str, str]) -> list[Career]:
    """Equal ratings share a rank."""
    ranks: dict[int, int] = {}
    table: list[Career] = []
    for member in sorted(histories, key=lambda key: (-histories[key][-1].rating, fold(names[key]), key)):
        stints, rating = [outing.stint for outing in histories[member]], histories[member][-1].rating
        fates, deadlines = Counter(stint.fate for stint in stints), sum(stint.deadlines for stint in stints)
        career = Career(
            id=member,
            name=names[member],
            label=labels[member],
            rank=ranks.setdefault(rating, len(table) + 1),
            rating=rating,
            games=len(stints),
            wins=fates["won"],
            draws=fates["drew"],
            dropped=fates["dropped"],
            deadlines_met=round(sum(stint.met for stint in stints) / deadlines, 4) if deadlines else None,
            luck=round(sum(stint.luck for stint in stints), 2) + 0,
        )
        table.append(career)
    return table
