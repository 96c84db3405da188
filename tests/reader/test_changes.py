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


@pytest.mark.parametrize(
    ("first", "text", "left"),
    [
        ("Venezuela 2\nOmsk 2", "-1 Omsk, +1 Peru", {VENEZUELA, "Omsk, 1", "Peru, 1"}),
        ("Venezuela 2\nOmsk 2", "+1 Peru\n-1 Omsk", {VENEZUELA, "Omsk, 1", "Peru, 1"}),
        ("Venezuela 2\nOmsk 2", "-3 Venezuela\n-1 Omsk", {"Venezuela, 3", "Omsk, 1"}),
        ("Venezuela 2\nOmsk 2", "Coloca 1 no Peru, tirando de Omsk", {VENEZUELA, "Omsk, 1", "Peru, 1"}),
        ("Venezuela 2\nOmsk 2", "tira Omsk e põe 1 no Peru", {VENEZUELA, "Peru, 1"}),
        ("Venezuela 2\nOmsk 2", "deixa Omsk pra lá, bota tudo na Venezuela", {"Venezuela, 4"}),
        ("Venezuela 4", "Esqueci do Peru. Bota 1 desses no Peru", {"Venezuela, 3", "Peru, 1"}),
        ("Venezuela 2\nOmsk 2", "Omsk -1, Peru +1", {VENEZUELA, "Omsk, 1", "Peru, 1"}),
        ("Venezuela 2\nOmsk 2", "-2 Omsk\n-2 Peru\n+1 pro empate", {"Omsk, 2", "Peru, 2"}),
        ("Venezuela 4", "mais 1 no Peru", {"Venezuela, 4", "Peru, 1"}),
    ],
)
def test_of_armies_that_go_from_one_land_to_another(first, text, left):
    assert set(standing_after("c3p", "Carla", [first, text])) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Mais: Egito ataca Argélia com 1", {JAPAN, MOVE, ALGERIA}),
        ("deixa o Japão pra lá", {MOVE}),
        ("deixa 1 no Japão", {"Vladivostok > Japão 1", MOVE}),
        ("Esquece o do Japão, só o Sudão", {MOVE}),
        ("2 pro Sudão", {JAPAN, "MOVER Congo > Sudão 2"}),
    ],
)
def test_of_one_march_among_others(text, left):
    assert set(standing_after("c3a", "Ana", [f"{JAPAN}\n{MOVE}", text])) == left


@pytest.mark.parametrize(
    "text",
    [
        "Deixa o Japão em paz, não vou mais atacar lá",
        "é o do Japão mano, cancela esse ataque inteiro",
        "não quero mais atacar o Japão, não. O outro ataque pode deixar.",
    ],
)
def test_of_one_attack_and_not_of_all(text):
    assert standing_after("c3a", "Ana", [f"{JAPAN}\n{ALGERIA}", text]) == [ALGERIA]
