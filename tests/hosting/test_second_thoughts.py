"""What follows a first receipt: a change, going back, asking what stands, and being done."""

import pytest

from tests.hosting.playing import is_ready, says, standing
from tests.hosting.tables import RestoredWorld

FIRST = ["Venezuela, 2", "Omsk, 2"]


@pytest.fixture
def world(tmp_path):
    world = RestoredWorld("c3p", tmp_path / "home")
    world.say("Carla", "\n".join(FIRST))
    return world


def then(world, text):
    return world.answer(world.last("Carla"), text)


def test_a_whole_new_placement_is_shown_as_a_change(world):
    receipt = then(world, "Venezuela 3, Peru 1")
    assert says(receipt, "Era Venezuela, 2; agora é Venezuela, 3") and says(receipt, "Saiu: Omsk, 2")
    assert not says(receipt, "(!)") and {"Pronto!", "Desfazer"} <= {*receipt.buttons}
    assert "Desfazer" not in world.tap(receipt, "Desfazer").buttons
    assert says(then(world, "Peru 3"), "deixaram de valer")


@pytest.mark.parametrize(
    ("first_line", "labels"),
    [
        ("", ["Menos 2 na Venezuela", "Menos 2 em Omsk"]),
        ("LANGUAGE English", ["2 fewer in Venezuela", "2 fewer in Omsk"]),
    ],
)
@pytest.mark.parametrize(
    ("tapped", "left"), [(0, {"Venezuela, 1", "Omsk, 2", "Peru, 1"}), (1, {"Venezuela, 3", "Peru, 1"})]
)
def test_one_tap_takes_back_an_excess(world, first_line, labels, tapped, left):
    receipt = then(world, f"{first_line}\nVenezuela 3\nOmsk 2\nPeru 1")
    assert [label for label in receipt.buttons if "2" in label] == labels
    world.tap(receipt, labels[tapped])
    world.tap(receipt, labels[tapped])
    assert set(standing(world, "Carla", "copa")) == left


@pytest.mark.parametrize(
    "text",
    [
        "Ah, que se dane, volta como estava",
        "Never mind, go back to what I had before",
        "Por gentileza, ignorem meu último e-mail",
        "opa, esquece isso que eu acabei de falar",
    ],
)
def test_he_goes_back_in_his_own_words(world, text):
    then(world, "Peru 4")
    then(world, text)
    assert standing(world, "Carla", "copa") == FIRST


@pytest.mark.parametrize(
    ("between", "text", "goes_back"),
    [
        ("", "Fiz besteira. Deixe do jeito que tava antes", True),
        ("", "vamos voltar à versão original", True),
        ("", "ia mudar, mas deixa como tava", False),
        ("", "deixa como tava?", False),
        ("", "deixa a Venezuela como tava", False),
        ("aumenta aquele lá", "deixa como tava", False),
    ],
)
def test_as_it_was_is_before_the_change_in_his_last_mail(world, between, text, goes_back):
    for each in filter(None, ("Peru 4", between, text)):
        then(world, each)
    assert standing(world, "Carla", "copa") == (FIRST if goes_back else ["Peru, 4"])


@pytest.mark.parametrize("text", ["como q ficou?", "What do I have so far?", "ainda to como pronta?"])
def test_he_asks_what_stands(world, text):
    answer = then(world, text)
    assert says(answer, "Colocar 2 em Omsk") and not says(answer, "Não achei")


@pytest.mark.parametrize(
    ("text", "is_done"),
    [
        ("Por mim é isso", True),
        ("Então pode deixar assim, não vou mexer mais.", True),
        ("hoje não vou mexer mais, amanhã eu vejo", False),
        ("por mim é isso por enquanto", False),
        ("ah, era isso, valeu", False),
        ("Era isso, gurizada", True),
        ("isso, fui", True),
        ("não vou mexer mais na Venezuela", False),
        ("Não era isso", False),
        ("Era isso?", False),
    ],
)
def test_he_is_done_in_his_own_words(world, text, is_done):
    then(world, text)
    assert is_ready(world, "Carla", "copa") == is_done


def test_a_land_that_awaits_him_is_no_request_for_time(world):
    assert not says(then(world, "Peru 4. A Oceania me espera."), "espera por você")
