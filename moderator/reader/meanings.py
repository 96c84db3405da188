"""All that a draft may mean, and the best of that."""

from collections.abc import Iterator
from itertools import product

from moderator.reader.book import Line, Share
from moderator.reader.drafts import GUESS, HINTED, MARCHING, MARGIN, NEVER, VOID, Draft, Meaning
from moderator.reader.parser import Phrase
from moderator.reader.revisions import revisions
from moderator.reader.routes import listed_routes, routes
from moderator.rules.events import Contested, Exceeded
from moderator.rules.orders import Cut, Placement, Target, Trade
from moderator.rules.trade import SET_SIZE

_SHARES = ("ALL", "REST", "HALF", "BONUS", "FREE")


def best_meaning(draft: Draft) -> Meaning | None:
    """One that orders nothing stands for an order with a wrong name in it."""
    if "STRANGER" in draft.kinds or (draft.sight.blind and "CONTINENT" in draft.kinds):
        return Meaning(1.0 if draft.sight.blind else 2.2) if _is_misnamed(draft) else None
    revised = list(revisions(draft))
    fresh = [
        each._replace(cost=each.cost + 0.7) if revised and each.is_guess else each for each in _all(draft)
    ]
    found = sorted((each for each in fresh + revised if each.cost < NEVER), key=lambda each: each.cost)
    close = {
        (each.adds, each.drops, *map(type, each.adds)): each
        for each in found
        if each.cost < found[0].cost + MARGIN
    }
    return found[0]._replace(rivals=tuple(close.values()) * (len(close) > 1)) if found else None


def _is_misnamed(draft: Draft) -> bool:
    sight, odd = draft.sight, next(place for place in draft.places if place.kind != "TERRITORY")
    if draft.kinds[0] == "TRADE" or draft.own_verb == "TARGET":
        return True
    if not draft.amount or len(draft.places) > 2:
        return False
    if len(draft.places) == 1:
        return odd.kind == "STRANGER" and not draft.lead.topics and draft.amounts[0] not in _SHARES
    if sight.placing or draft.own_verb == "PLACE":
        return False
    is_linked = odd.link in ("FROM", "TO", "IN") or odd.is_object or draft.places[1].link == "TO"
    return (
        odd.link == "TO"
        if odd.kind == "CONTINENT"
        else is_linked
        or (
            sight.blind
            and (odd.is_proper or odd.clause is draft.places[1].clause or len(odd.clause.words) == 1)
        )
    )


def _all(draft: Draft) -> Iterator[Meaning]:
    sight, kinds = draft.sight, draft.kinds
    if "TRADE" in kinds:
        yield from _trades(draft)
    elif sight.blind and draft.unknown and not draft.verb:
        return  # With no board to check it against, only a verb vouches for an order amid unknown words.
    elif (
        "PLAYER" in kinds
        or draft.own_verb in ("CUT", "TARGET")
        or (draft.verb == "CUT" and len(draft.places) < 2)
    ):
        yield from _decisions(draft)
    elif "JOKER" not in kinds:
        yield from _decisions(draft) if sight.step == "cuts" else ()
        if draft.amount and draft.is_listing and not sight.blind:
            yield from _lists(draft, draft.amount)
        if len(draft.places) < 2 and not (draft.amount and draft.amount.each):
            yield from _placements(draft)
        if len(draft.places) < 3 and not (draft.is_listing and draft.amounts == ("ALL",) and not sight.blind):
            yield from routes(draft)


def _placements(draft: Draft) -> Iterator[Meaning]:
    sight, place = draft.sight, (*draft.places, None)[0]
    cost = _oddness(draft, place)
    is_tidy = not draft.is_chatty or draft.own_verb == "PLACE"
    if not (sight.placing or sight.blind):  # It has come too late, as his receipt will say.
        is_plain = (is_tidy or (place and place.link == "IN")) and draft.own_verb in ("", "PLACE", "ADD")
        may_march = draft.counts("WITH") or draft.lead.topics or draft.verb in MARCHING
        cost += NEVER if not is_plain else 3.0 if may_march and draft.verb != "PLACE" else 1.1
    for land, value in product(draft.lands(place) if place else draft.lead.topics, draft.amounts):
        is_guess = not (place and place.is_exact and value.isdigit())
        is_void = not (sight.blind or sight.holds(land))
        is_allowed = (is_tidy and not is_guess) if is_void else (sight.placing or not is_guess)
        if is_allowed and (line := _placement(draft, land, value)):
            extra = HINTED * (not place) + GUESS * (not value) + VOID * is_void
            yield Meaning(cost + extra, (line,), (), is_guess, not value, is_void)


