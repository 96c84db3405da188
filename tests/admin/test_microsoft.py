import json
import subprocess
import sys
import zipfile
from datetime import UTC, datetime

import pytest

from moderator.home import microsoft
from moderator.home.changes import change_config
from moderator.home.config import create_home
from moderator.mail.transport import ServerTrouble
from tests.admin.mocks import CLIENT_ID, refusal
from tests.hosting.operating import run
from tests.mock_servers import USER, MockImap, MockSmtp


class Mailbox:
    def __init__(self, home, config, server):
        self.home, self.config, self.server, self.shown = home, config, server, []

    def sign_in(self):
        return microsoft.sign_in(self.home, self.config, lambda *code: self.shown.append(code))

    def token(self):
        return microsoft.access_token(self.home, self.config)

    def expire_in(self, seconds):
        path = self.home / microsoft.TOKENS_NAME
        expires = datetime.now(UTC).timestamp() + seconds
        path.write_text(json.dumps(json.loads(path.read_text()) | {"expires": expires}))

    def run(self, *arguments):
        return run("--home", self.home, *arguments)


@pytest.fixture
def mailbox(web, dovecot, tmp_path):
    with MockImap(dovecot) as imap, MockSmtp(dovecot) as smtp:
        web.microsoft.servers = [imap, smtp]
        settings = {"imap": imap.url, "smtp": smtp.url, "microsoft_client_id": CLIENT_ID}
        home = tmp_path / "my war"
        yield Mailbox(home, create_home(home, USER, datetime.now(UTC), **settings), web.microsoft)


@pytest.mark.filterwarnings("ignore:Attempted too soon")
def test_it_waits_for_the_code_and_then_reads_and_sends(mailbox):
    mailbox.server.script = [refusal("authorization_pending")] * 2
    assert mailbox.sign_in() == USER
    assert mailbox.shown == [("https://login.test/device", "WXYZ1234")]
    scopes = {f"https://outlook.office.com/{name}" for name in ("IMAP.AccessAsUser.All", "SMTP.Send")}
    assert mailbox.server.scopes >= {*scopes, "offline_access"}
    mailbox.run("new", "copa", "--player", "Ana <ana@example.org>", "--computers", "2")
    assert mailbox.run("tick") == (0, "", "")
    assert len(mailbox.server.servers[1].messages) == 1


@pytest.mark.parametrize("tenant", ["example.org", "consumers"])
def test_an_application_for_one_kind_of_account_signs_in_and_renews(mailbox, tenant):
    mailbox.server.tenant = tenant
    mailbox.sign_in()
    mailbox.expire_in(0)
    assert mailbox.token() == "access-secret-2"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (refusal("authorization_declined", "AADSTS70000: Declined."), "did not sign you in.*Declined.$"),
        (refusal("expired_token"), "the code expired"),
        ({"access_token": "short-lived", "expires_in": 60}, "no lasting token"),
        ((503, "<html>"), "no usable answer"),
    ],
)
def test_a_failed_sign_in_is_explained_and_keeps_the_last(mailbox, answer, words):
    mailbox.sign_in()
    mailbox.server.script = [answer]
    with pytest.raises(ServerTrouble, match=words):
        mailbox.sign_in()
    assert mailbox.token() == "access-secret-1"


def test_each_renewal_keeps_the_new_grant(mailbox):
    mailbox.sign_in()
    for number, left in enumerate([-1, 200, -9999], 2):
        mailbox.expire_in(left)
        assert [mailbox.token(), mailbox.token()] == [f"access-secret-{number}"] * 2


def test_a_renewal_without_a_new_grant_keeps_the_old(mailbox):
    mailbox.sign_in()
    mailbox.expire_in(0)
    mailbox.server.script = [{"access_token": "brief", "expires_in": 1}]
    assert [mailbox.token(), mailbox.token()] == ["brief", "access-secret-2"]


@pytest.mark.parametrize("command", [["tick"], ["check", "--wait", "0"]])
@pytest.mark.parametrize("mishap", ["revoked", "refused by the server", "damaged", "another address"])
def test_a_lost_sign_in_names_the_command_that_mends_it(mailbox, mishap, command):
    mailbox.sign_in()
    if mishap == "revoked":
        mailbox.server.is_revoked = True
        mailbox.expire_in(0)
    elif mishap == "refused by the server":
        mailbox.server.servers[0].secret = "other"
    elif mishap == "damaged":
        (mailbox.home / microsoft.TOKENS_NAME).write_text("{")
    else:
        change_config(mailbox.home, {"address": "other@example.org"})
    result = mailbox.run(*command)
    assert result.status == 1
    assert f"`moderator init '{mailbox.home}'`" in result.err
    assert "-secret" not in result.out + result.err


@pytest.mark.parametrize(
    "answer",
    [(503, "down"), refusal("temporarily_unavailable"), '{"access_token": "access-secret-9'],
    ids=str,
)
def test_an_outage_is_no_lost_sign_in(mailbox, answer, caplog):
    mailbox.sign_in()
    mailbox.server.script = [answer] * 2
    mailbox.expire_in(200)
    assert mailbox.token() == "access-secret-1"
    mailbox.expire_in(-1)
    with pytest.raises(ServerTrouble) as caught:
        mailbox.token()
    assert caught.value.kind != "login"
    assert "-secret" not in f"{caught.value} {caplog.text}"
    assert mailbox.token() == "access-secret-2"


def test_tokens_are_in_one_private_file_and_no_backup(mailbox, tmp_path):
    mailbox.sign_in()
    mailbox.expire_in(0)
    assert mailbox.run("tick").status == mailbox.run("backup", tmp_path / "war.zip").status == 0
    files = [path for path in mailbox.home.rglob("*") if path.is_file() and b"-secret" in path.read_bytes()]
    assert [(path.name, path.stat().st_mode & 0o777) for path in files] == [(microsoft.TOKENS_NAME, 0o600)]
    with zipfile.ZipFile(tmp_path / "war.zip") as backup:
        assert not any(b"-secret" in backup.read(name) for name in backup.namelist())
    assert f"moderator init {tmp_path / 'new'}" in run("restore", tmp_path / "war.zip", tmp_path / "new").out


def test_an_idle_tick_with_a_good_token_imports_no_library_for_it(mailbox, web):
    mailbox.sign_in()
    web.asked.clear()
    # They cannot be imported, so this process cannot reach a login server either.
    script = """
import sys
sys.modules.update(dict.fromkeys(["msal", "requests", "cryptography", "dns"]))
from moderator.cli.main import main
sys.exit(main())
"""
    subprocess.run([sys.executable, "-c", script, "--home", mailbox.home, "tick"], check=True)
    assert "EXAMINE" in mailbox.server.servers[0].commands
    assert web.asked == []
