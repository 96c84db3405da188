"""The end of a round: eliminations, cards, and objectives that can no longer be met."""

from collections import Counter
from collections.abc import Sequence

from moderator.rules import events as ev
from moderator.rules.board import Seat
from moderator.rules.dice import Dice, roll_off
from moderator.rules.play import Play
from moderator.rules.victory import ending


def end_round(play: Play, battles: Sequence[ev.Battle], dice: Dice, lots: Dice) -> None:
    conquests = [battle for battle in battles if battle.conquest]
    standing = set(play.position.owners.values())
    destroyers = {
        victim: Counter(b.attacker for b in conquests if b.defender == victim and b.attacker in standing)
        for victim in play.position.living
        if victim not in standing
    }
    for victim, takers in destroyers.items():
        play.emit(ev.Eliminated(victim, tuple(sorted(takers))))
    for seat in dice.shuffle("draw", {battle.attacker for battle in conquests} & standing):
        _draw(play, seat, lots)
    for victim in dice.shuffle("victims", destroyers):
        _inherit(play, victim, destroyers[victim], dice, lots)
    for seat in play.position.living:
        goal = play.position.objectives.get(seat)
        if goal and goal.destroy in destroyers and seat not in destroyers[goal.destroy]:
            play.emit(ev.Assigned(seat, play.board.fallback_objective))
    if ended := ending(play.board, play.rules, play.position, destroyers):
        play.emit(ended)


def _draw(play: Play, seat: Seat, lots: Dice) -> None:
    if not play.position.deck and play.position.discards:
        play.emit(ev.Shuffled(tuple(lots.shuffle(f"deck {play.position.shuffles}", play.position.discards))))
    # A small edition's cards can all be in hands.
    if card := play.position.deck[:1]:
        play.emit(ev.Drew(seat))
        play.emit(ev.Received(seat, card))


def _inherit(play: Play, victim: Seat, takers: Counter[Seat], dice: Dice, lots: Dice) -> None:
    hand = tuple(lots.shuffle(f"hand {victim}", play.position.hands[victim]))
    if not hand:
        return
    most = [seat for seat, taken in takers.items() if taken == max(takers.values())]
    first, rolls = roll_off(dice, f"cards {victim}", most, places=1)
    heir = first[0] if first else None
    room = max(0, play.board.hand_limit - play.position.hand_sizes[heir]) if heir else 0
    play.emit(ev.Inherited(victim, heir, len(hand[:room]), rolls))
    if heir and hand[:room]:
        play.emit(ev.Received(heir, hand[:room]))
    if hand[room:]:
        play.emit(ev.Discarded(hand[room:]))
