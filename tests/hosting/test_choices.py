"""Decisions answered in a player's own words, and answers that come late or twice."""

import pytest

from moderator.rules.events import Decided
from tests.hosting.deciding import ask_for_a_cut, ask_for_a_target
from tests.hosting.playing import (
    all_say,
    dealt,
    events,
    front,
    game,
    is_ready,
    land,
    lands,
    place,
    placement,
    post,
    says,
    stage,
    standing,
)
from tests.hosting.tables import RestoredWorld
from tests.hosting.test_takeback import undo


@pytest.fixture
def cutting(world):
    """Ana has asked for 4, 3 and 3 armies, which is 3 too many. Gives the chooser, and those lands."""
    names = lands(world, "Ana")[:3]
    place(world, "PRONTO", players=["Bruno", "Carla"])
    post(world, "Ana", "{} 4\n{} 3\n{} 3".format(*names))
    world.tick(hours=25)
    (question,) = game(world).position.questions
    assert question.armies == 3
    return game(world).names[question.chooser], names


@pytest.mark.parametrize(
    ("text", "cuts"),
    [
        ("{0}", [3, 0, 0]),
        ("corta na {1} pfv\n\nEnviado do meu iPhone", [0, 3, 0]),
        ("tira 2 da {0} e 1 da {1}", [2, 1, 0]),
        ("1 da {0} e o resto da {2}", [1, 0, 2]),
        ("um de cada", [1, 1, 1]),
        ("{1} não, {2}", [0, 0, 3]),
        ("deixa a {0} quieta e tira da {1}", [0, 3, 0]),
        ("pode ser a sugestão", [0, 0, 3]),
        ("qualquer um menos a {2}", None),
        ("na {2} não", None),
        ("{0} ou {1}", None),
        ("se eu cortar na {0} ela fica com quantos?", None),
        ("amanhã eu ataco a {0}", None),
        ("{0}, 2\n{1}, 1", [2, 1, 0]),
        ("corta na {0}, 1\nvaleu", [1, 0, 0]),
        ("corta 2 da {0} e 1 da {1} pra ela não fechar a Europa", [2, 1, 0]),
        ("corta 3", None),
        ("corta na {0}, não", None),
        ("não ligo o pc hoje", None),
        ("Boa sorte na {1}, Ana", None),
        ("tanto faz, só não corta na Europa", None),
        ("não é tanto faz", None),
        ("ela fica com {0} 4 e {1} 3", None),
        ("{0} de 4 pra 1", None),
    ],
)
def test_a_cut_takes_a_name_and_a_doubt_gets_the_buttons_again(world, cutting, text, cuts):
    chooser, names = cutting
    receipt = world.write(chooser, text.format(*names))
    meant = [f"CORTAR Ana {name} {count}" for name, count in zip(names, cuts or (), strict=False) if count]
    assert [line for line in standing(world, chooser) if "CORTAR" in line] == meant
    assert not says(receipt, "linhas corrigidas")
    assert sum(label.startswith("Cortar") for label in receipt.buttons) == (0 if cuts else 3)
    world.tick(minutes=16)
    assert stage(world) == (1, "attack" if cuts else "decision")


def test_a_cut_that_falls_short_says_so_and_can_be_completed(world, cutting):
    chooser, (first, second, last) = cutting
    assert says(world.write(chooser, f"corta 2 da {first}"), f"o corte fica: {first} 2, {last} 1")
    assert not says(world.write(chooser, f"corta 1 da {second}"), "o corte fica")
    assert standing(world, chooser)[1:] == [f"CORTAR Ana {first} 2", f"CORTAR Ana {second} 1"]
    assert says(world.write(chooser, f"corta 2 da {first} e 3 da {last}"), "Só há 3 para cortar")


@pytest.mark.parametrize("text", ["cancela o corte", "ok, respondo amanhã", "obrigada"])
def test_a_mail_that_chooses_nothing_does_not_confirm_a_cut(world, cutting, text):
    chooser, names = cutting
    world.write(chooser, f"CORTAR Ana {names[0]} 3\nESPERAR")
    world.write(chooser, text)
    world.tick(minutes=16)
    assert stage(world) == (1, "decision")


def test_a_line_that_cannot_be_read_beside_a_cut_is_told_of(world, cutting):
    chooser, names = cutting
    for line in ("CORTAR Ana Isxyz 1", " ".join(front(world, chooser))):
        assert says(world.write(chooser, f"CORTAR Ana {names[0]} 2\n{line}"), line)
        assert not is_ready(world, chooser)


def test_a_pass_answers_the_first_report_of_a_phase_that_was_reopened(make_world):
    world = dealt(make_world)
    world.play_step()
    report = world.report("Ana")
    all_say(world, "PASSO\nPRONTO")
    undo(world, "--reopen")
    assert says(world.answer(report, "PASSO\nPRONTO"), "passou a vez")


