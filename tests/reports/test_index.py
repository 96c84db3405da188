from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import msgspec
from selectolax.lexbor import LexborHTMLParser

from moderator.editions.load import bundled
from moderator.record.league import league
from moderator.record.results import Result, Stint
from moderator.reports.archive.index import MEMBERS_FOLDER, Listing, index_page, league_section, member_pages
from moderator.reports.words import Words
from tests.reports.browser import PHONE, overflows

ZONE = ZoneInfo("America/Sao_Paulo")


def listing(name, ended="", reason="", winners=(), players=("Ana", "Bia", "Robô")):
    seats = dict(zip(("vermelho", "azul", "verde"), players, strict=True))
    colours = dict.fromkeys(seats, "#d1402a")
    return Listing(
        name, "War clássico", 7, "2027-01-05T01:00", ended, reason, seats, colours, winners, ("verde",)
    )


def test_running_games_come_first():
    listings = [
        listing("velha", "2027-02-01T10:00", "objective", ("azul",)),
        listing("nova", "2027-03-01T10:00", "objective", ("azul", "verde"), ("Caio", "Bia", "Robô")),
        listing("empate", "2027-02-15T10:00", "draw"),
        listing("cancelada", "2027-01-05T10:00", "aborted"),
        listing("aberta"),
    ]
    stored = msgspec.json.decode(msgspec.json.encode(listings), type=list[Listing])
    page = LexborHTMLParser(index_page(stored, "", "pt", ZONE))
    assert [node.text() for node in page.css("li h3")] == ["aberta", "nova", "empate", "velha", "cancelada"]
    assert "desde 04/01/2027" in page.css("li")[0].text()
    assert "Empate" in page.css("li")[2].text()


def test_an_empty_archive_says_so():
    assert "There are no games yet." in index_page([], "", "en", ZONE)


def test_names_stay_text_and_links_lead_to_members_and_games(visit, tmp_path):
    name, player = "são joão #1", '<img src=x>"' + "x" * 80
    results = {}
    for number in range(25):
        stints = [Stint("azul", player, fate="won", member="a"), Stint("verde", "Ana", member=f"{number:04}")]
        ended = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(days=number)
        results[name if number == 24 else f"jogo{number}"] = Result(
            str(number), ended, "objective", 7, stints
        )
    club = league(results, {player: (date(2027, 1, 20), date(2027, 2, 1))}, ZONE)
    words = Words("pt", bundled())
    game = listing(name, "2027-02-01T10:00", "objective", ("azul",), ("Ana", player, "Robô"))
    files = {f"{MEMBERS_FOLDER}/{file}": page for file, page in member_pages(club, words, ZONE)}
    files["index.html"] = index_page([game], league_section(club.tables, words, ZONE), "pt", ZONE)
    for file, page in (files | {f"{name}/index.html": "<title>the game</title>"}).items():
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(page, "utf-8")

    page = visit((tmp_path / "index.html").as_uri(), PHONE)
    shown = page.locator("tbody bdi").all_text_contents()
    assert shown[0] == player and len(shown) == 26 + 6 and len(set(shown)) == 26
    assert not overflows(page)
    page.click("tbody a")
    assert page.inner_text("h1") == player and "1º de 26" in page.inner_text(".score")
    assert len(page.get_attribute("polyline", "points").split()) == 26
    assert not overflows(page)
    page.click(".outings a")
    assert page.title() == "the game"
    page.goto((tmp_path / MEMBERS_FOLDER / "a.html").as_uri())
    page.click(".top a")
    page.click("li a")
    assert page.title() == "the game"
