"""The votes that stand: who has cast them, and whose are missing."""

from moderator.game.game import Game
from moderator.game.standing import is_on_autopilot
from moderator.reports.view import Ballot
from moderator.store.rows import Member


def has_lapsed(game: Game, member: Member) -> bool:
    return member.vote_until is not None and member.vote_until <= game.home.now()


def vote_of(game: Game, member: Member) -> str:
    return "" if has_lapsed(game, member) else member.vote


def entitled(game: Game, choice: str) -> list[Member]:
    """Those who give their own orders. One who is left alone cannot end the game for the absent."""
    if choice == "draw" and len(game.present) < 2:
        return [member for member in game.living if member.person and member.away != "resigned"]
    return game.present


def still_asked(game: Game) -> list[Member]:
    now = game.home.now()
    return [each for each in game.living if each.away == "absent" and (each.asked_until or now) > now]


def _voters(game: Game, choice: str) -> list[Member]:
    """Whoever was told that a draw needs his vote is needed, however players come and go meanwhile."""
    voters = entitled(game, choice)
    if choice != "draw":
        return voters
    asked = still_asked(game)
    return [member for member in game.living if member in voters or member in asked]


def _is_travelling(game: Game, member: Member) -> bool:
    """He has left days to the autopilot, so more time takes nothing from him."""
    return is_on_autopilot(game, member) and not (member.autopilot and member.autopilot.last)


def ballots(game: Game) -> list[Ballot]:
    found = []
    for choice in sorted({vote_of(game, member) for member in game.living} - {""}) if game.is_running else ():
        voters = _voters(game, choice)
        if ayes := [member for member in voters if vote_of(game, member) == choice]:
            # A vote stored without a time is good for its own step.
            until = min(member.vote_until or game.cutoff for member in ayes)
            awaited = [member for member in voters if member not in ayes]
            # Only once they are the last, so that the tally does not tell who has left his seat to it.
            if (
                choice == "extend"
                and len(ayes) > 1
                and all(_is_travelling(game, member) for member in awaited)
            ):
                awaited = []
            missing = [member.seat for member in awaited]
            found.append(Ballot(choice, [member.seat for member in ayes], missing, until))
    return found


def ballot_on(game: Game, choice: str) -> Ballot | None:
    return next((ballot for ballot in ballots(game) if ballot.choice == choice), None)
