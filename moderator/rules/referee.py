"""A phase in two steps: orders are revealed, which may raise questions; then they are resolved."""

from collections.abc import Mapping

from moderator.rules import events as ev
from moderator.rules.battle import besiege, chosen_target
from moderator.rules.board import Board, Rules, Seat
from moderator.rules.dice import Dice, roll_off
from moderator.rules.marches import judge_attacks, judge_moves
from moderator.rules.orders import Cut, Orders
from moderator.rules.placement import judge_placement, leaves_a_choice
from moderator.rules.play import Play
from moderator.rules.position import Position
from moderator.rules.round_end import end_round
from moderator.rules.trade import judge_trade

BySeat = Mapping[Seat, Orders]


def next_phase(position: Position) -> tuple[int, ev.Phase]:
    if position.round and position.phase == "placement":
        return position.round, "attack"
    return position.round + 1, "placement"


def reveal(board: Board, rules: Rules, position: Position, orders: BySeat, dice: Dice) -> Play:
    """A living seat that is not in `orders` was silent."""
    play = Play(board, rules, position)
    if position.phase == "placement":
        _reveal_placements(play, orders, dice)
    else:
        _reveal_attacks(play, orders, dice)
    return play


def resolve(board: Board, rules: Rules, position: Position, answers: BySeat, dice: Dice, lots: Dice) -> Play:
    """`dice` come from the phase's secret and `lots`, for the cards, from the game's."""
    play = Play(board, rules, position)
    decided = {}
    for seat in position.living:
        if asked := position.asked_of(seat):
            # Only answers to what was asked are published.
            lines = answers.get(seat, Orders())
            victims = {question.seat for question in asked if isinstance(question, ev.Exceeded)}
            fields = {question.territory for question in asked if isinstance(question, ev.Contested)}
            decided[seat] = ev.Decided(
                seat,
                tuple(line for line in lines.cuts if line.seat in victims),
                tuple(line for line in lines.targets if line.territory in fields),
            )
            play.emit(decided[seat])
    if position.phase == "placement":
        cuts = tuple(line for decision in decided.values() for line in decision.cuts)
        for seat in position.living:
            play.emit(placed(board, position, seat, cuts))
    else:
        _resolve_attacks(play, decided, dice, lots)
    return play


def needs_an_answer(position: Position, question: ev.Question) -> bool:
    return isinstance(question, ev.Contested) or leaves_a_choice(position.ordered[question.seat].placements)


def left_to(position: Position, seat: Seat) -> list[ev.Question]:
    """Those that wait for this seat's choice."""
    return [each for each in position.asked_of(seat) if needs_an_answer(position, each)]


def is_answered(board: Board, position: Position, question: ev.Question, lines: Orders) -> bool:
    """Whether the chooser's `lines` hold one that bears on the question."""
    if isinstance(question, ev.Contested):
        return chosen_target(question.territory, question.order, lines.targets) is not None
    return bool(placed(board, position, question.seat, lines.cuts).cut)


def placed(board: Board, position: Position, seat: Seat, cuts: tuple[Cut, ...] = ()) -> ev.Placed:
    """What a seat's revealed placement comes to."""
    lines = position.ordered[seat].placements
    return judge_placement(board, position, seat, lines, position.traded.get(seat, 0), cuts)


def _reveal_placements(play: Play, orders: BySeat, dice: Dice) -> None:
    before = play.position  # Every trade is judged against the same table.
    for seat in before.living:
        lines = orders.get(seat, Orders())
        play.emit(ev.Ordered(seat, placements=lines.placements, silent=seat not in orders))
        if lines.trades:
            play.emit(ev.Offered(seat, lines.trades))
        if traded := judge_trade(play.board, before, seat, lines.trades):
            play.emit(traded)
    if play.rules.excess == "rival":
        for seat in before.living:
            if excess := sum(placed(play.board, play.position, seat).trimmed.values()):
                (chooser,), rolls = roll_off(dice, f"cut {seat}", set(before.living) - {seat}, places=1)
                play.emit(ev.Exceeded(seat, excess, chooser, rolls))


def _reveal_attacks(play: Play, orders: BySeat, dice: Dice) -> None:
    for seat in play.position.living:
        lines = orders.get(seat, Orders())
        play.emit(ev.Ordered(seat, attacks=lines.attacks, moves=lines.moves, silent=seat not in orders))
        if lines.attacks:
            play.emit(ev.Marched(seat, judge_attacks(play.board, play.position, seat, lines.attacks)))
    for territory in play.board.territories:
        forces = play.position.forces.get(territory, {})
        if len(forces) > 1:
            order, rolls = roll_off(dice, f"order {territory}", forces, places=len(forces))
            chooser = order[0] if play.rules.contested == "choice" else None
            play.emit(ev.Contested(territory, tuple(order), rolls, chooser))


def _resolve_attacks(play: Play, decided: Mapping[Seat, ev.Decided], dice: Dice, lots: Dice) -> None:
    before = play.position
    targets = [line for decision in decided.values() for line in decision.targets]
    battles = []
    for territory in play.board.territories:
        if territory in before.forces:
            battles += besiege(play, dice, territory, targets)
    for seat in before.living:
        if moves := before.ordered[seat].moves:
            play.emit(ev.Moved(seat, judge_moves(play.board, before.owners, play.position, seat, moves)))
    end_round(play, battles, dice, lots)
