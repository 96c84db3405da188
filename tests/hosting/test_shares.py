"""Under a sending quota nobody starves another, and what waits is not lost."""

import json

import pytest

from moderator.home import limits
from tests.hosting.operating import WITH_OPERATOR, command, do
from tests.hosting.playing import (
    all_say,
    dealt,
    land,
    lands,
    member,
    placement,
    post,
    readers,
    reports,
    says,
    send,
    token,
)
from tests.hosting.test_press import said
from tests.hosting.world import letter
from tests.paths import ISLANDS


def spend(world, count):
    """As if that many more mails had just gone."""
    with world.home.change():
        mail = world.home.store.outbox.first(status="sent")
        mail.due, mail.member, mail.game, mail.report = world.now, None, None, None
        for _ in range(count):
            world.home.store.outbox.add(mail)


def crowded(make_world, spent, **options):
    """Of a quota of 100, so many are spent."""
    world = dealt(make_world, {"daily_quota": 100}, deadline="9d", **options)
    spend(world, spent - len(world.sent))
    return world


def tick(world, **later):
    return world.tick(healthy=False, **later)


def test_a_stranger_who_watches_and_leaves_delays_no_player(make_world):
    world = dealt(make_world, {"daily_quota": 100})
    for stranger in ("eve@example.org", "eve@example.net"):
        send(world, world.write_afresh(stranger, "ASSISTIR jogo"), "SIM")
    for text in ("SAIR jogo", "ASSISTIR jogo") * 11:
        for stranger in ("eve@example.org", "eve@example.net"):
            world.post(world.last(stranger, "Confirme").reply(text, Subject="[jogo]"))
        tick(world)
    assert len(world.sent) <= 3 + 2 * 25
    assert readers(all_say(world, "PASSO\nPRONTO"))[:6] == sorted(["ana", "bruno", "carla"] * 2)


def test_a_player_within_her_limits_starves_no_other_game(make_world):
    world, friends = make_world(daily_quota=500), ("Ana", "Bia", "Caio", "Davi", "Eva", "Flora")
    for game in ("um", "dois"):
        world.new(game, friends)
    world.new("jogo", ("Bruno", "Carla"), ISLANDS, 1)
    texts = [f"MENSAGEM TODOS: número {number}" for number in range(30)] + ["VOTAR PAUSA", "VOTAR NÃO"] * 6
    for text in texts:
        for game in ("um", "dois"):
            world.post(world.report("Ana", game).reply(text))
        tick(world, minutes=1)
    assert "Atlântida" in world.write("Bruno", "Atlântida 3").text
    assert readers(send(world, world.report("Bruno"), "MENSAGEM Carla: oi")) == ["bruno", "carla"]
    assert sum("lembrete" in mail.subject for mail in tick(world, hours=12)) >= 11
    assert len(world.sent) < 250
    heard = [line for mail in world.sent if mail.to.startswith("bia") for line in said(mail)]
    assert sorted(heard) == sorted(f"número {number}" for number in [*range(30)] * 2)


def test_a_fast_game_leaves_room_for_another_and_still_moves(make_world):
    world = dealt(make_world, {"daily_quota": 40})
    for number in range(3):
        world.new(f"outro{number}", (f"Davi{number}", f"Eva{number}"), ISLANDS, 1)
    while not world.home.store.outbox.count(status="queued", kind="report"):
        for who in ("Ana", "Bruno", "Carla"):
            post(world, who, "PASSO\nPRONTO")
        tick(world)
    assert len(reports(all_say(world, "PASSO\nPRONTO", ("Davi0", "Eva0"), "outro0"))) == 2
    assert reports(tick(world, hours=3))


@pytest.mark.parametrize(
    ("spent", "served"),
    [
        (60, "ana bruno carla davi eve"),
        (66, "ana bruno carla davi"),
        (72, "ana bruno carla"),
        (77, "ana bruno"),
        (89, "ana"),
        (90, ""),
    ],
)
def test_each_class_leaves_room_for_those_above(make_world, spent, served):
    world = dealt(make_world, {"daily_quota": 100})
    send(world, world.write_afresh("Davi", "ASSISTIR jogo"), "SIM")
    world.post(letter("oi", From="eve@example.org", Subject="[jogo]"))
    post(world, "Davi", "POSIÇÃO")
    post(world, "Bruno", "MENSAGEM Carla: oi")
    post(world, "Ana", "Atlântida 3")
    spend(world, spent - len(world.sent))
    mails = tick(world)
    assert sorted(set(readers(mails))) == served.split()
    assert len(set(readers(mails + tick(world, days=1)))) == 5


def test_a_mail_in_which_nothing_was_read_is_a_warning_while_he_owes_orders(make_world):
    world = crowded(make_world, 85)
    post(world, "Ana", "pode botar tudo naquele lugar de sempre")
    post(world, "Bruno", f"{land(world, 'Bruno')} 1")
    tick(world)
    post(world, "Bruno", "bom dia")
    assert tick(world) == []
    assert world.last("Ana", "resposta")


def test_a_waiting_receipt_does_not_follow_a_later_warning(make_world):
    world = crowded(make_world, 85)
    for text in (placement(world, "Ana") + "\nPRONTO", "AJUDA"):
        post(world, "Ana", text)
    assert tick(world) == []
    assert "Atlântida" in world.write("Ana", "Atlântida 3").text
    (later,) = tick(world, days=1)
    assert says(later, "Comandos que valem")


def test_a_step_does_not_wait_for_a_plain_receipt(make_world):
    world = crowded(make_world, 80)
    world.post(letter("PASSO", From="ana@example.org"))
    for who in ("Ana", "Bruno", "Carla"):
        post(world, who, "PASSO\nPRONTO")
    assert [mail.subject.split()[3] for mail in tick(world)][:1] == ["confirme"]
    assert len(reports(tick(world, hours=3))) == 3


