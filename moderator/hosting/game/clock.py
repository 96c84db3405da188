"""A game's clock: deadlines, pauses and extensions, and how players hear of them."""

from datetime import datetime, timedelta

from moderator.hosting.game.table import Table
from moderator.hosting.outbound.post import write_to
from moderator.hosting.settings.schedule import deadline_after, reminder_before
from moderator.record.events import Authority, Matter, Notice
from moderator.reports.document import Document
from moderator.reports.narration import Narrator
from moderator.reports.view import View
from moderator.rules.board import Seat
from moderator.store.rows import Outgoing, Pauser

GRACE = timedelta(hours=2)  # A step waits so long for the answer about a held mail.
# Reports that leave within this of each other, or a twentieth of the step, share one deadline.
_SLACK = timedelta(minutes=15)
_AWAITED = "game = ? AND status = ? AND coalesce(json_extract(report, '$.step'), restarts) = ?"


def iso(time: datetime) -> str:
    return time.isoformat(timespec="seconds")


def log_notice(
    table: Table,
    matter: Matter,
    by: Authority,
    seat: Seat | None = None,
    detail: str = "",
    until: datetime | None = None,
) -> Notice:
    notice = Notice(matter, by, iso(table.home.now()), seat, detail, iso(until) if until else "")
    table.record(notice)
    return notice


def announce(
    table: Table,
    matter: Matter,
    by: Authority,
    seat: Seat | None = None,
    detail: str = "",
    until: datetime | None = None,
) -> None:
    """Into the log, and to every reader."""
    names = table.game.names
    notice = log_notice(table, matter, by, seat, detail, until)

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.notice", round=view.position.round)
        doc.say("mail.plain", text=Narrator(view.words, names).tell(notice)[0].text)

    # A deadline that players must act on runs from when they can hear of it.
    restarts = matter == "resumed" or (matter, detail) == ("extended", "failure")
    if restarts:
        table.game.told, table.game.slipped = table.home.now(), False
    for member in table.readers:
        write_to(table, member, "notice", write)
        if restarts and member in table.present:
            just_written = "id = (SELECT max(id) FROM outbox) AND member = ? AND kind = 'notice'"
            table.store.sql(
                f"UPDATE outbox SET restarts = ? WHERE {just_written}", table.game.step, member.id
            )


def full_time(table: Table, start: datetime | None = None) -> datetime:
    """The deadline of a step that starts now, or when those on holiday are back."""
    returns = [member.back for member in table.present if member.back]
    start = max([start or table.home.now(), *returns])
    return deadline_after(table.options, start, bool(table.position.questions))


def set_deadline(table: Table, deadline: datetime) -> None:
    game = table.game
    game.deadline, game.forced = deadline, False
    game.reminder = reminder_before(table.options, table.home.now(), deadline)
    table.release_late_mail()


def give_full_time(table: Table) -> None:
    set_deadline(table, max(full_time(table), table.game.deadline or table.home.now()))


def count_awaited(table: Table, status: str, condition: str = "1") -> int:
    """Among the mails that the open step's clock waits for."""
    return table.store.outbox.count(f"{_AWAITED} AND {condition}", table.game.id, status, table.game.step)


def start_clock(table: Table, mail: Outgoing) -> None:
    """This mail is leaving. If the step waited for it and it is late, the clock starts again."""
    game, now = table.game, table.home.now()
    if not table.is_running or game.paused or game.forced:
        return
    sent = count_awaited(table, "sent")
    was_awaited = mail.step == game.step and not (mail.refusals and sent)
    if game.told and not (was_awaited and now - game.told > min(_SLACK, (table.cutoff - game.told) / 20)):
        return
    before = game.deadline
    if not game.told and mail.due > now:  # The clock was set back since the deadline was pencilled in.
        game.deadline = None
    game.told = now
    give_full_time(table)
    if game.deadline != before and (sent or count_awaited(table, "queued", "length(raw)")):
        game.slipped = True


def extend(table: Table, by: Authority, length: timedelta | None = None) -> None:
    """By so long, or by one more step's worth."""
    start = max(table.game.deadline or table.home.now(), table.home.now())
    set_deadline(table, start + length if length else full_time(table, start))
    announce(table, "extended", by, until=table.game.deadline)


def pause(table: Table, by: Pauser) -> None:
    table.game.paused = by
    table.release_late_mail()
    announce(table, "paused", by)


def resume(table: Table, by: Authority, seat: Seat | None = None) -> None:
    table.game.paused = ""
    give_full_time(table)
    announce(table, "resumed", by, seat, until=table.game.deadline)
