"""Any orders in any accepted style read back the same, and no text crashes the reader."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.editions.edition import LANGUAGES, name_of
from moderator.editions.names import fold
from moderator.editions.notation import write_order, write_orders
from moderator.reader.reading import LARGEST_NUMBER, Reading
from moderator.reader.text import read_text
from moderator.resources import data
from moderator.rules.board import JOKER
from moderator.rules.orders import ALL, Attack, Cut, Move, Placement, Target, Trade, gather
from tests.reader.editions import EDITIONS
from tests.reader.tables import FOLDER, PLAYERS, rows

STYLES = {
    Placement: (
        "{0}, {1}",
        "{0} {1}",
        "{0}\t{1}",
        "{0};{1}",
        "| {0} | {1} |",
        "{0}: {1}",
        "{0} + {1}",
        "{1} em {0}",
        "coloco {1} exércitos no {0}",
        "reforço {0} com {1}",
        "place {1} in {0}",
    ),
    Attack: (
        "{0} {1} {2}",
        "{0}, {1}, {2}",
        "{0}\t{1}\t{2}",
        "{0};{1};{2}",
        "{0} -> {1} {2}",
        "{0} → {1}: {2}",
        "DE {0} PARA {1} EXERCITOS {2}",
        "FROM {0} TO {1} ARMIES {2}",
        "De: {0}\nPara: {1}\nExércitos: {2}",
        "{0} ataca {1} com {2}",
        "ataco a {1} do {0} com {2}",
        "ataco {1} com {2} de {0}",
        "attack {1} from {0} with {2}",
    ),
    Move: ("MOVER {0} {1} {2}", "MOVE {0} > {1}, {2}", "movo {2} de {0} para {1}", "{0} > {1} {2} (mover)"),
    Trade: ("TROCA {0}, {1}, {2}", "troco {0}, {1} e {2}", "Troca:\n{0}\n{1}\n{2}", "TRADE {0} {1} {2}"),
    Cut: ("CORTAR {0} {1} {2}", "CUT {0}, {1}, {2}", "corto {2} do {0} em {1}"),
    Target: ("ALVO {0} {1}", "TARGET: {0}, {1}"),
}
IN_WORDS = {1: "um", 2: "duas", 3: "three", 14: "catorze", 20: "vinte", ALL: "todos"}
SPELLINGS = (str, str.upper, str.lower, fold, lambda text: unicodedata.normalize("NFD", text))
CHAT = ("", "", "Oi, pessoal!", "Que azar nos dados ontem.", "kkkk", "Good luck everyone")
NAMES = (
    *(
        "Ana",
        "Ana Maria",
        "ana",
        "Zoë d'Arc",
        "Jean-Luc",
        "R2",
        "7",
        "李",
        "🙂",
        "Dr. Who",
        "A, B",
        "Superior",
    ),
    *("Brasil", "Roma", "Nova", "Ana Brasil", "Farol", "Mosc", "Azul", "Red", "Preto"),
    *("Troca", "De", "Para", "Todos", "Três", "Não", "Se", "Rua", "Total", "Pronto", "O", "E", "Por", "X"),
)


def orders_on(edition, seats):
    land = st.sampled_from(list(edition.territories))
    routes = [(key, other) for key, place in edition.territories.items() for other in place.neighbours]
    number = st.integers(0, 25) | st.integers(0, LARGEST_NUMBER)
    march = st.builds(
        lambda kind, route, armies: kind(*route, armies),
        st.sampled_from([Attack, Move]),
        st.sampled_from(routes),
        number | st.just(ALL),
    )
    card, seat = land | st.just(JOKER), st.sampled_from(seats)
    return st.one_of(
        st.builds(Placement, land, number),
        march,
        st.builds(Trade, st.tuples(card, card, card) | st.just(())),
        st.builds(Cut, seat, land, number),
        st.builds(Target, land, seat | st.none()),
    )


def styled(chance, edition, names, order):
    def land(key):
        if key == JOKER:
            return "Coringa"
        place = edition.territories[key]
        return chance.choice([place.name, name_of(place, "en"), *place.aliases])

    def number(armies):
        return IN_WORDS[armies] if armies == ALL or (armies in IN_WORDS and chance.random() < 0.5) else armies

    match order:
        case Placement(territory, armies):
            cells = land(territory), number(armies)
        case Attack(origin, target, armies) | Move(origin, target, armies):
            cells = land(origin), land(target), number(armies)
        case Trade(cards) if cards:
            cells = map(land, cards)
        case Cut(seat, territory, armies):
            cells = chance.choice([names[seat], edition.colours[seat].name]), land(territory), number(armies)
        case Target(territory, rival) if rival:
            cells = land(territory), names[rival]
        case _:
            return write_order(edition, names, chance.choice(LANGUAGES), order)
    return chance.choice(STYLES[type(order)]).format(*cells)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
@settings(max_examples=60)
@given(data=st.data(), language=st.sampled_from(LANGUAGES))
def test_the_notation_reads_back_whatever_the_players_are_called(edition, data, language):
    seats = list(edition.colours)
    names = {seat: data.draw(st.sampled_from(NAMES)) for seat in seats}
    orders = gather(data.draw(st.lists(orders_on(edition, seats), max_size=8)))
    assert read_text(edition, names, write_orders(edition, names, language, orders)) == Reading(orders)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
@settings(max_examples=60)
@given(data=st.data(), chance=st.randoms(use_true_random=True))
def test_any_orders_in_any_style_read_back(edition, data, chance):
    names = dict(zip(edition.colours, PLAYERS.values(), strict=False))
    orders = data.draw(st.lists(orders_on(edition, list(names)), max_size=8))
    lines = []
    for count, order in enumerate(orders, 1):
        bullet = chance.choice(["", "", "- ", "• ", f"{count}. ", f"{count}) "])
        lines += [chance.choice(CHAT)] * chance.randrange(2)
        lines += chance.choice(SPELLINGS)(bullet + styled(chance, edition, names, order)).split("\n")
    assert read_text(edition, names, lines) == Reading(gather(orders)), lines


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
@settings(max_examples=25)
@given(data=st.data(), columns=st.permutations(range(3)), sign=st.sampled_from(["\t", " | ", ";", ",", "  "]))
def test_a_table_reads_the_same_whatever_the_order_of_its_columns(edition, data, columns, sign):
    land = st.sampled_from(list(edition.territories))
    attacks = data.draw(st.lists(st.builds(Attack, land, land, st.integers(1, 200)), max_size=5))
    lands = edition.territories
    table = [("De", "Para", "Exércitos")]
    table += [(lands[row.origin].name, lands[row.target].name, str(row.armies)) for row in attacks]
    lines = [sign.join(row[column] for column in columns) for row in table]
    assert read_text(edition, {}, lines) == Reading(gather(attacks)), lines


GRAMMAR_WORDS = sorted(set(re.findall(r"[a-z]+", (data("grammar") / "orders.lark").read_text("utf-8"))))
PHRASES = [written for table in sorted(FOLDER.iterdir()) for written, _ in rows(table.stem)]
PIECES = sorted({*GRAMMAR_WORDS, *re.findall(r"\w+|\W", " ".join(PHRASES))})


@settings(max_examples=100)
@given(st.lists(st.text(max_size=40), max_size=6), st.randoms(use_true_random=True))
def test_no_text_crashes_the_reader(noise, chance):
    lines = list(noise)
    for _ in range(20):
        pieces = re.findall(r"\w+|\W", chance.choice(PHRASES))
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(pieces) + 1)
            pieces[at : at + chance.randrange(3)] = [chance.choice([*noise, chance.choice(PIECES)])]
        lines += "".join(pieces).replace("⇥", "\t").split("⏎")
    edition = EDITIONS["classic"]
    reading = read_text(edition, PLAYERS, lines)
    assert all(1 <= problem.line <= len(lines) for problem in reading.problems)
    # Whatever was read is a well-formed order.
    assert read_text(edition, PLAYERS, write_orders(edition, PLAYERS, "pt", reading.orders)) == Reading(
        reading.orders
    )
