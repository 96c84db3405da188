"""What must hold throughout any game, checked on seeded games full of bad orders."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, reduce
from random import Random
from typing import Any, get_args

import msgspec
import pytest
from msgspec.structs import replace

from moderator.editions.load import bundled
from moderator.rules import events as ev
from moderator.rules.board import JOKER, Objective, Rules, Seat
from moderator.rules.dice import SecretDice
from moderator.rules.orders import Orders
from moderator.rules.position import Position, apply
from tests.rules.boards import ring
from tests.rules.chaos import Game, Step, careless_game

SEEDS = range(32)


@cache
def recorded(seed: int) -> Game:
    """Each number of players under each pair of options; then on a ring, where players and cards run out."""
    rules = Rules(
        excess="trim" if seed & 4 else "rival", contested="order" if seed & 8 else "choice", rounds=20
    )
    board = bundled() if seed < 16 else ring(12)
    return careless_game(board, rules, list(bundled().colours)[: 3 + seed % 4], seed)


@pytest.fixture(params=SEEDS)
def game(request: pytest.FixtureRequest) -> Game:
    return recorded(request.param)


def armies_by_seat(position: Position) -> Counter[Seat]:
    armies = Counter({seat: position.strength(seat) for seat in position.hand_sizes})
    for forces in position.forces.values():
        armies.update(forces)
    return armies


def test_the_games_reach_every_corner_of_the_rules() -> None:
    games = [recorded(seed) for seed in SEEDS]
    events = [event for game in games for event in game.events]
    assert {type(event) for event in events} == set(get_args(ev.RuleEvent))
    legs = [leg for event in events if isinstance(event, ev.Marched | ev.Moved) for leg in event.legs]
    assert {leg.fault for leg in legs} == {None, *get_args(ev.Fault)}
    placed = [event for event in events if isinstance(event, ev.Placed)]
    assert all(any(getattr(event, part) for event in placed) for part in ("void", "cut", "trimmed", "lost"))
    assert {event.won for event in events if isinstance(event, ev.Battle) and event.strike} == {True, False}
    assert any(game.steps[-1].after.shuffles > 1 for game in games)
    assert any(game.steps[0].after.spare_jokers > game.steps[-1].after.spare_jokers for game in games)


def test_armies_change_only_by_placements_and_losses(game: Game) -> None:
    for step in game.steps[1:]:
        expected = armies_by_seat(step.before)
        for event in step.events:
            if isinstance(event, ev.Placed):
                expected[event.seat] += sum(event.armies.values())
            elif isinstance(event, ev.Traded):
                expected[event.seat] += sum(event.bonus.values())
            elif isinstance(event, ev.Battle):
                for throw in event.dice.split():
                    attack, defence = (sorted(faces, reverse=True) for faces in throw.split(":"))
                    for high, low in zip(attack, defence, strict=False):
                        expected[event.defender if high > low else event.attacker] -= 1
        assert armies_by_seat(step.after) == expected


def test_nobody_places_more_than_he_has(game: Game) -> None:
    board = game.board
    for step in game.steps:
        for event in step.events:
            if isinstance(event, ev.Placed):
                held = set(step.before.held(event.seat))
                free = max(3, len(held) // 2) + step.before.traded.get(event.seat, 0)
                for continent, members in board.members.items():
                    bonus = board.continents[continent].bonus if held >= set(members) else 0
                    free -= max(0, sum(event.armies.get(key, 0) for key in members) - bonus)
                assert free >= 0
                assert set(event.armies) <= held
                # An excess is cut or trimmed no further than it must be.
                assert free == 0 or not (event.cut or event.trimmed)


def test_no_territory_is_ever_empty(game: Game) -> None:
    position = Position()
    for event in game.events:
        position = apply(position, event)
        assert min(position.armies.values()) >= 1
    for step in game.steps:
        assert step.after.owners.keys() == step.after.armies.keys() == game.board.territories.keys()
        assert sorted(set(step.after.owners.values())) == step.after.living


def test_cards_are_conserved(game: Game) -> None:
    spare = game.steps[0].after.spare_jokers
    for step in game.steps:
        position = step.after
        if any(JOKER in e.cards for e in step.events if isinstance(e, ev.Traded | ev.Discarded)):
            spare = 0
        held = [card for hand in position.hands.values() for card in hand]
        deck = [*game.board.territories, *[JOKER] * (game.board.jokers + spare)]
        assert sorted([*held, *position.deck, *position.discards]) == sorted(deck)
        assert position.hand_sizes == {seat: len(hand) for seat, hand in position.hands.items()}
        assert max(position.hand_sizes.values()) <= 5
        assert not any(position.hands[seat] for seat in position.out)


def test_the_events_a_reader_may_see_give_his_view(game: Game) -> None:
    for reader in [None, *game.seats]:
        known = Position()
        for step in game.steps[:-1]:
            visible = (
                event
                for event in step.events
                if (
                    event.seat == reader
                    if isinstance(event, ev.Private)
                    else not isinstance(event, ev.Sealed)
                )
            )
            known = reduce(apply, visible, known)
            # Public events also tell of dealt jokers and traded cards, which a view leaves out.
            assert known.seen_by(reader) == step.after.seen_by(reader)
            assert not known.deck
            assert set(known.objectives) <= {reader}
            assert all(set(hand) <= {JOKER} for seat, hand in known.hands.items() if seat != reader)


def test_seating_and_who_writes_first_change_nothing(game: Game) -> None:
    script = (dict(reversed(step.orders.items())) for step in game.steps[1:])
    again = Game(game.board, game.rules, game.seats[::-1], game.seed)
    again.play(lambda _: next(script))
    # Compared as written, since the log's hashes depend on the order of keys too.
    assert msgspec.json.encode(again.events) == msgspec.json.encode(game.events)


def renamed(value: Any, names: Mapping[Seat, Seat]) -> Any:
    """Plain data with its colours exchanged."""
    if isinstance(value, dict):
        return {renamed(key, names): renamed(item, names) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [renamed(item, names) for item in value]
    return names.get(value, value)


class PersonalDice:
    """Gives each person the dice that he had under his former colour."""

    def __init__(self, secret: str, new: Mapping[Seat, Seat]) -> None:
        self._dice = SecretDice(secret)
        self._new = new
        self._old = {after: before for before, after in new.items()}

    def _label(self, label: str) -> str:
        return " ".join(renamed(label.split(), self._old))

    def faces(self, label: str, seat: Seat) -> Iterator[int]:
        return self._dice.faces(self._label(label), self._old[seat])

    def shuffle(self, label: str, items: Iterable[str]) -> list[str]:
        shuffled = self._dice.shuffle(self._label(label), renamed(list(items), self._old))
        return [self._new.get(item, item) for item in shuffled]


def outcome(step: Step, names: Mapping[Seat, Seat]) -> list[bytes]:
    """A step's events, apart from where they are merely listed by colour."""
    events = renamed(msgspec.to_builtins(step.events), names)
    for event in events:
        for key in event.keys() & {"jokers", "destroyers", "winners"}:
            event[key].sort()
    return sorted(msgspec.json.encode(event, order="sorted") for event in events)


def test_exchanging_colours_changes_nothing_when_the_dice_follow_the_person(game: Game) -> None:
    circle = Random(game.seed).sample(game.seats, len(game.seats))
    names = dict(zip(circle, [*circle[1:], circle[0]], strict=True))
    objectives = renamed(msgspec.to_builtins(game.board.objectives), names)
    board = replace(game.board, objectives=msgspec.convert(objectives, tuple[Objective, ...]))
    script = (renamed(msgspec.to_builtins(step.orders), names) for step in game.steps[1:])

    again = Game(board, game.rules, game.seats, game.seed)
    again.play(
        lambda _: msgspec.convert(next(script), dict[Seat, Orders]),
        lambda secret: PersonalDice(secret, names),
    )
    for step, other in zip(game.steps, again.steps, strict=True):
        assert outcome(step, names) == outcome(other, {})
        assert renamed(step.after.owners, names) == other.after.owners
        assert step.after.armies == other.after.armies
