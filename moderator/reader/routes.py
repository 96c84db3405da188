"""A draft as an attack or a move: which end is which, and what the board says of the rest."""

from collections.abc import Iterator

from moderator.reader.book import Route
from moderator.reader.drafts import GUESS, HINTED, MARCHING, NEVER, VOID, Draft, Meaning
from moderator.reader.parser import Phrase
from moderator.rules.orders import ALL, Armies, Attack, Move

_AS_ORIGIN = {"FROM": 0.0, "": 0.0, "WITH": 0.2, "PLUS": 0.2, "IN": 1.5}
_AS_TARGET = {"TO": 0.0, "": 0.0, "IN": 0.1, "PLUS": 0.2, "WITH": 1.5, "FROM": 3.0}
_WHOLE = ("ALL", "REST", "SIDES")


def routes(draft: Draft) -> Iterator[Meaning]:
    sight, has_verb = draft.sight, draft.verb in MARCHING
    is_whole = len(draft.places) == 2 and draft.amount
    if sight.blind and draft.own_verb == "PLACE":
        return
    is_sent = draft.own_verb == "SEND" and any(place.link for place in draft.places)
    if not (draft.places or draft.own_verb or draft.counts("WITH", "PLUS")):
        return
    if not (has_verb or is_sent or draft.amount or len(draft.places) == 2):
        return
    # While he is placing, only a verb makes an attack of "Egito 3".
    if sight.placing and not (is_whole or has_verb or (sight.marching and draft.counts("WITH"))):
        return
    first, second = (*draft.places, None, None)[:2]
    if first and not second and first.is_exact and sight.marching and not sight.holds(first.value):
        forces = {
            land: n
            for land in sight.neighbours(first.value)
            if sight.holds(land) and (n := draft.spare(land)) > 0
        }
        if len(forces) > 1 and draft.amounts == (
            str(sum(forces.values())),
        ):  # Only all of them make that many.
            yield Meaning(
                GUESS + 0.5, tuple(Attack(land, first.value, n) for land, n in forces.items()), is_guess=True
            )
    for origin, target in dict.fromkeys([(first, second), (second, first)]):
        cost = _roles(draft, origin, target)
        if cost < (1.5 if sight.blind else NEVER):
            for start, end, extra in _ends(draft, origin, target):
                is_named = all(place and place.is_exact for place in (origin, target))
                for meaning in _marches(draft, start, end, cost + extra, is_guess=not is_named):
                    is_as_said = isinstance(meaning.adds[0], Move) == (draft.verb == "MOVE")
                    yield meaning._replace(is_turned=cost >= GUESS or not is_as_said)


def _roles(draft: Draft, origin: Phrase | None, target: Phrase | None) -> float:
    """What it costs to take the words that way round."""
    cost = _AS_ORIGIN.get(origin.link if origin else "", NEVER)
    cost += _AS_TARGET.get(target.link if target else "", NEVER)
    if origin and target:
        first, second = draft.places
        is_bare = not (first.link or second.link or second.verb or draft.phrases[1].verb)
        is_marked = origin.link in ("FROM", "WITH") or target.link == "TO" or draft.verb == "ATTACKED"
        expected = second if draft.lead.target_first and is_bare and not draft.own_verb else first
        cost += GUESS * (origin is not expected and not is_marked)
        cost += 1.5 * (is_bare and draft.phrases[1] is draft.amount)  # "Brasil 3 Argélia"
        cost += NEVER * (is_bare and second.pause == "AND")  # "Brasil e Peru 2"
        is_led = draft.own_verb or (origin is first and origin.link == "FROM")
        return cost + NEVER * (draft.sight.blind and target.link == "IN" and not is_led)
    if origin and not origin.link:
        return (
            cost
            + 2.5 * (origin.is_object and origin.verb != "SEND")
            + (not (draft.own_verb or draft.counts("WITH")))
        )
    if target and not (target.link or target.verb) and target is draft.phrases[0]:
        return cost + 1.5 * (draft.own_verb not in ("", "ATTACKED"))  # It is the subject of its verb.
    return cost


def _ends(draft: Draft, origin: Phrase | None, target: Phrase | None) -> Iterator[tuple[str, str, float]]:
    """Each way to fill in the route, with its cost."""
    sight, lead = draft.sight, draft.lead
    origins, targets = (ends + lead.topics + lead.mentions for ends in (lead.origins, lead.targets))
    if draft.own_verb == "PLACE" or (draft.amount and draft.amount.more):  # "manda mais 2 do Egito"
        targets = targets or tuple(line.target for line in draft.book.standing if isinstance(line, Attack))
    if sight.blind:  # The other end must have been said, and the words must point to it.
        origins = (
            lead.origins
            if target and (lead.is_heading or target.link == "TO" or draft.counts("WITH"))
            else ()
        )
        targets = lead.targets if origin and (lead.is_heading or origin.link == "FROM") else ()
    for start in draft.lands(origin) if origin else origins if sight.blind else sight.own:
        for end in draft.lands(target) if target else targets if sight.blind else sight.neighbours(start):
            hinted = [start in origins] * (not origin) + [end in targets] * (not target)
            if hinted != [False, False]:
                yield start, end, sum(HINTED if each else GUESS for each in hinted)


