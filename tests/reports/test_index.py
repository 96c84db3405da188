import msgspec
from selectolax.lexbor import LexborHTMLParser

from moderator.reports.archive.index import Listing, index_page
from tests.reports.browser import PHONE, overflows


def listing(name, ended="", reason="", winners=(), players=("Ana", "Bia", "Robô")):
    seats = dict(zip(("vermelho", "azul", "verde"), players, strict=True))
    colours = dict.fromkeys(seats, "#d1402a")
    return Listing(
        name, "War clássico", 7, "2027-01-04T21:00", ended, reason, seats, colours, winners, ("verde",)
    )


def test_running_games_come_first_and_only_peoples_finished_games_count():
    listings = [
        listing("velha", "2027-02-01T10:00", "objective", ("azul",)),
        listing("nova", "2027-03-01T10:00", "objective", ("azul", "verde"), ("Caio", "Bia", "Robô")),
        listing("empate", "2027-02-15T10:00", "draw"),
        listing("cancelada", "2027-01-05T10:00", "aborted"),
        listing("aberta"),
    ]
    stored = msgspec.json.decode(msgspec.json.encode(listings), type=list[Listing])
    page = LexborHTMLParser(index_page(stored, "pt"))
    assert [node.text() for node in page.css("li h3")] == ["aberta", "nova", "empate", "velha", "cancelada"]
    assert "desde 04/01/2027" in page.css("li")[0].text()
    assert "Empate" in page.css("li")[2].text()
    rows = [[cell.text() for cell in row.css("td")] for row in page.css("tbody tr")]
    assert rows == [["Bia", "3", "2"], ["Caio", "1", "0"], ["Ana", "2", "0"]]


def test_an_empty_archive_says_so():
    assert "There are no games yet." in index_page([], "en")


def test_names_stay_text_and_links_lead_to_the_games(visit, tmp_path):
    name, player = "são joão #1", '<img src=x>"' + "x" * 80
    (tmp_path / name).mkdir()
    (tmp_path / name / "index.html").write_text("<title>the game</title>")
    game = listing(name, "2027-02-01T10:00", "objective", ("azul",), ("Ana", player, "Robô"))
    (tmp_path / "index.html").write_text(index_page([game], "pt"), "utf-8")
    page = visit((tmp_path / "index.html").as_uri(), PHONE)
    assert page.inner_text("tbody td") == player
    assert not overflows(page)
    page.click("li a")
    assert page.title() == "the game"
