"""An operator's own Postfix or Dovecot, from `init` on, by the command line."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from moderator.admin.demo import orders_for
from moderator.home.config import CONFIG_NAME
from moderator.mail.maildir import create_maildir, deliver
from tests.hosting.operating import run
from tests.hosting.playing import says
from tests.hosting.world import Mail, letter
from tests.mock_servers import USER, MockSmtp
from tests.paths import ISLANDS

ANA, BIA, WAR, OPERATOR = "ana@example.net", "bia@example.net", "war@example.org", "op@example.org"


class OnPostfix:
    def __init__(self, postfix, path, port=None, *flags):
        self.postfix, self.path = postfix, path
        servers = ["--maildir", postfix.maildir(WAR), "--smtp", f"smtp://localhost:{port or postfix.port}"]
        made = run("init", path, "--address", WAR, "--operator", OPERATOR, *servers, *flags)
        assert (made.status, "password" in made.out) == (0, False)
        checked = self.run("check")
        assert (checked.status, "Relay access denied" in checked.out) == (0, port == postfix.closed_port)
        postfix.new_mail(WAR, 2)

    def run(self, *arguments, **later):
        return run(
            "--home", self.path, "--now", (datetime.now(UTC) + timedelta(**later)).isoformat(), *arguments
        )

    def new(self, *players, options=()):
        seats = ["--computers", 3 - len(players), "--player", *players]
        assert self.run("new", "jogo", "--edition", ISLANDS, *seats, *options).status == 0

    def mail(self, address, count=1):
        return [Mail(raw) for raw in self.postfix.new_mail(address, count)]

    def post(self, message):
        self.postfix.send(
            *(message[field].addresses[0].addr_spec for field in ("From", "To")), bytes(message)
        )
        self.postfix.new_mail(WAR)

    def shown(self):
        return json.loads(self.run("show", "jogo", "--json").out)


def test_a_whole_game_through_postfix(postfix, tmp_path):
    home, chance = OnPostfix(postfix, tmp_path), Random(1)
    home.new(ANA, BIA, options=["--set", "rounds=2"])
    sent = 0
    for _ in range(30):
        assert home.run("tick") == (0, "", "")
        if home.shown()["phase"] == "finished":
            break
        for player in (ANA, BIA):
            report = None
            while not report:
                report = next((mail for mail in reversed(home.mail(player)) if mail.log), None)
            if text := orders_for(report.log, chance):
                home.post(report.reply(text))
                sent += 1
    assert (home.shown()["phase"], sent >= 4) == ("finished", True)
    assert run("verify", tmp_path / "games/jogo/log.jsonl").status == 0
    assert home.run("status").status == 0


def test_postfixs_bounce_and_its_delay_notice_reach_the_creator(postfix, tmp_path):
    home = OnPostfix(postfix, tmp_path, None, "--creator", ANA)
    text = "CRIAR jogo\nCONVIDAR Bia <biia@example.net>\nCONVIDAR Caio <caio@example.com>"
    home.post(letter(text, From=ANA))
    home.run("tick")
    home.post(home.mail(ANA)[0].reply("SIM"))
    home.run("tick")
    postfix.new_mail(WAR, 2)
    home.run("tick")
    notices = [mail for mail in home.mail(ANA, 3) if "não entregue" in mail.subject]
    assert sorted(
        (says(mail, "biia@example.net) estão voltando"), says(mail, "demorando")) for mail in notices
    ) == [
        (False, True),
        (True, False),
    ]
    assert says(home.mail(OPERATOR)[0], "biia@example.net is refused")
    facts = json.loads(home.run("status", "--json").out)["undelivered"]
    assert [(each["to"], each["fate"]) for each in facts] == [
        ("biia@example.net", "failed"),
        ("caio@example.com", "delayed"),
    ]


def test_postfixs_relay_denial_keeps_the_reports(postfix, tmp_path):
    home = OnPostfix(postfix, tmp_path, postfix.closed_port)
    home.new(ANA, BIA)
    for hours in (0, 30, 60):
        result = home.run("tick", hours=hours)
        assert (result.status, "Relay access denied" in result.err) == (1, True)
    assert says(home.mail(OPERATOR)[0], "Relay access denied")
    settings = tmp_path / CONFIG_NAME
    settings.write_text(settings.read_text().replace(f":{postfix.closed_port}", f":{postfix.port}"))
    assert home.run("tick", hours=61) == (0, "", "")
    assert all(home.mail(player)[0].log for player in (ANA, BIA))
    shown = home.shown()
    assert (shown["phase"], shown["paused"]) == ("placement", None)
    assert datetime.fromisoformat(shown["deadline"]) > datetime.now(UTC) + timedelta(hours=84)


def test_postfix_cannot_relay_outside(postfix):
    assert " smtp\n" not in (postfix.folder / "master.cf").read_text()
    with pytest.raises(OSError, match="nothing leaves this machine"):
        postfix.send(WAR, "someone@outside.invalid", b"\n", postfix.port)


def test_check_explains_a_wrong_maildir(postfix, tmp_path):
    servers = ["--maildir", tmp_path / "Maildir", "--smtp", f"smtp://localhost:{postfix.port}"]
    run("init", tmp_path / "home", "--address", WAR, *servers)
    result = run("--home", tmp_path / "home", "check", "--wait", 0)
    assert (result.status, "Maildir is not a Maildir" in result.err) == (1, True)


def test_dovecot_and_a_postfix_that_asks_for_no_login(postfix, dovecot, tmp_path):
    dovecot.make_home(tmp_path, smtp=f"smtp://localhost:{postfix.port}")
    run("--home", tmp_path, "new", "jogo", "--edition", ISLANDS, "--computers", 2, "--player", ANA)
    assert run("--home", tmp_path, "tick") == (0, "", "")
    assert Mail(postfix.new_mail(ANA)[0]).log


def test_old_mail_is_left_and_junk_is_read_in_a_maildir(postfix, tmp_path):
    home = OnPostfix(postfix, tmp_path)
    home.new(ANA)
    home.run("tick")
    (report,) = home.mail(ANA)
    create_maildir(junk := postfix.maildir(WAR) / ".Junk")
    deliver(
        postfix.maildir(WAR), bytes(report.reply("PASSO\nPRONTO")), datetime.now(UTC) - timedelta(hours=1)
    )
    deliver(junk, bytes(report.reply("PASSO")))
    home.run("tick")
    assert ("recibo" in home.mail(ANA)[0].subject, home.shown()["phase"]) == (True, "placement")


@pytest.mark.parametrize(
    ("scheme", "has_ca", "works"), [("", True, True), ("", False, False), ("+plain", False, True)]
)
def test_starttls_with_a_ca_file_or_plain_text(dovecot, tmp_path, monkeypatch, scheme, has_ca, works):
    monkeypatch.delenv("SSL_CERT_FILE")
    servers = ["--imap", f"imap{scheme}://localhost:{dovecot.starttls_port}"]
    servers += ["--smtp", f"smtp{scheme}://localhost:{dovecot.smtp_port}"]
    run(
        "init", tmp_path, "--address", dovecot.address(), *servers, *["--ca-file", dovecot.authority] * has_ca
    )
    result = run("--home", tmp_path, "check")
    assert (result.status, result.out.count("cannot be trusted")) == ((0, 0) if works else (1, 2))


def test_a_ca_file_that_is_none(dovecot, tmp_path):
    dovecot.make_home(tmp_path, ca_file=CONFIG_NAME)
    assert "it holds no certificate" in run("--home", tmp_path, "check").err


def test_imap_and_smtp_with_different_logins(dovecot, tmp_path):
    address, home = dovecot.address(), tmp_path / "home"
    (tmp_path / "second").write_text("other\n")
    with MockSmtp(dovecot, secret="other") as smtp:
        smtp.take = lambda message: dovecot.append(address, message.encode())
        servers = ["--imap", dovecot.imap_url(address), "--smtp", smtp.url]
        run("init", home, "--address", address, *servers, "--smtp-password-file", tmp_path / "second")
        assert run("--home", home, "check").status == 0
        (tmp_path / "second").write_text("wrong\n")
        assert f"refused the password of {USER}" in run("--home", home, "check").err
