"""After a jump of the clock, phases start again with their full time."""

from datetime import datetime
from functools import partial

from moderator.game.clock import announce, give_full_time
from moderator.game.game import Game
from moderator.game.trouble import attempt_game
from moderator.home.home import Home
from moderator.record.events import Notice
from moderator.record.log import read_events
from moderator.rules.events import Opened


def restart_clocks(home: Home, ahead_of: datetime | None) -> None:
    """All of them, or those that were set at a time which has not come yet."""
    if ahead_of:
        home.store.rewind(home.now())
    for (key,) in home.store.games.cells("id", status="running"):
        attempt_game(home, key, partial(_restart, ahead_of=ahead_of))


def _restart(game: Game, ahead_of: datetime | None) -> None:
    row, now = game.row, game.home.now()
    if ahead_of and not _was_set_after(game, ahead_of):
        return
    was_told, row.told = row.told, row.told and now
    row.deadline, row.hold, row.wake = None, None, now
    give_full_time(game)
    if was_told and not row.paused:
        announce(game, "resumed", "moderator", detail="clock", until=row.deadline)


def _was_set_after(game: Game, time: datetime) -> bool:
    events = read_events(game.log(None, after=game.row.news))
    times = [datetime.fromisoformat(event.at) for event in events if isinstance(event, Opened | Notice)]
    return any(each > time for each in (*times, game.row.told or time))
