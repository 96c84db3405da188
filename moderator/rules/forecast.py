"""What a player's orders would come to, as far as he can know before the others' are revealed."""

from msgspec import Struct
from msgspec.structs import replace

from moderator.rules import events as ev
from moderator.rules import referee
from moderator.rules.battle import chosen_target
from moderator.rules.board import Board, Rules, Seat
from moderator.rules.marches import judge_attacks, judge_moves
from moderator.rules.orders import Cut, Orders, Target, Trade
from moderator.rules.placement import judge_placement
from moderator.rules.position import Position, apply
from moderator.rules.steps import step_of
from moderator.rules.trade import TradeFault, judge_trade, trade_fault


class Forecast(Struct, frozen=True, kw_only=True):
    traded: ev.Traded | None
    void_trades: dict[Trade, TradeFault]
    placed: ev.Placed | None  # None once placement has closed.
    position: Position  # With his own armies placed.
    attacks: tuple[ev.Leg, ...]
    moves: tuple[ev.Leg, ...]
    void_decisions: tuple[Cut | Target, ...]

    @property
    def marches(self) -> bool:
        """Some attack or move would go."""
        return any(leg.armies for leg in self.attacks + self.moves)

    @property
    def wastes_armies(self) -> bool:
        return bool(self.placed and self.placed.lost)

    @property
    def is_clean(self) -> bool:
        faulty_legs = any(leg.fault for leg in self.attacks + self.moves)
        faulty_placement = self.placed and (self.placed.void or self.placed.trimmed)
        return not (self.void_trades or faulty_placement or faulty_legs or self.void_decisions)

    @property
    def has_loose_ends(self) -> bool:
        """Some order would not count as written, or armies would be left unplaced."""
        return self.wastes_armies or not self.is_clean


def forecast(board: Board, rules: Rules, position: Position, seat: Seat, orders: Orders) -> Forecast:
    """`orders` holds only kinds that are still open."""
    step, before = step_of(position), position
    traded = placed = None
    if step == "placements":
        if traded := judge_trade(board, position, seat, orders.trades):
            position = apply(position, traded)
        placed = judge_placement(board, position, seat, orders.placements, traded.value if traded else 0)
        position = apply(position, placed)
    elif step == "cuts":
        position = apply(position, referee.placed(board, position, seat))

    attacks = judge_attacks(board, position, seat, orders.attacks)
    # A move may count on a conquest.
    hoped = position.owners | {leg.target: seat for leg in attacks if leg.armies}
    afterwards = replace(apply(position, ev.Marched(seat, attacks)), owners=hoped)
    decisions: list[Cut | Target] = [*orders.cuts, *orders.targets]
    return Forecast(
        traded=traded,
        void_trades={line: f for line in orders.trades if (f := trade_fault(board, before, seat, line))},
        placed=placed,
        position=position,
        attacks=attacks,
        moves=judge_moves(board, position.owners, afterwards, seat, orders.moves),
        void_decisions=tuple(line for line in decisions if _is_void(board, rules, before, seat, line)),
    )


def _is_void(board: Board, rules: Rules, position: Position, seat: Seat, line: Cut | Target) -> bool:
    """A decision sent ahead cannot be judged yet, unless this game never asks for one."""
    asked, step = position.asked_of(seat), step_of(position)
    if isinstance(line, Cut):
        if step != "cuts":
            return rules.excess != "rival" or line.seat == seat
        victims = [question.seat for question in asked if isinstance(question, ev.Exceeded)]
        return line.seat not in victims or not referee.placed(board, position, line.seat, (line,)).cut
    if step != "targets":
        return rules.contested != "choice" or line.rival == seat
    contests = [question for question in asked if isinstance(question, ev.Contested)]
    return not any(chosen_target(contest.territory, contest.order, [line]) for contest in contests)