def _marches(draft: Draft, start: str, end: str, cost: float, is_guess: bool) -> Iterator[Meaning]:
    kind, extra = _kind(draft, start, end, is_guess)
    is_void = extra >= VOID
    if (is_void and (is_guess or not draft.amount)) or ((spare := draft.spare(start)) <= 0 and is_guess):
        return
    for value in draft.amounts:
        armies = _armies(draft, value, start, spare)
        is_short = isinstance(armies, int) and armies > spare
        # Amid chat, an order that cannot be carried out was none.
        is_spread = draft.phrases[0].clause is not draft.phrases[-1].clause and is_void
        is_chat = (draft.is_chatty or is_guess) and (is_spread or not draft.own_verb)
        if armies is not None and not ((is_short or is_void) and is_chat):
            more = extra + GUESS * (not value) + is_short * (1.5 if is_guess else 0.7)
            yield Meaning(cost + more, (kind(start, end, armies),), (), is_guess, not value, is_void)


def _kind(draft: Draft, start: str, end: str, is_guess: bool) -> tuple[type[Route], float]:
    """Who holds the land tells a move from an attack."""
    sight, says_move = draft.sight, draft.verb == "MOVE"
    said: type[Route] = Move if says_move else Attack
    if sight.blind:
        return said, 0
    is_due = sight.marching or draft.verb == "ATTACK" or (says_move and draft.is_formal)
    cost = 1.5 * (not is_due) + 0.5 * (draft.own_verb == "PLACE")
    if not sight.reaches(start, end) or (sight.holds(end) and draft.own_verb in ("ATTACK", "ATTACKED")):
        return said, cost + VOID
    if sight.holds(end):
        if is_guess and not (
            says_move
            or draft.lead.topics
            or draft.own_verb
            or any(place.link == "FROM" for place in draft.places)
        ):
            return Move, VOID  # "3 no Brasil" is a placement, however late.
        doubt = 1 + (draft.verb == "ATTACK") + 1.4 * (draft.own_verb == "PLACE")
        return Move, min(cost + doubt * (is_guess and not says_move), VOID - 0.1)
    lines = (*draft.book.standing, *draft.book.own)
    if says_move and any(isinstance(line, Attack) and line.target == end for line in lines):
        return Move, cost + is_guess  # Onto a conquest.
    if says_move and draft.is_formal and not is_guess:
        return Move, cost + 1
    return Attack, cost + says_move * (1.5 if draft.own_verb else 0.2)


def _armies(draft: Draft, value: str, start: str, spare: int) -> Armies | None:
    sight, reserve = draft.sight, draft.lead.reserve
    if draft.amount and draft.amount.was:
        return None
    if value.isdigit():
        return int(value)
    if value == "SAME":
        return draft.lead.armies
    if sight.blind:
        return ALL if value in _WHOLE and reserve == 1 else None
    if value == "HALF":
        half, odd = divmod(sight.spare(start, ()), 2)
        return None if odd else half
    if value and value not in _WHOLE:
        return None
    return ALL if reserve == 1 or not value else spare + 1 - reserve if spare >= reserve else None


def listed_routes(draft: Draft, amount: Phrase, lands: list[str]) -> Iterator[Meaning]:
    """ "Congo e Egito atacam o Sudão, 2 de cada", "ataco a Argélia de todos os lados" """
    sight, lead = draft.sight, draft.lead
    own = [land for land in lands if sight.holds(land)]
    targets = [land for land in lands if land not in own] or lead.targets
    origins = own or (lead.origins if amount.value != "SIDES" else ()) or sight.own
    pairs = [(a, b) for a in origins for b in targets if b in sight.neighbours(a) and draft.spare(a) > 0]
    named = {place.value for place in draft.places if place.kind == "TERRITORY"}
    is_plain = len(own) == 1 or len(targets) in (1, len(pairs))
    if not (pairs and is_plain and named <= {land for pair in pairs for land in pair}):
        return
    total = int(amount.value) if amount.value.isdigit() else draft.spare(pairs[0][0])
    each: Armies = total // len(pairs) if amount.split else total if amount.value.isdigit() else ALL
    if not (amount.split and total % len(pairs)):
        yield Meaning(
            0.5 * (amount.value == "ALL"), tuple(Attack(a, b, each) for a, b in pairs), is_guess=True
        )
