"""Takes a finished game out of a home."""

from moderator.errors import ModeratorError
from moderator.game.game import Game
from moderator.store.rows import UNSENT, GameRow
from moderator.tick.publish import withdraw


def remove_game(game: Game) -> None:
    """An empty row stays, as for a cancelled game: old mail and rate limits still refer to its id."""
    store, row = game.store, game.row
    if row.status != "finished":
        raise ModeratorError(f"game {row.name} has not ended: only a finished game can be removed")
    if store.outbox.count(game=row.id, status="queued", refusals=0):
        raise ModeratorError(f"the last mail of game {row.name} has yet to be sent: tick first")
    store.outbox.delete(game=row.id, status=UNSENT)
    for (key,) in store.outbox.cells("id", game=row.id):
        store.outbox.update(key, report=None, raw=b"")  # A late bounce must not have it written again.
    for member in game.members:
        store.submissions.delete(member=member.id)
        store.members.update(member.id, role="left", seat="")
    store.chronicles.delete(game=row.id)
    store.results.delete(game=row.id)
    store.games.erase_log(row.id)
    empty = GameRow(id=row.id, name=row.name, key=f"{row.key} {row.id}", edition=row.edition, options={})
    empty.status = "cancelled"
    store.games.save(empty)
    store.remember(league="", index="stale")
    withdraw(game.home, row.name)
