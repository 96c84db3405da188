"""A mail that comes again counts once; another under the same Message-ID is new."""

import hashlib
from datetime import timedelta
from email.utils import format_datetime

import pytest

ID = "<same@example.org>"


@pytest.fixture
def world(make_world):
    world = make_world()
    world.new()
    return world


def mail(world, text, photo=0):
    message = world.report("Ana").reply(text, Message_ID=ID, Date=format_datetime(world.now))
    if photo:
        message.add_attachment(bytes(photo), "image", "jpeg", filename="a.jpg")
    return message


def answers(world, message, **later):
    world.now += timedelta(**later)
    world.post(message)
    return len([each for each in world.tick() if each.message["In-Reply-To"] == ID])


def as_the_first_release_stored_it(world, raw):
    (row,) = world.home.store.inbox.find()
    key = hashlib.sha256(f"ana@example.org{ID}".encode()).hexdigest()
    with world.home.change():
        world.home.store.inbox.update(row.id, key=key, raw=raw)


@pytest.mark.parametrize("photo", [0, 300_000, 3_000_000], ids=["kept", "dropped", "fetched in parts"])
@pytest.mark.parametrize("old", [False, True], ids=["stored now", "stored by the first release"])
def test_the_same_mail_counts_once_and_another_is_answered(world, old, photo):
    first = mail(world, "ORDENS", photo)
    assert answers(world, first) == 1
    if old:
        as_the_first_release_stored_it(world, b"" if photo else bytes(first))
    by_another_way = b"Received: by relay\r\n" + bytes(first).replace(b"\n", b"\r\n")
    assert answers(world, first) == answers(world, by_another_way, hours=2) == 0
    others = [mail(world, "AJUDA"), mail(world, "REGRAS", photo)]
    assert [answers(world, other) for other in (*others, *others, first)] == [1, 1, 0, 0, 0]


def test_a_relay_that_changes_the_encoding_makes_no_new_mail(world):
    message = mail(world, "Posição")
    assert answers(world, message) == 1
    message.set_content("Posição", cte="base64")
    assert answers(world, message) == 0


def test_the_same_words_written_later_are_a_new_mail(world):
    assert answers(world, mail(world, "ORDENS")) == 1
    world.tick(hours=1)
    assert answers(world, mail(world, "ORDENS")) == 1
