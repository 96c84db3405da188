"""Whole ticks against servers that misbehave."""

import json
from datetime import UTC, datetime, timedelta
from email import message_from_bytes

import pytest

from moderator.home.home import Home
from moderator.mail.transport import ServerTrouble, Undelivered
from tests.hosting.operating import WITH_OPERATOR, command, do, run
from tests.hosting.outages import DOWN, Servers
from tests.hosting.playing import dealt, game, place, post, reports, stage, titled
from tests.hosting.world import Mail, letter
from tests.mock_servers import USER, MockSmtp
from tests.paths import ISLANDS

DAY = timedelta(days=1)


class Hosted:
    """A game on Dovecot, by the command line."""

    def __init__(self, dovecot, path, *others, **settings):
        self.server, self.path, self.ana = dovecot, path, dovecot.address("ana")
        self.mailbox = dovecot.make_home(path, **settings).address
        seats = ["--computers", 2 - len(others), "--player", self.ana, *others]
        assert self.run("new", "jogo", "--edition", ISLANDS, *seats).status == 0

    def run(self, *arguments, **later):
        return run(
            "--home", self.path, "--now", (datetime.now(UTC) + timedelta(**later)).isoformat(), *arguments
        )

    def tick(self):
        """Returns Ana's new mail."""
        assert self.run("tick") == (0, "", "")
        return [Mail(raw) for raw in self.server.new_mail(self.ana)]

    def stored(self):
        with Home(self.path) as home:
            return home.store.inbox.count()


def test_duplicates_opened_mail_junk_and_a_renumbered_folder(dovecot, tmp_path):
    hosted = Hosted(dovecot, tmp_path)
    (report,) = hosted.tick()
    first, second, third = (bytes(report.reply(text)) for text in ("PASSO", "ESPERAR", "PASSO\nPRONTO"))
    dovecot.send(hosted.ana, hosted.mailbox, first, first)
    assert len(dovecot.new_mail(hosted.mailbox)) == 2  # The operator opens both.
    assert len(hosted.tick()) == 1
    dovecot.append(hosted.mailbox, first, second, folder="Junk")
    assert len(hosted.tick()) == 1
    with dovecot.client(hosted.mailbox) as client:
        validity = client.folder_status("Junk")[b"UIDVALIDITY"]
        client.delete_folder("Junk")
    dovecot.append(hosted.mailbox, third, second, folder="Junk")
    with dovecot.client(hosted.mailbox) as client:
        assert client.folder_status("Junk")[b"UIDVALIDITY"] != validity
    assert [mail.subject.split()[3] for mail in hosted.tick()] == ["recibo", "colocação"]
    assert hosted.stored() == 3


def test_unrelated_mail_is_not_stored_answered_or_altered(dovecot, tmp_path):
    hosted, stranger = Hosted(dovecot, tmp_path), dovecot.address("tia")
    old = bytes(letter("AJUDA", From=hosted.ana, Subject="[jogo]"))
    dovecot.append(hosted.mailbox, old, arrived=datetime.now(UTC) - 900 * DAY)
    dovecot.append(
        hosted.mailbox, *(bytes(letter("Egito 3", From=stranger, Subject="Férias")) for _ in range(3))
    )
    assert len(hosted.tick()) == 1
    assert (hosted.stored(), dovecot.new_mail(stranger)) == (0, [])
    assert len(dovecot.new_mail(hosted.mailbox)) == 4  # All still unread.


def test_a_restored_home_fetches_what_came_after_its_backup(dovecot, tmp_path):
    hosted = Hosted(dovecot, tmp_path / "old")
    (report,) = hosted.tick()
    assert hosted.run("backup", tmp_path / "war.zip").status == 0
    dovecot.send(hosted.ana, hosted.mailbox, bytes(report.reply(report.example)))
    assert len(hosted.tick()) == 1
    first = (hosted.path / "games/jogo/log.jsonl").read_text("utf-8")
    hosted.path = tmp_path / "new"
    assert run("restore", tmp_path / "war.zip", hosted.path).status == 0
    assert len(hosted.tick()) == 1
    again = (hosted.path / "games/jogo/log.jsonl").read_text("utf-8")
    assert again.splitlines()[:-1] == first.splitlines()[:-1]  # All but the next phase's commitment.


def test_real_refusals_delay_nobody_else(dovecot, tmp_path):
    hosted = Hosted(dovecot, tmp_path, "tempfail@example.org", "nosuchuser@example.org")
    result = hosted.run("tick")
    assert (result.status, "nosuchuser@example.org is refused: 550" in result.err) == (1, True)
    (report,) = hosted.tick()
    status = hosted.run("status", "--json")
    assert (status.status, json.loads(status.out)["outbox"]["refused"]) == (1, 1)
    dovecot.send(hosted.ana, hosted.mailbox, bytes(report.reply("PASSO")))
    assert hosted.run("tick", hours=25).status == 0
    assert json.loads(hosted.run("show", "jogo", "--json").out)["phase"] == "attack"


