"""A seat changes hands: to a computer player, back to its owner, or to a replacement."""

from moderator.hosting.game.clock import announce, give_full_time
from moderator.hosting.game.table import Table
from moderator.hosting.game.votes import count_votes
from moderator.hosting.outbound.post import queue_report, write_to
from moderator.hosting.people import revoke_token
from moderator.record.events import Authority, Named
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.store.rows import Member, ReportOrder


def resign(table: Table, member: Member) -> None:
    member.away, member.vote = "resigned", ""
    announce(table, "resigned", "player", member.seat)
    count_votes(table)  # His may have been the one that was missing.


def come_back(table: Table, member: Member) -> None:
    member.away, member.missed, member.back = "", 0, None
    announce(table, "returned", "player", member.seat)


def hand_over(table: Table, leaver: Member, newcomer: Member, by: Authority) -> None:
    game, seat, anonymous = table.game, leaver.seat, table.options.anonymous
    leaver.role = "left"
    if leaver.person:
        revoke_token(table.home, leaver.person, leaver)
        # A report is written when it is sent, and he may no longer see this seat's secrets.
        table.store.outbox.delete("game = ? AND status != 'sent' AND member = ?", game.id, leaver.id)
        write_to(table, leaver, "notice", _write_farewell)
        game.creator = newcomer.person if game.creator == leaver.person else game.creator
    for member in table.members:
        if member.role == "invited" and member.seat == seat:
            member.role, member.seat = "left", ""
    give_full_time(table)
    announce(table, "replaced", by, seat, "" if anonymous else newcomer.name, game.deadline)
    newcomer.role, newcomer.seat, newcomer.muted = "player", seat, False
    if anonymous:
        table.record(Named(seat, newcomer.name))
    queue_report(table, newcomer, ReportOrder(game.news, game.step, first=True))


def _write_farewell(doc: Document, view: View) -> None:
    doc.title = view.words("table.farewell_title")
    doc.say("table.farewell", game=view.game)
