"""Adjudication and a cold start, beside the `diplomacy` package: another game, but the nearest in Python."""

import json
import time
from random import Random

from diplomacy import Game
from diplomacy.utils.export import to_saved_game_format

from moderator.rules import referee
from moderator.rules.board import Rules
from moderator.rules.dice import SecretDice
from moderator.rules.position import apply
from tests.benchmarks.homes import endless_edition, merciful_orders
from tests.benchmarks.measuring import Cost, run_python
from tests.rules.games import dealt, opening

_COLD = """
import json, sys
from diplomacy.utils.export import from_saved_game_format, to_saved_game_format
game = from_saved_game_format(json.load(open(sys.argv[1])))
for power, orders in json.load(open(sys.argv[2])).items():
    game.set_orders(power, orders)
game.process()
json.dump(to_saved_game_format(game), open(sys.argv[3], "w"))
"""


def _random_orders(game, chance):
    possible = game.get_all_possible_orders()
    return {
        power: [
            chance.choice(sorted(possible[at])) for at in game.get_orderable_locations(power) if possible[at]
        ]
        for power in game.powers
    }


def _set_orders(game, orders):
    for power, lines in orders.items():
        game.set_orders(power, lines)


def their_phases():
    """Yields the cost of each movement phase of a game of random orders, from its tenth year on."""
    chance = Random(1)
    while True:
        game = Game()
        while len(game.state_history) < 100:
            _set_orders(game, _random_orders(game, chance))
            counts = game.phase_type == "M" and int(game.get_current_phase()[1:5]) >= 1910
            start = time.perf_counter()
            game.process()
            if counts:
                yield Cost(time.perf_counter() - start)


def our_rounds():
    """Yields the cost of rounds 8 to 15 of six-player games: both phases, with their dice."""
    board, rules = endless_edition(), Rules()
    for seed in range(10**6):
        position, chance, lots = dealt(board, list(board.colours), seed), Random(seed), SecretDice(str(seed))
        for number in range(1, 16):
            seconds = 0
            for phase in ("placement", "attack"):
                position = apply(position, opening(position))
                orders = {
                    seat: merciful_orders(board, rules, position, seat, chance) for seat in position.living
                }
                start = time.perf_counter()
                dice = SecretDice(f"{seed} {number} {phase}")
                position = referee.reveal(board, rules, position, orders, dice).position
                position = referee.resolve(board, rules, position, {}, dice, lots).position
                seconds += time.perf_counter() - start
            if number >= 8:
                yield Cost(seconds)


def their_cold_start(folder):
    """Returns a measure: load a 100-phase game, process a movement phase, save."""
    game, chance = Game(), Random(1)
    while len(game.state_history) < 100 or game.phase_type != "M":
        _set_orders(game, _random_orders(game, chance))
        game.process()
    saved, orders = folder / "diplomacy.json", folder / "orders.json"
    saved.write_text(json.dumps(to_saved_game_format(game)))
    orders.write_text(json.dumps(_random_orders(game, chance)))
    return lambda: run_python(_COLD, saved, orders, folder / "after.json")
