"""A vote passes when everyone who gives his own orders has cast it in one step."""

from moderator.hosting.game import clock
from moderator.hosting.game.phases import end
from moderator.hosting.game.table import Table
from moderator.rules.events import Ended


def count_votes(table: Table) -> None:
    votes = {voter.vote for voter in table.present}
    if len(votes) != 1 or votes == {""}:
        return
    for member in table.members:
        member.vote = ""
    if votes == {"draw"}:
        end(table, Ended("draw", ()))
    elif votes == {"extend"} and not table.game.paused:
        clock.extend(table, "vote")
    elif votes == {"pause"} and not table.game.paused:
        clock.pause(table, "vote")
