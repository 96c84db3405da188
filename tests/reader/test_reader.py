"""What the phrase tables cannot show: line numbers, suggestions, limits, and the notation's exact text."""

import pytest

from moderator.editions.notation import write_order, write_orders
from moderator.reader.reading import Note, Problem, Remark
from moderator.reader.text import LONGEST_LINE, LONGEST_TEXT, MOST_LINES, MOST_WORDS, read_text
from moderator.rules.board import JOKER
from moderator.rules.orders import ALL, Attack, Cut, Move, Placement, Target, Trade, gather
from tests.reader.editions import EDITIONS
from tests.reader.tables import PLAYERS

CLASSIC = EDITIONS["classic"]


def read(*lines):
    return read_text(CLASSIC, PLAYERS, lines)


def test_a_problem_has_its_line_its_words_and_suggestions():
    reading = read("Oi!", "De: Brasil", "Para: Peru", "Exércitos: 2", "Peru 1; Ottamu, 2", "", "Nova 4")
    assert reading.problems == (
        Problem("unknown_name", "Ottamu, 2", "Ottamu", ("ottawa",), line=5),
        Problem("ambiguous_name", "Nova 4", "Nova", ("nova-york", "nova-guine"), line=7),
    )


def test_a_correction_says_what_was_written_and_what_was_read():
    assert read("Vlad 2, Egitp 1").remarks == (
        Remark("corrected", "Vlad", "vladivostok"),
        Remark("corrected", "Egitp", "egito"),
    )


def test_invisible_characters_do_not_split_a_name():
    reading = read("\ufeffMada\xadgascar,\xa02\u200b")
    assert (reading.orders.placements, reading.remarks) == ((Placement("madagascar", 2),), ())


def test_a_long_line_costs_only_itself():
    reading = read("Peru 1", "Brasil 1 " * LONGEST_LINE, "Egito 1")
    assert [order.territory for order in reading.orders.placements] == ["peru", "egito"]
    assert [(problem.trouble, problem.line) for problem in reading.problems] == [("too_long", 2)]


def test_a_line_at_the_limit_is_read_whole():
    count = LONGEST_LINE // 4
    assert len(read("NY1;" * count).orders.placements) == count


def test_a_message_may_be_one_long_paragraph():
    text = "paz " * LONGEST_LINE + "já"
    assert read(f"MENSAGEM Ana: {text}").notes == (Note(("vermelho",), text),)


@pytest.mark.parametrize(
    "filling",
    [
        ["z" * 1000] * (LONGEST_TEXT // 1000),
        [""] * MOST_LINES,
        [f"z{'z' * count} " + "z " * 500 for count in range(MOST_WORDS // 500)],
    ],
    ids=["characters", "lines", "words"],
)
def test_past_a_limit_the_reader_stops_and_says_so(filling):
    reading = read("Peru 1", *filling, "Egito 1")
    assert reading.orders.placements == (Placement("peru", 1),)
    assert [problem.trouble for problem in reading.problems] == ["too_long"]


@pytest.mark.parametrize(
    ("order", "portuguese", "english"),
    [
        (Placement("moscou", 2), "Moscou, 2", "Moscow, 2"),
        (Trade(), "TROCA", "TRADE"),
        (Trade(("brasil", "egito", JOKER)), "TROCA Brasil, Egito, Coringa", "TRADE Brazil, Egypt, Joker"),
        (Attack("brasil", "argelia", ALL), "Brasil > Argélia todos", "Brazil > Algeria all"),
        (Move("brasil", "peru", 2), "MOVER Brasil > Peru 2", "MOVE Brazil > Peru 2"),
        (Cut("vermelho", "moscou", 2), "CORTAR Ana Moscou 2", "CUT Ana Moscow 2"),
        (Target("egito", "azul"), "ALVO Egito Bruno", "TARGET Egypt Bruno"),
        (Target("egito"), "ALVO Egito", "TARGET Egypt"),
    ],
)
def test_the_notation(order, portuguese, english):
    assert write_order(CLASSIC, PLAYERS, "pt", order) == portuguese
    assert write_orders(CLASSIC, PLAYERS, "en", gather([order])) == [english]


@pytest.mark.parametrize("name", ["Brasil", "42", "R2", "Verde", "Bruno", "a, b"])
def test_a_name_that_would_not_read_back_gives_way_to_the_colour(name):
    names = PLAYERS | {"vermelho": name}
    assert write_order(CLASSIC, names, "pt", Target("egito", "vermelho")) == "ALVO Egito vermelho"
