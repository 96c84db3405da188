"""Pearson's test that some outcomes are equally likely."""

import math
from collections.abc import Collection


def statistic(counts: Collection[float]) -> float:
    expected = sum(counts) / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts)


def p_value(counts: Collection[float]) -> float:
    """How often chance alone gives counts at least this uneven."""
    half, freedom = statistic(counts) / 2, len(counts) - 1
    # The upper incomplete gamma function, built up from its closed form at 1/2 or 0.
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    for twice in range(freedom % 2, freedom, 2):
        tail += half ** (twice / 2) * math.exp(-half) / math.gamma(twice / 2 + 1)
    return tail
