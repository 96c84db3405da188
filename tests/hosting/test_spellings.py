"""One mailbox under several spellings is one person."""

import pytest

from moderator.store.rows import Address, Person
from tests.hosting.operating import refusal
from tests.hosting.playing import create, member, says, send, send_afresh, titled
from tests.paths import ISLANDS

SAME = [
    ("a.b@gmail.com", "ab@googlemail.com"),
    ("ab@gmail.com", "A.B@gmail.com"),
    ("ana@me.com", "ana@icloud.com"),
    ("ana@icloud.com", "ana@mac.com"),
    ("ana@ação.example", "ana@xn--ao-siap.example"),
    ("ana@xn--ao-siap.example", "ana@ação.example"),
]


def from_(address, message):
    """As raw bytes, as a client that writes its domain with accents would send it."""
    return bytes(message).replace(b"spelt@example.org", address.encode())


@pytest.mark.parametrize(("invited", "writing"), SAME)
def test_his_orders_count_from_either(make_world, invited, writing):
    world = make_world()
    report = world.new(players=[invited, "Bruno", "Carla"], edition=ISLANDS)[0]
    world.post(from_(writing, report.reply(report.example, From="spelt@example.org")))
    (receipt,) = world.tick()
    assert "recibo" in receipt.subject
    assert (world.home.store.submissions.count(), world.home.store.people.count()) == (1, 3)
    assert "twice" in refusal(
        world, "new", "outro", "--player", f"Ana <{invited}>", f"Bia <{writing}>", "c@x.org"
    )


@pytest.mark.parametrize(
    ("invited", "writing"), [("a.b@example.org", "ab@example.org"), ("a@me.com", "a@gmail.com")]
)
def test_other_likenesses_are_other_people(make_world, invited, writing):
    world = make_world()
    report = world.new(players=[invited, "Bruno", "Carla"], edition=ISLANDS)[0]
    assert titled(send(world, report, report.example, From=writing), "recibo") == []
    assert world.home.store.submissions.count() == 0


def test_a_fresh_mail_from_the_other_spelling_can_be_confirmed(make_world):
    world = make_world()
    report = world.new(players=["a.b@gmail.com", "Bruno", "Carla"], edition=ISLANDS)[0]
    (question,) = send_afresh(world, "ab@googlemail.com", report.example)
    send(world, question, "SIM", From="ab@googlemail.com")
    assert world.home.store.submissions.count() == 1


def test_a_creator_is_listed_at_any_spelling(make_world):
    world = create(make_world, "CRIAR jogo", creators=("ana@example.org", "b.ia@gmail.com"))
    (question,) = send_afresh(world, "bia@googlemail.com", "CRIAR outro")
    assert says(send(world, question, "SIM")[0], "outro")
    assert world.home.store.games.count() == 2


def test_two_stored_people_at_one_mailbox_keep_their_seats(make_world):
    """An older release let both spellings sit, even at one table."""
    world = make_world()
    store, twins = world.home.store, ["a.b@gmail.com", "ab@googlemail.com"]
    world.new(players=[twins[0], "Bruno", "Carla"], edition=ISLANDS)
    report = world.report("Bruno")
    second = member(world, "Bruno").person
    store.people.update(second, address=twins[1])
    store.addresses.update(store.addresses.first(person=second).id, address=twins[1])
    idle = store.people.add(Person(name="Ab", address="ab@gmail.com", language="pt"))
    store.addresses.add(Address(address=idle.address, person=idle.id))

    for spelling in (*twins, idle.address):
        send(world, world.report(twins[0]), "PASSO", From=spelling)
        send(world, report, "PASSO", From=spelling)
    first = world.table().members[0].id
    assert [each.member for each in store.submissions.find()] == [first, member(world, "Bruno").id] * 3
    assert store.people.count() == 4