def test_the_providers_quota_holds_the_outbox_and_kills_no_address(dovecot, tmp_path, monkeypatch):
    full = "550 5.4.5 Daily user sending limit exceeded"
    with MockSmtp(dovecot, {"DATA": ["354 go on", full, full]}, dovecot.password) as smtp:
        url = "smtps://{}@{}:{}".format(USER, *smtp.server_address)
        hosted = Hosted(dovecot, tmp_path, "bia@example.org", smtp=url)
        for hours in (0, 30):
            result = hosted.run("tick", hours=hours)
            assert (result.status, "quota is used up" in result.err) == (1, True)
            assert "quota is used up" in hosted.run("status", hours=hours).err
        assert hosted.run("tick", hours=31) == (0, "", "")
        assert hosted.run("status", hours=31).status == 0
    assert sum("image/png" in message for message in smtp.messages) == 2


def test_a_4xx_is_tried_again_less_and_less_often_and_at_last_given_up(make_world, monkeypatch):
    world, servers = dealt(make_world, WITH_OPERATOR, deadline="30d"), Servers(monkeypatch)
    servers.refuse(Undelivered("451 later", permanent=False), only="ana@example.org")
    place(world, players=["Ana"])
    world.tick()
    tried_at = []
    for minute in range(5, 80, 5):
        before = len(servers.tries)
        world.tick(minutes=5)
        tried_at += [minute] * (len(servers.tries) - before)
    assert tried_at == [5, 15, 35, 75]
    assert "451 later" in command(world, "status").err
    for _ in range(30):
        world.tick(healthy=False, hours=4)
    assert len({raw for to, raw in servers.tries if to == "ana@example.org"}) == 1
    assert (len(servers.tries), titled(world.sent, "attention")) == (31, ["Op"])


def test_a_server_that_keeps_turning_us_away_is_left_alone_for_a_while(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    servers.refuse(ServerTrouble("421 slow down", "lost"))
    place(world, players=["Ana"])
    tried_at = []
    for minute in range(0, 95, 5):
        before = len(servers.tries)
        world.tick(healthy=False, minutes=5)
        tried_at += [minute] * (len(servers.tries) - before)
    assert tried_at == [0, 5, 10, 30, 60, 90]
    assert "421 slow down" in command(world, "status").err
    servers.mend()
    do(world, "retry")
    assert titled(world.tick(), "recibo") == ["Ana"]
    do(world, "status")


def test_a_server_that_puts_off_every_report_stops_the_clock(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    servers.refuse(Undelivered("451 later", permanent=False))
    place(world, "PRONTO")
    world.tick()
    world.tick(hours=30)
    servers.mend()
    assert len(reports(world.tick(hours=1))) == 3
    assert (game(world).paused, game(world).deadline >= world.now + DAY) == ("", True)


@pytest.mark.no_net
def test_a_dead_address_is_told_once_and_shows_until_it_is_changed(make_world, monkeypatch):
    world, servers = dealt(make_world, WITH_OPERATOR), Servers(monkeypatch)
    servers.refuse(Undelivered("550 no such user", permanent=True), only="carla@example.org")
    for _ in range(2):
        post(world, "Ana", "PASSO")
        world.tick(healthy=False, hours=25)
    assert (stage(world), titled(world.sent, "attention")) == ((3, "placement"), ["Op"])
    assert "carla@example.org is refused" in command(world, "status").err
    do(world, "readdress", "jogo", "Carla", "nova@example.org")
    world.tick()
    do(world, "status")


def test_a_resend_after_an_unknown_outcome_is_the_same_mail(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    servers.outlet = lambda _, raw: ServerTrouble("lost the link", "lost") if b"image/png" in raw else None
    place(world, "PRONTO")
    world.tick(healthy=False)
    doubtful = message_from_bytes(servers.tries[-1][1])["Message-ID"]
    servers.refuse(DOWN)
    world.tick(healthy=False, hours=2)
    servers.mend()
    assert reports(world.tick(hours=2))[0].message["Message-ID"] == doubtful


@pytest.mark.parametrize("is_configured", [True, False])
def test_under_a_quota_reports_go_before_courtesy_mail(make_world, monkeypatch, is_configured):
    world = dealt(make_world, {"daily_quota": 6 * is_configured})
    servers = Servers(monkeypatch)
    post(world, "Ana", "bom dia")
    place(world, "PRONTO")
    if not is_configured:
        quota = ServerTrouble("quota", "quota")
        servers.refuse(quota)
        world.tick(healthy=False)
        servers.tries.clear()
        servers.outlet = lambda *_: quota if len(servers.tries) > 3 else None
    mails = world.tick(healthy=False, minutes=2)
    assert len(reports(mails)) == len(mails) == 3
    assert world.tick(healthy=is_configured, hours=2) == []
    assert command(world, "status").status == 1
    servers.mend()
    later = [mail.subject.split()[3] for mail in world.tick(hours=22)]
    assert later[0] == "resposta"  # It warns her that nothing was read as an order.
    assert later.count("recibo") == 1  # The others' reports answered them.


def test_the_operator_hears_once_of_a_mailbox_that_stays_unreadable(make_world, monkeypatch):
    world, servers = dealt(make_world, WITH_OPERATOR), Servers(monkeypatch)
    servers.inbox = DOWN
    assert [len(world.tick(healthy=False, minutes=40)) for _ in range(4)] == [0, 1, 0, 0]
    assert command(world, "status").status == 1
    servers.mend()
    world.tick()
    do(world, "status")