def _oddness(draft: Draft, place: Phrase | None) -> float:
    """Of its words, for a placement."""
    blind, link = draft.sight.blind, place.link if place else ""
    if link == "WITH" or (link == "FROM" and "CONTINENT" not in draft.kinds):
        return NEVER
    # "para o Egito 3" and "Brasil de 2" look like halves of an attack.
    if (
        blind
        and not draft.own_verb
        and (draft.counts("FROM", "IN") or (link == "TO" and place is draft.phrases[0]))
    ):
        return NEVER
    if draft.verb in MARCHING and not draft.counts("PLUS"):
        return NEVER if blind else 2.5 if draft.own_verb == draft.verb else 0.3
    return (link == "FROM") + 0.2 * bool(place and place is not draft.phrases[0] and place.pause and not link)


def _placement(draft: Draft, land: str, value: str) -> Line | None:
    if draft.amount and draft.amount.was:  # "Islândia de 4 pra 6"
        now = draft.sight.armies.get(land, 0)
        is_total = draft.amount.was == str(now) and value.isdigit() and int(value) > now > 0
        return Placement(land, int(value) - now) if is_total else None
    if value.isdigit():
        return Placement(land, int(value))
    if value == "SAME" and isinstance(draft.lead.armies, int):
        return Placement(land, draft.lead.armies)
    if value:
        return Share(land, value) if value in _SHARES else None
    (place,) = draft.places
    is_alone = not draft.is_chatty and [word.kind for word in place.clause.words].count("TERRITORY") == 1
    is_alone = is_alone and place.clause.kinds <= {"TERRITORY", "CELL", "LINE", "AND", "IN"}
    is_meant = draft.verb in ("PLACE", "ADD") or (draft.own_verb == "SEND" and place.link)
    return Share(land, "") if is_meant or is_alone else None


def _lists(draft: Draft, amount: Phrase) -> Iterator[Meaning]:
    """ "um em cada da África", "divide o resto entre China e Índia" """
    sight = draft.sight
    if any(place.kind == "TERRITORY" and not place.is_exact for place in draft.places):
        return
    lands = list(dict.fromkeys(land for place in draft.places for land in draft.lands(place)))
    if not sight.placing or draft.verb in MARCHING:
        yield from listed_routes(draft, amount, lands)
        return
    own = [land for land in lands or sight.own if sight.holds(land)]
    is_legal = own and all(sight.holds(place.value) for place in draft.places if place.is_exact)
    armies, odd = divmod(
        int(amount.value) if amount.value.isdigit() else 0, len(own) if amount.split and own else 1
    )
    if is_legal and not odd and (amount.each or amount.split) and (lands or not draft.unknown):
        lines = (Placement(land, armies) if armies else Share(land, "REST") for land in own)
        yield Meaning(GUESS * (not lands), tuple(lines), is_guess=True)


def _trades(draft: Draft) -> Iterator[Meaning]:
    cards = tuple(place.value for place in draft.places if place.is_exact or place.kind == "JOKER")
    is_plain = not draft.amount or (cards and draft.amount is draft.phrases[-1])  # "… por 4"
    is_vouched = cards or not draft.unknown or (draft.sight.placing and draft.phrases[0].clause.is_wilful)
    if is_plain and is_vouched and len(cards) == len(draft.places) in (0, SET_SIZE):
        yield Meaning(0.3 * bool(draft.amount), (Trade(cards),))


def _decisions(draft: Draft) -> Iterator[Meaning]:
    """What he leaves out of a CORTAR or an ALVO, the question that he was asked may supply."""
    sight, value = draft.sight, draft.amounts[0]
    asked = sight.position.asked_of(sight.seat)
    players = [phrase.value for phrase in draft.phrases if phrase.kind in ("PLAYER", "PERSON")]
    lands = [place.value for place in draft.places if place.is_exact]
    if len(lands) + len(players) + bool(value) < len(draft.phrases) or len(lands) > 1:
        return
    if draft.own_verb == "TARGET" and not value:
        for land in lands or [each.territory for each in asked if isinstance(each, Contested)]:
            yield Meaning(GUESS * (not lands), (Target(land, (*players, None)[0]),), is_guess=not lands)
    elif draft.verb != "TARGET" and value.isdigit() and lands:
        seats = players or [draft.lead.player] * bool(draft.lead.player)
        victims = [
            each.seat for each in asked if isinstance(each, Exceeded) and each.seat == sight.owners[lands[0]]
        ]
        for seat in seats or victims:
            yield Meaning(HINTED * (not seats), (Cut(seat, lands[0], int(value)),), is_guess=not seats)
