"""Plays whole games on the rules alone, with no mail and no store."""

from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from random import Random

from moderator.rules import events as ev
from moderator.rules import referee
from moderator.rules.board import Board, Rules, Seat
from moderator.rules.deal import deal
from moderator.rules.dice import SecretDice
from moderator.rules.orders import Orders
from moderator.rules.position import Position, apply

Player = Callable[[Board, Rules, Position, Seat, Random], Orders]


def dealt(board: Board, seats: list[Seat], seed: object) -> Position:
    return reduce(apply, deal(board, seats, SecretDice(f"lots {seed}")), Position())


def opening(position: Position) -> ev.Opened:
    return ev.Opened(*referee.next_phase(position), commitment="", rules=ev.RULES_VERSION, at="")


def phases(
    board: Board, rules: Rules, players: Mapping[Seat, Player], seed: object, rounds: int
) -> Iterator[Position]:
    """The position after each phase, until the game ends or `rounds` have been played."""
    rngs = {seat: Random(f"{seed} {seat}") for seat in players}
    lots = SecretDice(f"lots {seed}")
    position = dealt(board, list(players), seed)

    def ask(seats: list[Seat]) -> dict[Seat, Orders]:
        return {seat: players[seat](board, rules, position.seen_by(seat), seat, rngs[seat]) for seat in seats}

    orders: dict[Seat, Orders] = {}
    for number in range(2 * rounds):
        position = apply(position, opening(position))
        dice = SecretDice(f"phase {seed} {number}")
        if position.phase == "placement" or rules.pace == "double":
            orders = ask(position.living)
        position = referee.reveal(board, rules, position, orders, dice).position
        answers = ask([seat for seat in position.living if position.asked_of(seat)])
        position = referee.resolve(board, rules, position, answers, dice, lots).position
        yield position
        if position.ended:
            return


def play(board: Board, rules: Rules, players: Mapping[Seat, Player], seed: object, rounds: int) -> Position:
    *_, last = phases(board, rules, players, seed, rounds)
    return last
