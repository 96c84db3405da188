import csv
import re

import pytest
from sqlite_utils import Database

from moderator.record.events import Named, Notice, Said
from moderator.reports.archive.rows import TABLES
from moderator.reports.archive.tables import write_tables
from moderator.rules import events as ev
from moderator.rules.board import Rules
from tests.paths import manual_page
from tests.record.logs import Table
from tests.rules.chaos import careless_player


@pytest.fixture
def export(tmp_path):
    def export(table):
        write_tables(table.log(), tmp_path)
        with Database(tmp_path / "game.sqlite") as database:
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []
            assert len(database["battles"].foreign_keys) == 4
            return {name: list(database[name].rows) for name in database.table_names()}

    return export


def read_csv(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_a_finished_game_is_the_same_in_both_forms(export, tmp_path):
    table = Table(3, 6)
    table.write(Named("azul", "Zuleica"))
    tables = export(table.play(60))
    for name, rows in tables.items():
        cells = [["" if cell is None else str(cell) for cell in row.values()] for row in rows]
        assert read_csv(tmp_path / f"{name}.csv") == [list(TABLES[name].columns), *cells]
    battles = [event for event in table.events if isinstance(event, ev.Battle)]
    assert [(row["dice"], row["conquest"]) for row in tables["battles"]] == [
        (b.dice, b.conquest) for b in battles
    ]
    players = {row["seat"]: row for row in tables["players"]}
    assert {seat for seat in players if players[seat]["winner"]} == set(table.position.ended.winners)
    assert {seat for seat in players if players[seat]["eliminated"]} == set(table.position.out)
    assert players["azul"]["identity"] == "Zuleica"
    assert all(row["objective"] for row in players.values())
    last = tables["phases"][-1]["id"]
    final = {row["territory"]: row["armies"] for row in tables["positions"] if row["phase"] == last}
    assert final == table.position.armies


def test_the_tables_account_for_every_army_of_careless_players(export):
    table = Table(5, 5, Rules(contested="choice"), player=careless_player).play(2)
    table.take_back("reopen")
    table.play(3).take_back("redo")
    tables = export(table.play(10))
    standing = [row for row in tables["phases"] if not row["undone"]]
    rounds = [(number, kind) for number in range(1, 12) for kind in ("placement", "attack")]
    assert [(row["round"], row["kind"]) for row in standing] == [(0, "deal"), *rounds[:-1]]

    def total(name, phase, *columns):
        return sum(row[column] for row in tables[name] if row["phase"] == phase["id"] for column in columns)

    armies = len(table.board.territories)
    for phase in standing[:-1]:
        armies += total("placements", phase, "armies") + total("trades", phase, "bonus")
        armies += total("battles", phase, "attackers_left", "defenders_left")
        armies -= total("battles", phase, "attackers", "defenders")
        assert total("positions", phase, "armies") == total("standings", phase, "armies") == armies
    assert {row["kind"] for row in tables["orders"]} >= {"placement", "attack", "move", "cut", "target"}
    assert not any(row["objective"] for row in tables["players"])


@pytest.mark.parametrize("text", ["=1+1", " +1", "-1", "@SUM(A1)", "\t=1", "oi;=1+1", 'oi;"=1', "oi\n=1"])
def test_no_cell_is_a_formula_however_it_is_split(export, tmp_path, text):
    table = Table(1)
    table.write(Said("azul", text, table.now), Notice("replaced", "creator", table.now, "azul", text))
    tables = export(table)
    assert tables["messages"][0]["text"] == text
    assert read_csv(tmp_path / "messages.csv")[1][-1].replace("'", "") == text
    for name in "messages", "notices", "players":
        for delimiter in ",;\t":
            cells = [cell for row in read_csv(tmp_path / f"{name}.csv", delimiter) for cell in row]
            assert not any(re.match(r"\s*[-=+@]", cell) for cell in cells)


def test_an_export_replaces_the_earlier_one(export, tmp_path):
    assert export(Table(1).play(2))["battles"]
    assert export(Table(2))["battles"] == []
    assert len(read_csv(tmp_path / "battles.csv")) == 1
    assert {path.name for path in tmp_path.iterdir()} == {"game.sqlite", *(f"{name}.csv" for name in TABLES)}


def test_the_manual_names_every_column():
    manual = manual_page("archive.md")
    for name, table in TABLES.items():
        (row,) = [line for line in manual.splitlines() if line.startswith(f"`{name}` |")]
        assert set(table.columns) - {"id", "phase", "round"} <= set(re.findall(r"`(\w+)`", row))