def test_indifference_ends_the_wait(world, cutting):
    assert says(world.write(cutting[0], "pra mim tanto faz"), "o corte sai do fim da lista")
    world.tick(minutes=16)
    assert stage(world) == (1, "attack")


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("{rival}", "rival"),
        ("vou direto no {owner}", "owner"),
        ("{owner}, foi mal, vou no {rival}", "rival"),
        ("O {rival} tá forte demais, vou no {owner}", "owner"),
        ("{rival}, vou te poupar", None),
        ("{rival} não", None),
        ("{rival} não, {owner}", "owner"),
        ("Boa, {rival}!", None),
        ("no {rival}, de jeito nenhum", None),
        ("Primeiro o {rival}, depois com o que sobrar pego o {owner}", None),
        ("Valeu, {owner}", None),
        ("{rival}, me espera", None),
        ("{owner} vai no churrasco?", None),
    ],
)
def test_a_target_takes_a_name(make_world, text, chosen):
    world = dealt(make_world, contested="choice")
    chooser, answer = ask_for_a_target(world)
    (owner,) = {"Ana", "Bruno", "Carla"} - {chooser, rival := answer.split()[-1]}
    world.write(chooser, text.format(owner=owner, rival=rival))
    world.tick(minutes=16)
    decided = [line for event in events(world, Decided) for line in event.targets]
    assert [("rival" if line.rival else "owner") for line in decided] == [chosen] * bool(chosen)


@pytest.mark.parametrize("text", ["PASSO", "PRONTO", "passo\npronto"])
@pytest.mark.parametrize("step", ["placement", "decision"])
def test_a_bare_word_for_a_step_that_has_closed_costs_no_attack(make_world, text, step):
    world = dealt(make_world)
    opening = {who: world.report(who) for who in ("Bruno", "Carla")}
    who = ask_for_a_cut(world)
    old = world.report(who) if step == "decision" else opening[who]
    world.tick(hours=7)
    receipt = world.answer(old, text)
    assert says(receipt, "não vale para esta") and "Não atacar" in receipt.buttons
    assert not is_ready(world, who)

    world.answer(old, "{} > {} 1".format(*front(world, who)))
    world.answer(old, text)
    assert (len(standing(world, who)), is_ready(world, who)) == (2, text == "PRONTO")


def test_a_second_tap_neither_adds_nor_undoes_again(world):
    receipt = world.write("Ana", placement(world, "Ana", extra=-2))
    before, label = standing(world, "Ana"), next(each for each in receipt.buttons if "Mais 2" in each)
    changed = world.tap(receipt, label)
    assert says(world.tap(receipt, label), "duas vezes")
    assert standing(world, "Ana") == [f"{land(world, 'Ana')}, 7"]
    world.tap(changed, "Desfazer")
    world.tap(changed, "Desfazer")
    assert standing(world, "Ana") == before
    world.tap(receipt, label)
    assert standing(world, "Ana") != before


def test_each_button_cuts_the_whole_excess(world):
    place(world, "PRONTO", players=["Bruno", "Carla"])
    post(world, "Ana", "{} 4\n{} 4\n{} 4".format(*lands(world, "Ana")))
    world.tick(hours=25)
    report = world.report(game(world).names[game(world).position.questions[0].chooser])
    cuts = [report.tap(label).get_content().split("\n") for label in report.buttons if "Cortar" in label]
    assert [sum(int(line.split()[-1]) for line in lines if line) for lines in cuts] == [5, 5, 5]


def test_a_choice_of_target_suggests_the_land_and_tells_of_no_danger_that_is_over(make_world):
    world = dealt(make_world, contested="choice")
    chooser, _ = ask_for_a_target(world)
    report = world.report(chooser)
    assert "corre perigo" not in report.text
    assert says(world.answer(report, f"{report.example}\nESPERAR"), "Ir direto contra")


@pytest.mark.parametrize("in_the_bonus", [2, 3])
def test_no_button_cuts_what_a_continents_bonus_pays_for(tmp_path, in_the_bonus):
    world = RestoredWorld("c5p", tmp_path / "home")
    world.say("Carla", f"Peru {in_the_bonus}\nChina 4\nAral 3")
    world.tick(hours=25)
    labels = [label for label in world.report("Davi").buttons if "Cortar" in label]
    assert [label for label in labels if "Peru" in label] == ["Cortar 1 no Peru e 2 em Aral"][
        : in_the_bonus - 2
    ]
    assert {sum(int(word) for word in label.split() if word.isdigit()) for label in labels} == {in_the_bonus}


def test_a_button_cancels_no_order_that_is_already_gone(tmp_path):
    world = RestoredWorld("d2p", tmp_path / "home")
    world.say("Carla", "2 china 2 india")
    (question,) = world.say("Carla", "india nao, inglaterra* corretor maldito")
    world.tap(question, "1) Inglaterra, 2")
    assert standing(world, "Carla", "copa") == ["China, 2", "Inglaterra, 2"]
