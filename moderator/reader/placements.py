"""A draft as a placement, or as one in each of several places."""

from collections.abc import Iterator
from itertools import pairwise, product

from moderator.reader.book import Line, Share
from moderator.reader.drafts import GUESS, HINTED, MARCHING, NEVER, VOID, Draft, Meaning
from moderator.reader.parser import Phrase
from moderator.reader.words import kinds_of
from moderator.rules.orders import Placement

SHARES = ("ALL", "REST", "HALF", "BONUS", "FREE")


def placements(draft: Draft) -> Iterator[Meaning]:
    sight, place = draft.sight, draft.places[0] if draft.places else None
    if not place and ("IN", "STRANGER") in pairwise(kinds_of(draft.phrases[0].clause.words)):
        return  # "boto 3 cervejas no freezer" is not about a land that he has just named.
    is_tidy = not draft.is_chatty or draft.own_verb == "PLACE"
    cost = _oddness(draft, place) + (0 if sight.placing or sight.blind else _lateness(draft, place, is_tidy))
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
    is_of_it = "CONTINENT" in draft.kinds or (
        place and place.verb == "PLACE" and not blind
    )  # "reforço de Omsk"
    if link == "WITH" or (link == "FROM" and not is_of_it):
        return NEVER
    is_first = place is draft.phrases[0]
    if blind and not draft.own_verb and (draft.counts("FROM", "IN") or (link == "TO" and is_first)):
        return NEVER  # "Brasil de 2" and "para o Egito 3" look like halves of an attack.
    if draft.verb in MARCHING and not draft.counts("PLUS"):
        return NEVER if blind else 2.5 if draft.own_verb == draft.verb else 0.3
    return 1.5 * (link == "FROM") + 0.2 * bool(place and place.pause and not (link or is_first))


def _lateness(draft: Draft, place: Phrase | None, is_tidy: bool) -> float:
    """After placement has closed it is still read as one, so that his receipt can say so."""
    is_plain = is_tidy or (
        place and place.link == "IN" and draft.unknown < 2 and draft.phrases[0] is draft.amount
    )
    if not is_plain or draft.own_verb not in ("", "PLACE", "ADD"):
        return NEVER
    goes_on = draft.lead.origins and place and (place.link == "TO" or place.is_object)
    if (
        goes_on
        and place
        and place.verb == "PLACE"
        and place.clause.has("TO")
        and place is not draft.phrases[0]
    ):
        return NEVER  # "…e 2 para reforçar a Suécia"
    may_march = goes_on or draft.counts("WITH") or draft.lead.topics or draft.verb in MARCHING
    return 3.0 if may_march and draft.verb != "PLACE" else 1.1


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
        return Share(land, value) if value in SHARES else None
    (place,) = draft.places
    is_alone = place.clause.names == 1 and place.clause.kinds <= {"TERRITORY", "CELL", "LINE", "AND", "IN"}
    is_meant = draft.verb in ("PLACE", "ADD") or (draft.own_verb == "SEND" and place.link)
    return Share(land, "") if is_meant or (is_alone and not draft.is_chatty) else None


def listed_placements(draft: Draft, amount: Phrase, lands: list[str]) -> Iterator[Meaning]:
    """ "um em cada da África", "divide o resto entre China e Índia" """
    sight = draft.sight
    own = [land for land in lands or sight.own if sight.holds(land) and land not in draft.lead.spared]
    is_legal = own and all(sight.holds(place.value) for place in draft.places if place.is_exact)
    is_legal = is_legal and not (amount.split and "CONTINENT" in draft.kinds and draft.unknown)
    if not (is_legal and (amount.each or amount.split) and (lands or not draft.unknown)):
        return
    armies, odd = divmod(int(amount.value) if amount.value.isdigit() else 0, len(own) if amount.split else 1)
    part = amount.value if amount.value in ("BONUS", "FREE") else "REST"
    lines = tuple(Placement(land, armies) if armies else Share(land, part) for land in own)
    yield from [Meaning(GUESS * (not lands), lines, is_guess=True)] * (not odd)
