"""What a report tells its reader."""

import io
import re
import zipfile
from random import Random

import pytest

from moderator.editions.load import bundled
from moderator.record.log import read_events
from moderator.record.standings import luck_of
from moderator.record.verify import verify
from moderator.reports.map.scene import scene_of
from moderator.reports.narration import Narrator
from moderator.reports.words import Words
from moderator.rules import events as ev
from moderator.rules.board import JOKER
from moderator.rules.odds import win_chance
from moderator.rules.position import Position
from tests.benchmarks import homes
from tests.hosting.world import World

NAMES = {"vermelho": "Ana", "azul": "Bruno"}


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path / "home")
    with world.home:
        yield world


def test_it_says_exactly_what_there_is_to_place_and_its_example_places_it_all(world):
    world.new()
    with world.home.change(), world.table().changing() as table:
        south = dict.fromkeys(table.edition.members["america-do-sul"], "vermelho")
        owners = dict.fromkeys(table.position.owners, "azul") | south | {"china": "amarelo"}
        table.record(ev.Dealt(owners, (), 0), ev.Assigned("vermelho", table.edition.fallback_objective))
        table.record(ev.Received("vermelho", ("brasil", JOKER, JOKER)), ev.Opened(1, "placement", "x", 1, ""))
    report = world.write("Ana", "POSIÇÃO")
    assert "- 3 exércitos em qualquer território seu\n- 2 exércitos só na América do Sul\n" in report.text
    assert "Mais 4, se escrever TROCA" in report.text
    assert "soma sozinho: Brasil +2" in report.text

    receipt = world.answer(report, report.example)
    assert "(!)" not in receipt.text
    assert "Trocar Brasil" in receipt.text


def test_it_tells_every_order_battle_and_die_of_the_round(world):
    world.new()
    world.play_step()
    attack_report, position = world.report("Ana"), world.table().position
    words = Words("pt", bundled())
    for land in position.held("vermelho"):
        can_attack = any(position.owners[key] != "vermelho" for key in bundled().territories[land].neighbours)
        offer = f"- {words.land(land).name}, com até {position.armies[land] - 1}\n"
        assert (offer in attack_report.text) == (can_attack and position.armies[land] > 1)

    world.play_step()
    report = world.report("Ana")
    events = read_events(report.log.splitlines())
    battles = [event for event in events if isinstance(event, ev.Battle)]
    assert len(battles) > 5
    for battle in battles:
        (told,) = Narrator(words, world.table().row.names).tell(battle)
        detail = report.text.partition(f"- {told.text}\n")[2].partition("\n")[0]
        assert words.percent(win_chance(bundled(), *battle.armies)) in detail
        faces = re.sub(r"\D", "", "".join(battle.dice.split()[:6]))
        assert re.sub(r"\D", "", detail.partition("dados")[2].partition("e mais")[0]) == faces
    for leg in (leg for event in events if isinstance(event, ev.Marched) for leg in event.legs):
        assert f"{words.land(leg.origin).name} → {words.land(leg.target).name} {leg.armies}" in report.text
    assert world.table().row.luck == pytest.approx(luck_of(bundled(), events))
    assert verify(report.log).head.chain in report.text
    order = ["Você conquistou", "Mande sua colocação", "[Mapa", "== Batalhas", "== Placar"]
    assert sorted(order, key=report.text.index) == order


def test_a_battle_shows_its_dice_and_a_long_one_is_summed_up():
    narrator = Narrator(Words("pt", bundled()), NAMES)
    (short,) = narrator.tell(ev.Battle("peru", "vermelho", "azul", (2, 1), (1, 0), "32:3 6:1"))
    assert short.text == "Peru: Ana (2) venceu Bruno (1)"
    assert short.detail == "Resta 1 · chance 75,4% · dados 3-2×3; 6×1"
    (long,) = narrator.tell(
        ev.Battle("peru", "vermelho", "azul", (3000, 9), (0, 9), " ".join(["111:666"] * 1000))
    )
    assert long.detail.endswith("1-1-1×6-6-6 e mais 994 lances, no log")
    assert len(long.detail) < 200


def test_luck_is_battles_won_beyond_the_odds():
    won = ev.Battle("peru", "vermelho", "azul", (1, 1), (1, 0), "6:1")
    assert luck_of(bundled(), [won, won]) == pytest.approx({"vermelho": 2 * 21 / 36, "azul": -2 * 21 / 36})


def test_the_map_shows_attacks_with_their_outcome():
    events = [
        ev.Marched(
            "vermelho", (ev.Leg("brasil", "peru", 2, 2, None), ev.Leg("brasil", "egito", 2, 0, "no_armies"))
        ),
        ev.Battle("peru", "vermelho", "azul", (2, 1), (2, 0), "66:1"),
    ]
    scene = scene_of(Words("pt", bundled()), "", NAMES, Position(), events)
    assert [(arrow.origin, arrow.target, arrow.armies, arrow.won) for arrow in scene.arrows] == [
        ("brasil", "peru", 2, True)
    ]
    assert scene.conquered == {"peru"}


def test_at_round_100_the_log_is_whole_and_the_mail_under_500_kb(world):
    world.now = homes.NOW
    with world.home.change():
        table = homes.deal(world.home, 0, world.home.store.editions.shelve(homes.endless_edition(), None))
        homes.play_until(table, 100, Random(0))
        world.home.store.outbox.delete()
    (report, *_) = world.tick(hours=25)
    assert "Rodada 101" in report.subject
    assert len(report.raw) < 500_000
    assert len(report.html.encode()) < 80_000
    assert verify(report.log).rounds == 101
    (attachment,) = report.message.iter_attachments()
    chronicle = zipfile.ZipFile(io.BytesIO(attachment.get_content())).read("historico.txt").decode()
    assert chronicle.count(": ataque ==") == 100
