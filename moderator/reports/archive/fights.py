"""A battle's dice, ready for the page to draw."""

from msgspec import Struct

from moderator.editions.edition import Edition
from moderator.record.standings import surprise
from moderator.rules import events as ev
from moderator.rules.battle import duels

_UPSET = 0.8
_THROWS_AT_EACH_END = 5  # What lies between them in a long battle is summed up.


class Fight(Struct, omit_defaults=True):
    land: str
    # Both sides' faces from the highest down, a 1 for each duel that the attack won, and the armies left.
    throws: list[tuple[str, str, str, int, int]]
    skipped: tuple[int, int, int] | None = None  # Throws left out of the middle, and what each side lost.
    conquest: bool = False
    upset: bool = False


def fight_of(board: Edition, battle: ev.Battle) -> Fight:
    throws, (attackers, defenders) = [], battle.armies
    for throw in battle.dice.split():
        attack, defence = ("".join(sorted(faces, reverse=True)) for faces in throw.split(":"))
        wins = duels(map(int, attack), map(int, defence))
        attackers, defenders = attackers - wins.count(False), defenders - wins.count(True)
        throws.append((attack, defence, "".join("01"[won] for won in wins), attackers, defenders))
    fight = Fight(battle.territory, throws, None, battle.conquest, abs(surprise(board, battle)) > _UPSET)
    middle = slice(_THROWS_AT_EACH_END, -_THROWS_AT_EACH_END)
    if len(skipped := throws[middle]) > 2:
        results = "".join(throw[2] for throw in skipped)
        fight.skipped = (len(skipped), results.count("0"), results.count("1"))
        del throws[middle]
    return fight
