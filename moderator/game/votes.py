"""A vote passes when nobody's is missing."""

from datetime import timedelta

from moderator.game import clock
from moderator.game.ballots import ballots
from moderator.game.game import Game
from moderator.game.phases import end
from moderator.home import limits
from moderator.rules.events import Ended
from moderator.store.rows import Member


def cast(game: Game, member: Member, choice: str) -> None:
    """An empty choice withdraws his vote."""
    until = max(game.home.now() + timedelta(days=limits.VOTE_DAYS), game.cutoff) if choice else None
    member.vote, member.vote_until = choice, until
    # The vote that settles it needs no mail of its own: what it brings about is announced.
    settles = any(not ballot.missing for ballot in ballots(game))
    clock.announce(game, "voted", "player", member.seat, choice or "none", until, quietly=settles)
    count_votes(game)


def count_votes(game: Game) -> None:
    choice = next((ballot.choice for ballot in ballots(game) if not ballot.missing), None)
    for member in game.members:
        member.vote = "" if member.vote == choice else member.vote
    if choice == "draw":
        end(game, Ended("draw", ()))
    elif choice == "extend" and not game.row.paused:
        clock.extend(game, "vote")
    elif choice == "pause" and not game.row.paused:
        clock.pause(game, "vote")
