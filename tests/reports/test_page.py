import re
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from moderator.editions.atlas import shapes_for
from moderator.editions.load import bundled, read_edition
from moderator.errors import ModeratorError
from moderator.record.events import Matter, Named, Notice, Said
from moderator.record.log import read_events
from moderator.record.replay import Replay
from moderator.reports.archive.page import game_page
from moderator.reports.archive.parts import page_words
from moderator.reports.map.badges import _OUTLINES
from moderator.reports.narration import Narrator
from moderator.reports.words import Words
from moderator.rules import events as ev
from moderator.rules.board import Rules
from moderator.rules.odds import win_chance
from moderator.rules.orders import Attack, Orders
from tests.paths import ISLANDS
from tests.record.logs import Table
from tests.reports.browser import PHONE, overflows, publish, touch
from tests.rules.chaos import careless_player

MARKUP = '</script><!--<script><img src=x onerror="throw 1">\u2028{n} & "q"'


def eventful():
    """Careless players, take-backs, a replacement, messages and a draw."""
    table = Table(5, 5, Rules(contested="choice"), player=careless_player).play(2)
    table.take_back("reopen")
    table.play(3)
    table.write(Said("azul", "Trégua?", table.now), Notice("replaced", "creator", table.now, "azul", "Zeca"))
    table.step()
    table.take_back("redo")
    table.play(6)
    table.stop("draw")
    return table


def deciding():
    table = Table(2, 6, player=careless_player)
    while not table.position.questions:
        table.step()
    return table


GAMES = {
    "eventful": eventful,
    "deciding": deciding,
    "won": lambda: Table(3, 6).play(60),
    "single": lambda: Table(4, 3, Rules(pace="single"), bundled("roma")).play(5),
    "diagram": lambda: Table(1, 3, edition=read_edition(ISLANDS)).play(20),
}


@pytest.mark.parametrize("game", GAMES)
def test_every_step_shows_the_position_that_python_replays(visit, tmp_path, game):
    table = GAMES[game]()
    page = visit(publish(table, tmp_path))
    shown = page.evaluate("""() => steps.map((step, index) => {
        controls.goTo(index);
        const badges = [...document.querySelectorAll(".post")].map(post => post.lastChild.textContent);
        return {...sceneOf(step), badges, story: byId("story").textContent + byId("standings").textContent};
    })""")
    # Each step is a position that the log passes through, in order, and the last is the present one.
    replay, events = Replay(), iter(read_events(table.log()))

    def is_shown(step):
        position = replay.position
        return (step["round"], step["names"], step["owners"], step["badges"]) == (
            position.round,
            replay.names,
            position.owners,
            [str(position.armies.get(key)) for key in table.board.territories],
        ) and {row["seat"]: row["cards"] for row in step["standings"]} == position.hand_sizes

    for step in shown:
        while not is_shown(step):
            replay.follow(next(events))
        assert not re.search(r"undefined|NaN|\[object|[{}]", step["story"])
    assert (shown[-1]["owners"], shown[-1]["armies"]) == (table.position.owners, table.position.armies)
    assert bool(shown[-1]["questions"]) == bool(table.position.questions)


