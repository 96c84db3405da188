"""A game's clock: deadlines, pauses and extensions, and how players hear of them."""

from datetime import datetime, timedelta

from moderator.hosting.post import write_to
from moderator.hosting.schedule import deadline_after, reminder_before
from moderator.hosting.table import Table
from moderator.record.events import Authority, Matter, Notice
from moderator.reports.document import Document
from moderator.reports.narration import Narrator
from moderator.reports.view import View
from moderator.rules.board import Seat
from moderator.store.rows import Pauser

# Reports that leave within this of each other, or a twentieth of the step, share one deadline.
_SLACK = timedelta(minutes=15)


def iso(time: datetime) -> str:
    return time.isoformat(timespec="seconds")


def announce(
    table: Table,
    matter: Matter,
    by: Authority,
    seat: Seat | None = None,
    detail: str = "",
    until: datetime | None = None,
) -> None:
    """Into the log, and to every reader."""
    notice = Notice(matter, by, iso(table.home.now()), seat, detail, iso(until) if until else "")
    names = table.game.names
    table.record(notice)

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.notice", round=view.position.round)
        doc.say("mail.plain", text=Narrator(view.words, names).tell(notice)[0].text)

    for member in table.readers:
        write_to(table, member, "notice", write)


def full_time(table: Table, start: datetime | None = None) -> datetime:
    """The deadline of a step that starts now, or when those on holiday are back."""
    returns = [member.back for member in table.present if member.back]
    start = max([start or table.home.now(), *returns])
    return deadline_after(table.options, start, bool(table.position.questions))


def set_deadline(table: Table, deadline: datetime) -> None:
    game = table.game
    game.deadline, game.forced = deadline, False
    game.reminder = reminder_before(table.options, table.home.now(), deadline)
    table.requeue("status = 'late'")


def give_full_time(table: Table) -> None:
    set_deadline(table, max(full_time(table), table.game.deadline or table.home.now()))


def start_clock(table: Table, was_awaited: bool, was_mailed: bool) -> None:
    """A report is about to leave. If the step waited for it and it is late, the clock starts again."""
    game, now = table.game, table.home.now()
    if not table.is_running or game.paused or game.forced:
        return
    if game.told and not (was_awaited and now - game.told > min(_SLACK, (table.cutoff - game.told) / 20)):
        return
    before, game.told = game.deadline, now
    give_full_time(table)
    game.slipped |= was_mailed and game.deadline != before


def extend(table: Table, by: Authority, length: timedelta | None = None) -> None:
    """By so long, or by one more step's worth."""
    start = max(table.game.deadline or table.home.now(), table.home.now())
    set_deadline(table, start + length if length else full_time(table, start))
    announce(table, "extended", by, until=table.game.deadline)


def pause(table: Table, by: Pauser) -> None:
    table.game.paused = by
    table.requeue("status = 'late'")
    announce(table, "paused", by)


def resume(table: Table, by: Authority, seat: Seat | None = None) -> None:
    table.game.paused = ""
    give_full_time(table)
    announce(table, "resumed", by, seat, until=table.game.deadline)
