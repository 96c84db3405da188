"""Mistyped ids. Each is named once and then read as it was meant, so that what follows from it is not."""

from collections.abc import Collection, Container, Iterable, Mapping

from msgspec.structs import replace

from moderator.editions.check_names import ID
from moderator.editions.edition import Edition
from moderator.editions.fields import likest, unknown
from moderator.rules.board import Objective

Mention = tuple[str, str]  # A place in the file, and the id that stands there.
_ONE_OF = {"territories": "a territory", "continents": "a continent", "colours": "a colour"}


def objectives_in(edition: Edition) -> dict[str, Objective]:
    """Each one, by its place in the file."""
    goals = {f"objectives[{number}]": goal for number, goal in enumerate(edition.objectives, 1)}
    goals["fallback_objective"] = edition.fallback_objective
    return goals | ({"common_objective": edition.common_objective} if edition.common_objective else {})


def strays(mentions: Iterable[Mention], known: Container[str]) -> dict[str, list[str]]:
    """Each id that names nothing, with the places where it stands."""
    places: dict[str, list[str]] = {}
    for where, word in mentions:
        if word not in known:
            places.setdefault(word, []).append(where)
    return places


def stray_mistake(word: str, places: list[str], what: str, meant: str | None) -> str:
    return f"{places[0]}{f' and {len(places) - 1} more' if places[1:] else ''}: {unknown(word, what, meant)}"


def with_ids_mended(edition: Edition) -> tuple[Edition, list[str]]:
    """An id stays as it is unless the rest of the board shows what was meant: other checks pass over it."""
    lands, goals, found = edition.territories, objectives_in(edition), list[str]()

    def meanings(table: str, mentions: list[Mention], hints: Mapping[str, Collection[str]]) -> dict[str, str]:
        """`hints` has the ids that the board lacks where a word stands."""
        known, used, sure = getattr(edition, table), {word for _, word in mentions}, {}
        for word, places in strays(mentions, known).items():
            hinted = list(hints.get(word, ()))
            meant = likest(word, hinted) or likest(word, known)
            if len(hinted) == 1 and (not meant or table == "territories"):
                meant = hinted[0]
            if meant in hinted:
                sure[word] = meant
            if not meant or meant in used or (len(places) == 1 and ID.fullmatch(meant)):
                found.append(stray_mistake(word, places, _ONE_OF[table], meant))
            elif ID.fullmatch(meant):  # Else the check of ids names it.
                found.append(f"{table}.{meant}: {len(places)} places call it {word!r}, as {places[0]} does")
        return sure

    borders = [(f"territories.{k}.neighbours", other) for k in lands for other in lands[k].neighbours]
    territories = meanings("territories", borders, _expected_neighbours(edition))
    homes = [(f"territories.{key}.continent", land.continent) for key, land in lands.items()]
    empty = sorted(edition.continents.keys() - {word for _, word in homes})
    aims = [(f"{where}.continents", key) for where, goal in goals.items() for key in goal.continents]
    continents = meanings("continents", homes + aims, {word: empty for _, word in homes})
    foes = [(f"{where}.destroy", goal.destroy) for where, goal in goals.items() if goal.destroy is not None]
    meanings("colours", foes, {})
    if not territories and not continents:
        return edition, found
    mended = {
        key: replace(
            land,
            continent=continents.get(land.continent, land.continent),
            neighbours=tuple(territories.get(other, other) for other in land.neighbours),
        )
        for key, land in lands.items()
    }
    return replace(edition, territories=mended), found


def unlisted(edition: Edition) -> dict[str, list[str]]:
    """For each territory, those that list it and that it does not list."""
    lands = edition.territories
    found: dict[str, list[str]] = {key: [] for key in lands}
    for key, land in lands.items():
        for other in dict.fromkeys(land.neighbours):
            if other in lands and not edition.borders(other, key):
                found[other].append(key)
    return found


def _expected_neighbours(edition: Edition) -> dict[str, list[str]]:
    """For each unknown neighbour, the territories that those who list it ought to list."""
    lands, lacking = edition.territories, unlisted(edition)
    mentions = ((key, other) for key, land in lands.items() for other in land.neighbours)
    return {
        word: sorted({key for lister in listers for key in lacking[lister]})
        for word, listers in strays(mentions, lands).items()
    }
