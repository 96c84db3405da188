"""Whole ticks against loopback servers that answer as providers are documented to."""

from datetime import timedelta

import pytest

from tests.hosting.mocked import GUESTS, mocked_world
from tests.hosting.operating import command, do, run
from tests.hosting.playing import game, land, readers, reports, says, stage, standing, titled
from tests.hosting.test_servers import Hosted
from tests.paths import ISLANDS

ANA, BIA, CAIO = GUESTS
DAY = timedelta(days=1)
RELAY = "554 5.7.1 <ana@example.net>: Relay access denied"
ABOUT_THE_ACCOUNT = [
    "550 5.4.5 Daily user sending quota exceeded",
    "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException.MapiExceptionShutoff",
    "432 4.3.2 Concurrent connections limit exceeded",
    "550 5.2.251 Sender throttled due to continuous mailbox full errors",
    "550 5.2.254 Sender throttled due to continuous invalid recipient errors",
    "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException",
    "550 5.7.1 You have exceeded your daily sending limit",
    "550 Request failed; Mailbox unavailable",
    "554 6.6.0 Error sending message for delivery",
    "550 5.4.6 Unusual sending activity detected",
    "553 Relaying disallowed",
    RELAY,
    "454 4.7.1 <ana@example.net>: Relay access denied",
    "450 4.7.1 Error: too much mail from 127.0.0.1",
]


@pytest.fixture
def world(dovecot, tmp_path):
    with mocked_world(dovecot, tmp_path) as world:
        yield world


def is_foreign(recipient):
    return not recipient.endswith("@example.org")


@pytest.mark.parametrize("stage", ["MAIL", "RCPT", "DATA", "."])
@pytest.mark.parametrize("reply", ABOUT_THE_ACCOUNT)
def test_an_answer_about_the_account_blames_not_even_the_last_player(world, stage, reply):
    world.refuse(stage, reply, lambda to: to == BIA)
    do(world, "new", "jogo", "--edition", ISLANDS, "--computers", 1, "--player", ANA, BIA)
    world.tick(healthy=False)
    waiting = world.home.store.outbox.find(recipient=BIA)
    assert [(mail.status, mail.refusals) for mail in waiting] == [("queued", 0)]
    assert reply in command(world, "status").err


@pytest.mark.parametrize(
    ("stage_", "reply"),
    [("MAIL", ABOUT_THE_ACCOUNT[3]), ("RCPT", RELAY), (".", ABOUT_THE_ACCOUNT[1])]
    + [(stage, "550 5.7.0 Words that nobody has seen") for stage in ("RCPT", ".")],
)
@pytest.mark.parametrize("refused", [GUESTS, GUESTS[1:]])
def test_the_reports_are_kept_the_clock_stops_and_the_operator_is_told(world, stage_, reply, refused):
    world.deal()
    world.answer(world.report(ANA), world.report(ANA).example)
    world.refuse(stage_, reply, lambda to: to in refused)
    for _ in range(4):
        world.tick(healthy=False, hours=25)
    assert stage(world) == (1, "attack")
    assert not game(world).paused
    assert reply in command(world, "status").err
    if stage_ != "MAIL":
        assert says(world.last("op"), reply)
    world.mend()
    assert {mail.to for mail in reports(world.tick(hours=1))} >= set(refused)
    assert game(world).deadline >= world.now + DAY
    assert says(world.last("op"), reply)
    do(world, "status")


def test_a_local_players_mail_is_no_evidence_against_a_relay_denial(world):
    world.deal([ANA, "bia@example.org", "caio@example.org"])
    world.answer(world.report(ANA), world.report(ANA).example)
    world.refuse("RCPT", RELAY, is_foreign)
    world.tick(healthy=False, hours=25)
    for _ in range(2):
        world.post(world.report("bia").reply("PASSO"))
        assert "Bia" in titled(world.tick(healthy=False, hours=25), "Rodada 1")
    assert stage(world) == (1, "attack")


@pytest.mark.parametrize("refused", [[ANA], [CAIO], [ANA, BIA]])
def test_unclear_words_blame_a_recipient_once_other_mail_passes(world, refused):
    world.deal()
    for each in GUESTS:
        world.answer(world.report(each), world.report(each).example.replace("PRONTO", ""))
    world.refuse("RCPT", "550 5.7.1 Relaying denied", lambda to: to in refused)
    served = reports(world.tick(healthy=False, hours=25))
    assert {mail.to for mail in served} == set(GUESTS) - set(refused)
    assert "keeps being put off: 550" in command(world, "status").err
    world.post(served[0].reply("PASSO"))
    world.tick(hours=25)
    assert stage(world) == (2, "placement")
    world.mend()
    assert {mail.to for mail in reports(world.tick(hours=4))} == set(refused)  # Nothing was dropped.


def test_many_kept_mails_neither_hammer_the_server_nor_block_the_rest(world):
    guests = [f"p{number}@example.com" for number in range(12)]
    world.refuse("RCPT", "550 Not today", lambda to: to in guests)
    for number in range(4):
        do(world, "new", f"j{number}", "--edition", ISLANDS, "--player", *guests[3 * number : 3 * number + 3])
    do(world, "new", "jogo", "--edition", ISLANDS, "--computers", 1, "--player", ANA, BIA)
    assert readers(world.tick(healthy=False)) == ["op"]
    assert world.smtp.commands.count("RCPT") == 9
    assert readers(reports(world.tick(healthy=False, minutes=2))) == ["ana", "bia"]


