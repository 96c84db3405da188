"""A mail is about one game, and its writer may have meant another of his, or all."""

from moderator.commands.request import NOTHING, Outcome, Request, say, warn
from moderator.reader.assent import games_named, says_near_the_top


def game_spoken_of(request: Request) -> str:
    """Another of his, in a mail that may be meant for it: "na firma, quero desistir"."""
    games, own = request.other_games, request.place[0].row.name
    named = games_named(request.mail.letter.lines, [*games, own]) if games else []
    return named[0] if named and own not in named else ""


def _plays_elsewhere_too(request: Request) -> bool:
    reading, lines = request.reading, request.mail.letter.lines
    if not (request.is_playing and (reading.gives_orders or reading.says("autopilot"))) or reading.notes:
        return False
    games = request.other_games
    hands_over = reading.says("autopilot") and says_near_the_top(lines, "ANOTHER_GAME")
    return bool(games and (hands_over or games_named(lines, games, "AT_A_GAME")))


def warn_of_other_games(request: Request) -> Outcome:
    """It is obeyed here all the same: "tô na firma" may be only where he is."""
    if not _plays_elsewhere_too(request):
        return NOTHING
    return warn("reply.all_for_here", game=request.place[0].row.name, others=request.other_games)


def only_here(request: Request) -> Outcome:
    """Whoever is away from one game is away from all."""
    others = [] if _plays_elsewhere_too(request) else request.other_games
    return say("autopilot.only_here", game=request.place[0].row.name, others=others) if others else NOTHING
