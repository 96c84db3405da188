"""Every game and the league in one SQLite file, written a game at a time, and a workbook made from that."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec.structs import astuple
from sqlite_utils import Database

from moderator.record.league import League
from moderator.reports.archive.rows import TABLES, Row, Tabulated, references
from moderator.reports.archive.workbook import Sheet, write_workbook

DATABASE_NAME, WORKBOOK_NAME = "archive.sqlite", "archive.xlsx"

_CAREER = {
    **dict.fromkeys(("name", "label"), str),
    **dict.fromkeys(("rank", "rating", "games", "wins", "draws", "dropped"), int),
    **dict.fromkeys(("deadlines_met", "luck"), float),
}
_RESULT = {
    **dict.fromkeys(("game", "member", "ended", "seat", "name", "fate"), str),
    **dict.fromkeys(("replacement", "deadlines", "met", "rating", "change"), int),
    "luck": float,
}
_GAME, _MEMBER = ("game", "games", "name"), ("member", "members", "id")
_WITHIN_A_GAME = ("players", "territories")  # Their keys repeat from game to game. Other ids run on.
_PLAY = [name for name in TABLES if name != "game"]


def write_collection(games: Iterable[tuple[str, Tabulated]], league: League, directory: Path) -> list[str]:
    """`games` come with their names in this home. Returns the tables too long for the workbook."""
    directory.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=directory) as scratch:
        with Database(Path(scratch, DATABASE_NAME)) as database:
            with database.atomic():
                _create_tables(database)
                _add_league(database, league)
                for name, tables in games:
                    _add_game(database, name, tables)
            sheets = [_sheet(database, name) for name in database.table_names()]
            left_out = write_workbook(Path(scratch, WORKBOOK_NAME), sheets, DATABASE_NAME)
        for name in DATABASE_NAME, WORKBOOK_NAME:
            Path(scratch, name).replace(directory / name)
    return left_out


def _create_tables(database: Database) -> None:
    create = database.create_table
    create("members", {"id": str, **_CAREER}, pk="id")
    create("seasons", {"name": str, "first": str, "last": str}, pk="name")
    create(
        "season_members",
        {"season": str, "member": str, **_CAREER},
        pk=("season", "member"),
        foreign_keys=[("season", "seasons", "name"), _MEMBER],
    )
    create("games", TABLES["game"].columns, pk="name")
    for name in _PLAY:
        key, columns = TABLES[name]
        links = [_GAME, *(_link(*reference) for reference in references(name))]
        key = ("game", *key) if name in _WITHIN_A_GAME else key
        table = create(
            name, {"game": str, **columns}, pk=key[0] if len(key) == 1 else key, foreign_keys=links
        )
        if name == "players":
            links = [_GAME, _MEMBER, _link("seat", "players", "seat")]
            create("results", _RESULT, pk=("game", "member"), foreign_keys=links).create_index(["member"])
        elif name not in _WITHIN_A_GAME:
            table.create_index(["game"])


def _link(column: str, table: str, key: str) -> Any:
    return (("game", column), table, ("game", key)) if table in _WITHIN_A_GAME else (column, table, key)


def _insert(database: Database, table: str, rows: Sequence[Row]) -> None:
    if rows:
        database.conn.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def _add_league(database: Database, league: League) -> None:
    _insert(database, "members", [astuple(career) for career in league.tables.members])
    for season in league.tables.seasons:
        _insert(database, "seasons", [(season.name, str(season.first), str(season.last))])
        _insert(database, "season_members", [(season.name, *astuple(career)) for career in season.members])
    for member, outings in league.histories.items():
        for game, result, stint, rating, change in outings:
            who = (game, member, result.ended.isoformat(), stint.seat, stint.name, stint.fate)
            counts = (stint.replacement, stint.deadlines, stint.met, rating, change)
            _insert(database, "results", [(*who, *counts, round(stint.luck, 2))])


def _add_game(database: Database, name: str, tables: Tabulated) -> None:
    """Phases are numbered across games, since Datasette follows simple keys."""
    _insert(database, "games", [(name, *tables["game"][0][1:])])
    ((first,),) = database.execute("SELECT coalesce(max(id) + 1, 0) FROM phases")
    for table in _PLAY:
        cells = [database.quote(name)]
        for number, column in enumerate(TABLES[table].columns, 1):
            if column == "phase" or (table, column) == ("phases", "id"):
                cells.append(f"?{number} + {first}")
            else:
                cells.append("NULL" if column == "id" and table not in _WITHIN_A_GAME else f"?{number}")
        database.conn.executemany(f"INSERT INTO {table} VALUES ({', '.join(cells)})", tables[table])


def _sheet(database: Database, name: str) -> Sheet:
    table = database.table(name)
    rows = database.execute(f"SELECT * FROM {name} ORDER BY rowid")
    return Sheet(name, list(table.columns_dict), table.count, rows)
