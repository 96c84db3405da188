"""What a report tells its reader."""

import io
import re
import zipfile
from dataclasses import replace
from random import Random

import pytest
from msgspec import structs

from moderator.editions.load import bundled
from moderator.game.views import view_for
from moderator.record.log import read_events
from moderator.record.standings import luck_of
from moderator.record.verify import verify
from moderator.reports.document import Document
from moderator.reports.map.scene import scene_of
from moderator.reports.narration import Narrator
from moderator.reports.news import tell_news
from moderator.reports.recap import Absence, show_recap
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
    assert "3 exércitos para colocar onde quiser, mais 2 na América do Sul." in report.text
    assert "Trocando suas cartas, ganha mais 4, para colocar junto." in report.text
    assert "entra sozinho: Brasil +2" in report.text

    assert "Trocar Brasil" in world.tap(report, "Trocar as cartas (+4)").text
    receipt = world.tap(report, "Usar estas ordens")
    assert "(!)" not in receipt.text
    assert "Trocar Brasil" in receipt.text


def test_it_tells_every_order_battle_and_die_of_the_round(world):
    world.new()
    world.play_step()
    attack_report, position = world.report("Ana"), world.table().position
    words = Words("pt", bundled())
    for land in position.held("vermelho"):
        can_attack = any(position.owners[key] != "vermelho" for key in bundled().territories[land].neighbours)
        offer = words("duty.origin", land=words.land(land), armies=position.armies[land] - 1)
        assert (offer in attack_report.text) == (can_attack and position.armies[land] > 1)

    world.play_step()
    report = world.report("Ana")
    events = read_events(report.log.splitlines())
    battles = [event for event in events if isinstance(event, ev.Battle)]
    assert len(battles) > 5
    for battle in battles:
        (told,) = Narrator(words, world.table().row.names).tell(battle)
        origins, detail, *_ = report.text.partition(f"- {told.text}\n")[2].split("\n")
        (march,) = (each for each in events if isinstance(each, ev.Marched) and each.seat == battle.attacker)
        for leg in (leg for leg in march.legs if leg.target == battle.territory):
            assert words("report.origin", armies=leg.armies, land=words.land(leg.origin)) in origins
        assert words.percent(win_chance(bundled(), *battle.armies)) in detail
        faces = re.sub(r"\D", "", "".join(battle.dice.split()[:6]))
        assert re.sub(r"\D", "", detail.partition("dados")[2].partition("e mais")[0]) == faces
    assert world.table().row.luck == pytest.approx(luck_of(bundled(), events))
    chain = verify(report.log).head.chain
    assert re.findall("[0-9a-f]{64}", report.text) == [chain]
    order = ["Você conquistou", "Mande sua", "Seu objetivo", "corre perigo", "[O mapa", "== Batalhas", chain]
    assert sorted(order, key=report.text.index) == order


def test_a_battle_shows_its_dice_and_a_long_one_is_summed_up():
    narrator = Narrator(Words("pt", bundled()), NAMES)
    (short,) = narrator.tell(ev.Battle("peru", "vermelho", "azul", (2, 1), (1, 0), "32:3 6:1"))
    assert short.text == "Peru: Ana (2) venceu Bruno (1)"
    assert short.detail == "Sobrou 1 · chance de Ana: 75,4% · dados 3-2×3; 6×1"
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


@pytest.mark.parametrize(("number", "most"), [(2, 200_000), (10, 200_000), (200, 400_000)])
def test_the_log_is_whole_and_the_mail_small(world, number, most):
    world.now = homes.NOW
    with world.home.change():
        table = homes.deal(world.home, 0, world.home.store.editions.shelve(homes.endless_edition(), None))
        homes.play_until(table, number, Random(0))
        world.home.store.outbox.delete()
    reports = world.tick(hours=25)
    assert max(len(report.raw) for report in reports) < most
    assert max(len(report.html.encode()) for report in reports) < 80_000
    assert verify(reports[0].log).rounds == number + 1
    story, packed = (part.get_content() for part in reports[0].message.iter_attachments())
    assert f"== Rodada {number}: ataque ==" in story
    assert ("só as últimas rodadas" in story) == (story.count(": ataque ==") < number) == (number > 2)
    if number == 10:
        assert zipfile.ZipFile(io.BytesIO(packed)).read("historico.txt").count(b": ataque ==") == number


def redealt(world, held, armies, phase):
    """Ana, in red, has these lands, and Bruno the rest."""
    world.new()
    with world.home.change(), world.table().changing() as table:
        owners = dict.fromkeys(table.position.owners, "azul") | {"china": "amarelo"}
        owners |= dict.fromkeys(held, "vermelho")
        table.record(ev.Dealt(owners, (), 0), ev.Assigned("vermelho", table.edition.fallback_objective))
        for land, count in armies.items():
            table.record(ev.Placed(owners[land], armies={land: count - 1}))
        table.record(ev.Opened(1, phase, "x", 1, ""))
    return world.write("Ana", "POSIÇÃO")


