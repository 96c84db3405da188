"""An order that was cancelled comes back when he asks for it by name."""

import pytest

from tests.reader.test_taps import standing_after

CHINA, SUMATRA = "Índia > China 3", "Austrália > Sumatra 1"


def left_after(*mails):
    return set(standing_after("c3a", "Davi", [f"{CHINA}\n{SUMATRA}", *mails]))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("volta o ataque da China", {CHINA, SUMATRA}),
        ("quero o ataque à China de volta", {CHINA, SUMATRA}),
        ("não, esquece, mantém o da China. Pronto", {CHINA, SUMATRA}),
        ("esquece o que eu falei, volta com o ataque à China", {CHINA, SUMATRA}),
        ("Esquece o que eu disse. Volta o ataque da China", {CHINA, SUMATRA}),
        ("forget I said that, put the China attack back in", {CHINA, SUMATRA}),
        ("keep my troops in India\nREADY", {SUMATRA}),
        ("keep the peace with China. Ready", {SUMATRA}),
        ("mantém o da China fora. Pronto", {SUMATRA}),
        ("I want to back off China", {SUMATRA}),
        ("volta o ataque da China?", {SUMATRA}),
        ("mantém o movimento da Índia", {SUMATRA}),
        ("don't keep the China attack", {SUMATRA}),
        ("traz as tropas da China de volta", {SUMATRA}),
        ("Minha mãe volta da Índia hoje", {SUMATRA}),
        ("desfaz, volta o ataque da China", {CHINA, SUMATRA}),
        ("volta o ataque da China, mas só com 2", {"Índia > China 2", SUMATRA}),
        ("não volta o ataque da China", {SUMATRA}),
        ("se der volta o ataque da China", {SUMATRA}),
        ("mantém o da Austrália", {SUMATRA}),
    ],
)
def test_only_an_outright_request_brings_it_back(text, left):
    assert left_after("cancela o da China", text) == left


def test_it_comes_back_once():
    again = "volta o ataque da China"
    assert left_after("cancela o da China", again, again) == {CHINA, SUMATRA}


@pytest.mark.parametrize("text", ["*Aral", "Aral*"])
def test_a_starred_word_changes_an_order_only_after_a_yes(text):
    assert left_after("cancela o de Sumatra", text) == {CHINA}
    assert left_after("cancela o de Sumatra", text, "sim") == {"Índia > Aral 3"}


def test_a_starred_number_answers_a_question_first():
    assert left_after("PASSO", "Índia > China 1\nÍndia > Aral", "*2") == {"Índia > China 1", "Índia > Aral 2"}
