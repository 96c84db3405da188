"""Plays one round from a case file: a position, order text and dice. docs/rules.md has the format."""

import secrets
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from moderator.editions.edition import Colour, Continent, Edition
from moderator.editions.names import name_key
from moderator.errors import ModeratorError
from moderator.reader.gazetteer import Gazetteer
from moderator.reader.reading import LARGEST_NUMBER, Problem
from moderator.reader.text import read_text
from moderator.reader.words import keyword
from moderator.rules import referee
from moderator.rules.board import JOKER, Card, Objective, Rules, Seat
from moderator.rules.dice import EndlessTie, SecretDice
from moderator.rules.events import RULES_VERSION, Opened, RuleEvent
from moderator.rules.orders import Orders
from moderator.rules.position import Position, apply

Faces = Annotated[list[Annotated[int, Meta(ge=1, le=6)]], Meta(min_length=1)]


class Player(Struct, forbid_unknown_fields=True):
    territories: dict[str, Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]] = {}
    cards: list[str] = []
    colour: str | None = None
    objective: Objective | None = None
    place: str = ""
    attack: str = ""
    decide: str = ""


class Case(Struct, forbid_unknown_fields=True):
    title: str = ""
    rest: str | None = None
    trades: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)] = 0
    options: Rules = Rules()
    players: dict[str, Any] = {}  # Converted one by one, so that a mistake names its player.
    dice: dict[str, Any] = {}
    expect: Any = None


@dataclass(frozen=True)
class Outcome:
    title: str
    names: dict[Seat, str]
    problems: list[tuple[Seat, Problem]]  # Lines that could not be read; the others stood.
    events: list[RuleEvent]
    position: Position


class ScriptedDice(SecretDice):
    """Rolls the faces that a case lists, and random ones elsewhere."""

    def __init__(self, scripts: Mapping[tuple[str, Seat], Iterator[int]]) -> None:
        super().__init__(secrets.token_hex())
        self._streams.update(scripts)


def adjudicate(edition: Edition, path: Path) -> Outcome:
    try:
        case = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Case)
        return _play(_Table(edition, case))
    except UnicodeDecodeError as error:
        raise ModeratorError(f"{path}: a case must be UTF-8 text") from error
    except tomllib.TOMLDecodeError as error:
        raise ModeratorError(f"{path}: not valid TOML: {error}") from error
    except (msgspec.ValidationError, ModeratorError) as error:
        raise ModeratorError(f"{path}: {error}") from error


def _play(table: "_Table") -> Outcome:
    edition, rules = table.edition, table.case.options
    position, dice = table.position(), table.dice()
    orders, problems = table.orders()
    events: list[RuleEvent] = []
    try:
        for _ in "placement", "attack":
            opened = Opened(*referee.next_phase(position), commitment="", rules=RULES_VERSION, at="")
            revealed = referee.reveal(edition, rules, apply(position, opened), orders, dice)
            resolved = referee.resolve(edition, rules, revealed.position, orders, dice, dice)
            events += [opened, *revealed.events, *resolved.events]
            position = resolved.position
    except EndlessTie as tie:
        tied = " and ".join(table.names[seat] for seat in tie.seats)
        raise ModeratorError(f"the dice of {tied} tie for ever") from tie
    return Outcome(table.case.title, table.names, problems, events, position)


