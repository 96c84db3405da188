"""Which of his orders a clause such as "cancela o ataque à China" or "não vou trocar" takes back."""

from collections.abc import Sequence

from msgspec.structs import replace

from moderator.reader.book import Line, Route, Share, armies_of, lands_of, touches
from moderator.reader.drafts import Draft, Meaning
from moderator.reader.scopes import Clause
from moderator.reader.words import is_figure
from moderator.rules.orders import Attack, Move, Placement, Trade

_KINDS: dict[str, tuple[type, ...]] = {
    "ATTACK": (Attack,),
    "MOVE": (Move,),
    "PLACE": (Placement, Share),
    "TRADE": (Trade,),
    "CARDS": (Trade,),
}
_ORDINALS = {"primeir": 0, "first": 0, "segund": 1, "second": 1, "terceir": 2, "ultim": -1, "last": -1}
_ORDINALS |= {f"#{number}": number - 1 for number in range(1, 10)}  # "a linha 2"
_PLURALS = frozenset(
    {"os", "as", "ordens", "orders", "ataques", "attacks", "both", "ambos", "nada", "nothing"}
)


def cancellings(clause: Clause, draft: Draft, pool: Sequence[Line]) -> list[Meaning]:
    """Each way to take it."""
    places = [draft.lands(place) for place in draft.places if place.kind not in ("STRANGER", "THERE")]
    kinds = tuple(kind for word, types in _KINDS.items() if word in clause.kinds for kind in types)
    of_kind = [line for line in pool if not kinds or isinstance(line, kinds)]
    pool = of_kind if of_kind or clause.mood == "deny" or not places else pool
    found = [line for line in pool if all(touches(line, lands) for lands in places)]
    if not found and len({place.link for place in draft.places}) == 1:  # A list that has lost its commas.
        found = [line for line in pool if any(touches(line, lands) for lands in places)]
        found *= len(found) >= len(places)
    if clause.mood == "only":
        found = [line for line in pool if line not in found and type(line) in map(type, found)]
    words = [word.value for word in clause.words]
    for stem, index in _ORDINALS.items():
        if found[index:] and not places and any(stem in word for word in words):
            return [Meaning(0, drops=(found[index],))]

    amount = draft.amount if clause.mood != "only" else None
    if amount and amount.value.isdigit():
        is_pronoun = places and amount is draft.phrases[-1] and not is_figure(amount.word)  # "the Aral one"
        counts_orders = int(amount.value) == len(found) > 1 and isinstance(
            found[0], Route
        )  # "os dois ataques"
        if not (is_pronoun or (counts_orders and clause.mark == "RETRACT")):
            return _by_amount(
                found, int(amount.value), may_be_part=clause.mark == "RETRACT", is_named=bool(places)
            )
    is_plural = bool(amount) or not _PLURALS.isdisjoint(words) or (bool(places) and not kinds)
    if clause.mood == "deny" and not (places or kinds or amount):
        return []
    if is_plural or clause.mood != "cancel" or len({lands_of(line)[-1:] for line in found}) == 1:
        return [Meaning(0, drops=tuple(found))] * bool(found)
    return [Meaning(0, drops=(line,)) for line in found]


def _by_amount(found: list[Line], armies: int, may_be_part: bool, is_named: bool) -> list[Meaning]:
    ways = [Meaning(0, drops=(line,)) for line in found if armies_of(line) == armies]
    if may_be_part and not (ways and is_named):
        larger = (line for line in found if isinstance(line, Placement | Route) and armies_of(line) > armies)
        ways += [Meaning(0, (replace(line, armies=armies_of(line) - armies),), (line,)) for line in larger]
    return ways


def freed_by(cancelling: Meaning) -> tuple[Line, ...]:
    """ "tira 1 da Argentina" frees just that one."""
    match cancelling.drops, cancelling.adds:
        case [Placement() | Attack() | Move() as old], [new]:
            return (replace(old, armies=armies_of(old) - armies_of(new)),)
    return cancelling.drops
