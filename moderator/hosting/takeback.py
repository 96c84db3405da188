"""Takes back the last phase whose orders were revealed."""

from typing import Literal

from moderator.errors import ModeratorError
from moderator.hosting.clock import iso
from moderator.hosting.phases import open_phase, open_step, play_on
from moderator.hosting.reception import handle_new_mail
from moderator.hosting.table import Table
from moderator.record.events import Revealed, Undone


def take_back(table: Table, mode: Literal["redo", "reopen"]) -> None:
    game, closing = table.game, table.game.closing
    if not closing:
        raise ModeratorError(
            "there is no phase to take back: only the last one that closed can be, and only once"
        )
    is_secret = bool(table.position.questions)  # Its decision step is still open.
    if mode == "reopen" or not is_secret:
        table.record(Revealed(game.phase_secret))
    table.record(Undone(closing.round, closing.phase, mode, iso(table.home.now())))
    open_phase(table, closing.round, closing.phase, closing.secret if mode == "redo" else "")
    if mode == "reopen":
        game.closing = None
    else:
        table = _with_mail_that_was_on_time(table)
        assert table.game.closing
        play_on(table, table.game.closing, may_ask=is_secret)
    with table.changing():
        open_step(table)


def _with_mail_that_was_on_time(table: Table) -> Table:
    """Mail that was set aside, or found only after the phase had closed, gets its turn."""
    game = table.game
    assert game.closing
    game.deadline = max(game.closing.cutoffs.values())
    table.save()
    on_time = "status IN ('failed', 'stale') AND round = ? AND arrived <= ?"
    table.requeue(on_time, game.closing.round, game.deadline)
    ours = "status = 'new' AND arrived <= ? AND member IN (SELECT id FROM members WHERE game = ?)"
    handle_new_mail(table.home, table.store.inbox.ids(f"{ours} ORDER BY arrived, id", game.deadline, game.id))
    return Table.load(table.home, game.id)
