"""Which of his orders a clause such as "cancela o ataque à China" or "não vou trocar" takes back."""

from collections.abc import Sequence

from msgspec.structs import replace

from moderator.reader.book import Line, Route, Share, armies_of, counted, lands_of, touches
from moderator.reader.clauses import DOING, Clause
from moderator.reader.drafts import Draft, Lead, Meaning
from moderator.reader.ledger import Ledger
from moderator.reader.overhearing import overhear
from moderator.reader.parser import parse
from moderator.reader.words import AMOUNTS, NAMES, VERBS, is_figure, kinds_of, meaningful
from moderator.rules.orders import Attack, Move, Placement, Trade

_KINDS: dict[str, tuple[type, ...]] = {
    "ATTACK": (Attack,),
    "MOVE": (Move,),
    "PLACE": (Placement, Share),
    "TRADE": (Trade,),
    "CARDS": (Trade,),
}
_PLURALS = frozenset(
    {"os", "as", "ordens", "orders", "ataques", "attacks", "both", "ambos", "nada", "nothing"}
)
_ONLY_AMOUNTS = [["INSTEAD", "NUMBER"], ["NUMBER"]]  # "em vez de 3, 2"
_FEWER = ("menos", "less", "fewer")
THAT = {"essa", "esse", "isso", "that"}  # "cancela essa parada"
_MOST_FREED = 6  # Cancelled orders that a later one may inherit from.
_MOST_UNKNOWN = 3  # Words, beside which a cancelling is still taken without asking.


def cancel(ledger: Ledger, clause: Clause, nearby: Sequence[str]) -> None:
    """`nearby` has the words of its sentence's orders. A clause that cancels nothing may get another mood."""
    book, sight, is_named = ledger.book, ledger.sight, clause.has(NAMES, "PERSON")
    if ready := [word for word in clause.words if word[:2] == ("COMMAND", "ready")]:
        ledger.said.append(ready[0]._replace(value="wait"))
        return
    if (
        clause.is_bare
        and not clause.has("ALSO")
        and any(clause in each[1:] for each in ledger.sentences[-1:])
        and ledger.has_cue("CANCELLED")
    ):
        return  # "deixa Omsk quieto, desisti desse"
    is_there = clause.has("THERE") or "dali" in clause.values
    if clause.mood == "deny" and is_there and not is_named and ledger.has_cue("CANCELLED"):
        return  # "deixa Omsk em paz, não ataco mais lá"
    draft = Draft(parse([clause]), sight, Lead(), book)
    # "Não ataco o Egito" below an order is about another attack, but "Egito não" is a change of mind.
    is_pointed = clause.mood == "cancel" or (clause.mark == "NEVER" and is_named and not clause.has(DOING))
    pool = (*book.standing, *book.own) if is_pointed else book.revisable
    pool = tuple(line for line in pool if is_named or not touches(line, ledger.kept))
    if is_named and clause.mark == "INSTEAD":  # "…em vez do Brasil, a Venezuela continua"
        pool = tuple(line for line in pool if not touches(line, ledger.kept - clause.values)) or pool
    if clause.has("REST") and book.revisable:  # "O resto pode tirar" spares what he has just ordered.
        pool = tuple(line for line in pool if line not in book.written)
    is_picked = any(touches(line, ledger.kept) for line in pool) or clause.ordinal
    is_quoted = draft.amount and any(
        touches(line, ledger.kept) and str(armies_of(line)) == draft.amount.value for line in pool
    )
    if clause.mood == "deny" and not (is_named or clause.values & _PLURALS):  # "Dudinka tem 10! Não ataca"
        pool = tuple(line for line in pool if touches(line, nearby)) or pool
    if clause.mood == "only" and not (is_picked and (not draft.amount or (is_quoted and clause.names == 1))):
        is_of_one = any(word.kind == "TERRITORY" and word.start < clause.marked for word in clause.words)
        if (is_named or not ledger.taken) and not is_of_one:  # "fica só:", but not "no Peru deixa só 2".
            ledger.cues.add("AFRESH")
        clause.mood = "order" if is_named else "aside"
        return
    is_vague = clause.unknown > bool(clause.values & THAT) and not (
        is_named or clause.ordinal or clause.has(VERBS, AMOUNTS, "LABEL")
    )
    ways = [] if is_vague else _ways(clause, draft, pool)
    ways = [way for way in ways if touches(way.drops[0], nearby)] or ways
    # "não cobra a Carla", and the bluff "não vou atacar o Egito, viu Bruno?"
    is_of_a_player = clause.has("PERSON") and not clause.has(NAMES, VERBS)
    is_of_a_player |= clause.mood == "deny" and _is_said_to_a_player(ledger.sentences[-1])
    is_outright = any(word.value.startswith("cancel") for word in clause.words)
    may_move = clause.mark == "RETRACT" and clause.is_whole and not (pool or is_outright)
    if len(ways) == 1 and clause.unknown <= _MOST_UNKNOWN and not is_of_a_player:
        ledger.take(ways[0], clause.words)
        ledger.book = ledger.book._replace(freed=(book.freed + _freed(ways[0], is_named))[-_MOST_FREED:])
        ledger.cues.add("CANCELLED")
        if is_named and is_outright:
            ledger.dropped.update(land for line in ways[0].drops for land in lands_of(line))
        sentence = [kinds_of(meaningful(each.words)) for each in ledger.sentences[-1]]
        if [[kind for kind in each if kind != "STOP"] for each in sentence] == _ONLY_AMOUNTS:
            ledger.open_to_change()
    elif ways:
        ledger.cues |= {"AFRESH"} if clause.is_bare else set()  # "Desconsidere. O certo é: …"
        ledger.doubt("unchanged" if clause.is_bare or len(ways) == 1 else "which", clause.words, ways)
    elif may_move and (sight.marching or sight.step == "cuts"):
        clause.mood = "order"  # "tira 2 do Peru e põe no Brasil"
    elif ledger.has_cue("CANCELLED") and (
        _ways(clause, draft, book.freed) if is_named else not (pool and draft.amount)
    ):
        pass  # He only says it again.
    elif clause.mood == "cancel" and clause.mark != "INSTEAD" and draft.phrases and clause.unknown < 2:
        ledger.doubt("doubtful" if sight.blind else "no_such_order", clause.words)
    else:
        ledger.cues |= {"IDLE"} if clause.has("ATTACK") and not is_named else {clause.mark}
        overhear(ledger, clause)


