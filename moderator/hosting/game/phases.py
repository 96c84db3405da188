"""Plays a game forward: closes the open step, and opens the next that needs a person."""

from datetime import datetime
from random import Random

from moderator.bots.strategy import choose_orders
from moderator.hosting.game.clock import full_time, iso, log_notice, set_deadline
from moderator.hosting.game.standing import fold_orders, has_decided, has_written, submissions
from moderator.hosting.game.table import Table
from moderator.hosting.outbound.post import queue_report
from moderator.record.events import Revealed, Unsealed
from moderator.rules import referee
from moderator.rules.board import Seat
from moderator.rules.dice import SecretDice, commitment
from moderator.rules.events import RULES_VERSION, Ended, Opened, Phase
from moderator.rules.orders import Orders
from moderator.rules.steps import Step, step_of
from moderator.store.rows import Closing, Member, ReportOrder


def open_phase(table: Table, number: int, phase: Phase, secret: str = "") -> None:
    table.game.phase_secret = secret or table.home.secret()
    promise = commitment(table.game.phase_secret)
    table.record(Opened(number, phase, promise, RULES_VERSION, iso(table.home.now())))


def open_step(table: Table) -> None:
    """Its deadline is only pencilled in until the reports can be sent."""
    game = table.game
    game.step += 1
    game.news = game.opened
    if not table.position.questions:  # The report after a decision tells the whole phase.
        game.opened = game.lines
    game.last_mail = table.store.sql("SELECT coalesce(max(id), 0) FROM inbox")[0][0]
    game.told, game.slipped, game.hold = None, False, None
    set_deadline(table, full_time(table))
    table.store.outbox.delete("game = ? AND status = 'queued' AND kind = 'reminder'", game.id)
    for member in table.members:
        member.vote = ""
    if table.is_running and is_deserted(table):
        return  # Nobody is left to write, so only the end is reported.
    for member in table.readers:
        awaited = table.is_running and member in table.present
        queue_report(table, member, ReportOrder(game.news, game.step if awaited else 0, first=game.step == 1))


def is_deserted(table: Table) -> bool:
    return not any(member.person and member.away != "resigned" for member in table.living)


def close_step(table: Table, cutoff: datetime) -> None:
    game, position = table.game, table.position
    absent = []
    if not position.questions:
        game.closing = Closing(position.round, position.phase, game.step, game.phase_secret, game.last_mail)
        absent = _count_absences(table, cutoff)
    assert game.closing
    game.closing.cutoffs[step_of(position)] = cutoff
    game.closing.authors[step_of(position)] = {member.seat: member.id for member in table.present}
    play_on(table, game.closing, may_ask=True)
    for member in absent:
        if table.is_running and member in table.living:
            member.away = "absent"
            log_notice(table, "absent", "moderator", member.seat)
    open_step(table)


def play_on(table: Table, closing: Closing, may_ask: bool) -> None:
    """Up to the next phase, the end, or a question that a person has yet to answer."""
    board, rules, game = table.edition, table.options.rules, table.game
    dice, lots = SecretDice(closing.secret), SecretDice(game.secret)
    while True:
        if not table.position.questions:
            table.record(*referee.reveal(board, rules, table.position, _orders(table, closing), dice).events)
        step = step_of(table.position)
        if step not in closing.cutoffs:
            step = list(closing.cutoffs)[-1]  # Answers sent ahead count as far as the last step that closed.
            if may_ask and _is_anyone_asked(table, closing.cutoffs[step]):
                return
        answers = _answers(table, closing, step)
        table.record(*referee.resolve(board, rules, table.position, answers, dice, lots).events)
        if table.position.ended:
            _unseal(table)
            return
        number, phase = referee.next_phase(table.position)
        if rules.pace == "double" or phase == "placement":
            table.record(Revealed(closing.secret))
            open_phase(table, number, phase)
            return
        open_phase(table, number, phase, closing.secret)


def end(table: Table, ending: Ended) -> None:
    table.record(ending)
    _unseal(table)
    open_step(table)


def _unseal(table: Table) -> None:
    game = table.game
    table.record(Revealed(game.phase_secret))
    table.record(Unsealed(game.secret, game.head.sealed))
    game.status, game.paused, game.closing = "finished", "", None


def _computer_orders(table: Table, seat: Seat) -> Orders:
    position = table.position
    # Not from the phase's secret: once that is revealed, a rerun of its thinking would tell its objective.
    chance = Random(f"{table.game.secret} {position.round} {step_of(position)} {seat}")
    return choose_orders(table.edition, table.options.rules, position.seen_by(seat), seat, chance)


def _authors(table: Table, closing: Closing, step: Step) -> dict[Seat, Member]:
    """As they were when the step closed, so that a phase played again comes out the same."""
    return {seat: table.member(key) for seat, key in closing.authors[step].items()}


def _orders(table: Table, closing: Closing) -> dict[Seat, Orders]:
    # At single pace the attacks closed with the placements.
    step: Step = "placements" if closing.phase == "placement" else "attacks"
    orders, authors = {}, _authors(table, closing, step)
    for seat in table.position.living:
        if seat in authors:
            mails = submissions(table, authors[seat], closing.cutoffs[step])
            if has_written(table, mails, closing.step):
                orders[seat] = fold_orders(mails)
        elif table.position.phase == closing.phase:
            orders[seat] = closing.computed[seat] = _computer_orders(table, seat)
        else:
            orders[seat] = closing.computed[seat]
    return orders


def _is_anyone_asked(table: Table, cutoff: datetime) -> bool:
    return not all(
        has_decided(table, member, fold_orders(submissions(table, member, cutoff)))
        for member in table.present
    )


def _answers(table: Table, closing: Closing, step: Step) -> dict[Seat, Orders]:
    authors = _authors(table, closing, step)
    return {
        seat: fold_orders(submissions(table, authors[seat], closing.cutoffs[step]))
        if seat in authors
        else _computer_orders(table, seat)
        for seat in table.position.living
        if table.position.asked_of(seat)
    }


def _count_absences(table: Table, cutoff: datetime) -> list[Member]:
    """Returns those who have now missed too many phases in a row."""
    for member in table.present:
        wrote = has_written(table, submissions(table, member, cutoff), table.game.step)
        member.missed = 0 if wrote else member.missed + 1
    return [member for member in table.present if 0 < table.options.absence <= member.missed]