def digest_for_bruno(world, *mails):
    for who, text in mails:
        post(world, who, text)
        assert "bruno" not in readers(tick(world))
    (digest,) = [mail for mail in tick(world, days=1) if mail.to.startswith("bruno")]
    return digest


def test_a_digest_of_one_players_messages_is_her_thread(make_world):
    world = crowded(make_world, 75)
    digest = digest_for_bruno(world, ("Ana", "MENSAGEM Bruno: paz?"), ("Ana", "MENSAGEM TODOS: guerra!"))
    assert said(digest) == ["paz?", "guerra!"]
    assert says(digest, "vai só para Ana")
    assert readers(send(world, digest, "paz")) == ["ana", "bruno"]


def test_an_answer_to_a_mixed_digest_goes_only_where_he_says(make_world):
    world = crowded(make_world, 75)
    digest = digest_for_bruno(
        world,
        ("Ana", "MENSAGEM Bruno: contra a Carla?"),
        ("Ana", "MENSAGEM Carla: contra o Bruno?"),
        ("Carla", "MENSAGEM Bruno: contra a Ana?"),
        ("Carla", "VOTAR PAUSA"),
    )
    assert said(digest) == ["contra a Carla?", "contra a Ana?"]
    for other in ("Ana", "Carla"):
        assert token(world.report(other)).encode() not in digest.raw
    (refusal,) = send(world, digest, "fechado")
    assert says(refusal, "não foi enviada")
    for who in ("Ana", "Carla"):
        world.post(digest.tap(f"Responder a {who}", f"só para {who}"))
        assert readers(world.tick()) == sorted(["bruno", who.lower()])
        assert said(world.last(who)) == [f"só para {who}"]
    assert readers(send(world, digest, "MENSAGEM Carla: fechado")) == ["bruno", "carla"]
    world.tap(digest, "Topo a pausa")
    assert member(world, "Bruno").vote == "pause"


def test_an_answer_that_may_be_about_a_vote_does_not_go_to_the_only_writer(make_world):
    world = crowded(make_world, 75)
    digest = digest_for_bruno(world, ("Ana", "MENSAGEM Bruno: paz?"), ("Carla", "VOTAR EMPATE"))
    assert readers(send(world, digest, "que ideia, a Ana vai perder")) == ["bruno"]


def test_a_digest_of_notices_takes_orders_and_one_of_public_messages_an_answer_to_all(make_world):
    world = crowded(make_world, 75, press="public")
    digest = digest_for_bruno(world, ("Ana", "VOTAR PAUSA"), ("Carla", "FÉRIAS 1"))
    assert "recibo" in world.answer(digest, f"{lands(world, 'Bruno')[0]} 1").subject
    spend(world, 75)
    digest = digest_for_bruno(world, ("Ana", "MENSAGEM TODOS: oi"), ("Carla", "MENSAGEM TODOS: olá"))
    assert says(digest, "vai para todos")
    assert readers(send(world, digest, "bom dia")) == ["ana", "bruno", "carla"]


def test_long_messages_make_several_digests_and_none_is_cut(make_world):
    world = crowded(make_world, 75)
    texts = [f"{number} {'<é> ' * 480}".strip() for number in range(limits.MESSAGES.most)]
    for text in texts:
        post(world, "Ana", f"MENSAGEM Bruno: {text}")
    tick(world)
    digests = [mail for mail in tick(world, days=1) if mail.to.startswith("bruno")]
    assert [line for mail in digests for line in said(mail)] == texts
    assert 1 < len(digests) < 6 and max(len(mail.html.encode()) for mail in digests) < 100_000


def test_a_digest_brings_no_new_key_to_an_old_address(make_world):
    world = crowded(make_world, 75)
    post(world, "Ana", "VOTAR PAUSA\nMENSAGEM Bruno: segredo")
    tick(world)
    do(world, "readdress", "jogo", "Bruno", "novo@example.org")
    post(world, "Ana", "MENSAGEM Bruno: outro segredo")
    old = [mail for mail in tick(world) + tick(world, days=1) if mail.to.startswith("bruno")]
    assert old and said(world.last("novo", "Mensage")) == ["outro segredo"]
    assert not any(token(world.report("novo")) in mail.subject or "segredo" in mail.text for mail in old)


def test_the_operator_is_told_once_and_status_shows_it(make_world):
    world = dealt(make_world, {"daily_quota": 100} | WITH_OPERATOR, deadline="9d")
    spend(world, 77)
    post(world, "Ana", "MENSAGEM Bruno: oi")
    (alert,) = tick(world)
    assert alert.to == "op@example.org" and says(alert, "daily_quota")
    post(world, "Ana", "MENSAGEM Bruno: oi de novo")
    assert world.tick() == []
    assert "Held back by daily_quota: receipt 2, chatter 2" in do(world, "status")
    assert json.loads(do(world, "status", "--json"))["held_back"] == {"receipt": 2, "chatter": 2}
    world.tick(hours=2)
    assert command(world, "status").status == 1
    assert readers(world.tick(days=1)) == ["ana", "ana", "bruno"]
    assert "Held back" not in do(world, "status")


def test_only_courtesies_lapse(make_world):
    world = crowded(make_world, 90)
    world.post(letter("oi", From="eve@example.org", Subject="[jogo]"))
    post(world, "Ana", "MENSAGEM Bruno: oi")
    for _ in range(6):
        assert tick(world) == []
        world.now += limits.COURTESY_WAIT / 4
        spend(world, 90)
    assert readers(tick(world, days=1)) == ["ana", "bruno"]
