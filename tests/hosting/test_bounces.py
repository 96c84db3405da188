"""Mail that was accepted and comes back. Postfix's own bounces are in test_own_server.py."""

import json
from datetime import timedelta

import pytest

from tests.hosting.operating import WITH_OPERATOR, command, do
from tests.hosting.playing import create, dealt, game, place, post, readers, reports, says, send, stage, token
from tests.hosting.world import ADDRESS
from tests.paths import ISLANDS

DAY = timedelta(days=1)
LOCAL = "Return-Path: <>\nReceived: from mailnull by mail.example.org with local (Exim 4.96) id 1\n"
REMOTE = "Return-Path: <>\nReceived: from mx.example.net by mail.example.org with ESMTPS id 1\n"
GMAIL = (
    "Return-Path: <>\nReceived: from mail-sor-f69.google.com by mx.google.com with SMTPS id 1\n"
    "Authentication-Results: mx.google.com; dmarc=pass header.from=googlemail.com\n"
)
SPENT = "550 5.4.5 Daily user sending quota exceeded"


def head_of(mail):
    return mail.raw.decode().partition("\n\n")[0] + "\n"


def dsn(
    mail, words="550 5.1.1 The email account does not exist", action="failed", way=REMOTE, to="", head=""
):
    return f"""{way}From: Mail Delivery System <MAILER-DAEMON@example.net>
To: {ADDRESS}
Subject: Delivery Status Notification
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

Something became of your mail.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.example.net

Final-Recipient: rfc822; {to or mail.to}
Action: {action}
Status: {words.split()[1]}
Diagnostic-Code: smtp; {words}
--b
Content-Type: text/rfc822-headers

{head or head_of(mail)}
--b--
""".encode()


def exim(mail, words, way=LOCAL):
    return f"""{way}X-Failed-Recipients: {mail.to}
From: Mail Delivery System <Mailer-Daemon@example.org>
Subject: Mail delivery failed: returning message to sender

These addresses failed:

  {mail.to}
    {words}

------ This is a copy of the message, including all the headers. ------

{mail.raw.decode()}""".encode()


def cpanel_quota(mail):
    return exim(mail, "Domain example.org has exceeded the max emails per hour (625/500). Message discarded.")


def gmail_quota(mail):
    return f"""{GMAIL}From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>
Subject: Re: {mail.message["Subject"]}
In-Reply-To: {mail.message["Message-ID"]}

You have reached a limit for sending mail. Your message was not sent.
""".encode()


def outlook(mail):
    """It has put a Message-ID of its own on our mail."""
    head = head_of(mail).replace(mail.message["Message-ID"], "<CP1P284MB07@CP1.PROD.OUTLOOK.COM>")
    return dsn(mail, "550 5.1.10 RESOLVER.ADR.RecipientNotFound", head=head)


def undelivered(world):
    return [
        (each["to"], each["fate"])
        for each in json.loads(command(world, "status", "--json").out)["undelivered"]
    ]


@pytest.fixture
def world(make_world):
    """Ana's game, which she has made by mail."""
    text = "CRIAR jogo\nCONVIDAR Bruno <bruno@example.org>\nCONVIDAR Carla <carla@example.org>"
    world = create(make_world, text, **WITH_OPERATOR)
    for who in ("Bruno", "Carla"):
        send(world, world.last(who), "ENTRAR")
    return world


@pytest.mark.parametrize(
    ("bounce", "said"),
    [
        (dsn, "o endereço não existe"),
        (outlook, "o endereço não existe"),
        (lambda mail: exim(mail, "550 No such user here"), "o endereço não existe"),
        (lambda mail: dsn(mail, "552 5.2.2 The account is over quota"), "está cheia"),
        (lambda mail: dsn(mail, "550 5.7.26 Unauthenticated mail is not accepted"), "recusados"),
    ],
)
def test_a_failure_shows_in_status_and_to_the_creator_once(world, bounce, said):
    deadline, returned = game(world).deadline, bounce(world.report("Bruno"))
    world.post(returned)
    assert readers(world.tick(healthy=False)) == ["ana", "op"]
    assert says(world.last("Ana"), "Bruno") and says(world.last("Ana"), said)
    assert "bruno@" not in world.last("Ana").text
    assert "bruno@example.org is refused: 55" in command(world, "status").err
    assert (undelivered(world), game(world).deadline) == ([("bruno@example.org", "failed")], deadline)
    world.post(returned)
    assert world.tick() == []
    assert world.write("Bruno", "PASSO")  # He has made room, and his receipt leaves.
    assert undelivered(world) == []
    do(world, "status")


