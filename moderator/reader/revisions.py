"""A draft as a change to an order that he has given: "muda pra 3", "troca o Peru pelo Brasil"."""

from collections.abc import Iterator

from msgspec.structs import replace

from moderator.reader.book import RECENT, Line, Route, armies_of, counted, lands_of, touches
from moderator.reader.drafts import VOID, Draft, Meaning
from moderator.reader.parser import Phrase
from moderator.rules.orders import ALL, Armies, Attack, Move, Placement

_SURE, _LIKELY, _UNCUED, _POSSIBLE = -0.7, 0.4, 0.7, 1.2  # The costs of a change.
_JUST = ("so", "apenas", "just", "only")


def revisions(draft: Draft) -> Iterator[Meaning]:
    """What the draft shares with an order picks that one out, and what differs overwrites it."""
    book, amount = draft.book, draft.amount
    if len(draft.places) > 2 or draft.is_listing or not {"TRADE", "PLAYER"}.isdisjoint(draft.kinds):
        return
    for old in (*book.freed[:1], *book.revisable, *_added_to(draft)):
        if not isinstance(old, Placement | Route) or (amount and amount.was not in ("", str(old.armies))):
            continue
        named = [place for place in draft.places if place.is_exact and place.value in lands_of(old)]
        named = named[: len(lands_of(old))]
        others = [place for place in draft.places if place not in named]
        other = others[0] if others else None
        if other and other.kind == "PERSON" and not other.is_pointed_at:
            continue  # "cancela o ataque, Carla e eu fizemos as pazes"
        cost = None if len(others) > 1 else _cost(draft, old, named, other)
        if cost is not None and (armies := _armies(draft, old, other)):
            ways = _moved(draft, old, named, other, armies) if other else [(replace(old, armies=armies),)]
            for lines in ways:
                if lines != (old,) or old in book.freed:
                    yield Meaning(cost, lines, (old,), is_guess=True)


def _added_to(draft: Draft) -> list[Route]:
    """ "Mais 1 no Egito" adds to a march of the same mail, where no other land of his could send it."""
    amount, sight = draft.amount, draft.sight
    if sight.blind or not (amount and amount.more and len(draft.places) == 1 and draft.places[0].is_exact):
        return []
    target = draft.places[0].value
    able = [land for land in sight.neighbours(target) if sight.holds(land) and draft.spare(land) > 0]
    marches = (line for line in draft.book.written[-RECENT:] if isinstance(line, Route))
    return [line for line in marches if line.target == target and able == [line.origin]]


def _cost(draft: Draft, old: Placement | Route, named: list[Phrase], other: Phrase | None) -> float | None:
    """None where nothing says that `old` is being changed. It has the `named` places, and not `other`."""
    lead, book, amount = draft.lead, draft.book, draft.amount
    is_more = bool(amount and amount.more and not other)
    is_cued = lead.changing or is_more or bool(amount and (amount.was or amount.link == "TO"))
    is_topic = touches(old, lead.topics) or old in counted(book.revisable, draft.phrases[0].clause.ordinal)
    if lead.adding and not (lead.changing or amount or named or draft.own_verb or old in book.freed):
        return None  # "Esqueci da Argentina"
    is_placed = is_more and draft.sight.placing and not draft.own_verb and isinstance(old, Route)
    if is_placed and [(place.link, place.value) for place in named] == [("IN", lands_of(old)[0])]:
        return None  # "Mais 2 no Brasil" does not swell an attack from there.
    if _is_a_bare_amount(draft, old):
        is_its_kind = draft.own_verb == type(old).__name__.upper()  # "no movimento vai só 1"
        return _LIKELY if is_topic or is_its_kind or old in book.freed else _POSSIBLE
    if amount and len(draft.places) == len(lands_of(old)):  # It is a whole order by itself.
        if named:
            if isinstance(old, Route) and named[0].link == "TO" and named[0].value == old.origin:
                return None
            lands = {place.value for place in draft.places}
            is_another = other and (
                (lead.adding and not other.clause.has("CHANGE"))
                or any({*lands_of(line)} == lands for line in (*book.freed, *book.revisable))
            )
            return _SURE if is_cued and old not in book.freed and not is_another else None
        is_shifted = other and other.link == "TO" and other.clause.has("CHANGE")  # "muda esses 2 pro Peru"
        return (_SURE if is_topic else 0) - 0.1 if is_shifted and amount.value == str(old.armies) else None
    is_said = (
        draft.own_verb
        or draft.counts("WITH", "TO")
        or (amount and amount.value.isdigit() and not book.written)
    )
    if old in book.freed and not (draft.places or is_said):
        return None
    if old in book.freed or (is_cued and (named or (amount and amount.was))):
        return _UNCUED * bool(book.freed and old not in book.freed and not amount)
    is_a_topic = (
        other
        and not (other.link or other.verb or amount)
        and any(touches(x, other.values) for x in book.revisable)
    )
    if is_a_topic or (book.freed and not named and not amount):
        return None
    if not is_cued:
        return _without_a_cue(draft, old, named, other, is_topic)
    if is_topic or (lead.just_changed and book.earlier[-1:] == (old,)):
        return _LIKELY
    return _POSSIBLE if is_more or (lead.just_changed and not lead.adding) else None


