"""Shares a player's armies among attacks and garrisons, always where the next ones gain most."""

from collections import Counter
from collections.abc import Mapping
from heapq import heapify, heappop, heappush
from random import Random

from moderator.bots.aims import objective_of
from moderator.bots.forces import prospects
from moderator.bots.forecast import forecast
from moderator.rules.board import Board, Seat
from moderator.rules.placement import Allowance
from moderator.rules.position import Position

TOP_UP = 4.5  # In armies: a territory with the garrison that the objective asks for.
NEARLY = 0.8  # The share of the objective's territories from which such garrisons count.
LEAST_GAIN = 0.02  # For each army. Below it, the army is better left free to move.


class Plan:
    """With a `purse` it plans a placement, by the attacks and garrisons that new armies would allow."""

    def __init__(
        self,
        board: Board,
        position: Position,
        seat: Seat,
        worth: Mapping[str, float],
        rng: Random,
        purse: Allowance | None = None,
    ) -> None:
        self.board = board
        self.position = position
        self.seat = seat
        self.worth = worth
        self.free = purse.free if purse else 0
        self.bonuses = dict(purse.bonuses) if purse else {}
        self.idle = {key: position.armies[key] - 1 for key in position.held(seat)}
        self.placed: Counter[str] = Counter()
        self.attacks: Counter[tuple[str, str]] = Counter()
        # The armies given to a territory: its garrison if it is held, else the force that attacks it.
        self.given: Counter[str] = Counter(dict.fromkeys(self.idle, 1))
        self.fronts = {
            key: [other for other in board.territories[key].neighbours if other not in self.idle]
            for key in self.idle
        }
        self._origins = {key: [key] for key in self.idle}
        for key, targets in self.fronts.items():
            for target in targets:
                self._origins.setdefault(target, []).append(key)
        rounds = forecast(board, position, seat, rng)
        self._gains = {key: self._gains_at(key, rounds[key]) for key in self._origins}
        self._share_out()

    def purse_for(self, territory: str) -> int:
        return self.free + self.bonuses.get(self.board.territories[territory].continent, 0)

    def place(self, territory: str, armies: int) -> None:
        continent = self.board.territories[territory].continent
        from_bonus = min(armies, self.bonuses.get(continent, 0))
        if from_bonus:
            self.bonuses[continent] -= from_bonus
        self.free -= armies - from_bonus
        self.placed[territory] += armies
        self.idle[territory] += armies

    def give(self, origin: str, territory: str, armies: int) -> None:
        self.idle[origin] -= armies
        self.given[territory] += armies
        if armies and origin != territory:
            self.attacks[origin, territory] += armies

    def _available(self, territory: str) -> int:
        origins = self._origins[territory]
        return sum(self.idle[key] for key in origins) + max(map(self.purse_for, origins))

    def _gains_at(self, territory: str, rounds: list[tuple[int, int]]) -> dict[int, float]:
        """What each size of garrison, or of attack, gains there on average, counted in armies."""
        goal = objective_of(self.board, self.position, self.seat)
        top_up = TOP_UP if goal.armies > 1 and len(self.idle) >= goal.territories * NEARLY else 0
        enough = goal.armies + (territory not in self.idle)  # An attack expects a loss.
        most = self.given[territory] + self._available(territory)
        return {0: 0.0} | {
            size: chance * (self.worth[territory] + top_up * (size >= enough)) + balance
            for size, chance, balance in prospects(self.board, rounds, most)
        }

    def _share_out(self) -> None:
        heap = [step for key in self._gains if (step := self._next_step(key))]
        heapify(heap)
        while heap:
            promised = heappop(heap)
            _, territory, armies = promised
            # Armies only get scarcer, so a step that still stands as promised is the best of all.
            if (step := self._next_step(territory)) == promised:
                self._supply(territory, armies)
                step = self._next_step(territory)
            if step:
                heappush(heap, step)

    def _next_step(self, territory: str) -> tuple[float, str, int] | None:
        """The affordable increase that gains most for each army: (minus that gain, territory, armies)."""
        gains, given, available = self._gains[territory], self.given[territory], self._available(territory)
        best = min(
            (
                ((gains[given] - gain) / (armies - given), territory, armies - given)
                for armies, gain in gains.items()
                if given < armies <= given + available
            ),
            default=None,
        )
        return best if best and best[0] < -LEAST_GAIN else None

    def _supply(self, territory: str, armies: int) -> None:
        # Armies with the fewest other uses go first.
        origins = sorted(self._origins[territory], key=lambda key: (len(self.fronts[key]), -self.idle[key]))
        for origin in origins:
            sent = min(armies, self.idle[origin])
            self.give(origin, territory, sent)
            armies -= sent
        if armies:
            origin = max(origins, key=lambda key: (self.purse_for(key), len(self.fronts[key])))
            self.place(origin, armies)
            self.give(origin, territory, armies)
