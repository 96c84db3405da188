"""All that a draft may mean, and the best of that."""

from collections.abc import Iterator

from moderator.reader.drafts import GUESS, HINTED, MARCHING, MARGIN, NEVER, Draft, Meaning
from moderator.reader.parser import Phrase
from moderator.reader.placements import SHARES, listed_placements, placements
from moderator.reader.revisions import revisions
from moderator.reader.routes import listed_routes, routes
from moderator.rules.events import Contested, Exceeded
from moderator.rules.orders import Cut, Target, Trade
from moderator.rules.trade import SET_SIZE

_BESIDE_A_REVISION = 0.7  # For a guessed new order, where the words could be changing an old one.


def best_meaning(draft: Draft) -> Meaning | None:
    """One that orders nothing stands for an order with a wrong name in it."""
    if "STRANGER" in draft.kinds or (draft.sight.blind and "CONTINENT" in draft.kinds):
        return Meaning(1.0 if draft.sight.blind else 2.2) if _is_misnamed(draft) else None
    found = list(revisions(draft))
    extra = _BESIDE_A_REVISION * bool(found)
    found += [
        each._replace(cost=each.cost + extra) if extra and each.is_guess else each for each in _all(draft)
    ]
    best = min(found, key=lambda each: each.cost, default=None)
    if not best or best.cost >= NEVER:
        return None
    close = {each.effect: each for each in found if each.cost < best.cost + MARGIN}
    return best._replace(rivals=tuple(close.values())) if len(close) > 1 else best


def _is_misnamed(draft: Draft) -> bool:
    """Whether a stranger, or with no board a continent, stands where the order needs a territory."""
    sight, places = draft.sight, draft.places
    odd = next(place for place in places if place.kind != "TERRITORY")
    if draft.kinds[0] == "TRADE" or draft.own_verb == "TARGET":
        return True
    if not draft.amount or len(places) > 2:
        return False
    if len(places) == 1:
        return odd.kind == "STRANGER" and not draft.lead.topics and draft.amounts[0] not in SHARES
    if sight.placing or draft.own_verb == "PLACE" or (places[1].pause == "COLON" and odd.clause.unknown > 1):
        return False
    if odd.kind == "CONTINENT":
        return odd.link == "TO"
    if sight.blind:
        is_beside = odd.is_proper or odd.clause is places[1].clause or len(odd.clause.words) == 1
        return is_beside or odd.is_pointed_at or places[1].link == "TO"
    is_trailing = odd is draft.phrases[-1] and not (
        odd.is_proper or odd.is_object
    )  # "Congo com 2, pra viagem"
    return not is_trailing and (odd.is_pointed_at or places[1].link == "TO")


def _all(draft: Draft) -> Iterator[Meaning]:
    sight, amount, count = draft.sight, draft.amount, len(draft.places)
    is_a_decision = draft.own_verb in ("CUT", "TARGET") or (draft.verb == "CUT" and count < 2)
    if "TRADE" in draft.kinds:
        yield from _trades(draft)
    elif sight.blind and draft.unknown and not draft.verb:
        return  # With no board to check it against, only a verb vouches for an order amid unknown words.
    elif is_a_decision or "PLAYER" in draft.kinds:
        yield from _decisions(draft)
    elif "JOKER" not in draft.kinds:
        is_listing = draft.is_listing and not sight.blind
        yield from _decisions(draft) if sight.step in ("cuts", "targets") else ()
        yield from _lists(draft, amount) if amount and is_listing else ()
        yield from placements(draft) if count < 2 and not (amount and amount.each) else ()
        yield from routes(draft) if count < 3 and not (is_listing and draft.amounts == ("ALL",)) else ()


def _lists(draft: Draft, amount: Phrase) -> Iterator[Meaning]:
    if all(place.is_exact for place in draft.places if place.kind == "TERRITORY"):
        named = {place.value for place in draft.places if place.is_exact}
        # "um em cada da Oceania, Sumatra e Bornéu" is for those two.
        meant = (each for each in draft.places if each.is_exact or named.isdisjoint(draft.lands(each)))
        lands = list(dict.fromkeys(land for place in meant for land in draft.lands(place)))
        is_placing = draft.sight.placing and draft.verb not in MARCHING
        yield from (listed_placements if is_placing else listed_routes)(draft, amount, lands)


def _trades(draft: Draft) -> Iterator[Meaning]:
    cards = tuple(place.value for place in draft.places if place.is_exact or place.kind == "JOKER")
    is_plain = not draft.amount or (cards and draft.amount is draft.phrases[-1])  # "… por 4"
    is_wilful = draft.sight.placing and draft.phrases[0].clause.has("WILL", "CARDS", "POLITE")
    if (
        is_plain
        and (cards or is_wilful or not draft.unknown)
        and len(cards) == len(draft.places) in (0, SET_SIZE)
    ):
        yield Meaning(0.3 * bool(draft.amount), (Trade(cards),))


def _decisions(draft: Draft) -> Iterator[Meaning]:
    """What he leaves out of a CORTAR or an ALVO, the question that he was asked may supply."""
    sight, value = draft.sight, draft.amounts[0]
    asked = sight.position.asked_of(sight.seat)
    players = [phrase.value for phrase in draft.phrases if phrase.kind in ("PLAYER", "PERSON")]
    lands = [place.value for place in draft.places if place.is_exact]
    if len(lands) + len(players) + bool(value) < len(draft.phrases) or len(lands) > 1:
        return
    contested = [each.territory for each in asked if isinstance(each, Contested)]
    is_said = draft.own_verb == "TARGET"
    if not value and (is_said or (draft.own_verb == "ATTACK" and {*lands} <= {*contested})):
        for land in lands or contested:
            line = Target(land, players[0] if players else None)
            yield Meaning(GUESS * (not lands), (line,), is_guess=not (lands and is_said))
    elif draft.verb != "TARGET" and value.isdigit() and lands:
        seats = players or [draft.lead.player] * bool(draft.lead.player)
        victims = {each.seat for each in asked if isinstance(each, Exceeded)} & {
            sight.owners.get(lands[0], "")
        }
        for seat in seats or victims:
            yield Meaning(HINTED * (not seats), (Cut(seat, lands[0], int(value)),), is_guess=not seats)