def _is_a_bare_amount(draft: Draft, old: Placement | Route) -> bool:
    """ "com 2", "só 1", "manda 6" """
    if not draft.amount or draft.places or draft.book.own or (draft.is_chatty and not draft.own_verb):
        return False
    is_sent = draft.own_verb == "SEND" and isinstance(old, Route) and not draft.unknown
    return is_sent or draft.counts("WITH") or not draft.amount.clause.values.isdisjoint(_JUST)


def _without_a_cue(
    draft: Draft, old: Placement | Route, named: list[Phrase], other: Phrase | None, is_topic: bool
) -> float | None:
    sight, amount = draft.sight, draft.amount
    if isinstance(old, Placement):  # "passa 1 do Sudão pro Egito", which MOVER would not mean.
        if not (other and named) or draft.is_formal:
            return None
        return _UNCUED if named[0].link == "FROM" else VOID - 0.5 if draft.own_verb == "MOVE" else None
    if other:  # "o do Sudão é pro Congo", when the Sudão has no more to send.
        is_spent = sight.spare(old.origin, draft.book.revisable) <= 0
        return _UNCUED if is_spent and not amount and (named or is_topic) else None
    if not (named and amount):
        return None
    if isinstance(old, Move) and not sight.placing and (named[0].link, named[0].value) == ("TO", old.target):
        return _LIKELY  # "3 pra Suécia"
    is_late_placement = (
        sight.holds(named[0].value) and named[0].link != "FROM" and draft.verb in ("", "PLACE")
    )
    return None if is_late_placement else _UNCUED  # "na Suécia só 3"


def _armies(draft: Draft, old: Placement | Route, other: Phrase | None) -> Armies | None:
    amount = draft.amount
    if not amount or amount.value == "SAME":
        return old.armies if other else None
    if amount.value == "HALF":
        return None if armies_of(old) % 2 else armies_of(old) // 2
    if amount.more and not other and old.armies == ALL:
        return None  # There are no more where those come from.
    if amount.value.isdigit():
        return int(amount.value) + armies_of(old) * (amount.more and not other)
    if isinstance(old, Route):
        return ALL if amount.value in ("ALL", "REST") else None
    return old.armies if amount.value == "ALL" and len(draft.places) == 2 else None


def _moved(
    draft: Draft, old: Placement | Route, named: list[Phrase], other: Phrase, armies: Armies
) -> Iterator[tuple[Line, ...]]:
    sight = draft.sight
    is_taken_from = bool(named) and (
        named[0].link == "FROM" or (draft.own_verb == "MOVE" and named[0].start < other.start)
    )
    staying = armies_of(old) - armies if isinstance(armies, int) else 0
    is_part = is_taken_from and staying > 0 and (isinstance(old, Placement) or draft.own_verb == "MOVE")
    left = (replace(old, armies=staying),) * is_part
    for land in draft.lands(other):
        if isinstance(old, Placement):
            is_forward = is_taken_from or not named or named[0].start < other.start
            if is_forward and (sight.blind or (sight.placing and sight.holds(land))):
                yield *left, replace(old, territory=land, armies=armies)
            continue
        is_origin = other.link == "FROM" or (sight.holds(land) and isinstance(old, Attack))
        new = replace(old, armies=armies, **{"origin" if is_origin else "target": land})
        if sight.blind or (
            sight.reaches(new.origin, new.target) and sight.holds(new.target) == isinstance(new, Move)
        ):
            yield *left, new
        elif isinstance(old, Attack) and not is_origin and [place.value for place in named] == [old.target]:
            # The new target is out of that origin's reach.
            for start in sight.neighbours(land):
                if sight.holds(start) and draft.spare(start) >= max(armies_of(new), 1):
                    yield *left, replace(new, origin=start)
