"""Plays a game forward: closes the open step, and opens the next that needs a person."""

from collections.abc import Container
from datetime import datetime

from moderator.game.absence import catch, computer_orders, count_misses, is_deserted, unseat_the_absent
from moderator.game.autopilot import answer_at_once, play_for
from moderator.game.ballots import has_lapsed
from moderator.game.clock import announce, full_time, iso, set_deadline
from moderator.game.game import Game
from moderator.game.outbox import queue_report
from moderator.game.standing import (
    has_decided,
    has_written,
    is_on_autopilot,
    standing_of,
)
from moderator.record.events import Revealed, Unsealed
from moderator.rules import referee
from moderator.rules.board import Seat
from moderator.rules.dice import SecretDice, commitment, handover
from moderator.rules.events import RULES_VERSION, Ended, Opened, Phase
from moderator.rules.orders import Orders, Step
from moderator.rules.steps import step_of
from moderator.store.rows import Closing, Member, ReportOrder


def open_phase(game: Game, number: int, phase: Phase, secret: str = "") -> None:
    game.row.phase_secret = secret or game.home.draw("phase", game.row.secret).hex()
    promise = commitment(game.row.phase_secret)
    game.record(Opened(number, phase, promise, RULES_VERSION, iso(game.home.now())))


def open_step(game: Game, piloted: Container[int] = ()) -> None:
    """Its deadline is only pencilled in until the reports can be sent."""
    row = game.row
    _drop_lapsed_votes(game)
    row.step += 1
    row.news = row.opened
    if not game.position.questions:  # The report after a decision tells the whole phase.
        row.opened = row.lines
    row.last_mail = game.store.inbox.last_id()
    row.told, row.slipped, row.hold = None, False, None
    set_deadline(game, full_time(game))
    game.store.outbox.delete(game=row.id, status="queued", kind="reminder")
    for member in game.members:
        member.chased = ""
        answer_at_once(game, member)
    if game.is_running and is_deserted(game):
        return  # Nobody is left to write, so only the end is reported.
    for member in game.readers:
        awaited = game.is_running and member in game.present
        step, was_piloted = row.step if awaited else 0, member.id in piloted
        queue_report(game, member, ReportOrder(row.news, step, first=row.step == 1, was_piloted=was_piloted))


def _drop_lapsed_votes(game: Game) -> None:
    for member in game.living if game.is_running else ():
        if member.vote and (has_lapsed(game, member) or not member.vote_until):
            choice, member.vote = member.vote, ""
            announce(game, "voted", "moderator", member.seat, f"lapsed_{choice}", to=None)


def close_step(game: Game, cutoff: datetime) -> None:
    row, position = game.row, game.position
    piloted = {member.id for member in game.present if is_on_autopilot(game, member, row.told)}
    if not position.questions:
        row.closing = Closing(position.round, position.phase, row.step, row.phase_secret, row.last_mail)
        count_misses(game, cutoff)
    assert row.closing
    row.closing.cutoffs[step_of(position)] = cutoff
    row.closing.authors[step_of(position)] = {member.seat: member.id for member in game.present}
    play_on(game, row.closing, may_ask=True)
    if not position.questions:
        unseat_the_absent(game)
    open_step(game, piloted)


def play_on(game: Game, closing: Closing, may_ask: bool) -> None:
    """Up to the next phase, the end, or a question that a person has yet to answer."""
    board, rules, row = game.edition, game.options.rules, game.row
    dice, lots = SecretDice(closing.secret), SecretDice(row.secret)
    while True:
        if not game.position.questions:
            game.record(*referee.reveal(board, rules, game.position, _orders(game, closing), dice).events)
        step = step_of(game.position)
        if step not in closing.cutoffs:
            step = list(closing.cutoffs)[-1]  # Answers sent ahead count as far as the last step that closed.
            if may_ask and _is_anyone_asked(game, closing.cutoffs[step]):
                return
        answers = _answers(game, closing, step)
        game.record(*referee.resolve(board, rules, game.position, answers, dice, lots).events)
        if game.position.ended:
            _unseal(game)
            return
        reveals, keeps = handover(rules, game.position, "resolved")
        if reveals:
            game.record(Revealed(closing.secret))
        open_phase(game, *referee.next_phase(game.position), closing.secret if keeps else "")
        if not keeps:  # Or the next phase's orders have closed too.
            return


def end(game: Game, ending: Ended) -> None:
    game.record(ending)
    _unseal(game)
    open_step(game)


def _unseal(game: Game) -> None:
    row = game.row
    game.record(Revealed(row.phase_secret))
    game.record(Unsealed(row.secret, row.head.sealed))
    row.status, row.paused, row.closing = "finished", "", None


def _authors(game: Game, closing: Closing, step: Step) -> dict[Seat, Member]:
    """As they were when the step closed, so that a phase played again comes out the same."""
    return {seat: game.member(key) for seat, key in closing.authors[step].items()}


def _orders(game: Game, closing: Closing) -> dict[Seat, Orders]:
    # At single pace the attacks closed with the placements.
    step: Step = "placements" if closing.phase == "placement" else "attacks"
    orders, authors = {}, _authors(game, closing, step)
    for seat in game.position.living:
        if seat in authors:
            standing = standing_of(game, authors[seat]).until(closing.cutoffs[step])
            if caught := catch(game, seat, standing):
                orders[seat] = caught
            elif has_written(game, standing, closing.step):
                orders[seat] = standing.orders
        elif game.position.phase == closing.phase:
            orders[seat] = closing.computed[seat] = computer_orders(game, seat)
        else:
            orders[seat] = closing.computed[seat]
    return orders


def _is_anyone_asked(game: Game, cutoff: datetime) -> bool:
    """The autopilot answers first, unless this is a redo and its player has written since."""

    def is_asked(member: Member) -> bool:
        return not has_decided(game, member, standing_of(game, member).until(cutoff).orders)

    for member in filter(is_asked, game.present):
        if is_on_autopilot(game, member) and all(
            mail.arrived <= cutoff for mail in standing_of(game, member).mails
        ):
            play_for(game, member, cutoff)
    return any(map(is_asked, game.present))


def _answers(game: Game, closing: Closing, step: Step) -> dict[Seat, Orders]:
    authors = _authors(game, closing, step)
    return {
        seat: standing_of(game, authors[seat]).until(closing.cutoffs[step]).orders
        if seat in authors
        else computer_orders(game, seat)
        for seat in game.position.living
        if game.position.asked_of(seat)
    }
