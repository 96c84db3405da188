"""Where a game stands, and how each event changes that."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from moderator.rules import events as ev
from moderator.rules.board import JOKER, Board, Card, Objective, Seat


class Position(Struct, frozen=True, kw_only=True):
    """A reader's position is built from the events he may see, so it lacks other people's secrets."""

    round: int = 0
    phase: ev.Phase = "placement"
    commitment: str = ""
    owners: dict[str, Seat] = {}
    armies: dict[str, int] = {}
    hand_sizes: dict[Seat, int] = {}
    trades: int = 0
    extra: dict[Seat, int] = {}  # What makes up for a short deal, until the first placement is over.
    out: tuple[Seat, ...] = ()
    ended: ev.Ended | None = None

    # Revealed in this phase, and waiting to be resolved.
    ordered: dict[Seat, ev.Ordered] = {}
    traded: dict[Seat, int] = {}
    forces: dict[str, dict[Seat, int]] = {}
    contests: dict[str, tuple[Seat, ...]] = {}
    questions: tuple[ev.Question, ...] = ()

    # Secret.
    hands: dict[Seat, tuple[Card, ...]] = {}
    objectives: dict[Seat, Objective] = {}
    deck: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    shuffles: int = 0
    spare_jokers: int = 0

    @property
    def living(self) -> list[Seat]:
        return sorted(seat for seat in self.hand_sizes if seat not in self.out)

    @property
    def stage(self) -> str:
        """placement, attack, decision or finished."""
        return "finished" if self.ended else "decision" if self.questions else self.phase

    def held(self, seat: Seat) -> list[str]:
        return [territory for territory, owner in self.owners.items() if owner == seat]

    def strength(self, seat: Seat) -> int:
        return sum(self.armies[territory] for territory in self.held(seat))

    def continents(self, board: Board, seat: Seat) -> list[str]:
        return [
            continent
            for continent, members in board.members.items()
            if all(self.owners[territory] == seat for territory in members)
        ]

    def asked_of(self, seat: Seat | None) -> list[ev.Question]:
        return [question for question in self.questions if question.chooser == seat]

    def seen_by(self, seat: Seat | None) -> "Position":
        """The one gate for secrets in a position. None is the public."""
        if self.ended:
            return self
        return replace(
            self,
            hands={owner: hand for owner, hand in self.hands.items() if owner == seat},
            objectives={owner: goal for owner, goal in self.objectives.items() if owner == seat},
            deck=(),
            discards=(),
            shuffles=0,
            spare_jokers=0,
        )


def apply(position: Position, event: ev.Event) -> Position:
    """The position after `event`. Events that the rules do not know change nothing."""
    p = position
    match event:
        case ev.Battle(territory=territory, left=(attackers, defenders)):
            forces = {seat: n for seat, n in p.forces[territory].items() if seat != event.attacker}
            if event.strike:
                forces |= {event.attacker: attackers, event.defender: defenders}
                return replace(p, forces=p.forces | {territory: forces})
            return replace(
                p,
                forces=p.forces | {territory: forces},
                owners=p.owners | {territory: event.attacker} if attackers else p.owners,
                armies=p.armies | {territory: attackers or defenders},
            )
        case ev.Ordered():
            return replace(p, ordered=p.ordered | {event.seat: event})
        case ev.Placed():
            return replace(p, armies=_add(p.armies, event.armies.items()))
        case ev.Marched():
            camps = dict(p.forces)
            for leg in event.legs:
                if leg.armies:
                    camps[leg.target] = _add(camps.get(leg.target, {}), [(event.seat, leg.armies)])
            leaving = [(leg.origin, -leg.armies) for leg in event.legs]
            return replace(p, forces=camps, armies=_add(p.armies, leaving))
        case ev.Moved():
            steps = [step for g in event.legs for step in ((g.origin, -g.armies), (g.target, g.armies))]
            return replace(p, armies=_add(p.armies, steps))
        case ev.Opened():
            p = replace(p, extra={}) if event.phase == "attack" else p
            return replace(_settled(p), round=event.round, phase=event.phase, commitment=event.commitment)
        case ev.Contested():
            questions = (*p.questions, event) if event.chooser else p.questions
            return replace(p, contests=p.contests | {event.territory: event.order}, questions=questions)
        case ev.Exceeded():
            return replace(p, questions=(*p.questions, event))
        case ev.Eliminated():
            return replace(p, out=(*p.out, event.seat))
        case ev.Assigned():
            return replace(p, objectives=p.objectives | {event.seat: event.objective})
        case ev.Ended():
            return replace(_settled(p), ended=event)
        case ev.Dealt():
            hands = {seat: (JOKER,) * (seat in event.jokers) for seat in sorted(set(event.owners.values()))}
            return Position(
                owners=event.owners,
                armies=dict.fromkeys(event.owners, 1),
                hands=hands,
                hand_sizes={seat: len(hand) for seat, hand in hands.items()},
                spare_jokers=event.spare_jokers,
                extra=event.extra,
            )
    return _apply_to_cards(p, event)


def _apply_to_cards(p: Position, event: ev.Event) -> Position:
    match event:
        case ev.Drew():
            return replace(p, hand_sizes=_add(p.hand_sizes, [(event.seat, 1)]), deck=p.deck[1:])
        case ev.Received():
            return replace(p, hands=p.hands | {event.seat: p.hands.get(event.seat, ()) + event.cards})
        case ev.Traded():
            kept = tuple((Counter(p.hands.get(event.seat, ())) - Counter(event.cards)).elements())
            return replace(
                _discard(p, event.cards),
                hands=p.hands | {event.seat: kept},
                hand_sizes=_add(p.hand_sizes, [(event.seat, -len(event.cards))]),
                armies=_add(p.armies, event.bonus.items()),
                trades=event.number,
                traded=p.traded | {event.seat: event.value},
            )
        case ev.Inherited():
            sizes = _add(p.hand_sizes, [(event.heir, event.cards)] if event.heir else [])
            return replace(p, hand_sizes=sizes | {event.victim: 0}, hands=p.hands | {event.victim: ()})
        case ev.Discarded():
            return _discard(p, event.cards)
        case ev.Shuffled():
            return replace(p, deck=event.deck, discards=(), shuffles=p.shuffles + 1)
    return p


def _add(counts: Mapping[str, int], changes: Iterable[tuple[str, int]]) -> dict[str, int]:
    result = dict(counts)
    for key, change in changes:
        result[key] = result.get(key, 0) + change
    return result


def _settled(p: Position) -> Position:
    return replace(p, ordered={}, traded={}, forces={}, contests={}, questions=())


def _discard(p: Position, cards: tuple[Card, ...]) -> Position:
    """A joker that was added for the deal leaves play instead."""
    leaving = min(p.spare_jokers, cards.count(JOKER))
    pile = tuple((Counter(cards) - Counter({JOKER: leaving})).elements())
    return replace(p, discards=p.discards + pile, spare_jokers=p.spare_jokers - leaving)
