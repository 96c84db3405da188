"""Situations dealt at random, on any edition and in any step."""

from moderator.reader.reading import Situation
from moderator.rules.board import Rules
from moderator.rules.events import Contested, Exceeded
from moderator.rules.orders import Attack, Move, Placement, gather
from moderator.rules.position import Position
from tests.reader.tables import PLAYERS

STEPS = ("placements", "cuts", "attacks", "targets")


def dealt(edition, chance, step, standing=0):
    """With so many orders standing."""
    names = dict(zip(edition.colours, PLAYERS.values(), strict=False))
    lands, seats = chance.sample(list(edition.territories), len(edition.territories)), list(names)
    seat, rival = seats[:2]
    owners = {land: seats[at % len(seats)] for at, land in enumerate(lands)}
    questions = {
        "cuts": (Exceeded(seat=rival, armies=2, chooser=seat, rolls=()),),
        "targets": (Contested(territory=lands[2], order=(seat, rival), rolls=(), chooser=seat),),
    }
    position = Position(
        round=3,
        phase="placement" if step in STEPS[:2] else "attack",
        owners=owners,
        armies={land: chance.randint(1, 9) for land in lands},
        hand_sizes=dict.fromkeys(seats, 3),
        hands={seat: tuple(chance.sample(lands, 3))},
        questions=questions.get(step, ()),
    )
    situation = Situation(edition, names, Rules(pace=chance.choice(("double", "single"))), seat, position)
    orders = gather([possible_order(situation, chance) for _ in range(standing)])
    return Situation(edition, names, situation.rules, seat, position, orders)


def possible_order(situation, chance):
    position = situation.position
    land, armies = chance.choice(position.held(situation.seat)), chance.randint(1, 4)
    if position.phase == "placement":
        return Placement(land, armies)
    target = chance.choice(situation.edition.territories[land].neighbours)
    return (Move if position.owners[target] == situation.seat else Attack)(land, target, armies)