@pytest.mark.parametrize(
    ("reply", "tried_at"),
    [
        ("NO [ALERT] Too many simultaneous connections", [2, 8, 28, 58]),
        ("NO [LIMIT] LOGIN Rate limit hit", [2, 8, 28, 58]),
        # HostGator says this of too many logins, too.
        ("NO [AUTHENTICATIONFAILED] Authentication failed", [2, 4, 6, 8, 14, 34]),
    ],
)
def test_a_limited_login_is_left_alone(world, reply, tried_at):
    world.deal()
    world.imap.script["LOGIN"], tries = [f"TAG {reply}"] * 99, []
    for minute in range(2, 60, 2):
        before = world.imap.connections
        world.tick(healthy=False, minutes=2)
        tries += [minute] * (world.imap.connections - before)
    assert tries == tried_at
    said = command(world, "status").err
    assert (reply[3:] in said, "password" in said) == (True, "AUTHENTICATIONFAILED" in reply)
    world.imap.script.clear()
    do(world, "retry")
    world.tick()
    do(world, "status")


def test_a_limited_smtp_login_is_left_alone(world):
    world.smtp.script["AUTH"] = ["454 4.7.0 Too many login attempts"]
    do(world, "new", "jogo", "--edition", ISLANDS, "--player", *GUESTS)
    assert world.tick(healthy=False) == world.tick(minutes=2) == []
    assert "password" not in command(world, "status").err
    assert len(world.tick(minutes=4)) == 3


def withhold(world, who, text, item="BODY.PEEK[]", game=""):
    world.imap.withheld[world.post(world.report(who, game).reply(text))] = "nil", item


@pytest.mark.parametrize("item", ["INTERNALDATE", "BODY.PEEK[]"])
def test_a_phase_waits_for_withheld_mail_while_the_rest_is_read(world, item):
    world.deal()
    withhold(world, ANA, world.report(ANA).example, item)
    world.post(world.report(BIA).reply("PASSO"))
    assert titled(world.tick(), "recibo") == ["Bia"]
    assert "message 1 of INBOX" in command(world, "status").err
    assert "Op" in titled(world.tick(healthy=False, hours=25), "attention")
    assert stage(world) == (1, "placement")
    world.imap.withheld.clear()
    assert titled(world.tick(minutes=2), "recibo") == ["Ana"]
    assert stage(world) == (1, "attack")
    do(world, "status")


def test_withheld_orders_do_not_replace_later_ones(world):
    world.deal()
    first, second = (f"{land(world, 'ana', index)} 1" for index in (0, 1))
    withhold(world, ANA, first)
    world.tick(minutes=1)
    world.answer(world.report(ANA), second)
    stood = standing(world, "ana")
    world.imap.withheld.clear()
    assert titled(world.tick(minutes=2), "recibo") == ["Ana"]
    assert stood and standing(world, "ana") == stood


def test_the_wait_ends_and_holds_no_other_game_or_later_phase(world):
    world.deal()
    world.new("outro", ["Davi", "Eva", "Rui"], ISLANDS)
    withhold(world, ANA, "PASSO")
    for who in (BIA, "Davi"):
        world.post(world.report(who).reply("PASSO"))
    world.tick()
    world.tick(healthy=False, hours=25, minutes=58)
    assert (stage(world), stage(world, "outro")) == ((1, "placement"), (1, "attack"))
    world.tick(minutes=3)
    assert stage(world) == (1, "attack")
    world.post(world.report(BIA).reply("PASSO"))
    world.tick(hours=24, minutes=2)
    assert stage(world) == (2, "placement")


def test_everyone_being_ready_waits_for_a_withheld_second_thought(world):
    world.deal()
    for who in GUESTS:
        world.post(world.report(who).reply("PASSO\nPRONTO"))
    withhold(world, ANA, "ESPERAR")
    world.tick()
    assert stage(world) == (1, "placement")
    world.imap.mail.popitem()  # The operator deletes it.
    world.tick(minutes=2)
    assert stage(world) == (2, "placement")


def file_as_cpanel(dovecot, address, tag, raw):
    with dovecot.client(address) as client:
        if not client.folder_exists(f"INBOX.{tag}"):
            client.create_folder(f"INBOX.{tag}")
        client.append(f"INBOX.{tag}", raw)


def test_orders_are_found_in_a_folder_named_after_the_tag(dovecot, tmp_path):
    hosted = Hosted(dovecot, tmp_path)
    (report,) = hosted.tick()
    tag = report.message["Reply-To"].addresses[0].username.partition("+")[2]
    file_as_cpanel(dovecot, hosted.mailbox, "Arquivo", bytes(report.reply("PASSO\nPRONTO")))
    assert hosted.tick() == []
    for text in ("PASSO", "ESPERAR"):
        file_as_cpanel(dovecot, hosted.mailbox, tag, bytes(report.reply(text)))
        assert len(hosted.tick()) == 1
        assert hosted.tick() == []
    assert hosted.stored() == 2


def test_check_notices_such_folders(world, dovecot, tmp_path):
    home, address = tmp_path / "cpanel", dovecot.address("war")
    dovecot.make_home(home, address=address, smtp=world.smtp.url)

    def take(message):
        if "+check@" in message:
            return file_as_cpanel(dovecot, address, "check", message.encode())
        return dovecot.append(address, message.encode())

    world.smtp.take = take
    result = run("--home", home, "check")
    assert result.status == 0
    assert "arrived in the folder INBOX.check" in result.out
    assert "Set plus_addressing = false" in result.out


def test_each_map_has_its_own_content_id(world):
    world.deal()
    world.answer(world.report(ANA), world.report(ANA).example)
    world.tick(hours=25)
    maps = [part for mail in reports(world.sent) for part in mail.message.walk() if part["Content-ID"]]
    pairs = {(part["Content-ID"], part.get_content()) for part in maps}
    assert len(pairs) == len(dict(pairs)) > 2
