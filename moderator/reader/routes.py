"""A draft as an attack or a move: which end is which, and what the board says of the rest."""

from collections.abc import Iterator, Sequence

from moderator.reader.book import RECENT, Route, touches
from moderator.reader.drafts import GUESS, HINTED, MARCHING, NEVER, VOID, Draft, Meaning
from moderator.reader.parser import Phrase
from moderator.reader.words import WHOLE
from moderator.rules.orders import ALL, Armies, Attack, Move

_AS_ORIGIN = {"FROM": 0.0, "": 0.0, "WITH": 0.2, "PLUS": 0.2, "IN": 1.5}
_AS_TARGET = {"TO": 0.0, "": 0.0, "IN": 0.1, "PLUS": 0.2, "WITH": 1.5, "FROM": 3.0}


def routes(draft: Draft) -> Iterator[Meaning]:
    if not _may_march(draft):
        return
    first, second = (*draft.places, None, None)[:2]
    if first and not second and first.is_exact and draft.sight.marching:
        yield from _from_all_sides(draft, first.value)
    for origin, target in dict.fromkeys([(first, second), (second, first)]):
        cost = _roles(draft, origin, target)
        is_named = all(place and place.is_exact for place in (origin, target))
        for start, end, extra in (
            _ends(draft, origin, target) if cost < (1.5 if draft.sight.blind else NEVER) else ()
        ):
            for meaning in _marches(draft, start, end, cost + extra, is_guess=not is_named):
                is_as_said = isinstance(meaning.adds[0], Move) == (draft.verb == "MOVE")
                yield meaning._replace(is_turned=cost >= GUESS or not is_as_said)


def _may_march(draft: Draft) -> bool:
    sight, places, amount, has_verb = draft.sight, draft.places, draft.amount, draft.verb in MARCHING
    if sight.blind and draft.own_verb == "PLACE":
        return False
    if sight.placing and not sight.marching and (draft.unknown or not places):
        return False  # No attack is due, so a loose word is likelier to be about placing.
    if not amount:
        is_sent = draft.own_verb == "SEND" and any(place.link for place in places)
        return has_verb or (not sight.placing and (is_sent or len(places) == 2))
    if amount.may_be_an_article and amount.link != "WITH":  # "um batalhão do Sudão", but "um pau no Congo"
        return any(place.link == "FROM" and place.start > amount.start for place in places)
    if sight.placing:  # Only a verb makes an attack of "Egito 3".
        return (
            has_verb or (len(places) == 2 and not draft.unknown) or (sight.marching and amount.link == "WITH")
        )
    is_new = draft.lead.topics and not any(
        touches(x, draft.lead.topics) for x in draft.book.written[-RECENT:]
    )
    is_named = any(place.kind != "THERE" for place in places)
    is_garrison = any(amount.value == str(sight.armies.get(land)) for land in draft.lead.topics[-1:])
    return bool(is_named or draft.own_verb or draft.counts("WITH", "PLUS") or (is_new and not is_garrison))


def _from_all_sides(draft: Draft, target: str) -> Iterator[Meaning]:
    """An amount that only all his neighbours together can make."""
    own = filter(draft.sight.holds, draft.sight.neighbours(target))
    attacks = tuple(Attack(land, target, spare) for land in own if (spare := draft.spare(land)) > 0)
    total = str(sum(int(attack.armies) for attack in attacks))
    if len(attacks) > 1 and draft.amounts == (total,) and not draft.sight.holds(target):
        yield Meaning(GUESS + 0.5, attacks, is_guess=True)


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
        cost += NEVER * (draft.sight.blind and target.link == "IN" and not is_led)
    elif origin and not origin.link:
        cost += 2.5 * (origin.is_object and origin.verb != "SEND")
        cost += not (draft.own_verb or draft.counts("WITH"))
    elif target and not (target.link or target.verb) and target is draft.phrases[0]:
        cost += 1.5 * (draft.own_verb not in ("", "ATTACKED"))  # It is the subject of its verb.
    return cost


def _ends(draft: Draft, origin: Phrase | None, target: Phrase | None) -> Iterator[tuple[str, str, float]]:
    """Each way to fill in the route, with its cost."""
    sight, (origins, targets) = draft.sight, _hints(draft, origin, target)
    for start in draft.lands(origin) if origin else origins if sight.blind else sight.own:
        for end in draft.lands(target) if target else targets if sight.blind else sight.neighbours(start):
            hinted = [start in origins] * (not origin) + [end in targets] * (not target)
            if hinted != [False, False] and (start != end or not draft.is_chatty):
                yield start, end, sum(HINTED if each else GUESS for each in hinted)


