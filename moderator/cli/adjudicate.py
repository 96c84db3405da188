"""`moderator adjudicate`: play rounds from case files."""

import argparse
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from moderator.admin.cases import Outcome, adjudicate
from moderator.editions.edition import Edition
from moderator.editions.load import bundled
from moderator.reader.reading import Problem
from moderator.rules import events as ev
from moderator.rules.board import Seat

_FAULTS: dict[ev.Fault, str] = {
    "zero": "void: the number is 0",
    "not_held": "void: the origin is another player's",
    "not_adjacent": "void: they share no border",
    "own_target": "void: the target is his own",
    "no_armies": "void: no army can leave",
    "lost": "void: the origin was lost",
    "foreign": "void: the destination is another player's",
    "reduced": "reduced: one army stays",
}
_THROWS_SHOWN = 12


def adjudicate_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", nargs="+", type=Path, metavar="CASE", help="a TOML file; see docs/rules.md")
    parser.add_argument("--json", action="store_true", help="one JSON object a case")


def run_adjudicate(args: argparse.Namespace) -> None:
    for path in args.cases:
        teller = _Teller(bundled(), adjudicate(bundled(), path))
        if args.json:
            print(json.dumps(teller.result(), ensure_ascii=False))
        else:
            print(f"{path}: {teller.outcome.title}".removesuffix(": "), *teller.story(), "", sep="\n")


class _Teller:
    def __init__(self, edition: Edition, outcome: Outcome) -> None:
        self.outcome = outcome
        self.who = outcome.names
        self.where = {key: land.name for key, land in edition.territories.items()}

    def result(self) -> dict[str, object]:
        position, events, who = self.outcome.position, self.outcome.events, self.who
        return {
            "territories": {
                self.where[key]: [who[seat], position.armies[key]] for key, seat in position.owners.items()
            },
            "cards": {who[seat]: size for seat, size in position.hand_sizes.items()},
            "trades": position.trades,
            "eliminated": sorted(who[event.seat] for event in events if isinstance(event, ev.Eliminated)),
            "winners": sorted(who[seat] for seat in position.ended.winners) if position.ended else [],
            "problems": [self._problem(*pair) for pair in self.outcome.problems],
        }

    def story(self) -> Iterator[str]:
        yield from (self._problem(*pair) for pair in self.outcome.problems)
        for event in self.outcome.events:
            if isinstance(event, ev.Opened):
                yield event.phase.capitalize()
            yield from (f"  {line}" for line in self._tell(event))
        yield "Position"
        position = self.outcome.position
        for seat in position.living:
            held = self._counts({key: position.armies[key] for key in position.held(seat)})
            yield f"  {self.who[seat]} (cards: {position.hand_sizes[seat]}): {held}"

    def _problem(self, seat: Seat, problem: Problem) -> str:
        why = problem.trouble.replace("_", " ") + (f" {problem.word!r}" if problem.word else "")
        near = " or ".join(self.where[key] for key in problem.suggestions)
        hint = f" Did you mean {near}?" if near else ""
        return f"{self.who[seat]}'s line {problem.text!r} was not read: {why}.{hint}"

    def _tell(self, event: ev.RuleEvent) -> Iterator[str]:
        who, where = self.who, self.where
        match event:
            case ev.Traded():
                cards = ", ".join(where.get(card, "Coringa") for card in event.cards)
                bonus = f", and adds {self._counts(event.bonus)}" if event.bonus else ""
                yield f"{who[event.seat]} trades {cards} for {event.value}{bonus}"
            case ev.Exceeded():
                chooser = f"{who[event.chooser]} chooses the cut{self._rolls(event.rolls)}"
                yield f"{who[event.seat]} wrote {event.armies} too many; {chooser}"
            case ev.Placed():
                void = ", ".join(f"{where[line.territory]} {line.armies}" for line in event.void)
                cut, trimmed = self._counts(event.cut), self._counts(event.trimmed)
                notes = {"void": void, "cut": cut, "trimmed": trimmed, "lost": event.lost}
                rest = "".join(f"; {label}: {note}" for label, note in notes.items() if note)
                yield f"{who[event.seat]} places {self._counts(event.armies) or 'nothing'}{rest}"
            case ev.Marched() | ev.Moved():
                verb = "attacks" if isinstance(event, ev.Marched) else "moves"
                for leg in event.legs:
                    road = f"{where[leg.origin]} -> {where[leg.target]} {leg.armies or leg.asked}"
                    yield f"{who[event.seat]} {verb} {road}" + (
                        f" ({_FAULTS[leg.fault]})" if leg.fault else ""
                    )
            case ev.Contested():
                order = ", then ".join(who[seat] for seat in event.order)
                yield f"{where[event.territory]}: first {order}{self._rolls(event.rolls)}"
            case ev.Battle():
                yield self._battle(event)
            case ev.Eliminated():
                yield f"{who[event.seat]} is out"
            case ev.Drew():
                yield f"{who[event.seat]} draws a card"
            case ev.Inherited(heir=str(heir)):
                cards = f"{event.cards} of {who[event.victim]}'s cards"
                yield f"{who[heir]} takes {cards}{self._rolls(event.rolls)}"
            case ev.Ended():
                yield f"Won by {' and '.join(sorted(who[seat] for seat in event.winners))} ({event.reason})"

    def _battle(self, battle: ev.Battle) -> str:
        attacker, defender = self.who[battle.attacker], self.who[battle.defender]
        verb = "strikes the force of" if battle.strike else "against"
        throws = battle.dice.split()
        dice = " ".join(throws[:_THROWS_SHOWN]) + " ..." * (len(throws) > _THROWS_SHOWN)
        sides = f"{attacker} ({battle.armies[0]}) {verb} {defender} ({battle.armies[1]})"
        result = f"{attacker if battle.won else defender} wins with {max(battle.left)} left"
        return f"{self.where[battle.territory]}: {sides}, dice {dice}: {result}"

    def _counts(self, armies: Mapping[str, int]) -> str:
        return ", ".join(f"{self.where[key]} {count}" for key, count in armies.items())

    def _rolls(self, rolls: ev.Rolls) -> str:
        rolled = [" ".join([self.who[seat], *map(str, faces)]) for seat, faces in rolls.items()]
        return f" (dice: {', '.join(rolled)})" if rolled else ""
