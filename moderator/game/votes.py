"""A vote passes when nobody's is missing, and fails at the first no."""

from datetime import datetime, timedelta

from moderator.game import clock
from moderator.game.ballots import ballot_on, ballots, entitled, still_asked
from moderator.game.game import Game
from moderator.game.phases import end
from moderator.home import limits
from moderator.home.references import VOTE
from moderator.rules.events import Ended
from moderator.store.rows import Member


def cast(game: Game, member: Member, choice: str) -> None:
    """An empty choice withdraws his vote. The table is asked once, and the last who is missing once more."""
    is_proposal = bool(choice) and not ballot_on(game, choice)
    lasts = timedelta(days=0 if choice == "extend" else limits.VOTE_DAYS)  # More time is for this deadline.
    until = max(game.home.now() + lasts, game.cutoff) if choice else None
    if until and choice == "draw":
        until = _put_a_draw(game, until, is_proposal)
    member.vote, member.vote_until = choice, until
    missing = list(ballot.missing) if (ballot := ballot_on(game, choice)) else []

    def is_asked(reader: Member) -> bool:
        return reader is not member and bool(missing) and (is_proposal or missing == [reader.seat])

    clock.announce(game, "voted", "player", member.seat, choice or "none", until, is_asked, VOTE + choice)
    count_votes(game)


def _put_a_draw(game: Game, until: datetime, is_proposal: bool) -> datetime:
    """No vote outlasts the wait for one who has since gone absent: they all lapse, and can be cast afresh."""
    voters = entitled(game, "draw")
    waits = [each.asked_until for each in still_asked(game) if each not in voters and not is_proposal]
    until = min([until, *filter(None, waits)])
    for each in game.living if is_proposal else voters:
        each.asked_until = until if each in voters else None
    return until


def refuse(game: Game, member: Member, choice: str) -> None:
    """Those who agreed are told at once. The others read it in their next report."""
    ayes = [each for each in game.members if each.vote == choice]
    for each in ayes:
        each.vote = ""
    told = {each.id for each in ayes} - {member.id}
    clock.announce(game, "voted", "player", member.seat, f"against_{choice}", to=lambda each: each.id in told)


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
