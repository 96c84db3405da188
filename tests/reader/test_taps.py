"""A question's button writes a mail of its own, which must do just what typing its number does."""

from collections import Counter

import pytest

from moderator.game.orders import rehearse
from moderator.game.views import situation_for, view_for
from moderator.mail.incoming import Letter
from moderator.reader.read import read
from moderator.reports.questions import choices
from moderator.reports.standing import written
from moderator.rules.orders import Placement
from tests.benchmarks.replies import FILES, cases_in, play, tried

# These leave a question about whichever orders stand.
SECOND_THOUGHTS = ("esquece", "na verdade só 1")
NO_LABEL = {"placements": [], "attacks": [], "moves": [], "trade": False}


def left_by(game, member, text):
    receipt = rehearse(game, member, read(Letter(tuple(text.split("\n"))), situation_for(game, member)))
    totals = Counter()
    for line in receipt.orders.lines:  # Two placements in one land are as good as their sum.
        totals.update({line.territory: line.armies} if isinstance(line, Placement) else [line])
    return totals, [each.text for each in receipt.reading.problems]


def standing_after(table, seat, mails):
    def standing(game, case):
        play(game, case)
        view = view_for(game, next(each for each in game.members if each.name == seat), "pt")
        return written(view, view.orders)

    ((_, lines),) = tried([{"table": table, "seat": seat, "mails": mails} | NO_LABEL], standing)
    return lines


def taps(game, case, language):
    """Each button's text, with what it leaves and what its number does."""
    play(game, case)
    member = next(each for each in game.members if each.name == case["seat"])
    view = view_for(game, member, language)
    for question in situation_for(game, member).questions:
        for choice in (each for each in choices(view, question) if each.number):
            yield choice.text, left_by(game, member, choice.text), left_by(game, member, str(choice.number))


def mismatches(language, every):
    cases = cases_in(FILES)[::every]
    cases += [case | {"mails": [*case["mails"], text]} for case in cases[::5] for text in SECOND_THOUGHTS]
    outcomes = tried(cases, lambda game, case: list(taps(game, case, language)))
    found = [(case["id"], *tap) for case, each in outcomes for tap in each]
    return [(name, text, tap, number) for name, text, tap, number in found if tap[0] != number[0]], len(found)


@pytest.mark.parametrize(("language", "every"), [("pt", 11), ("en", 29)])
def test_a_tap_does_what_its_number_does(language, every):
    wrong, count = mismatches(language, every)
    assert count > 300
    assert wrong == []


PLACED, ATTACKS = "Alasca 2\nChina 3\nPeru 2", "Aral > Oriente Médio 3\nAral > Índia 3\nEgito > Sudão 3"


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        (PLACED, "China, 5\nCANCELA Alasca, 2", ["China, 5", "Peru, 2"]),
        (PLACED, "Cancela Alasca, 2", ["China, 3", "Peru, 2"]),
        (PLACED, "CANCELA Alasca, 3", ["Alasca, 2", "China, 3", "Peru, 2"]),
        (PLACED, "CANCELA China, 5\nMAIS 1 na China", ["Alasca, 2", "China, 3", "Peru, 2"]),
        (
            "Brasil 7\nBrasil > Argélia 3",
            "CANCELA Brasil, 7\nMAIS 2 no Brasil",
            ["Brasil, 2", "Brasil > Argélia 3"],
        ),
        ("TROCA\nChina 11\nPeru 2", "CANCELA TROCA\nChina 5", ["China, 5", "Peru, 2"]),
        (ATTACKS, "EGITO > SUDÃO 3\nTAMBÉM CHINA > VIETNÃ 2", ["Egito > Sudão 3", "China > Vietnã 2"]),
        (
            ATTACKS,
            "CANCELA Aral > Índia 3\nmanda eles pra Moscou",
            ["Aral > Oriente Médio 3", "Aral > Moscou 3", "Egito > Sudão 3"],
        ),
    ],
)
def test_a_buttons_words_that_are_typed_or_stale_change_no_other_order(first, second, left):
    table, seat = ("d5a", "Bruno") if first == ATTACKS else ("c5p", "Carla")
    assert standing_after(table, seat, [first, second]) == left
