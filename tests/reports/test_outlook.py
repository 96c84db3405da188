"""What a report tells a player of his prospects, and what an inbox shows before it is opened."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from moderator.rules import events as ev
from moderator.rules.board import Objective
from tests.hosting.playing import says
from tests.hosting.world import World

SIX = ("Ana", "Bruno", "Carla", "Davi", "Eva", "Flora")
HERS = ("brasil", "peru", "argentina", "sumatra", "borneu", "nova-guine", "australia")


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path / "home")
    with world.home:
        yield world


def report_with(world, goal):
    """Ana has Oceania and all but Venezuela, where Carla has 4 armies. Bruno has the rest, 3 in India."""
    world.new()
    with world.home.change(), world.table().changing() as table:
        owners = dict.fromkeys(table.position.owners, "azul") | dict.fromkeys(HERS, "vermelho")
        table.record(ev.Dealt(owners | {"venezuela": "amarelo"}, (), 0), ev.Assigned("vermelho", goal))
        table.record(ev.Placed("amarelo", {"venezuela": 3}), ev.Placed("azul", {"india": 2}))
        table.record(ev.Placed("vermelho", {"peru": 5}), ev.Received("vermelho", ("egito",)))
        table.record(ev.Opened(1, "placement", "x", 1, ""))
    return world.write("Ana", "POSIÇÃO")


@pytest.mark.parametrize(
    ("goal", "told", "share"),
    [
        (Objective(territories=24), "Você tem 7; faltam 17.", 29),
        (Objective(territories=18, armies=2), "Você tem 1; faltam 17.", 5),
        (Objective(continents=("oceania", "america-do-sul")), "Falta a Venezuela.", 87),
        (
            Objective(continents=("oceania",), others=1),
            "Falta a Venezuela. Para completar, contei a América do Sul",
            87,
        ),
        (Objective(continents=("oceania",)), "Está tudo na sua mão", 100),
        (Objective(destroy="amarelo"), "Carla ainda tem a Venezuela.", None),
    ],
)
def test_it_tells_what_his_objective_lacks(world, goal, told, share):
    report = report_with(world, goal)
    assert says(report, told)
    assert f"width:{share}%;height" in report.html if share else "%;height:10px" not in report.html


def test_it_tells_which_continents_and_which_of_his_territories_may_fall(world):
    report = report_with(world, Objective(territories=24))
    assert says(report, "Você só precisa da Venezuela para fechar a América do Sul (+2).")
    assert says(report, "Você pode perder a Oceania (+2) se Sumatra cair.")
    dangers = report.text.partition("corre perigo ==")[2].strip().partition("\n\n")[0].splitlines()
    assert dangers == ["- Brasil (1) contra 3 de Carla: 92%", "- Sumatra (1) contra 2 de Bruno: 75%"]


def test_subject_and_preview_say_the_news_and_the_deadline_and_no_secret(world):
    opening = world.new()[0]
    assert opening.subject.startswith("[jogo] Rodada 1: colocação até ter 2/3, 9h · começou! (")
    assert opening.text.count("objetivo secreto") == 1
    for _ in range(4):
        world.play_step()
    report = world.report("Ana")
    assert "· você conquistou" in report.subject and "(nova)" in report.text
    preview = LexborHTMLParser(report.html).body.text().strip()[:400]
    assert preview.startswith("War · Você conquistou") and "Mande sua colocação até" in preview
    for mail in world.sent:
        seen = mail.subject + LexborHTMLParser(mail.html).body.text().strip()[:250]
        assert not any(secret in seen for secret in ("objetivo", "●", "■", "▲", "Coringa", "Colocar")), mail


@pytest.mark.parametrize(
    ("net", "first"), [("no", "não mandaram ordens"), ("yes", "não mandaram a colocação")]
)
def test_five_absent_players_share_a_line(world, net, first):
    world.new(players=SIX, absence=1, safety_net=net)
    world.write("Ana", world.report("Ana").example)
    world.tick(hours=25)
    report = world.report("Ana")
    missed, unseated = (
        line for line in report.text.splitlines() if "Bruno, Carla, Davi, Eva e Flora" in line
    )
    assert first in missed and "faltaram" in unseated
    assert not says(report, "não colocou nada")
