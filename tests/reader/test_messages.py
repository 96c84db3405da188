"""What would be an order outside a message is never passed on as part of one, unless FIM vouches for it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.editions.load import bundled
from moderator.mail.incoming import Letter
from moderator.reader.read import read
from moderator.reader.reading import Situation
from tests.reader.tables import PLAYERS, rows


def reading(text, split=False):
    return read(Letter(tuple(text.split("\n"))), Situation(bundled(), PLAYERS), split)


FORMS = [
    text
    for table in ("placements", "attacks", "trades-and-decisions", "tables", "commands", "mixed", "talk")
    for written, _ in rows(table)
    if (found := reading(text := written.replace("⇥", "\t").replace("⏎", "\n"))).gives_orders
    and not found.notes
    and not any(problem.of_command for problem in found.problems)
]
HEADS = [
    "MENSAGEM Bruno: vamos juntos",
    "MENSAGEM BRUNO: VAMOS JUNTOS FIM",
    "msg pra todos:",
    "Message to Ana",
]
TALK = [
    "",
    "Topa?",
    "ATÉ O FIM",
    "Abraço,",
    "Ana",
    "Se você quiser:",
    "Meu plano é este",
    "DE PARA EXERCITOS",
]


def test_no_form_of_order_hides_below_an_open_message():
    assert len(FORMS) > 500
    assert [form for form in FORMS if not reading(f"{HEADS[0]}\n\n{form}").notes[0].hides_orders] == []


@settings(max_examples=400)
@given(st.sampled_from(HEADS), st.lists(st.sampled_from(TALK), max_size=3), st.sampled_from(FORMS))
def test_nor_does_it_hide_below_whatever_the_message_says(head, talk, form):
    assert reading("\n".join([head, *talk, form])).notes[0].hides_orders


def test_split_gives_the_orders_back_and_leaves_none_in_the_message():
    for form in FORMS:
        split = reading(f"{HEADS[0]}\n\n{form}", split=True)
        assert split.orders == reading(form).orders, form
        assert not reading(split.notes[0].text).gives_orders, form


def test_talk_alone_and_a_closed_message_are_passed_on():
    for text in ("MENSAGEM Bruno: paz?\nAté a rodada 3.", "MENSAGEM Bruno: faça\nBrasil > Peru 2\nFIM"):
        (note,) = reading(text).notes
        assert not note.hides_orders


def test_a_message_for_the_moderator_is_read_and_ends_the_one_above():
    for head in ("Mensagem pro moderador: ", "Message for you:\n"):
        found = reading(f"MENSAGEM Bruno: oi\n{head}Peru 2\nFIM")
        assert (found.orders, [note.text for note in found.notes]) == (reading("Peru 2").orders, ["oi"])
