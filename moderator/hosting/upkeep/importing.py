"""Brings a finished game's log into a home."""

from moderator.errors import ModeratorError
from moderator.hosting.game.lobby import create
from moderator.hosting.game.shelf import shelve
from moderator.hosting.game.table import Table
from moderator.hosting.home import Home
from moderator.record.log import audience, numbered_lines, start_of
from moderator.record.replay import Replay
from moderator.record.verify import verify


def import_game(home: Home, text: str, name: str | None) -> Table:
    verdict = verify(text)
    if not verdict.finished:
        raise ModeratorError("this game has not ended: only a finished game's log can be imported")
    events = [entry.event for entry in verdict.entries]
    start, replay = start_of(events), Replay(events)
    rules = {option: getattr(start.options, option) for option in start.options.__struct_fields__}
    with create(home, name or start.game, shelve(home.store, start.edition, None), rules).changing() as table:
        game = table.game
        # The lines are kept as they came, so that the log is the same one in every home.
        for (_, line), event in zip(numbered_lines(text), events, strict=True):
            game.lines += 1
            home.store.append_line(game.id, game.lines, audience(event), line.strip())
        game.status, game.head, game.position, game.names = (
            "finished",
            verdict.head,
            replay.position,
            replay.names,
        )
    return table
