"""What the computer did in a player's seat, told when he takes it back."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from moderator.reports.document import Document, Item
from moderator.reports.view import View
from moderator.rules import events as ev
from moderator.rules.board import Seat

_ROUNDS_TOLD = 8


class Absence(NamedTuple):
    events: Sequence[ev.Event]  # All that he may see, up to his return.
    left: int  # The computer had his seat from this one.


def show_recap(doc: Document, view: View, absence: Absence) -> None:
    events, left = absence
    by_round: dict[int, list[ev.Event]] = defaultdict(list)
    number = 0
    for index, event in enumerate(events):
        number = event.round if isinstance(event, ev.Opened) else number
        if index > left:
            by_round[number].append(event)
    rounds = {number: deeds for number, each in by_round.items() if (deeds := _of_a_round(view, each))}
    if rounds or not view.autopilot:
        doc.say("recap.so_far" if view.autopilot else "recap.some" if rounds else "recap.none")
    told = list(rounds.items())[-_ROUNDS_TOLD:]
    doc.list(Item(view.words("title.round", round=number), " ".join(deeds)) for number, deeds in told)
    if len(rounds) > len(told):
        doc.add("small", "recap.earlier", round=next(iter(rounds)))


def _of_a_round(view: View, events: Sequence[ev.Event]) -> list[str]:
    attacks = [e for e in events if isinstance(e, ev.Battle) and e.attacker == view.seat and not e.strike]
    holders = {e.territory: e.attacker for e in events if isinstance(e, ev.Battle) and e.won and not e.strike}
    deeds: list[str] = []
    for event in events:
        if attacks and event == attacks[0]:
            deeds += _of_attacks(view, attacks)
        deeds += _deeds(view, event, holders)
    return deeds


def _of_attacks(view: View, attacks: Sequence[ev.Battle]) -> Iterator[str]:
    """A sentence for those that won, and one for the rest."""
    for key, won in (("recap.conquered", True), ("recap.failed", False)):
        if lands := [view.words.land(each.territory) for each in attacks if each.won == won]:
            yield view.words(key, lands=lands)


def _deeds(view: View, event: ev.Event, holders: Mapping[str, Seat]) -> Iterator[str]:
    """`holders` took each land last. The round's report named them too."""
    words, seat = view.words, view.seat
    match event:
        case ev.Traded() if event.seat == seat:
            yield words("recap.traded", armies=event.value)
        case ev.Placed() if event.seat == seat and event.armies:
            yield words("recap.placed", armies=words.counts(event.armies, "+"))
        case ev.Battle(strike=False) if event.defender == seat and event.won:
            yield words(
                "recap.lost", land=words.land(event.territory), who=view.names[holders[event.territory]]
            )
        case ev.Moved() if event.seat == seat:
            for leg in (leg for leg in event.legs if leg.armies):
                yield words("recap.moved", armies=leg.armies, land=words.land(leg.target))
        case ev.Received() if event.seat == seat:
            yield words("recap.received", cards=[words.card(card) for card in event.cards])
        case ev.Assigned() if event.seat == seat:
            yield words("news.new_goal", goal=words.objective(event.objective, view.names))
