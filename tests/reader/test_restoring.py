"""An order that was cancelled comes back when he asks for it by name."""

import pytest

from moderator.game.views import view_for
from moderator.reports.standing import written
from tests.benchmarks.replies import play, tried
from tests.reader.test_taps import NO_LABEL

CHINA, SUMATRA = "Índia > China 3", "Austrália > Sumatra 1"


def left_after(*mails):
    def standing(game, case):
        play(game, case)
        view = view_for(game, next(each for each in game.members if each.name == "Davi"), "pt")
        return set(written(view, view.orders))

    case = {"table": "c3a", "seat": "Davi", "mails": [f"{CHINA}\n{SUMATRA}", *mails]} | NO_LABEL
    return tried([case], standing)[0][1]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("volta o ataque da China", {CHINA, SUMATRA}),
        ("quero o ataque à China de volta", {CHINA, SUMATRA}),
        ("não, esquece, mantém o da China. Pronto", {CHINA, SUMATRA}),
        ("esquece o que eu falei, volta com o ataque à China", {CHINA, SUMATRA}),
        ("Esquece o que eu disse. Volta o ataque da China", {CHINA, SUMATRA}),
        ("forget I said that, put the China attack back in", {CHINA, SUMATRA}),
        ("Cancela o de Sumatra. Volta o da China", {CHINA}),
        ("volta o da China e cancela o de Sumatra", {CHINA}),
        ("não volta o ataque da China", {SUMATRA}),
        ("se der volta o ataque da China", {SUMATRA}),
        ("volta o ataque da China?", {SUMATRA}),
        ("mantém o da Austrália", {SUMATRA}),
    ],
)
def test_only_an_outright_request_brings_it_back(text, left):
    assert left_after("cancela o da China", text) == left


def test_it_comes_back_once():
    again = "volta o ataque da China"
    assert left_after("cancela o da China", again, again) == {CHINA, SUMATRA}
