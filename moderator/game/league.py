"""A home's league. Each finished game's log is read once, for a summary that is kept."""

from datetime import date
from functools import partial
from zoneinfo import ZoneInfo

from moderator.game.game import Game
from moderator.game.trouble import attempt
from moderator.home.home import Home
from moderator.home.identities import imported_id, joined_ids, own_id
from moderator.record.events import AnyEvent
from moderator.record.league import League, league
from moderator.record.log import read_events
from moderator.record.results import Result, Stint, result_of
from moderator.store.league import StoredResult


def league_of(home: Home) -> League:
    sum_up_games(home)
    results, joined = home.store.results.by_name(), joined_ids(home)
    for result in results.values():
        for stint in result.stints:
            stint.member = joined.get(stint.member, stint.member)
    return league(results, home.config.seasons, ZoneInfo(home.config.timezone))


def today(home: Home) -> date:
    return home.now().astimezone(ZoneInfo(home.config.timezone)).date()


def league_url(home: Home) -> str:
    base = home.config.public_url
    return base and f"{base.rstrip('/')}/index.html#league"


def sum_up_games(home: Home) -> None:
    """Those that have ended since the last call, under whichever release. A damaged one harms no other."""
    for key, name in home.store.results.missing():
        if trouble := attempt(home, partial(_sum_up_game, home, key)):
            home.troubles.append(f"game {name} cannot be read, and is left out of the league: {trouble}")


def _sum_up_game(home: Home, key: int) -> None:
    if not home.store.results.count(game=key):  # A tick may have done it meanwhile.
        game = Game.load(home, key)
        sum_up(game, read_events(game.log(None)))


def sum_up(game: Game, events: list[AnyEvent]) -> None:
    result = result_of(events)
    _identify(game, result)
    game.store.results.add(StoredResult(game=game.row.id, fingerprint=result.fingerprint, result=result))


def _identify(game: Game, result: Result) -> None:
    # Whoever has left a seat keeps it in his row. The last to hold it is the player.
    seated = [member for member in game.members if member.person and member.seat and member.role != "invited"]
    seated.sort(key=lambda member: member.role == "player")

    def member_in(stint: Stint) -> str:
        holder = next((each for each in seated if (each.seat, each.name) == (stint.seat, stint.name)), None)
        if not (holder and holder.person):
            return imported_id(stint.name)
        seated.remove(holder)
        return own_id(game.home, holder.person, game.row.secret)

    for stint in result.stints:
        stint.member = member_in(stint)
