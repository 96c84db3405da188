"""`export --all`, many imports, and `remove`."""

import zipfile

import openpyxl
import pytest
from msgspec.structs import replace
from python_calamine import CalamineWorkbook
from sqlite_utils import Database

from moderator.admin.backup import restore
from moderator.record.events import Said
from moderator.record.log import Head, read_events, write_line
from moderator.reports.archive import workbook
from moderator.reports.archive.rows import TABLES
from tests.hosting.clubs import finish, log_file, members, set_seasons
from tests.hosting.operating import command, do, refusal
from tests.hosting.playing import dealt, says
from tests.hosting.world import World
from tests.paths import ISLANDS, manual_page

TEXTS = ["=1+1", "{=A1}", "+55 11", "007", "https://example.org", "<r><t>x</t></r>", "a\x01_x0041_\nb 🕊"]


def rewritten(path, target, **changes):
    """The same game with another first line, and a chain to fit."""
    start, *events = read_events(path.read_text("utf-8").splitlines())
    head, lines = Head(), []
    for event in replace(start, **changes), *events:
        head, line = write_line(head, event)
        lines.append(line)
    target.write_text("\n".join(lines), "utf-8")
    return target


def test_a_game_is_refused_under_any_name(make_world, tmp_path):
    world = dealt(make_world, rounds=1)
    do(world, "backup", tmp_path / "early.zip")
    world.play_out()
    log = world.path / "games/jogo/log.jsonl"
    for arguments in [log], [log, "--name", "outro"], [rewritten(log, tmp_path / "log", game="outro")]:
        assert "already a game 'jogo'" in refusal(world, "import", *arguments)
    restore(tmp_path / "early.zip", tmp_path / "early")
    assert "already a game 'jogo'" in refusal(World(tmp_path / "early"), "import", log, "--name", "outro")