def test_where_no_land_can_win_alone_a_joint_attack_is_suggested(world):
    report = redealt(
        world, ("peru", "argentina"), {"peru": 3, "argentina": 3, "brasil": 2, "venezuela": 5}, "attack"
    )
    assert "nenhum ataque" not in report.text
    assert "somando 4 contra 2" in world.tap(report, "Usar estas ordens").text


def test_a_bonus_that_is_left_over_is_named_and_one_tap_places_it(world):
    redealt(world, (*bundled().members["america-do-sul"], "moscou"), {}, "placement")
    receipt = world.write("Ana", "Moscou 3")
    assert "tem lugar certo: 2 na América do Sul" in " ".join(receipt.text.split())
    assert "(!)" not in world.tap(receipt, "Colocar o que falta").text


@pytest.mark.parametrize(
    "text", ["reforça o Peru com o que tem no Brasil", "defende o Peru com o que sobrar no Brasil"]
)
def test_a_land_is_reinforced_from_the_one_named_after_the_amount(world, text):
    redealt(world, ("peru", "brasil"), {"peru": 3, "brasil": 5}, "attack")
    assert "Mover 4 do Brasil para o Peru" in world.write("Ana", text).text


@pytest.mark.parametrize(
    "text", ["qual a chance de Brasil contra Peru?", "qual a chance se eu atacar o Peru do Brasil com 4?"]
)
def test_a_question_about_the_odds_gets_them_and_gives_no_order(world, text):
    redealt(world, ("brasil",), {"brasil": 5}, "attack")
    assert "de chance contra 1 de Bruno" in world.write("Ana", text).text
    assert "Nenhuma ordem" in world.write("Ana", "ORDENS").text


def test_a_land_that_changed_hands_twice_is_told_by_who_has_it_now(world):
    world.new()
    table = world.table()
    land = table.position.held("amarelo")[0]
    battles = [
        ev.Battle(land, *sides, (1, 1), (1, 0), "6:1")
        for sides in (("vermelho", "amarelo"), ("azul", "vermelho"))
    ]
    told = {}
    for member in table.players:
        view = view_for(table, member, "pt")
        view = replace(
            view, position=structs.replace(view.position, owners={**view.position.owners, land: "azul"})
        )
        tell_news(doc := Document(view.words), view, member.seat, battles, False)
        told[member.name] = doc.headline, *doc.preview
    name = view.words("mail.plain", text=view.words("subject.won_one", land=view.words.land(land))).partition(
        " "
    )[2]
    assert told["Ana"] == (
        "seu ataque não passou",
        f"Você chegou a tomar {name}, mas Bruno tomou em seguida.",
    )
    assert told["Bruno"] == (f"você conquistou {name}", f"Você conquistou {name}.")
    assert told["Carla"] == (f"você perdeu {name}", f"Você perdeu {name} para Bruno.")


def test_a_large_stack_is_suggested_against_several_weak_neighbours(world):
    report = redealt(world, ("argentina",), {"argentina": 10}, "attack")
    assert report.example.splitlines() == ["Argentina > Brasil 4", "Argentina > Peru 5", "PRONTO"]
    assert "tudo certo" in world.tap(report, "Usar estas ordens").subject


@pytest.mark.parametrize("is_tapped", [True, False])
def test_a_bonus_that_was_put_outside_its_continent_has_a_way_back(world, is_tapped):
    redealt(world, (*bundled().members["america-do-sul"], "moscou"), {}, "placement")
    receipt, label = world.write("Ana", "Moscou 5"), "Pôr o bônus no lugar certo"
    typed = "\n".join(receipt.spelled(label))
    receipt = world.tap(receipt, label) if is_tapped else world.answer(receipt, typed)
    assert "Colocar 3 em Moscou" in receipt.text
    assert "se perde" not in receipt.text and "a mais do que tem" not in receipt.text


def test_a_void_move_is_told_apart_from_those_that_happened():
    legs = (ev.Leg("brasil", "peru", 2, 2, None), ev.Leg("brasil", "argentina", 1, 0, "no_armies"))
    (item,) = Narrator(Words("pt", bundled()), {"azul": "Ana"}).tell(ev.Moved("azul", legs))
    assert item.text == "Ana remanejou: Brasil → Peru 2."
    assert "Argentina 1 não vale" in item.detail


def test_the_recap_names_the_same_taker_as_the_report(world):
    world.new()
    table = world.table()
    sides = (("azul", "vermelho"), ("amarelo", "azul"))
    battles = [ev.Battle("peru", *each, (1, 1), (1, 0), "6:1") for each in sides]
    view = view_for(table, table.players[0], "pt")
    show_recap(doc := Document(view.words), view, Absence(battles, -1))
    assert doc.blocks[-1].items[0].detail == "Perdeu o Peru para Carla."
