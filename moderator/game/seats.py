"""A seat changes hands: to a computer player, or to a replacement."""

from moderator.game.autopilot import answer_at_once
from moderator.game.ballots import ballot_on
from moderator.game.clock import announce, give_full_time
from moderator.game.game import Game
from moderator.game.outbox import queue_report, write_to
from moderator.game.standing import shares_its_creators_powers
from moderator.game.votes import count_votes
from moderator.record.events import Authority, Named
from moderator.reports.notices import sentence
from moderator.store.rows import UNSENT, Member, ReportOrder


def may_replace(game: Game, member: Member) -> bool:
    return member.person == game.row.creator or (member in game.present and shares_its_creators_powers(game))


def resign(game: Game, member: Member) -> None:
    member.away, member.vote, member.autopilot, member.booking = "resigned", "", None, None
    is_drawn = (draw := ballot_on(game, "draw")) and not draw.missing  # Then the last report tells of it.
    announce(game, "resigned", "player", member.seat, to=None if is_drawn else lambda _: True)
    count_votes(game)  # His may have been the one that was missing.


def hand_over(game: Game, leaver: Member, newcomer: Member, by: Authority) -> None:
    row, seat, anonymous = game.row, leaver.seat, game.options.anonymous
    leaver.role = "left"
    if leaver.person:
        game.store.tokens.delete(person=leaver.person, member=leaver.id)
        # A report is written when it is sent, and he may no longer see this seat's secrets.
        game.store.outbox.delete(game=row.id, status=UNSENT, member=leaver.id)
        write_to(
            game,
            leaver,
            "notice",
            lambda view: sentence(view.words, "table.farewell_title", "table.farewell", game=view.game),
        )
        row.creator = newcomer.person if row.creator == leaver.person else row.creator
    for member in game.members:
        if member.role == "invited" and member.seat == seat:
            member.role, member.seat = "left", ""
    give_full_time(game)
    announce(game, "replaced", by, seat, "" if anonymous else newcomer.name, row.deadline)
    newcomer.role, newcomer.seat, newcomer.muted = "player", seat, False
    if anonymous:
        game.record(Named(seat, newcomer.name))
    answer_at_once(game, newcomer)
    queue_report(game, newcomer, ReportOrder(row.news, row.step, first=True))
