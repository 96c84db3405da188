"""Brings a finished game's log into a home."""

from moderator.errors import ModeratorError
from moderator.game.game import Game
from moderator.game.lobby import create
from moderator.home.home import Home
from moderator.record.log import audience, numbered_lines, start_of
from moderator.record.replay import Replay
from moderator.record.verify import verify


def import_game(home: Home, text: str, name: str | None) -> Game:
    verdict = verify(text)
    if not verdict.finished:
        raise ModeratorError("this game has not ended: only a finished game's log can be imported")
    events = [entry.event for entry in verdict.entries]
    start, replay = start_of(events), Replay(events)
    rules = {option: getattr(start.options, option) for option in start.options.__struct_fields__}
    with create(
        home, name or start.game, home.store.editions.shelve(start.edition, None), rules
    ).changing() as game:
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
    return game
