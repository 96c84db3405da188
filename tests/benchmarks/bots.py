"""How strong the computer player is, and whether any seat is favoured: python -m tests.benchmarks.bots"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, median

from moderator.bots.strategy import choose_orders
from moderator.editions.load import bundled
from moderator.rules.board import Rules
from moderator.rules.position import Position
from tests.benchmarks.chi_square import p_value
from tests.bots.opponents import greedy_player, random_player
from tests.rules.games import Player, play

SEATS = list(bundled().colours)[:4]
ROUNDS = 50
OPPONENTS = {"random": (random_player, 0.9), "greedy": (greedy_player, 0.4)}
SIGNIFICANCE = 0.05


def game(players: Sequence[Player], seed: str) -> Position:
    return play(bundled(), Rules(), dict(zip(SEATS, players, strict=True)), seed, ROUNDS)


def winners(position: Position) -> tuple[str, ...]:
    return position.ended.winners if position.ended else ()


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    z = NormalDist().inv_cdf(0.975)
    centre, spread = wins + z**2 / 2, z * (wins * (games - wins) / games + z**2 / 4) ** 0.5
    return (centre - spread) / (games + z**2), (centre + spread) / (games + z**2)


def lengths(ends: Sequence[Position]) -> str:
    unfinished = sum(not end.ended for end in ends)
    return f"{unfinished} unfinished; median {median(end.round for end in ends):g} rounds"


def strength(name: str, games: int, seed: str) -> bool:
    """The computer player takes each seat in turn. An unfinished game is a loss."""
    opponent, target = OPPONENTS[name]
    seats = [SEATS[n % len(SEATS)] for n in range(games)]
    ends = [
        game([choose_orders if seat == ours else opponent for seat in SEATS], f"{seed} {name} {n}")
        for n, ours in enumerate(seats)
    ]
    won = [end for seat, end in zip(seats, ends, strict=True) if seat in winners(end)]
    low, high = wilson(len(won), games)
    print(
        f"against three {name} players: {len(won)} of {games} won, {len(won) / games:.1%}"
        f" (95%: {low:.1%} to {high:.1%}; target {target:.0%});"
        f" {sum(len(winners(end)) > 1 for end in won)} of them shared; {lengths(ends)}",
        flush=True,
    )
    return len(won) >= target * games


def fairness(games: int, seed: str) -> bool:
    """Four computer players. A shared win is split."""
    ends = [game([choose_orders] * len(SEATS), f"{seed} equals {n}") for n in range(games)]
    wins = Counter(dict.fromkeys(SEATS, 0.0))
    for end in ends:
        wins.update({seat: 1 / len(winners(end)) for seat in winners(end)})
    chance = p_value(wins.values())
    shares = ", ".join(f"{seat} {wins[seat]:.1f}" for seat in SEATS)
    print(f"among equals: {shares} of {games}; chi-square p = {chance:.2f}; {lengths(ends)}")
    return chance > SIGNIFICANCE


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="for each figure")
    parser.add_argument(
        "--seed", default="benchmark", help="tune with another, so that this one stays unseen"
    )
    args = parser.parse_args(arguments)
    met = [*(strength(name, args.games, args.seed) for name in OPPONENTS), fairness(args.games, args.seed)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
