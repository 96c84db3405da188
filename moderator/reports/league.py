"""The league in mail: the answer to RANKING, and what a game's last report says of it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from moderator.record.league import Career, League, Tables
from moderator.reports.document import Document, Item

_LEADERS = 15


class Epilogue(NamedTuple):
    league: League
    game: str
    offers_rematch: bool
    hosts: Sequence[str] = ()  # Who may ask for one, if the reader may not.


def share(part: float | None) -> str:
    """Only one who never missed has 100%."""
    return "—" if part is None else f"{part if part == 1 else min(part, 0.99):.0%}"


def show_ranking(doc: Document, tables: Tables, reader: str, today: date, url: str) -> None:
    """`reader` is his id, if he has one."""
    if not tables.members:
        doc.say("league.empty")
        return
    if own := next((career for career in tables.members if career.id == reader), None):
        _tell_career(doc, own, len(tables.members))
    else:
        doc.say("league.not_yet")
    begun = [season for season in tables.seasons if season.first <= today and season.members]
    for season in [each for each in begun if today <= each.last] or begun[:1]:
        doc.add("heading", "league.season", name=season.name)
        _show_table(doc, season.members, reader)
    doc.add("heading", "league.all_time")
    _show_table(doc, tables.members, reader)
    doc.add("small", "league.key")
    doc.link("league.link", url)


def _tell_career(doc: Document, own: Career, members: int) -> None:
    doc.add("due", "league.your_place", rank=own.rank, members=members, rating=own.rating)
    met, luck = share(own.deadlines_met), doc.words.decimal(own.luck, "+")
    doc.say("league.your_record", games=own.games, wins=own.wins, met=met, luck=luck)


def _show_table(doc: Document, members: Sequence[Career], reader: str) -> None:
    """The leaders, and the reader wherever he stands."""
    words = doc.words
    shown = [*members[:_LEADERS], *(career for career in members[_LEADERS:] if career.id == reader)]
    rows = [
        Item(
            words("league.you" if each.id == reader else "league.other", rank=each.rank, who=each.label),
            words("league.row", rating=each.rating, games=each.games, wins=each.wins),
            cells=(each.rating, each.games, each.wins),
        )
        for each in shown
    ]
    doc.list([_titles(doc, "rating", "games", "wins"), *rows], "table")
    if len(members) > len(shown):
        doc.add("small", "league.others", count=len(members) - len(shown))


def _titles(doc: Document, *columns: str) -> Item:
    return Item("", cells=tuple(doc.words(f"league.column_{column}") for column in columns))


def tell_epilogue(doc: Document, epilogue: Epilogue) -> None:
    if epilogue.offers_rematch:
        doc.say("rematch.offer")
    elif epilogue.hosts:
        doc.say("rematch.ask", who=epilogue.hosts)
    league = epilogue.league
    changes = [
        (career, outing.change)
        for career in league.tables.members
        for outing in league.histories[career.id]
        if outing.game == epilogue.game
    ]
    if any(change is not None for _, change in changes):
        rows = [_change_row(doc, career, change) for career, change in changes]
        doc.section("league.changes", [_titles(doc, "change", "rating", "rank"), *rows], "table")
        doc.add("small", "league.ask")


def _change_row(doc: Document, career: Career, change: int | None) -> Item:
    cells = {"change": "—" if change is None else f"{change:+}", "rating": career.rating, "rank": career.rank}
    return Item(career.label, doc.words("league.change_row", **cells), cells=tuple(cells.values()))
