"""Talk that may mean "forget my orders"."""

from collections.abc import Iterable

from moderator.editions.names import name_key
from moderator.reader.grammar import VERBS, keyword

_ORDERS = {"ordem", "ordens", "order", "orders"}


def sounds_like_withdrawing(lines: Iterable[str]) -> bool:
    """As in "sem ataques nesta rodada" or "cancela minhas ordens". It is never taken for an order."""
    for words in map(name_key, lines):
        kinds = set(map(keyword, words))
        if kinds & {"NEVER", "RETRACT"} and (kinds & VERBS or _ORDERS & set(words)):
            return True
    return False
