"""Shares a player's armies among attacks and garrisons, always where the next ones gain most."""

from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import heapify, heappop, heappush

from moderator.bots.aims import objective_of
from moderator.bots.forces import sizes
from moderator.rules.board import Board, Seat
from moderator.rules.odds import win_chance
from moderator.rules.placement import Allowance
from moderator.rules.position import Position

DANGER = 0.6  # The chance that a rival who can attack a territory does.
SALLY = 0.3  # The chance that a rival's stack marches off and leaves its home open.
BLOOD = 0.05  # The cost of fighting one army.
TOPUP = 1.0
LEAST = 0.01
FRESH = 0


class Plan:
    """With a `purse` it plans a placement, by the attacks and garrisons that new armies would allow."""

    def __init__(
        self,
        board: Board,
        position: Position,
        seat: Seat,
        worth: Mapping[str, float],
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
        self._gains = {
            key: dict(self._garrison_gains(key) if key in self.idle else self._attack_gains(key))
            for key in self._origins
        }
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

    def _attack_gains(self, target: str) -> Iterator[tuple[int, float]]:
        defenders = self.position.armies[target]
        sally = SALLY if defenders > 2 else 0
        yield 0, 0.0
        options = {
            armies for enemy in (1, defenders) for armies, _ in sizes(self.board, enemy, attacking=True)
        }
        chances = dict(sizes(self.board, defenders, attacking=True))
        chance = 0.0
        for armies in sorted(options):
            chance = chances.get(armies, chance)
            overall = (1 - sally) * chance + sally * win_chance(self.board, armies, 1)
            yield armies, self.worth[target] * overall - BLOOD * min(armies, defenders)

    def _garrison_gains(self, territory: str) -> Iterator[tuple[int, float]]:
        camps: Counter[Seat] = Counter()
        for other in self.fronts[territory]:
            camps[self.position.owners[other]] += self.position.armies[other] - 1
        threat = max(camps.values(), default=0)
        safety = {1: 1 - win_chance(self.board, threat, 1)}
        if threat:
            safety |= sizes(self.board, threat, attacking=False)
        goal = objective_of(self.board, self.position, self.seat)
        counts = goal.armies > 1 and len(self.idle) >= goal.territories * 0.8
        chance = 0.0
        for armies in sorted({*safety, goal.armies}):
            chance = safety.get(armies, chance)
            yield armies, self.worth[territory] * DANGER * chance + TOPUP * (counts and armies >= goal.armies)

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
        origins, gains, given = self._origins[territory], self._gains[territory], self.given[territory]
        available = sum(self.idle[key] for key in origins) + max(map(self.purse_for, origins))
        best = min(
            (
                ((gains[given] - gain) / (armies - given), territory, armies - given)
                for armies, gain in gains.items()
                if given < armies <= given + available
            ),
            default=None,
        )
        return best if best and best[0] < 0 else None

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
