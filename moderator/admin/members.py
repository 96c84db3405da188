"""The operator says that two members of the league are one person."""

from moderator.editions.names import fold
from moderator.errors import ModeratorError
from moderator.game.league import league_of
from moderator.home.home import Home
from moderator.record.league import Career, League
from moderator.store.league import Join


def _called(league: League, text: str) -> Career:
    """By his id, or by a name that only he has."""
    members, wanted = league.tables.members, fold(text).strip()
    found = [each for each in members if each.id == wanted] or [
        each for each in members if wanted in (fold(each.name), fold(each.label))
    ]
    if not found:
        raise ModeratorError(f"no member '{text}'; `moderator league` lists their ids")
    if len(found) > 1:
        ids = ", ".join(each.id for each in found)
        raise ModeratorError(f"several members are called '{text}': give one of the ids {ids}")
    return found[0]


def join(home: Home, first: str, second: str) -> tuple[Career, Career]:
    """The first keeps his id. Returns both as they were."""
    league = league_of(home)
    kept, other = _called(league, first), _called(league, second)
    if kept == other:
        raise ModeratorError(f"'{first}' and '{second}' are one member already")
    seats = {outing.game: outing.stint.seat for outing in league.histories[kept.id]}
    for outing in league.histories[other.id]:
        if seats.get(outing.game, outing.stint.seat) != outing.stint.seat:
            raise ModeratorError(f"{kept.label} and {other.label} played against each other in {outing.game}")
    home.store.joins.add(Join(member=other.id, kept=kept.id))
    home.store.remember(league="")
    return kept, other


def part(home: Home, first: str, second: str) -> None:
    """Undoes a join."""
    joins = home.store.joins
    if not joins.count(kept=first, member=second):
        made = "; ".join(" ".join(pair) for pair in joins.cells("kept", "member")) or "none"
        raise ModeratorError(f"'{second}' was not joined to '{first}'; the joins are, by id: {made}")
    joins.delete(member=second)
    home.store.remember(league="")