def test_many_logs_come_in_whatever_is_wrong_with_some(make_world, tmp_path):
    world, other = make_world(), make_world()
    logs = [rewritten(log_file(tmp_path, seed), tmp_path / f"copa{seed}", game="copa") for seed in range(3)]
    with zipfile.ZipFile(tmp_path / "log.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(logs[1], "log.jsonl")
    (tmp_path / "junk").write_text("junk")
    result = command(
        world, "import", logs[0], tmp_path / "junk", tmp_path / "log.zip", logs[1], "none", logs[2]
    )
    assert result.status == 1
    assert [line.rpartition("/")[2] for line in result.out.splitlines()] == ["copa.", "copa-2.", "copa-3."]
    junk, again, missing = result.err.splitlines()
    assert (
        "junk: line 1" in junk and "copa1: there is already a game 'copa-2'" in again and "none: " in missing
    )
    assert command(other, "import", *logs, "--name", "x").status == 2
    do(other, "import", *reversed(logs))
    assert members(other) == members(world) and members(world)["Ana"]["games"] == 3


def test_a_removed_game_leaves_the_archive_its_copy_and_the_league(make_world, tmp_path):
    public = tmp_path / "www"
    world = finish(make_world(public_folder=str(public)), "antes")
    before = members(world)
    world.new(players=["Ana", "Bruno", "Zuleica"], edition=ISLANDS, rounds=1)
    assert "has not ended" in refusal(world, "remove", "jogo")
    world.play_out()
    do(world, "resend", "jogo")
    assert "tick first" in refusal(world, "remove", "jogo")
    world.tick()
    do(world, "export", "jogo", tmp_path / "out")
    (public / "mine.txt").write_text("the operator's")

    do(world, "remove", "jogo")
    assert members(world) == before and "jogo" not in do(world, "status")
    for folder in world.path / "games", public:
        assert not (folder / "jogo").exists()
        assert not any(b"Zuleica" in path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert (public / "mine.txt").exists() and (public / "antes/log.jsonl").exists()
    assert says(world.write("Ana", "POSIÇÃO"), "não vale")
    assert "jogo" not in world.write("Ana", "JOGOS").text.replace("jogo:", "").split()
    do(world, "import", tmp_path / "out")
    for name in "jogo", "antes":
        do(world, "remove", name)
    assert 'id="league"' not in (public / "index.html").read_text("utf-8")
    assert world.tick() == []


@pytest.fixture
def club(make_world, tmp_path):
    """A game of its own, one from elsewhere with awkward messages, and a running one."""
    world = finish(make_world(), "antes")
    talk = [Said("vermelho", text, "2027-01-04T21:00") for text in [*TEXTS, "🕊" * 20_000]]
    do(world, "import", log_file(tmp_path, 1, *talk))
    world.new(players=["Ana", "Bruno", "Zuleica"], edition=ISLANDS, anonymous="yes")
    world.play_step()
    set_seasons(world, "ano = [2027-01-01, 2027-12-31]")
    return world


def test_one_database_and_one_workbook_hold_every_game_and_no_secret(club, tmp_path):
    do(club, "export", "--all", tmp_path / "all")
    assert sorted(path.name for path in (tmp_path / "all").iterdir()) == ["archive.sqlite", "archive.xlsx"]
    with Database(tmp_path / "all/archive.sqlite") as database:
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        assert not any(table.use_rowid for table in database.tables)
        assert {key.other_table for key in database["battles"].foreign_keys} == {
            "games",
            "phases",
            "players",
            "territories",
        }
        tables = {table.name: list(table.rows) for table in database.tables}
    assert all(f"`{name}`" in manual_page("archive.md") + manual_page("league.md") for name in tables)
    assert {row["label"]: row for row in tables["members"]} == members(club)
    assert len(tables["results"]) == len(tables["season_members"]) == 6
    owner = {row["id"]: (row["game"], row["round"]) for row in tables["phases"]}
    for name in "antes", "jogo-1", "jogo":
        do(club, "export", name, tmp_path / name)
        with Database(tmp_path / name / "game.sqlite") as alone:
            for table in TABLES.keys() - {"game"}:
                own = [row for row in tables[table] if row["game"] == name]
                assert all(owner[row["phase"]] == (name, row["round"]) for row in own if "phase" in row)
                columns = [column for column in TABLES[table].columns if column not in ("id", "phase")]
                rows = [
                    sorted(str([row[key] for key in columns]) for row in each)
                    for each in (own, alone[table].rows)
                ]
                assert rows[0] == rows[1]
    assert not any(row["objective"] or row["identity"] for row in tables["players"] if row["game"] == "jogo")
    tokens = [token for (token,) in club.home.store.tokens.cells("token")]
    assert not any(
        secret in str(tables) for secret in [*tokens, "@example", "Zuleica", club.table().row.secret]
    )

    book = CalamineWorkbook.from_path(tmp_path / "all/archive.xlsx")
    assert book.sheet_names == ["contents", *tables]
    for name in tables.keys() - {"messages"}:
        cells = [["" if cell is None else cell for cell in row.values()] for row in tables[name]]
        assert book.get_sheet_by_name(name).to_python()[1:] == [pytest.approx(row) for row in cells]
    *texts, longest = (row[-1] for row in book.get_sheet_by_name("messages").to_python()[1:])
    assert texts == TEXTS and longest == "🕊" * 16_383 + "…"
    messages = openpyxl.load_workbook(tmp_path / "all/archive.xlsx")["messages"]
    assert all(row[-1].data_type == "s" and not row[-1].hyperlink for row in messages.rows)


def test_what_is_too_long_for_the_workbook_is_named(club, tmp_path, monkeypatch):
    assert workbook.MOST_CELLS / 2 < 1_048_576
    monkeypatch.setattr(workbook, "MOST_CELLS", 2500)
    assert "only in the database: positions" in do(club, "export", "--all", tmp_path)
    book = CalamineWorkbook.from_path(tmp_path / "archive.xlsx")
    notes = {name: note for name, _, note in book.get_sheet_by_name("contents").to_python()[1:]}
    assert "archive.sqlite" in notes["positions"]
    assert book.sheet_names[1:] == [name for name, note in notes.items() if not note]
    assert {"members", "games", "players"} < set(book.sheet_names)


def test_an_empty_home_exports_and_wrong_usage_is_refused(make_world, tmp_path):
    world = make_world()
    do(world, "export", "--all", tmp_path)
    assert (
        len(CalamineWorkbook.from_path(tmp_path / "archive.xlsx").get_sheet_by_name("games").to_python()) == 1
    )
    for arguments in [], ["jogo"], ["jogo", "--all", tmp_path]:
        assert command(world, "export", *arguments).status == 2
