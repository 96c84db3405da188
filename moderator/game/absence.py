"""Seats that say nothing: the safety net, when the computer takes one, and its owner's return."""

from datetime import datetime

from msgspec.structs import replace

from moderator.bots.completion import place_the_rest
from moderator.bots.strategy import choose_orders
from moderator.game.autopilot import answer_at_once, chance_for
from moderator.game.clock import announce
from moderator.game.folding import Standing, fold
from moderator.game.game import Game
from moderator.game.outbox import queue_report
from moderator.game.standing import has_written, needs_the_net, owing, standing_of
from moderator.record.events import Notice
from moderator.record.history import folded
from moderator.record.log import read_events
from moderator.reports import recap
from moderator.rules.board import Seat
from moderator.rules.events import Event
from moderator.rules.orders import Orders
from moderator.store.rows import Member, ReportOrder


def is_deserted(game: Game) -> bool:
    """Nobody is left who could write."""
    return not any(member.person and member.away != "resigned" for member in game.living)


def is_unattended(game: Game) -> bool:
    """A round has begun and no person has written in it. It never closes early, or none would ever wait."""
    return game.position.stage == "placement" and not any(
        _has_written_himself(game, standing_of(game, member)) for member in game.present
    )


def is_forgotten(game: Game) -> bool:
    """Nobody wrote in this phase, so its deadline pauses the game and counts against none of them."""
    if game.position.stage == "attack":
        return len(owing(game)) == len(game.present)
    return is_unattended(game) and not any(
        mail.automatic and mail.orders.kinds
        for member in game.present
        for mail in standing_of(game, member).mails
    )


def _has_written_himself(game: Game, standing: Standing) -> bool:
    return has_written(game, fold(mail for mail in standing.mails if not mail.automatic), game.row.step)


def count_misses(game: Game, cutoff: datetime) -> None:
    """A phase that was answered for him counts neither way."""
    for member in game.present:
        standing = standing_of(game, member).until(cutoff)
        if _has_written_himself(game, standing):
            member.missed = 0
        elif not has_written(game, standing, game.row.step):
            member.missed += 1


def unseat_the_absent(game: Game) -> None:
    for member in game.present if game.is_running else ():
        if 0 < game.options.absence <= member.missed:
            member.away = "absent"
            announce(game, "absent", "moderator", member.seat, to=None)


def come_back(game: Game, member: Member, with_report: bool = False) -> None:
    """The others hear of it as they heard that he went. He does in that report, or else in his receipt."""
    was_away, member.away, member.missed, member.back = member.away, "", 0, None
    told = None if was_away == "absent" else lambda reader: reader is not member
    announce(game, "returned", "player", member.seat, "" if was_away else "holiday", to=told)
    if was_away:
        answer_at_once(game, member)
    if with_report:
        queue_report(game, member, ReportOrder(game.row.news, is_return=bool(was_away)))


def last_absence(game: Game, member: Member) -> recap.Absence:
    events = own_history(game, member)
    back = _last_notice(events, member.seat, "returned") or len(events)
    return recap.Absence(events[:back], _last_notice(events[:back], member.seat, "absent", "resigned"))


def own_history(game: Game, member: Member) -> list[Event]:
    return folded(read_events(game.log(member.seat)))


def _last_notice(events: list[Event], seat: Seat, *matters: str) -> int:
    notices = ((at, event) for at, event in enumerate(events) if isinstance(event, Notice))
    return max((at for at, each in notices if each.seat == seat and each.matter in matters), default=0)


def computer_orders(game: Game, seat: Seat) -> Orders:
    position = game.position.seen_by(seat)
    return choose_orders(game.edition, game.options.rules, position, seat, chance_for(game, seat))


def catch(game: Game, seat: Seat, standing: Standing) -> Orders | None:
    """The safety net. He did not ask for it, so it knows no objective that its choice could give away."""
    if not needs_the_net(game, seat, standing):
        return None
    announce(game, "covered", "moderator", seat, to=None)
    position = replace(game.position.seen_by(seat), objectives={})
    return place_the_rest(
        game.edition, game.options.rules, position, seat, chance_for(game, seat), standing.orders
    )