def test_a_delay_is_not_a_failure(world):
    world.post(dsn(world.report("Bruno"), "451 4.4.1 No answer from host", "delayed"))
    (notice,) = world.tick()
    assert (notice.to, says(notice, "demorando")) == ("ana@example.org", True)
    assert "bruno@example.org (delayed): 451 4.4.1" in do(world, "status")
    world.post(dsn(world.report("Bruno"), "554 4.4.7 Gave up"))
    world.tick(healthy=False)
    assert undelivered(world) == [("bruno@example.org", "failed")]


def test_the_creator_hears_of_an_invitation_to_a_mistyped_address(make_world):
    world = create(make_world, "CRIAR jogo\nCONVIDAR Bruno <brunu@example.org>")
    world.post(dsn(world.last("brunu")))
    (notice,) = world.tick(healthy=False)
    assert says(notice, "Bruno (brunu@example.org)") and says(notice, "CONVIDAR")
    assert "bruno" in readers(send(world, notice, "CONVIDAR Bruno <bruno@example.org>"))
    assert (
        len(
            reports(
                send(world, world.last("bruno"), "ENTRAR") + send(world, notice, "COMPUTADORES 1\nCOMEÇAR")
            )
        )
        == 2
    )


@pytest.mark.parametrize("bounce", [cpanel_quota, gmail_quota, lambda mail: dsn(mail, SPENT, way=LOCAL)])
def test_a_spent_quota_sends_the_mail_again_and_stops_the_clock(make_world, bounce):
    world = dealt(make_world, WITH_OPERATOR)
    place(world, "PRONTO")
    mails = world.tick()
    lost = [mail for mail in mails if mail.to != "ana@example.org"]
    for mail in lost:
        world.post(bounce(mail))
    assert world.tick(healthy=False) == world.tick(minutes=30) == []
    said = command(world, "status").err
    assert ("quota is used up" in said, "refused" in said, undelivered(world)) == (True, False, [])
    again = world.tick(hours=30)
    assert {(mail.to, mail.title) for mail in lost} < {(mail.to, mail.title) for mail in again}
    assert says(world.last("op"), "quota")
    assert (stage(world), game(world).deadline >= world.now + DAY) == ((1, "attack"), True)
    do(world, "status")


@pytest.mark.parametrize(
    "bounce",
    [
        lambda mail: dsn(mail, SPENT),
        # His own server says so, and ours passes it on.
        lambda mail: dsn(mail, SPENT, way=LOCAL).replace(b"Action", b"Remote-MTA: dns; his.example\nAction"),
    ],
)
def test_a_player_cannot_gain_time_by_bouncing_his_own_report(make_world, bounce):
    world = dealt(make_world)
    deadline = game(world).deadline
    post(world, "Ana", "PASSO")
    world.post(bounce(world.report("Bruno")))
    world.tick(hours=10)
    assert readers(reports(world.tick(hours=1))) == ["bruno"]
    assert game(world).deadline == deadline


def test_a_forged_bounce_changes_nothing(make_world):
    world = dealt(make_world, WITH_OPERATOR, edition=ISLANDS)
    his, hers = world.report("Bruno"), world.report("Ana")
    own_id = hers.message["Message-ID"]
    forgeries = [
        dsn(hers, head="Message-ID: <made.up@example.org>\nSubject: [jogo] Rodada 1\n"),
        dsn(hers, head=head_of(hers).replace(token(hers), "a" * 12).replace("Subject", "X"), way=LOCAL),
        dsn(hers, head=head_of(hers).replace(own_id, own_id.replace(".", ".aa", 1))),
        dsn(his, to=hers.to),
        dsn(his, SPENT, way="Return-Path: <bruno@example.org>\n"),
        dsn(hers, "250 2.0.0 ok", "delivered"),
        gmail_quota(his).replace(b"mailer-daemon@googlemail.com", b"bruno@example.org"),
    ]
    before = world.home.store.outbox.find(), game(world)
    for forgery in forgeries:
        world.post(forgery)
    assert world.tick() == []
    assert (world.home.store.outbox.find(), game(world)) == before
    do(world, "status")