def _is_said_to_a_player(sentence: Sequence[Clause]) -> bool:
    words = (word for clause in sentence for word in clause.words)
    kinds = kinds_of(meaningful([word for word in words if word.value.isalpha() or word.kind in NAMES]))
    is_promised = kinds[1:4] == ["TO", "PERSON", "NEVER"]
    return is_promised or kinds[-2:] in (["WORD", "PERSON"], ["TERRITORY", "PERSON"])


def _ways(clause: Clause, draft: Draft, pool: Sequence[Line]) -> list[Meaning]:
    places = [draft.lands(place) for place in draft.places if place.kind not in ("STRANGER", "THERE")]
    kinds = tuple(kind for word, types in _KINDS.items() if clause.has(word) for kind in types)
    of_kind = [line for line in pool if not kinds or isinstance(line, kinds)]
    found = _named(draft, places, of_kind if of_kind or clause.mood == "deny" or not places else pool)
    chosen = [] if places else counted(found, clause.ordinal)
    if clause.mood == "only":
        found = [*chosen] or found
        others = tuple(line for line in pool if line not in found and type(line) in map(type, found))
        return [Meaning(0, drops=others)] * bool(others)
    if chosen:
        return [Meaning(0, drops=tuple(chosen))]
    amount = draft.amount
    if amount and amount.value.isdigit():
        is_pronoun = places and amount is draft.phrases[-1] and not is_figure(amount.word)  # "the Aral one"
        is_count = int(amount.value) == len(found) > 1 and isinstance(found[0], Route)  # "os dois do Aral"
        is_count |= {*map(type, found)} == {Placement} and int(amount.value) == sum(map(armies_of, found))
        is_count &= clause.values.isdisjoint(_FEWER)
        if not (is_pronoun or (is_count and clause.mark == "RETRACT")):
            return _by_amount(found, int(amount.value), clause.mark == "RETRACT", bool(places))
    if not found or (clause.mood == "deny" and not (places or kinds or (amount and amount.value != "REST"))):
        return []
    is_plural = (
        (amount and not (amount.value == "ALL" and kinds and clause.values & THAT))
        or (places and not kinds)
        or clause.values & _PLURALS
    )
    is_one_force = len({lands_of(line)[-1:] for line in found}) == 1
    if is_plural or is_one_force or clause.mood == "deny":
        return [Meaning(0, drops=tuple(found))]
    return [Meaning(0, drops=(line,)) for line in found]


def _named(draft: Draft, places: list[Sequence[str]], pool: Sequence[Line]) -> list[Line]:
    """The lines with all of these places or, in a list that has lost its commas, with any."""
    goals = {place.value for place in draft.places if place.link == "TO" and place.is_exact}
    pool = [line for line in pool if not (isinstance(line, Route) and line.origin in goals)]
    found = [line for line in pool if all(touches(line, lands) for lands in places)]
    if found or len({place.link for place in draft.places}) > 1:
        return found
    found = [line for line in pool if any(touches(line, lands) for lands in places)]
    return found if len(found) >= len(places) else []


def _by_amount(found: list[Line], armies: int, may_be_part: bool, is_named: bool) -> list[Meaning]:
    ways = [Meaning(0, drops=(line,)) for line in found if armies_of(line) == armies]
    if may_be_part and not (ways and is_named):
        larger = (line for line in found if isinstance(line, Placement | Route) and armies_of(line) > armies)
        ways += [Meaning(0, (replace(line, armies=armies_of(line) - armies),), (line,)) for line in larger]
    return ways


def _freed(way: Meaning, is_named: bool) -> tuple[Line, ...]:
    """What the next order may inherit from: "tira 1 da Argentina" frees just that one."""
    match way.drops, way.adds:
        case [Placement() | Attack() | Move() as old], [new]:
            return (replace(old, armies=armies_of(old) - armies_of(new)),)
        case [Placement() as first, _, *_], [] if is_named and {*map(type, way.drops)} == {Placement}:
            return (replace(first, armies=sum(map(armies_of, way.drops))),)  # "tira os da Ásia"
    return way.drops if is_named or len(way.drops) == 1 else ()
