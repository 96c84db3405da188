"""Records whole games between careless players, whose orders hold every kind of mistake."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import reduce
from random import Random
from typing import TypeVar

from moderator.rules import events as ev
from moderator.rules import referee
from moderator.rules.board import JOKER, Board, Rules, Seat
from moderator.rules.deal import deal
from moderator.rules.dice import Dice, SecretDice
from moderator.rules.orders import ALL, Armies, Attack, Cut, Move, Orders, Placement, Target, Trade
from moderator.rules.position import Position, apply
from tests.bots.opponents import greedy_player
from tests.rules.games import opening

BySeat = dict[Seat, Orders]
Line = TypeVar("Line")


@dataclass
class Step:
    """The deal, a reveal or a resolution."""

    before: Position
    orders: BySeat
    events: list[ev.RuleEvent]
    after: Position


@dataclass
class Game:
    board: Board
    rules: Rules
    seats: list[Seat]
    seed: int
    steps: list[Step] = field(default_factory=list)

    def play(self, write: Callable[[Position], BySeat], dice_of: Callable[[str], Dice] = SecretDice) -> None:
        lots = dice_of(f"lots {self.seed}")
        position = self._record(Position(), {}, deal(self.board, self.seats, lots))
        while not position.ended:
            dice = dice_of(f"phase {self.seed} {len(self.steps)}")
            opened = opening(position)
            orders = write(apply(position, opened))
            revealed = referee.reveal(self.board, self.rules, apply(position, opened), orders, dice)
            position = self._record(position, orders, [opened, *revealed.events])
            answers = write(position)
            resolved = referee.resolve(self.board, self.rules, position, answers, dice, lots)
            position = self._record(position, answers, resolved.events)

    def _record(self, before: Position, orders: BySeat, events: list[ev.RuleEvent]) -> Position:
        self.steps.append(Step(before, orders, events, reduce(apply, events, before)))
        return self.steps[-1].after

    @property
    def events(self) -> list[ev.RuleEvent]:
        return [event for step in self.steps for event in step.events]


def careless_game(board: Board, rules: Rules, seats: list[Seat], seed: int) -> Game:
    rng = Random(seed)

    def write(position: Position) -> BySeat:
        # Some are silent, and the dead write too.
        writers = [seat for seat in seats if rng.random() < 0.93]
        if position.ordered:
            return {seat: _answers(position, seats, rng) for seat in writers}
        return {seat: _orders(board, rules, position, seat, rng) for seat in writers}

    game = Game(board, rules, seats, seed)
    game.play(write)
    return game


def careless_player(board: Board, rules: Rules, position: Position, seat: Seat, rng: Random) -> Orders:
    if position.questions:
        return _answers(position, position.living, rng)
    return _orders(board, rules, position, seat, rng)


def _orders(board: Board, rules: Rules, position: Position, seat: Seat, rng: Random) -> Orders:
    """Sound orders, so that the game gets somewhere, with wild lines among them."""
    sound = greedy_player(board, rules, position, seat, rng) if seat in position.living else Orders()
    lands = [*board.territories, *position.held(seat) * 3]
    cards = [*position.hands[seat], *position.hands[seat], JOKER, rng.choice(lands), rng.choice(lands)]

    def march() -> tuple[str, str, Armies]:
        origin = rng.choice(lands)
        target = rng.choice([*board.territories[origin].neighbours, rng.choice(lands)])
        return origin, target, ALL if rng.random() < 0.2 else rng.choice([0, 1, 2, 3, 99_999])

    def mixed(lines: Iterable[Line], wild: Callable[[], Line]) -> tuple[Line, ...]:
        pool = [*lines, *(wild() for _ in range(rng.choice([0, 0, 1, 3])))]
        return tuple(rng.sample(pool, len(pool)))

    return Orders(
        placements=mixed(sound.placements, lambda: Placement(rng.choice(lands), rng.choice([0, 1, 2, 50]))),
        trades=mixed(sound.trades, lambda: Trade(tuple(rng.sample(cards, 3)))) if rng.random() < 0.5 else (),
        attacks=mixed(sound.attacks, lambda: Attack(*march())),
        moves=mixed(sound.moves, lambda: Move(*march())),
    )


def _answers(position: Position, seats: list[Seat], rng: Random) -> Orders:
    """Everyone answers every question, whoever was asked."""
    cuts: list[Cut] = []
    targets: list[Target] = []
    for question in position.questions * 2:
        if isinstance(question, ev.Exceeded):
            line = rng.choice(position.ordered[question.seat].placements)
            cuts.append(Cut(question.seat, line.territory, rng.choice([0, 1, 2, 99])))
        else:
            targets.append(Target(question.territory, rng.choice([None, *question.order, rng.choice(seats)])))
    return Orders(cuts=tuple(cuts), targets=tuple(targets))
