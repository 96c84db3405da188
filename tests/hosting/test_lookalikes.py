"""Names and addresses that have the shape of a key."""

import pytest

from tests.hosting.playing import lands, readers, send, send_afresh, standing, token
from tests.hosting.test_bounces import dsn
from tests.hosting.world import World
from tests.paths import ISLANDS

NAME = "libertadores-2027"


def gives_orders(world, game, **headers):
    own = lands(world, "Ana", game)[0]
    world.write("Ana", f"{own} 1", **headers)
    return standing(world, "Ana", game) == [f"{own}, 1"]


@pytest.mark.parametrize("plus", [True, False])
@pytest.mark.parametrize("name", [NAME, f"{NAME}-mata", f"copa-{NAME}", "libertadores-1s1"])
def test_a_game(make_world, name, plus):
    world = make_world(plus_addressing=plus)
    world.new(name, edition=ISLANDS)
    assert gives_orders(world, name)
    send(world, world.report("Ana"), "MENSAGEM Bruno: paz?")
    assert readers(send(world, world.last("Bruno"), "paz")) == ["ana", "bruno"]


@pytest.mark.parametrize("subject", [f"[{NAME}] ordens", f"ordens ({NAME})", f"{NAME}"])
def test_a_game_in_a_mail_without_a_key(make_world, subject):
    world = make_world()
    world.new(NAME, edition=ISLANDS)
    own = lands(world, "Ana", NAME)[0]
    world.answer(world.write_afresh("Ana", f"{own} 1", subject), "SIM")
    assert standing(world, "Ana", NAME) == [f"{own}, 1"]


def test_a_key_that_was_renewed_still_tells_a_message_from_orders(make_world):
    world = make_world(plus_addressing=False)
    world.new(NAME, edition=ISLANDS)
    send(world, world.report("Ana"), "MENSAGEM Bruno: paz?")
    note = world.last("Bruno")
    world.write("Bruno", "RENOVAR")
    assert readers(send(world, world.answer(note, "paz"), "SIM")) == ["ana", "bruno"]


@pytest.mark.parametrize("plus", [True, False])
@pytest.mark.parametrize("address", [f"{NAME}@example.org", f"war@{NAME}.example"])
def test_the_moderators_address(tmp_path, monkeypatch, address, plus):
    monkeypatch.setattr("tests.hosting.world.ADDRESS", address)
    world = World(tmp_path, plus_addressing=plus)
    with world.home:
        world.new(edition=ISLANDS)
        assert gives_orders(world, "jogo", Delivered_To=address)
        own = lands(world, "Bruno")[0]
        world.answer(world.write_afresh("Bruno", f"{own} 1"), "SIM")
        assert standing(world, "Bruno") == [f"{own}, 1"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Cc": f"ana+{NAME}@example.org"},
        {"Delivered_To": f"{NAME}@example.org"},
        {"Subject": "Re: [jogo]", "In_Reply_To": f"<{NAME}.1@example.org>"},
    ],
    ids=str,
)
def test_another_address_or_id(make_world, headers):
    world = make_world(plus_addressing=False)
    world.new(edition=ISLANDS)
    assert gives_orders(world, "jogo", **headers)


def test_a_message_keeps_the_name_and_loses_anybodys_key(make_world):
    world = make_world()
    world.new(NAME, edition=ISLANDS)
    key = token(world.report("Carla"))
    send(world, world.report("Ana"), f"MENSAGEM Bruno: na {NAME} e na sulamericana-2028, use {key.upper()}-1")
    assert f"| na {NAME} e na sulamericana-2028, use […]\n" in world.last("Bruno").text


def test_a_stranger_may_ask_for_it_in_his_subject(make_world):
    world = make_world()
    world.new(NAME, edition=ISLANDS)
    (question,) = send_afresh(world, "Eve", "", f"ASSISTIR {NAME}")
    assert any(mail.log for mail in send(world, question, "SIM"))


def test_a_bounce_that_has_lost_our_message_id(make_world):
    world = make_world(plus_addressing=False)
    world.new(NAME, edition=ISLANDS)
    report = world.report("Bruno")
    world.post(dsn(report, head=f"Message-ID: <1@example.net>\nSubject: {report.message['Subject']}"))
    world.tick(healthy=False)
    assert world.home.store.outbox.cells("recipient", status="dead") == [("bruno@example.org",)]
