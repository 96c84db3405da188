"""Takes back the last phase whose orders were revealed."""

from typing import Literal

from moderator.errors import ModeratorError
from moderator.hosting.game.clock import iso
from moderator.hosting.game.phases import open_phase, open_step, play_on
from moderator.hosting.game.standing import has_written, submissions
from moderator.hosting.game.table import Table
from moderator.hosting.inbound.reception import handle_new_mail
from moderator.record.events import Revealed, Undone


def take_back(table: Table, mode: Literal["redo", "reopen"]) -> None:
    game, closing = table.game, table.game.closing
    if not closing:
        raise ModeratorError("there is no phase to take back: none has closed, or the last one is reopened")
    is_secret = bool(table.position.questions)  # Its decision step is still open.
    if mode == "reopen" or not is_secret:
        table.record(Revealed(game.phase_secret))
    table.record(Undone(closing.round, closing.phase, mode, iso(table.home.now())))
    open_phase(table, closing.round, closing.phase, closing.secret if mode == "redo" else "")
    if mode == "reopen":
        game.closing = None
        for member in table.players:
            member.missed = max(0, member.missed - 1)  # It is counted again when it closes.
    else:
        table = _with_mail_that_was_on_time(table)
        assert table.game.closing
        play_on(table, table.game.closing, may_ask=is_secret)
    with table.changing():
        open_step(table)


def _with_mail_that_was_on_time(table: Table) -> Table:
    """Mail that was set aside, or found only after the phase had closed, gets its turn."""
    game, store, closing = table.game, table.store, table.game.closing
    assert closing
    game.deadline, game.last_mail = max(closing.cutoffs.values()), closing.last_mail
    table.save()
    # One that failed early may never have been traced to its game.
    theirs = "sender IN (SELECT address FROM addresses JOIN members USING (person) WHERE game = ?1)"
    ours = "member IN (SELECT id FROM members WHERE game = ?1) AND round = ?2"
    waiting = (
        f"(status IN ('failed', 'stale') AND {ours} OR status = 'failed' AND member IS NULL AND {theirs})"
    )
    on_time = f"{waiting} AND arrived <= ?3 ORDER BY arrived, id"
    handle_new_mail(table.home, store.inbox.ids(on_time, game.id, closing.round, game.deadline))
    table = Table.load(table.home, game.id)
    assert table.game.closing
    step, cutoff = next(iter(closing.cutoffs.items()))
    for member in table.present:  # Such a mail may have brought an absent player back.
        if has_written(table, submissions(table, member, cutoff), closing.step):
            table.game.closing.authors[step].setdefault(member.seat, member.id)
    return table
