"""The archive's front page: its games, and a table of their players."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from moderator.editions.edition import Language
from moderator.editions.names import fold
from moderator.reports.archive.parts import inlined, page_words
from moderator.reports.templating import template
from moderator.rules.board import Seat


class Listing(Struct, frozen=True):
    """What the index says of one game."""

    name: str
    edition: str
    round: int
    started: str  # ISO 8601.
    ended: str  # Empty while the game runs, as is `reason`.
    reason: str
    players: dict[Seat, str]
    colours: dict[Seat, str]
    winners: tuple[Seat, ...]
    computers: tuple[Seat, ...]


class Career(NamedTuple):
    name: str
    games: int
    wins: int


def index_page(listings: Sequence[Listing], language: Language) -> str:
    newest = sorted(listings, key=lambda game: (game.ended or game.started, game.name), reverse=True)
    return template("index.html").render(
        language=language,
        words=page_words(language),
        style=inlined("base.css", "index.css"),
        running=[game for game in newest if not game.ended],
        finished=[game for game in newest if game.ended],
        careers=_careers(listings),
    )


def _careers(listings: Sequence[Listing]) -> list[Career]:
    """People by public name, most wins first. An aborted game counts for nobody."""
    games: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for game in listings:
        if game.ended and game.reason != "aborted":
            people = {seat: name for seat, name in game.players.items() if seat not in game.computers}
            games.update(set(people.values()))
            wins.update({name for seat, name in people.items() if seat in game.winners})
    careers = [Career(name, count, wins[name]) for name, count in games.items()]
    return sorted(careers, key=lambda career: (-career.wins, career.games, fold(career.name)))
