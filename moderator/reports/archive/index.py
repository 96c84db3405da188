"""The archive's front page, with its games and the league, and a page for each member."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, tzinfo
from typing import Any

from msgspec import Struct

from moderator.editions.edition import Language
from moderator.record.league import FIRST_RATING, League, Outing, Tables
from moderator.record.results import moment
from moderator.reports.archive.parts import inlined, page_words
from moderator.reports.league import share
from moderator.reports.templating import template
from moderator.reports.words import Words
from moderator.rules.board import Seat

MEMBERS_FOLDER = "liga.membros"  # No game's name has a dot.
_CHART_WIDTH, _CHART_HEIGHT = 300, 90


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


def _frame(language: Language, zone: tzinfo) -> dict[str, Any]:
    words = page_words(language)

    def day(when: date | str) -> str:
        when = moment(when) if isinstance(when, str) else when
        local = when.astimezone(zone) if isinstance(when, datetime) else when
        return str(words["date"].format(*f"{local:%Y %m %d}".split()))

    return {"words": words, "style": inlined("base.css", "index.css"), "day": day, "share": share}


def index_page(listings: Sequence[Listing], league: str, language: Language, zone: tzinfo) -> str:
    """`league` is what `league_section` gave when a game last ended."""
    newest = sorted(listings, key=lambda game: (game.ended or game.started, game.name), reverse=True)
    return template("index.html").render(
        _frame(language, zone),
        running=[game for game in newest if not game.ended],
        finished=[game for game in newest if game.ended],
        league=league,
    )


def league_section(tables: Tables, words: Words, zone: tzinfo) -> str:
    frame = _frame(words.language, zone)
    return template("league.html").render(frame, tell=words, tables=tables, folder=MEMBERS_FOLDER)


def member_pages(league: League, words: Words, zone: tzinfo) -> Iterator[tuple[str, str]]:
    """Each one's file name and content."""
    frame, tables = _frame(words.language, zone) | {"tell": words}, league.tables
    seasons = [(season, {career.id: career for career in season.members}) for season in tables.seasons]
    for career in tables.members:
        outings = league.histories[career.id]
        page = template("member.html").render(
            frame,
            career=career,
            members=len(tables.members),
            outings=outings,
            aliases=sorted({outing.stint.name for outing in outings} - {career.name}),
            seasons=[(season, careers[career.id]) for season, careers in seasons if career.id in careers],
            chart=_chart(outings),
        )
        yield f"{career.id}.html", page


def _chart(outings: Sequence[Outing]) -> dict[str, Any] | None:
    ratings = [FIRST_RATING, *(outing.rating for outing in outings)]
    low, high = min(ratings), max(ratings)
    if len(outings) < 2 or low == high:
        return None
    points = (
        f"{_CHART_WIDTH * number / len(outings):.1f},{_CHART_HEIGHT * (high - rating) / (high - low):.1f}"
        for number, rating in enumerate(ratings)
    )
    return {"points": " ".join(points), "low": low, "high": high, "size": (_CHART_WIDTH, _CHART_HEIGHT)}
