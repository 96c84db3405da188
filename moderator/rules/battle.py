"""§5.1 to §5.3: the battles for one territory."""

from collections.abc import Iterable, Sequence
from itertools import islice
from operator import gt

from moderator.rules.board import Board, Seat
from moderator.rules.dice import Dice
from moderator.rules.events import Battle
from moderator.rules.orders import Target
from moderator.rules.play import Play


def duels(attack: Iterable[int], defence: Iterable[int]) -> list[bool]:
    """The dice are paired from the highest down. Whether the attacker wins each pair."""
    return list(map(gt, sorted(attack, reverse=True), sorted(defence, reverse=True)))


def fight(
    board: Board,
    dice: Dice,
    territory: str,
    sides: tuple[Seat, Seat],
    armies: tuple[int, int],
    strike: bool = False,
) -> Battle:
    attack_faces, defence_faces = (dice.faces(f"battle {territory}", seat) for seat in sides)
    attackers, defenders = armies
    throws = []
    while attackers and defenders:
        attack = list(islice(attack_faces, min(attackers, board.attack_dice)))
        defence = list(islice(defence_faces, min(defenders, board.defence_dice)))
        throws.append("".join(map(str, [*attack, ":", *defence])))
        wins = duels(attack, defence)
        attackers -= wins.count(False)
        defenders -= wins.count(True)
    return Battle(territory, *sides, armies, (attackers, defenders), " ".join(throws), strike)


def chosen_target(territory: str, order: Sequence[Seat], lines: Sequence[Target]) -> Target | None:
    """The first attacker's last valid ALVO for this territory."""
    valid = [line for line in lines if line.territory == territory and line.rival in (None, *order[1:])]
    return valid[-1] if valid else None


def besiege(play: Play, dice: Dice, territory: str, targets: Sequence[Target]) -> list[Battle]:
    """Each force in turn fights whoever holds the territory. `targets` are the first attacker's."""
    forces = play.position.forces[territory]
    order = play.position.contests.get(territory, tuple(forces))
    battles = []

    def join(attacker: Seat, defender: Seat, defenders: int, strike: bool = False) -> None:
        armies = (play.position.forces[territory][attacker], defenders)
        battles.append(fight(play.board, dice, territory, (attacker, defender), armies, strike))
        play.emit(battles[-1])

    target = chosen_target(territory, order, targets)
    if target and target.rival:
        join(order[0], target.rival, forces[target.rival], strike=True)
    for seat in order:
        if play.position.forces[territory][seat]:
            join(seat, play.position.owners[territory], play.position.armies[territory])
    return battles
