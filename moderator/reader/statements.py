"""Finds where one statement ends and the next begins, in words that are all orders."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from moderator.reader.grammar import VERBS, statements
from moderator.reader.words import BREAKS, SKIPPED, Word, kinds_of
from moderator.rules.orders import Attack, Cut, Move, Order, Placement, Trade

_LONGEST = 14  # Words of a statement.


class Lead(NamedTuple):
    """What a statement may leave out, because a heading or the statement before it said so."""

    verb: str = ""
    subject: tuple[Word, ...] = ()  # The player of "CORTAR Ana:", the origin of "Do Brasil:", or a target.
    target_first: bool = False  # Under a header such as PARA DE EXERCITOS.

    def without_target(self) -> "Lead":
        return self._replace(subject=()) if kinds_of(self.subject[:1]) == ["TO"] else self


class Parse(NamedTuple):
    orders: tuple[Order, ...]
    lead: Lead  # For the statement after these.


class _Path(NamedTuple):
    cost: int  # Cuts where there is no punctuation.
    tied: bool  # Another reading costs the same.
    order: Order | None
    before: "_Path | None"


def parse_all(words: Sequence[Word], lead: Lead) -> Parse | None:
    """Every word in some statement, in the one way that best follows the punctuation."""
    tokens, breaks = _tokens(words)
    paths: dict[int, dict[Lead, _Path]] = {0: {lead: _Path(0, False, None, None)}}
    for start in range(len(tokens)):
        if not paths:
            return None
        for said, path in paths.pop(start, {}).items():
            for end, order, after in _statements_at(tokens, breaks, start, said):
                if _is_a_bad_cut(tokens, breaks, start, end):
                    continue
                new = _Path(path.cost + (end not in breaks), path.tied, order, path)
                old = paths.setdefault(end, {}).setdefault(after, new)
                if old is not new and new.cost <= old.cost:
                    paths[end][after] = new._replace(tied=new.tied or new.cost == old.cost)
    ends = sorted(paths.get(len(tokens), {}).items(), key=lambda item: item[1].cost)
    if not tokens or not ends or ends[0][1].tied or (len(ends) > 1 and ends[0][1].cost == ends[1][1].cost):
        return None
    lead, path = ends[0]
    orders: list[Order] = []
    while path.order and path.before:
        orders.append(path.order)
        path = path.before
    return Parse(tuple(reversed(orders)), lead)


def _is_a_bad_cut(tokens: list[Word], breaks: dict[int, str], start: int, end: int) -> bool:
    """ "1 Brasil Argélia 3" and "Brasil 2x1 Argentina" are not two placements each."""
    kinds = kinds_of(tokens[start : end + 1])
    if kinds == ["NUMBER", "TERRITORY", "TERRITORY"]:
        return breaks.get(end, "CELL") == "CELL"
    return end not in breaks and kinds[-2:] == ["NUMBER", "NUMBER"]


def begins_with_order(words: Sequence[Word], lead: Lead) -> bool:
    tokens, breaks = _tokens(words)
    return any(order != Trade() for _, order, _ in _statements_at(tokens, breaks, 0, lead))


def _tokens(words: Sequence[Word]) -> tuple[list[Word], dict[int, str]]:
    """The words that count, and the kind of the break before each that has one."""
    tokens: list[Word] = []
    breaks: dict[int, str] = {}
    for word in words:
        if word.kind in BREAKS:
            if breaks.get(len(tokens)) != "AND":
                breaks[len(tokens)] = word.kind
        elif word.kind not in SKIPPED:
            tokens.append(word)
    breaks.setdefault(len(tokens), "")
    return tokens, breaks


def _statements_at(
    tokens: list[Word], breaks: dict[int, str], start: int, lead: Lead
) -> Iterator[tuple[int, Order, Lead]]:
    """Each statement that may begin here: its end, its order, and the lead that it leaves."""
    ahead = tokens[start : start + _LONGEST]
    found = dict(statements(ahead))
    if lead.verb:
        verb = Word(lead.verb, "")
        for said in dict.fromkeys(((verb,), (verb, *lead.subject))):
            led = statements(chain(said, ahead))
            found |= {size - len(said): order for size, order in led if size > len(said)}
    for size, order in found.items():
        kinds = kinds_of(ahead[:size])
        end = start + size
        own = not VERBS.isdisjoint(kinds)
        if isinstance(order, Placement):
            # "ataco a Argélia do Brasil com 3 e o Peru 2" places nothing in Peru.
            if own or "PLUS" in kinds or lead.verb not in ("ATTACK", "MOVE"):
                yield end, order, Lead("PLACE", (), lead.target_first) if own else lead
        elif isinstance(order, Attack | Move):
            # "Brasil e Peru 2" is no attack.
            first = start + kinds.index("TERRITORY")
            if breaks.get(first + 1) != "AND" or tokens[first + 1].kind != "TERRITORY":
                yield end, *_route(order, ahead[:size], lead)
        elif isinstance(order, Cut):
            yield end, order, Lead("CUT", (Word("PLAYER", order.seat),), lead.target_first)
        elif order != Trade() or _ends_a_bare_trade(tokens, breaks, end):
            yield end, order, Lead(target_first=lead.target_first)


def _route(order: Attack | Move, words: Sequence[Word], lead: Lead) -> tuple[Order, Lead]:
    kinds = kinds_of(words)
    places = [word for word in words if word.kind == "TERRITORY"]
    if len(places) > 1:
        lead = lead.without_target()
    own = not VERBS.isdisjoint(kinds)
    directed = "FROM" in kinds or "TO" in kinds
    if lead.target_first and not directed and not own:
        order = type(order)(order.target, order.origin, order.armies)
    if own or (directed and not lead.subject):
        # "ataco o Egito com 3 da Argélia e 2 do Sudão" names its target once.
        target = (Word("TO", ""), places[0]) if own and places[0].value == order.target else ()
        return order, Lead("MOVE" if isinstance(order, Move) else "ATTACK", target, lead.target_first)
    return order, lead


def _ends_a_bare_trade(tokens: list[Word], breaks: dict[int, str], end: int) -> bool:
    """ "TROCA Brasil, Peru 2" is a faulty trade, not a bare TROCA and an attack."""
    return end == len(tokens) or breaks.get(end, "COLON") != "COLON"
