"""Seats a graph on a staggered grid, with neighbours close and each group in one piece."""

import heapq
import math
import random
from collections.abc import Mapping, Sequence
from itertools import combinations

Cell = tuple[int, int]  # Column and row. Odd rows are half a cell to the right.
Links = Sequence[Mapping[int, float]]  # For each node, how hard each other node pulls it.

_SPARE = 1.5  # Cells for each node: the empty ones let routes pass and groups stand apart.
_ROW = 0.87  # Makes all six cells round a cell equally near.
_STEPS_A_NODE = 500


def centre(cell: Cell) -> complex:
    return complex(cell[0] + cell[1] % 2 / 2, cell[1] * _ROW)


def arrange(links: Links, groups: Sequence[str]) -> list[Cell]:
    """A cell for each node, from column and row 0."""
    lots = random.Random(0)  # Only random() is used: its sequence is the same in every Python.
    columns = math.ceil(math.sqrt(len(links) * _SPARE))
    rows = math.ceil(len(links) * _SPARE / columns)
    cells = [(column, row) for row in range(rows) for column in range(columns)]
    spots = [centre(cell) for cell in cells]
    seats = _snap(_spread(_distances(links, groups), lots), spots)
    _anneal(seats, spots, links, groups, lots)
    chosen = [cells[seat] for seat in seats]
    left, top = min(column for column, _ in chosen), min(row for _, row in chosen)
    return [(column - left, row - top // 2 * 2) for column, row in chosen]


def _distances(links: Links, groups: Sequence[str]) -> list[list[float]]:
    """Steps between all nodes; a step into another group counts double, which draws groups apart."""
    table = []
    for start in range(len(links)):
        found: dict[int, float] = {}
        queue = [(0.0, start)]
        while queue:
            distance, node = heapq.heappop(queue)
            if node not in found:
                found[node] = distance
                for other in links[node]:
                    heapq.heappush(queue, (distance + 1 + (groups[other] != groups[node]), other))
        table.append([found.get(node, max(found.values()) + 2) for node in range(len(links))])
    return table


def _spread(distances: list[list[float]], lots: random.Random) -> list[complex]:
    """Points whose distances are near the graph's: pairs are nudged in turn, ever more gently."""
    points = [complex(lots.random(), lots.random()) for _ in distances]
    pairs = sorted(combinations(range(len(points)), 2), key=lambda _: lots.random())
    pace = max(map(max, distances)) ** 2
    while pace > 0.1:
        for one, other in pairs:
            gap, wanted = points[one] - points[other], distances[one][other]
            nudge = gap * (1 - wanted / (abs(gap) or 1)) * min(1, pace / wanted**2) / 2
            points[one] -= nudge
            points[other] += nudge
        pace *= 0.7
    return points


def _snap(points: list[complex], spots: list[complex]) -> list[int]:
    """Stretches the points over the grid and gives each the nearest free spot."""

    def stretch(values: list[float], size: float) -> list[float]:
        low, high = min(values), max(values)
        return [(value - low) / (high - low or 1) * size for value in values]

    across = stretch([point.real for point in points], spots[-1].real)
    down = stretch([point.imag for point in points], spots[-1].imag)
    free = list(range(len(spots)))
    seats = []
    for point in map(complex, across, down):
        seats.append(min((abs(spots[seat] - point), seat) for seat in free)[1])
        free.remove(seats[-1])
    return seats


def _anneal(
    seats: list[int], spots: list[complex], links: Links, groups: Sequence[str], lots: random.Random
) -> None:
    """Swaps nearby cells to shorten links and to put nodes beside their own group."""
    lengths = [[round(abs(one - other), 3) for other in spots] for one in spots]
    beside = [[seat for seat, length in enumerate(row) if 0 < length < 1.1] for row in lengths]
    nearby = [[seat for seat, length in enumerate(row) if 0 < length < 2.1] for row in lengths]
    sitters: list[int | None] = [None] * len(spots)
    for node, seat in enumerate(seats):
        sitters[seat] = node

    def strain(seat: int) -> float:
        node = sitters[seat]
        if node is None:
            return 0
        total = 0.0
        for other, pull in links[node].items():
            total += pull * lengths[seat][seats[other]]
        for next_seat in beside[seat]:
            if (neighbour := sitters[next_seat]) is not None:
                total += -0.5 if groups[neighbour] == groups[node] else 0.15
        return total

    def swap(one: int, other: int) -> None:
        sitters[one], sitters[other] = sitters[other], sitters[one]
        for seat in one, other:
            if (node := sitters[seat]) is not None:
                seats[node] = seat

    steps = _STEPS_A_NODE * len(seats)
    for step in range(steps):
        one = seats[step % len(seats)]
        other = nearby[one][int(lots.random() * len(nearby[one]))]
        before = strain(one) + strain(other)
        swap(one, other)
        tolerance = -math.log(1 - lots.random()) * 0.9 * (1 - step / steps)
        if strain(one) + strain(other) - before > tolerance:
            swap(one, other)
