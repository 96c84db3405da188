"""A seat changes hands: to a computer player, back to its owner, or to a replacement."""

from moderator.game.clock import announce, give_full_time
from moderator.game.game import Game
from moderator.game.outbox import queue_report, write_to
from moderator.game.votes import count_votes
from moderator.home.people import revoke_token
from moderator.record.events import Authority, Named
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.store.rows import Member, ReportOrder


def resign(game: Game, member: Member) -> None:
    member.away, member.vote = "resigned", ""
    announce(game, "resigned", "player", member.seat)
    count_votes(game)  # His may have been the one that was missing.


def come_back(game: Game, member: Member) -> None:
    member.away, member.missed, member.back = "", 0, None
    announce(game, "returned", "player", member.seat)


def hand_over(game: Game, leaver: Member, newcomer: Member, by: Authority) -> None:
    row, seat, anonymous = game.row, leaver.seat, game.options.anonymous
    leaver.role = "left"
    if leaver.person:
        revoke_token(game.home, leaver.person, leaver)
        # A report is written when it is sent, and he may no longer see this seat's secrets.
        game.store.outbox.delete("game = ? AND status != 'sent' AND member = ?", row.id, leaver.id)
        write_to(game, leaver, "notice", _write_farewell)
        row.creator = newcomer.person if row.creator == leaver.person else row.creator
    for member in game.members:
        if member.role == "invited" and member.seat == seat:
            member.role, member.seat = "left", ""
    give_full_time(game)
    announce(game, "replaced", by, seat, "" if anonymous else newcomer.name, row.deadline)
    newcomer.role, newcomer.seat, newcomer.muted = "player", seat, False
    if anonymous:
        game.record(Named(seat, newcomer.name))
    queue_report(game, newcomer, ReportOrder(row.news, row.step, first=True))


def _write_farewell(doc: Document, view: View) -> None:
    doc.title = view.words("table.farewell_title")
    doc.say("table.farewell", game=view.game)