def _hints(draft: Draft, origin: Phrase | None, target: Phrase | None) -> tuple[Sequence[str], Sequence[str]]:
    """The origins and the targets that the text has named."""
    lead = draft.lead
    if draft.sight.blind:  # The words must point to the end that they leave out.
        wants_origin = target and (lead.is_heading or target.link == "TO" or draft.counts("WITH"))
        wants_target = origin and (lead.is_heading or origin.link == "FROM")
        return lead.origins * bool(wants_origin), lead.targets * bool(wants_target)
    origins, targets = (ends + lead.topics + lead.mentions for ends in (lead.origins, lead.targets))
    if not targets and (draft.own_verb in ("PLACE", "ADD") or (draft.amount and draft.amount.more)):
        return origins, [line.target for line in draft.book.standing if isinstance(line, Attack)]
    return origins, targets


def _marches(draft: Draft, start: str, end: str, cost: float, is_guess: bool) -> Iterator[Meaning]:
    kind, extra = _kind(draft, start, end, is_guess)
    is_void = extra >= VOID
    if (is_void and (is_guess or not draft.amount)) or ((spare := draft.spare(start)) <= 0 and is_guess):
        return
    # Amid chat, an order that cannot be carried out was none.
    is_spread = is_void and draft.phrases[0].clause is not draft.phrases[-1].clause
    may_be_chat = (draft.is_chatty or is_guess) and (is_spread or not draft.own_verb)
    for value in draft.amounts:
        armies = _armies(draft, value, start, spare)
        is_short = isinstance(armies, int) and armies > spare
        if armies is not None and not ((is_short or is_void) and may_be_chat):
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
        if says_move or not is_guess:
            return Move, cost
        links = {place.link for place in draft.places}
        if not (
            draft.own_verb
            or draft.lead.topics
            or "FROM" in links
            or ("TO" in links and start in draft.lead.origins)
        ):
            return Move, VOID  # "3 no Brasil" is a placement, however late.
        return Move, min(cost + 1 + (draft.verb == "ATTACK") + 1.4 * (draft.own_verb == "PLACE"), VOID - 0.1)
    if not says_move:
        return Attack, cost
    if any(isinstance(x, Attack) and x.target == end for x in (*draft.book.standing, *draft.book.own)):
        return Move, cost + is_guess  # Onto a conquest.
    return (
        (Move, cost + 1)
        if draft.is_formal and not is_guess
        else (Attack, cost + 0.2 + 1.3 * bool(draft.own_verb))
    )


def _armies(draft: Draft, value: str, start: str, spare: int) -> Armies | None:
    sight, reserve = draft.sight, draft.lead.reserve
    if draft.amount and draft.amount.was:
        return None
    if value.isdigit():
        return int(value)
    if value == "SAME":
        return draft.lead.armies
    if value in WHOLE and reserve > 1:
        return None if sight.blind or spare < reserve else spare + 1 - reserve
    if value == "HALF" and not sight.blind:
        half, odd = divmod(sight.spare(start, ()), 2)
        return None if odd else half
    return ALL if value in WHOLE or not (value or sight.blind) else None


def listed_routes(draft: Draft, amount: Phrase, lands: list[str]) -> Iterator[Meaning]:
    """ "Congo e Egito atacam o Sudão, 2 de cada", "ataco a Argélia de todos os lados" """
    sight, lead = draft.sight, draft.lead
    own, targets = [x for x in lands if sight.holds(x)], [x for x in lands if not sight.holds(x)]
    if not targets and len(own) > 2 and draft.places[-1].link == "TO":  # They move there.
        own, targets = own[:-1], own[-1:]
    targets = targets or [land for land in dict.fromkeys(lead.targets + lead.topics) if not sight.holds(land)]
    origins = own or (lead.origins if amount.value != "SIDES" else ()) or sight.own
    pairs = [(a, b) for a in origins for b in targets if b in sight.neighbours(a) and draft.spare(a) > 0]
    named = {place.value for place in draft.places if place.kind == "TERRITORY"}
    is_plain = len(own) == 1 or len(targets) in (1, len(pairs))
    if not (pairs and is_plain and named <= {land for pair in pairs for land in pair}):
        return
    total = int(amount.value) if amount.value.isdigit() else draft.spare(pairs[0][0])
    each: Armies = total // len(pairs) if amount.split else total if amount.value.isdigit() else ALL
    if not (amount.split and total % len(pairs)):
        lines = tuple((Move if sight.holds(end) else Attack)(start, end, each) for start, end in pairs)
        yield Meaning(0.5 * (amount.value == "ALL"), lines, is_guess=True)
