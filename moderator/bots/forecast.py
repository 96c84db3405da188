"""Guesses at what the rivals may order, as many imagined rounds."""

from random import Random

from moderator.bots.forces import fight, rounded, throw_of
from moderator.rules.board import Board, Seat
from moderator.rules.placement import allowance
from moderator.rules.position import Position
from moderator.rules.trade import SET_SIZE

IMAGINED = 40
RAID = 0.5  # The chance that a territory attacks.
ALL_IN = 0.15  # The chance that it sends all it can at its weakest neighbour, and not some at any.

# In each imagined round: the garrison that a force must beat there, and the rivals who come after it.
Forecast = dict[str, list[tuple[int, int]]]


def forecast(board: Board, position: Position, seat: Seat, rng: Random) -> Forecast:
    """For the seat's territories and their neighbours."""
    owners, throw = position.owners, throw_of(board)
    fronts = {
        key: sorted(front, key=position.armies.__getitem__)
        for key, land in board.territories.items()
        if owners[key] != seat
        if (front := [other for other in land.neighbours if owners[other] != owners[key]])
    }
    near = {other for key in position.held(seat) for other in (key, *board.territories[key].neighbours)}
    rounds: Forecast = {key: [] for key in board.territories if key in near}
    armies = _reinforced(board, position, list(fronts))
    for _ in range(IMAGINED):
        home, comers = dict(armies), dict.fromkeys(armies, 0)
        for origin, front in fronts.items():
            if armies[origin] > 1 and rng.random() < RAID:
                target, sent = front[0], armies[origin] - 1
                if rng.random() > ALL_IN:
                    target, sent = front[int(rng.random() * len(front))], 1 + int(rng.random() * sent)
                home[origin] -= sent
                comers[target] += sent
        for key, imagined in rounds.items():
            if owners[key] == seat:
                imagined.append((0, rounded(comers[key])))
            elif comers[key] and len(imagined) % 2:
                # Half the time the others attack first, and leave whoever wins to be fought.
                first = fight(throw, comers[key], home[key])
                imagined.append((rounded(max(1, round(first.attackers + first.defenders))), 0))
            else:
                imagined.append((rounded(home[key]), rounded(comers[key])))
    return rounds


def _reinforced(board: Board, position: Position, fronts: list[str]) -> dict[str, int]:
    """Before placements are revealed, each rival is taken to spread his along his borders."""
    armies = dict(position.armies)
    for rival in position.living if position.stage == "placement" else ():
        traded = board.trade_value(position.trades) if position.hand_sizes[rival] >= SET_SIZE else 0
        total = allowance(board, position, rival, traded).total
        borders = [key for key in fronts if position.owners[key] == rival]
        for key in borders:
            armies[key] += round(total / len(borders))
    return armies