def test_a_page_written_in_instalments_is_the_page_written_at_once(monkeypatch, tmp_path):
    table, told = Table(5, 5, Rules(contested="choice"), player=careless_player), []
    shapes, page, tell = shapes_for(table.board), "", Narrator.tell
    monkeypatch.setattr(Narrator, "tell", lambda self, event: told.append(event) or tell(self, event))

    def update(earlier):
        """The new page, and whether the deal was told again."""
        told.clear()
        (tmp_path / "index.html").write_text(earlier, "utf-8")
        later = game_page(table.log(), shapes, "pt", path=tmp_path / "index.html")
        afresh = any(isinstance(event, ev.Dealt) for event in told)
        assert later == game_page(table.log(), shapes, "pt")
        return later, afresh

    def talk():
        table.write(Said("azul", MARKUP, table.now), Notice("replaced", "creator", table.now, "azul", "Zeca"))

    page, _ = update("")
    for change in [table.step, table.step, talk, *[table.step] * 6, talk, table.step]:
        change()
        page, afresh = update(page)
        assert not afresh
    stranger = game_page(Table(6, 5).play(1).log(), shapes, "pt")
    for damaged in page[: len(page) // 2], page.replace("colocou", "comeu"), stranger:
        assert update(damaged)[1]
    for change in lambda: table.take_back("reopen"), table.step, lambda: table.stop("draw"):
        change()
        page, afresh = update(page)
        assert afresh == (change != table.step)


def test_keys_buttons_slider_and_chart_move_through_the_game(visit, tmp_path):
    page = visit(publish(Table(3, player=careless_player).play(3), tmp_path))

    def title():
        return page.inner_text("#story h2")

    assert title() == "À espera da colocação Rodada 4"
    for key, expected in [
        ("Home", "Distribuição"),
        ("ArrowLeft", "Distribuição"),
        ("ArrowRight", "Colocação Rodada 1"),
        ("ArrowDown", "Batalhas Rodada 1"),
        ("ArrowDown", "Batalhas Rodada 2"),
        ("ArrowUp", "Batalhas Rodada 1"),
    ]:
        page.keyboard.press(key)
        assert title() == expected
    page.click("#back")
    assert title() == "Ataques Rodada 1"
    assert page.locator(".arrow.planned").count() > 0
    page.fill("#slider", "4")
    assert title() == "Colocação Rodada 2"
    page.click("#chart-armies svg", position={"x": 10, "y": 50})
    assert title() == "Distribuição"
    page.clock.install()
    page.click("#play")
    page.clock.run_for(60_000)
    assert title() == "À espera da colocação Rodada 4"
    assert page.is_visible("#play")


def test_a_tap_on_a_battlefield_opens_its_dice(visit, tmp_path):
    table = Table(3).play(1)
    battles = [event for event in table.events if isinstance(event, ev.Battle)]
    page = visit(publish(table, tmp_path))
    page.keyboard.press("ArrowLeft")
    assert page.locator(".battle").count() == len(battles)
    assert page.locator(".burst").count() == len({battle.territory for battle in battles if battle.conquest})
    battle = max(battles, key=lambda battle: len(battle.dice))
    touch(page, battle.territory)
    card = page.locator(".battle[open]").nth(
        [b for b in battles if b.territory == battle.territory].index(battle)
    )
    card.locator(".die").first.wait_for()
    faces = card.locator(".die").evaluate_all(
        "dice => dice.map(die => die.querySelectorAll('circle').length)"
    )
    assert sorted(faces) == sorted(map(int, re.findall(r"\d", battle.dice)))
    assert card.locator(".throw small").last.inner_text() == "{} × {}".format(*battle.left)
    assert Words("pt", table.board).percent(win_chance(table.board, *battle.armies)) in card.inner_text()


def test_a_long_battle_is_summed_up(visit, tmp_path):
    table = Table(3)
    table.step()
    owners = table.position.owners
    target = next(
        key for key in table.board.territories["brasil"].neighbours if owners[key] != owners["brasil"]
    )
    table.write(ev.Placed(owners["brasil"], {"brasil": 3000}), ev.Placed(owners[target], {target: 2000}))
    table.player = lambda *_: Orders(attacks=(Attack("brasil", target, 3000),))
    table.step()
    (battle,) = [event for event in table.events if isinstance(event, ev.Battle)]
    page = visit(publish(table, tmp_path))
    page.keyboard.press("ArrowLeft")
    page.click(".battle summary")
    skipped = page.inner_text(".skipped").replace(".", "")
    assert f"mais {len(battle.dice.split()) - 10} lances" in skipped
    assert page.locator(".throw").count() == 10
    assert page.locator(".throw small").last.inner_text().replace(".", "") == "{} × {}".format(*battle.left)


def test_the_end_names_winners_objectives_and_who_sat_where(visit, tmp_path):
    table = Table(3, 3)
    table.write(Named("azul", "Dona Zuleica"))
    running = publish(table, tmp_path)
    assert "Zuleica" not in visit(running).content()
    table.write(ev.Assigned("azul", table.board.objectives[4]), ev.Ended("objective", ("azul",)))
    page = visit(publish(table, tmp_path))
    story = page.inner_text("#story")
    assert "Bruno cumpriu o objetivo e venceu!" in story
    assert "Bruno é Dona Zuleica" in story
    assert "conquistar a Europa e a América do Sul, além de 1 continente à sua escolha" in story
    page.click("#language")
    assert "hold Europe and South America" in page.inner_text("#story")
    assert "Greenland" in page.text_content("#map")
    links = page.locator("footer a").evaluate_all("links => links.map(link => link.getAttribute('href'))")
    assert {"log.jsonl", "historico.txt"} <= set(links)


def test_take_backs_and_replacements_are_told(visit, tmp_path):
    page = visit(publish(eventful(), tmp_path))
    stories = page.evaluate("steps.map((_, n) => (controls.goTo(n), byId('story').textContent))")
    for words in "reabriu, com dados novos", "os mesmos dados", "Quem joga agora é Zeca":
        assert sum(words in story for story in stories) == 1
    reopening = next(index for index, story in enumerate(stories) if "reabriu" in story)
    # The attacks of round 2 and their battles were taken back, and its placement was not.
    assert ["desfeito" in story for story in stories[reopening - 3 : reopening + 2]] == [0, 1, 1, 0, 0]
    assert "terminou empatada" in stories[-1]


def test_an_edition_speaks_its_own_words(visit, tmp_path):
    page = visit(publish(Table(4, 3, edition=bundled("roma")).play(1), tmp_path))
    page.fill("#slider", "1")
    text = page.inner_text("main").lower()
    assert "legiões" in text
    assert "províncias" in text
    assert not re.search("exército|território", text)


def test_players_text_stays_text_and_fits_a_phone(visit, tmp_path):
    table = Table(3)
    table.write(
        Notice("replaced", "creator", table.now, "azul", MARKUP), Said("azul", MARKUP + "x" * 300, "?")
    )
    table.write(*(Notice(matter, "operator", table.now, "verde", "<b>") for matter in get_args(Matter)))
    page = visit(publish(table, tmp_path), PHONE, color_scheme="dark")
    assert " ".join(MARKUP.split()) + "x" * 300 in page.text_content(".said")
    assert MARKUP in page.text_content("#legend")
    assert page.locator("img").count() == 0
    assert page.locator(".notice").count() == len(get_args(Matter)) + 1
    assert not overflows(page)


def test_a_vote_is_told_in_words(visit, tmp_path):
    table = Table(3)
    table.write(Notice("voted", "player", table.now, "azul", "draw"))
    told = visit(publish(table, tmp_path), PHONE).text_content(".notice")
    assert "votou pelo empate" in told
    assert "draw" not in told


def test_a_phone_can_zoom_pan_and_pinch(visit, tmp_path):
    page = visit(publish(Table(3), tmp_path), PHONE)
    badge = page.locator('.post[data-land="alemanha"] path')
    touch(page, "alemanha")
    near = badge.bounding_box()
    assert near["height"] >= 22
    session = page.context.new_cdp_session(page)

    def gesture(*frames):
        for kind, points in zip(
            ["touchStart", "touchMove", "touchMove", "touchEnd"], [*frames, []], strict=True
        ):
            fingers = [{"x": x, "y": 150, "id": number} for number, x in enumerate(points)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    gesture([200], [170], [140])
    assert badge.bounding_box()["x"] == pytest.approx(near["x"] - 60, abs=2)
    gesture([150, 210], [140, 220], [135, 225])
    assert badge.bounding_box()["height"] == pytest.approx(1.5 * near["height"], rel=0.1)


def test_seats_have_the_outlines_that_they_have_in_the_mail(visit, tmp_path):
    outlines = visit(publish(Table(3), tmp_path)).evaluate("OUTLINES.flat(2)")
    assert outlines == pytest.approx([n for outline in _OUTLINES for point in outline for n in point])


def test_the_page_escapes_the_games_name():
    table = Table(3).play(2)
    lines = [msgspec.json.encode(replace(table.events[0], game="<b>")).decode(), *table.log()[1:]]
    page = game_page(lines, shapes_for(table.board), "en")
    assert "<title>&lt;b&gt;" in page
    with pytest.raises(ModeratorError, match="begins with a 'started' entry"):
        game_page(lines[1:], shapes_for(table.board), "en")


def test_both_languages_have_the_same_phrases():
    def blanks(words):
        if isinstance(words, str):
            return sorted(re.findall(r"\{.*?\}", words))
        return {key: blanks(value) for key, value in words.items()}

    assert blanks(page_words("pt")) == blanks(page_words("en"))