class _Table:
    """Turns a case's names into the rules' ids."""

    def __init__(self, edition: Edition, case: Case) -> None:
        self.edition, self.case = edition, case
        self.places = Gazetteer(edition)
        self.players: dict[Seat, Player] = {}
        self.names: dict[Seat, str] = {}
        rest: dict[str, Any] = {case.rest: {}} if case.rest else {}
        for name, fields in (rest | case.players).items():
            player = _convert(fields, Player, f"players.{name}")
            # No colour's id has a "#", so an objective cannot aim at a player who has no colour.
            seat = _find(edition.colours, player.colour, "colour") if player.colour else f"#{name}"
            if seat in self.names:
                raise ModeratorError(f"{self.names[seat]} and {name} are both {player.colour}")
            self.players[seat], self.names[seat] = player, name

    def position(self) -> Position:
        owners, armies = self._territories()
        living = set(owners.values())
        if len(living) < 2:
            raise ModeratorError("a round needs two players who hold a territory")
        hands = {seat: self._hand(seat, living) for seat in self.players}
        held = Counter(card for hand in hands.values() for card in hand)
        if twice := [card for card, count in held.items() if count > 1 and card != JOKER]:
            raise ModeratorError(f"the card {self.edition.territories[twice[0]].name} is held twice")
        return Position(
            owners=owners,
            armies=armies,
            trades=self.case.trades,
            out=tuple(seat for seat in self.players if seat not in living),
            hands=hands,
            hand_sizes={seat: len(hand) for seat, hand in hands.items()},
            objectives={
                seat: self._objective(seat, player.objective, living)
                for seat, player in self.players.items()
                if player.objective
            },
            # The first draw shuffles them into a deck.
            discards=tuple((Counter([*owners, *[JOKER] * self.edition.jokers]) - held).elements()),
        )

    def dice(self) -> ScriptedDice:
        scripts: dict[tuple[str, Seat], Iterator[int]] = {}
        for label, fields in self.case.dice.items():
            kind, _, victim = label.partition(" ")
            if kind in ("cut", "cards"):
                labels = [f"{kind} {self._seat(victim)}"]
            else:
                labels = [f"{use} {self._territory(label)}" for use in ("order", "battle")]
            for name, faces in _convert(fields, dict[str, Faces], f"dice.{label}").items():
                stream = cycle(faces)
                scripts |= {(each, self._seat(name)): stream for each in labels}
        return ScriptedDice(scripts)

    def orders(self) -> tuple[dict[Seat, Orders], list[tuple[Seat, Problem]]]:
        """As by mail, an order counts under any key, and a later key replaces the kinds that it has."""
        orders: dict[Seat, Orders] = {}
        problems = []
        for seat, player in self.players.items():
            for text in filter(None, (player.place, player.attack, player.decide)):
                reading = read_text(self.edition, self.names, text.splitlines())
                kinds = {kind: reading.orders.of(kind) for kind in reading.orders.kinds}
                orders[seat] = replace(orders.get(seat, Orders()), **kinds)
                problems += [(seat, problem) for problem in reading.problems]
                if not reading.has_order_lines and not reading.commands and text.strip():
                    problems.append((seat, Problem("unclear", text.strip())))
        return orders, problems

    def _territories(self) -> tuple[dict[str, Seat], dict[str, int]]:
        owners: dict[str, Seat] = {}
        armies = dict.fromkeys(self.edition.territories, 1)
        for seat, player in self.players.items():
            for name, count in player.territories.items():
                if (key := self._territory(name)) in owners:
                    raise ModeratorError(f"{name} is listed twice")
                owners[key], armies[key] = seat, count
        if len(owners) < len(armies) and not self.case.rest:
            raise ModeratorError("`rest` must name the player who holds the territories that are not listed")
        return {key: owners.get(key) or self._seat(self.case.rest or "") for key in armies}, armies

    def _hand(self, seat: Seat, living: set[Seat]) -> tuple[Card, ...]:
        cards = self.players[seat].cards
        if cards and seat not in living:
            raise ModeratorError(f"{self.names[seat]} holds cards but no territory")
        if len(cards) > self.edition.hand_limit:
            raise ModeratorError(f"{self.names[seat]} holds more than {self.edition.hand_limit} cards")
        return tuple(JOKER if keyword(name.lower()) == "JOKER" else self._territory(name) for name in cards)

    def _objective(self, seat: Seat, goal: Objective, living: Iterable[Seat]) -> Objective:
        if [goal.territories > 0, bool(goal.continents), bool(goal.destroy)].count(True) != 1:
            name = self.names[seat]
            raise ModeratorError(f"{name}'s objective needs one of `territories`, `continents` or `destroy`")
        if goal.destroy:
            victim = _find(self.edition.colours, goal.destroy, "colour")
            possible = victim != seat and victim in living
            return Objective(destroy=victim) if possible else self.edition.fallback_objective
        continents = [_find(self.edition.continents, name, "continent") for name in goal.continents]
        return replace(goal, continents=tuple(dict.fromkeys(continents)))

    def _territory(self, name: str) -> str:
        if key := self.places.exact.get(name_key(name)):
            return key
        near = " or ".join(self.edition.territories[key].name for key in self.places.suggest(name))
        raise ModeratorError(f"{name!r} is not a territory" + (f": did you mean {near}?" if near else ""))

    def _seat(self, name: str) -> Seat:
        for seat, known in self.names.items():
            if known == name:
                return seat
        raise ModeratorError(f"{name!r} is not one of the players ({', '.join(self.names.values())})")


def _find(things: Mapping[str, Colour] | Mapping[str, Continent], name: str, kind: str) -> str:
    for key, thing in things.items():
        if name_key(name) in map(name_key, (key, thing.name, thing.english or key)):
            return key
    raise ModeratorError(f"{name!r} is not a {kind} ({', '.join(thing.name for thing in things.values())})")


def _convert(fields: object, shape: Any, where: str) -> Any:
    try:
        return msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        raise ModeratorError(f"[{where}]: {error}") from error
