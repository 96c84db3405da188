"""A game worth showing: links to its moments, and the story of one that has ended."""

import re

import pytest

from moderator.editions.load import bundled
from moderator.record.history import folded
from moderator.reports.archive.story import highlights
from moderator.reports.words import Words
from moderator.rules import events as ev
from moderator.rules.odds import win_chance
from tests.hosting.world import World
from tests.record.logs import Table
from tests.reports.browser import PHONE, publish

SITE = "https://example.org/war"


def title(page):
    return page.inner_text("#story h2").strip()


def arrives_at(page, expected):
    page.wait_for_function(
        "text => document.querySelector('#story h2').innerText.trim() === text", arg=expected
    )


def test_every_step_and_battle_has_a_link_and_the_back_button_retraces_them(visit, tmp_path):
    url = publish(Table(3).play(2), tmp_path)
    page = visit(url, PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.tap("#back")
    assert page.url == f"{url}#r2-battles"
    page.locator(".battle summary").nth(2).tap()
    assert page.url == f"{url}#r2-battles-3"
    page.tap("#share")
    page.wait_for_selector("text=Link copiado")
    shared = visit(page.evaluate("navigator.clipboard.readText()"), PHONE)
    assert shared.inner_text(".battle[open]") == page.inner_text(".battle[open]")
    assert 0 < shared.locator(".battle[open] .die").first.bounding_box()["y"] < 664
    page.tap("#back")
    for expected, opened in (
        ("Batalhas Rodada 2", 1),
        ("Batalhas Rodada 2", 0),
        ("À espera da colocação Rodada 3", 0),
    ):
        page.go_back()
        page.wait_for_function("n => document.querySelectorAll('.battle[open]').length === n", arg=opened)
        arrives_at(page, expected)
    lost = visit(f"{url}#r9-attack", PHONE)
    assert "ainda não tem esse momento" in lost.inner_text("#warning")


def test_a_link_follows_the_step_that_stands_after_a_take_back(visit, tmp_path):
    table = Table(3).play(1)
    table.take_back("reopen")
    page = visit(f"{publish(table.play(1), tmp_path)}#r1-battles", PHONE)
    assert "desfeito" not in page.inner_text("#story")
    names = page.evaluate(
        "steps.flatMap(step => [step.id, ...step.lines.filter(l => l.fight).map(l => l.moment)])"
    )
    assert len(names) == len(set(names))


def test_the_highlights_are_of_the_play_that_stands():
    table = Table(3, 4).play(3)
    table.take_back("reopen")
    table.play(60)
    story = {
        item.text.partition(":")[0]: name for item, name in highlights(Words("pt", bundled()), table.events)
    }
    battles, held, number = {}, {}, 0
    owners = {}
    for event in folded(table.events):
        if isinstance(event, ev.Dealt):
            owners = dict(event.owners)
        elif isinstance(event, ev.Opened):
            number, count = event.round, 0
        elif isinstance(event, ev.Battle):
            battles[f"r{number}-battles-{(count := count + 1)}"] = event
            owners |= {event.territory: event.attacker} if event.conquest else {}
        held[number] = {seat: list(owners.values()).count(seat) for seat in table.seats}
    chances = {name: win_chance(table.board, *battle.armies) for name, battle in battles.items()}
    assert chances[story["A maior sorte"]] == min(chances[name] for name in battles if battles[name].won)
    assert chances[story["O maior azar"]] == max(chances[name] for name in battles if not battles[name].won)
    losses = {name: sum(battle.armies) - sum(battle.left) for name, battle in battles.items()}
    assert losses[story["A maior batalha"]] == max(losses.values())
    (winner,), turn = table.position.ended.winners, int(re.search(r"\d+", story["A virada"])[0])
    behind = [
        n for n, counts in held.items() if sum(count >= counts[winner] for count in counts.values()) > 1
    ]
    assert turn == max(behind) + 1


def test_a_game_without_a_battle_has_no_highlights():
    table = Table(3)
    table.stop("aborted")
    assert highlights(Words("pt", bundled()), table.events) == []


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("story") / "home", public_url=SITE)
    with world.home:
        world.new(rounds=3)
        world.play_out()
        yield world


def local(world, url):
    return url.replace(SITE, (world.path / "games").as_uri())


def test_reports_link_to_their_own_moment(visit, finished):
    reports = [mail for mail in finished.sent if mail.to == "ana@example.org" and mail.log]
    links = [re.search(r"Rever[^:]*: (\S+)", mail.text)[1] for mail in reports]
    titles = [title(visit(local(finished, url), PHONE)) for url in [*links[:3], links[-1]]]
    assert titles == ["Distribuição", "Colocação Rodada 1", "Batalhas Rodada 1", "Fim de jogo Rodada 3"]


def test_the_page_opens_with_the_story_that_the_last_mail_tells(visit, finished):
    mail, page = finished.report("Ana"), visit((finished.path / "games/jogo/index.html").as_uri(), PHONE)
    winner = finished.table().row.names[finished.table().position.ended.winners[0]]
    assert winner in page.inner_text(".ended")
    assert f"Objetivo de {winner}" in page.inner_text(".ended + .assigned")
    count = page.locator(".highlight").count()
    assert page.locator(".assigned").count() == 3
    assert count >= 3  # So short a game may have had no upset of one kind.
    for sentence in page.locator("#story .card p").all_inner_texts():
        assert sentence.strip() in mail.text
    for number in range(count):
        card = page.locator(".highlight").nth(number)
        heading, detail = card.locator("p").all_inner_texts()
        link = re.search(rf"{SITE}\S+{card.get_attribute('href')}(?!\S)", mail.text)[0]
        assert f'href="{link}"' in mail.html
        card.tap()
        arrives_at(page, f"Batalhas Rodada {heading.split()[-1]}")
        if number:
            assert page.inner_text(".battle[open] bdi") in detail
        page.go_back()
        arrives_at(page, "Fim de jogo Rodada 3")
