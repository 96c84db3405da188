"""A change that speaks of his orders by kind or by continent touches just those."""

import pytest

from tests.reader.test_taps import standing_after

JAPAN, MOVE, ALGERIA = "Vladivostok > Japão 2", "MOVER Congo > Sudão 1", "Egito > Argélia 1"
ASIA, VENEZUELA = {"Omsk, 1", "Aral, 1"}, "Venezuela, 2"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Troca o ataque por este: Egito > Argélia 1. O resto continua", {ALGERIA, MOVE}),
        ("Troca o ataque por Egito ataca Argélia com 1", {ALGERIA, MOVE}),
        ("Muda o movimento: 1 do Egito pro Sudão. Mantém o resto", {JAPAN, "MOVER Egito > Sudão 1"}),
        ("Também Egito ataca Argélia com 1. Dá pra mudar o ataque pelo site?", {JAPAN, MOVE, ALGERIA}),
        ("Em vez do Japão eu prefiro atacar o Alasca", {"Vladivostok > Alasca 2", MOVE}),
        ("Esse ataque é pra tirar o Japão da Elisa", {JAPAN, MOVE}),
        ("Não, não cancela!", {JAPAN, MOVE}),
    ],
)
def test_of_his_only_attack_or_move(text, left):
    assert set(standing_after("c3a", "Ana", [f"{JAPAN}\n{MOVE}", text])) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Os 2 da Ásia vão pro Peru", {VENEZUELA, "Peru, 2"}),
        ("tira os da Ásia e põe no Peru", {VENEZUELA, "Peru, 2"}),
        ("tira os dois da Ásia", {VENEZUELA}),
        ("Os 2 da Ásia e os da Venezuela estão certos", {*ASIA, VENEZUELA}),
        ("Deixa os dois da Ásia e tira a Venezuela", ASIA),
        ("os dois da Ásia vão pro Peru, se der", {*ASIA, VENEZUELA}),
    ],
)
def test_of_what_he_placed_in_a_continent(text, left):
    assert set(standing_after("c3p", "Carla", ["Omsk 1\nAral 1\nVenezuela 2", text])) == left
