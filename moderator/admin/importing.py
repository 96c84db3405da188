"""Brings a finished game's log into a home."""

from moderator.errors import ModeratorError
from moderator.game.game import Game
from moderator.game.league import sum_up, sum_up_games
from moderator.game.lobby import create, free_game_name
from moderator.home.home import Home
from moderator.record.events import Started
from moderator.record.log import audience, numbered_lines, read_events, start_of
from moderator.record.replay import Replay
from moderator.record.results import fingerprint
from moderator.record.verify import verify
from moderator.rules.dice import commitment


def import_game(home: Home, text: str, name: str | None, may_rename: bool = False) -> Game:
    verdict = verify(text)
    if not verdict.finished:
        raise ModeratorError("this game has not ended: only a finished game's log can be imported")
    events = [entry.event for entry in verdict.entries]
    start, replay = start_of(events), Replay(events)
    if known := _known_as(home, start):
        raise ModeratorError(f"there is already a game '{known}', and this log is of that same game")
    name = name or (free_game_name(home, start.game) if may_rename else start.game)
    rules = {option: getattr(start.options, option) for option in start.options.__struct_fields__}
    with create(home, name, home.store.editions.shelve(start.edition, None), rules).changing() as game:
        row = game.row
        # The lines are kept as they came, so that the log is the same one in every home.
        for (_, line), event in zip(numbered_lines(text), events, strict=True):
            row.lines += 1
            home.store.games.append_line(row.id, row.lines, audience(event), line.strip())
        row.status, row.head, row.position, row.names = (
            "finished",
            verdict.head,
            replay.position,
            replay.names,
        )
    sum_up(game, events)
    return game


def _known_as(home: Home, start: Started) -> str:
    """A home that was restored from a backup may have it, and still be playing it."""
    games, mark = home.store.games, fingerprint(start)
    sum_up_games(home)
    keys = [key for (key,) in home.store.results.cells("game", fingerprint=mark)]
    keys += [
        key
        for key, secret in games.cells("id", "secret", status="running")
        if commitment(secret) == start.commitment
        and fingerprint(start_of(read_events(games.log(key, most=1)))) == mark
    ]
    return next((name for (name,) in games.cells("name", id=tuple(keys))), "")
