"""Names the mistakes in an edition, each as `where in the file: what is wrong`."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from moderator.editions.check_ids import objectives_in, unlisted, with_ids_mended
from moderator.editions.check_names import name_mistakes
from moderator.editions.edition import FORMAT, Edition
from moderator.editions.fields import format_mistake
from moderator.rules.board import Objective

MOST_TERRITORIES = 200
MOST_COLOURS = 10  # The map has a badge's outline for each.
RGB = re.compile(r"#[0-9a-fA-F]{6}")
_MOST_ARMIES = 999
_RANGES = {
    "min_players": (2, MOST_COLOURS),
    "max_players": (2, MOST_COLOURS),
    "minimum_armies": (0, _MOST_ARMIES),
    "territories_per_army": (1, MOST_TERRITORIES),
    "trade_step": (0, _MOST_ARMIES),
    "card_bonus": (0, _MOST_ARMIES),
    "hand_limit": (3, MOST_TERRITORIES),
    "jokers": (0, 20),
    "attack_dice": (1, 6),
    "defence_dice": (1, 6),
}


def mistakes(edition: Edition) -> list[str]:
    if wrong := format_mistake(edition.format, FORMAT):
        return [wrong]
    edition, strays = with_ids_mended(edition)
    checks = _numbers, _players, _colours, _continents, _borders, _islands, name_mistakes, _objectives
    return strays + [mistake for check in checks for mistake in check(edition)]


def out_of_range(where: str, number: int, least: int, most: int) -> Iterator[str]:
    if not least <= number <= most:
        yield f"{where}: {number} is not between {least} and {most}"


def _numbers(edition: Edition) -> Iterator[str]:
    for field, limits in _RANGES.items():
        yield from out_of_range(field, getattr(edition, field), *limits)
    yield from out_of_range("short_deal.armies", edition.amends.armies, 0, _MOST_ARMIES)
    if not edition.trade_values:
        yield "trade_values: give at least the value of the first trade"
    for value in edition.trade_values:
        yield from out_of_range("trade_values", value, 1, _MOST_ARMIES)
    if len(edition.territories) > MOST_TERRITORIES:
        yield f"territories: there are {len(edition.territories)}, and the most is {MOST_TERRITORIES}"


def _table_sizes(edition: Edition) -> range:
    return range(max(2, edition.min_players), min(edition.max_players, MOST_COLOURS) + 1)


def _players(edition: Edition) -> Iterator[str]:
    most = edition.max_players
    if edition.min_players > most:
        yield f"min_players: {edition.min_players} is more than max_players, {most}"
    for field, things in ("colours", edition.colours), ("territories", edition.territories):
        if len(things) < most <= MOST_COLOURS:
            yield f"{field}: {len(things)} are too few for {most} players"
    # An objective against a colour that is not playing is left out, so the worst table counts.
    aims = Counter(goal.destroy if goal.destroy in edition.colours else None for goal in edition.objectives)
    against = sorted(aims[seat] for seat in edition.colours)
    for players in reversed(_table_sizes(edition)):
        if (usable := aims[None] + sum(against[:players])) < players:
            yield f"objectives: a game of {players} players may have only {usable} to deal"
            break


def _colours(edition: Edition) -> Iterator[str]:
    if len(edition.colours) > MOST_COLOURS:
        yield f"colours: there are {len(edition.colours)}, and the most is {MOST_COLOURS}"
    users: dict[str, str] = {}
    for key, colour in edition.colours.items():
        if not RGB.fullmatch(colour.rgb):
            yield f"colours.{key}.rgb: {colour.rgb!r} is not a colour like '#d1402a'"
        elif (first := users.setdefault(colour.rgb.lower(), key)) != key:
            yield f"colours.{key}.rgb: the same as that of {first}"


def _continents(edition: Edition) -> Iterator[str]:
    used = {land.continent for land in edition.territories.values()}
    for key, continent in edition.continents.items():
        yield from out_of_range(f"continents.{key}.bonus", continent.bonus, 0, _MOST_ARMIES)
        if key not in used:
            yield f"continents.{key}: no territory is in it"


def _borders(edition: Edition) -> Iterator[str]:
    lacking = unlisted(edition)
    one_way = [(key, other) for other, listers in lacking.items() for key in listers]
    for key, land in edition.territories.items():
        where = f"territories.{key}.neighbours"
        spare = [other for lister, other in one_way if lister == key]
        if len(spare) == 1 and len(lacking[key]) == 1 and (lacking[key][0], key) in one_way:
            # One territory's id in the place of another's breaks two borders.
            yield f"{where}: lists {spare[0]}, which does not list it, and not {lacking[key][0]}, which does"
            one_way = [pair for pair in one_way if key not in pair]
        if key in land.neighbours:
            yield f"{where}: it cannot border itself"
        yield from _repeats(where, land.neighbours)
    for key, other in one_way:
        yield f"territories.{key}.neighbours: lists {other}, but {other} does not list {key}"


def _repeats(where: str, keys: tuple[str, ...]) -> Iterator[str]:
    if len(set(keys)) < len(keys):
        yield from (f"{where}: {key} is listed twice" for key, count in Counter(keys).items() if count > 1)


def _islands(edition: Edition) -> Iterator[str]:
    """A border that only one side lists joins the board here: it is a mistake of its own.

    So does one with a territory whose table is missing."""
    groups = {key: {key} for key in edition.territories}
    for key, land in edition.territories.items():
        for other in land.neighbours:
            if groups.setdefault(other, {other}) is not groups[key]:
                small, large = sorted((groups[key], groups[other]), key=len)
                large |= small
                groups |= dict.fromkeys(small, large)
    parts = sorted({id(group): group for group in groups.values()}.values(), key=len, reverse=True)
    for part in parts[1:]:
        yield f"territories: no border leads from the rest of the board to {', '.join(sorted(part))}"


def _objectives(edition: Edition) -> Iterator[str]:
    for where, goal in objectives_in(edition).items():
        yield from _objective(edition, where, goal)
    if edition.common_objective and edition.common_objective.destroy is not None:
        yield "common_objective: every player must be able to meet it, so it cannot be `destroy`"
    if edition.fallback_objective.destroy is not None:
        yield "fallback_objective: it stands in for `destroy` objectives, so it cannot be one"


def _objective(edition: Edition, where: str, goal: Objective) -> Iterator[str]:
    kinds = goal.territories != 0, bool(goal.continents or goal.others), goal.destroy is not None
    if sum(kinds) != 1:
        yield f"{where}: give exactly one of `territories`, `continents` and `destroy`"

    count = len(edition.territories)
    dealt = math.ceil(count / _table_sizes(edition).start)
    if goal.territories:
        yield from out_of_range(f"{where}.territories", goal.territories, 1, count)
        yield from out_of_range(f"{where}.armies", goal.armies, 1, _MOST_ARMIES)
        if 0 < goal.territories <= dealt and goal.armies == 1:
            yield f"{where}.territories: the deal alone can give a player {dealt}"
    elif goal.armies != 1:
        yield f"{where}.armies: counts only with `territories`"

    yield from _repeats(f"{where}.continents", goal.continents)
    left = len(edition.continents.keys() - set(goal.continents))
    yield from out_of_range(f"{where}.others", goal.others, 0, left)
