"""A vote passes when everyone who gives his own orders has cast it in one step."""

from moderator.game import clock
from moderator.game.game import Game
from moderator.game.phases import end
from moderator.rules.events import Ended


def count_votes(game: Game) -> None:
    votes = {voter.vote for voter in game.present}
    if len(votes) != 1 or votes == {""}:
        return
    for member in game.members:
        member.vote = ""
    if votes == {"draw"}:
        end(game, Ended("draw", ()))
    elif votes == {"extend"} and not game.row.paused:
        clock.extend(game, "vote")
    elif votes == {"pause"} and not game.row.paused:
        clock.pause(game, "vote")
