import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from moderator.errors import ModeratorError
from moderator.home import password
from moderator.home.config import CONFIG_NAME, create_home, read_config
from moderator.home.mailbox import open_inbox, open_outlet
from moderator.home.options import Options
from moderator.mail.transport import ServerTrouble
from tests.mock_servers import USER, MockSmtp

NOW = datetime(2027, 1, 4, tzinfo=UTC)
SMTP = 'smtp = "smtp://localhost"'


def test_a_new_home_is_private_and_reads_back(tmp_path):
    home = tmp_path / "a/home"
    settings = {"name": 'Guerra "😀"\\\n\x7f', "creators": ["Ana@example.org", "*"], "timezone": "UTC"}
    config = create_home(home, "War@Example.org", NOW, **settings, defaults={"férias": 3, "anonymous": True})
    assert read_config(home) == config
    assert (config.address, config.creators) == ("war@example.org", ("ana@example.org", "*"))
    assert config.since == NOW - timedelta(minutes=5)
    assert config.options == Options(holidays=3, anonymous=True, timezone="UTC")
    assert [path.stat().st_mode & 0o777 for path in (home, home / CONFIG_NAME)] == [0o700, 0o600]


def test_a_home_is_never_overwritten(tmp_path):
    first = create_home(tmp_path, USER, NOW)
    with pytest.raises(ModeratorError, match="already a home"):
        create_home(tmp_path, "other@example.org", NOW)
    assert read_config(tmp_path) == first


def test_a_folder_that_others_use_is_not_closed_to_them(tmp_path):
    (tmp_path / "theirs").touch()
    tmp_path.chmod(0o755)
    with pytest.raises(ModeratorError, match="choose a new folder"):
        create_home(tmp_path, USER, NOW)
    assert tmp_path.stat().st_mode & 0o777 == 0o755


def test_a_folder_that_is_no_home(tmp_path):
    with pytest.raises(ModeratorError, match=r"not a home.*moderator init"):
        read_config(tmp_path)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("adress = 1", "no setting 'adress'"),
        ("name = ", "line 2"),
        ("format = 2\nnew = 1", "format 2"),
        ("daily_quota = -1", "daily_quota: Expected int >= 0"),
        ('language = "fr"', 'language must be "pt" or "en"'),
        ('timezone = "America"', "timezone 'America'"),
        ("since = 2027-01-01T00:00:00", "since: .*timezone"),
        ('creators = ["ana"]', "creators: 'ana' is not an address"),
        (f'operator = "{USER}"', "other than the moderator's"),
        ('public_url = "example.org"', "public_url"),
        (SMTP, "go together"),
        (f'{SMTP}\nimap = "pop://localhost"', "imaps://USER@HOST:993"),
        (f'{SMTP}\nimap = "imap+plain://mail.invalid"', "allowed only on localhost"),
        ('maildir = "m"\nsmtp = "smtp+plain://localhost.invalid"', "allowed only on localhost"),
        ('maildir = "m"', "go together"),
        (f'{SMTP}\nimap = "imap://localhost"\nmaildir = "m"', "only one of imap and maildir"),
        (f'{SMTP}\nimap = "imaps://localhost:hunter2"', "imaps://USER@HOST:993"),
        (f'{SMTP}\nimap = "imaps://war:hunter2@localhost"', "may not hold the password"),
        ('password_file = "a"\ntoken_command = "b"', "only one of"),
        ('[defaults]\npace = "fast"', "pace cannot be 'fast'"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, lines, cause):
    (tmp_path / CONFIG_NAME).write_text(f'address = "{USER}"\n{lines}\n')
    with pytest.raises(ModeratorError, match=f"moderator.toml: .*{cause}") as caught:
        read_config(tmp_path)
    assert "hunter2" not in str(caught.value)


def test_server_urls(tmp_path):
    config = create_home(tmp_path, USER, NOW, imap="imaps://localhost", smtp="smtps://a%40b@[::1]:4650/")
    assert config.imap_server[:4] == ("imaps", USER, "localhost", 993)
    assert config.smtp_server[:4] == ("smtps", "a@b", "::1", 4650)


@pytest.mark.parametrize("source", [{"password_file": "secret"}, {"password_command": "cat secret"}])
def test_the_password_is_fetched_only_on_connecting(dovecot, tmp_path, monkeypatch, source):
    monkeypatch.delenv("MODERATOR_PASSWORD")
    with open_inbox(tmp_path, dovecot.make_home(tmp_path, **source)) as inbox:
        with pytest.raises(ServerTrouble, match="No such file") as caught:
            inbox.poll("", bool, 1)
        assert caught.value.kind == "login"
        (tmp_path / "secret").write_text(f"{dovecot.password}\r\nnotes\n")
        assert inbox.poll("", bool, 1).complete


def test_a_token_command_is_used_even_with_a_password_in_the_environment(dovecot, tmp_path):
    with MockSmtp(dovecot, secret="ya29") as server:
        url = f"smtps://127.0.0.1:{server.server_address[1]}"
        config = dovecot.make_home(tmp_path, address=USER, smtp=url, token_command="echo ya29")
        with open_outlet(tmp_path, config) as outlet:
            outlet.send(USER, USER, b"hello")
    assert server.messages == ["hello"]


@pytest.mark.parametrize(("command", "cause"), [("exec sleep 9", "did not finish"), ("true", "is empty")])
def test_a_command_that_gives_no_password(tmp_path, monkeypatch, command, cause):
    monkeypatch.setattr(password, "COMMAND_SECONDS", 0.1 if "sleep" in command else 30)
    with pytest.raises(ServerTrouble, match=cause):
        password.from_command(tmp_path, "password_command", command)


def test_an_idle_poll_imports_nothing_for_sending(dovecot, tmp_path):
    dovecot.make_home(tmp_path)
    script = """
import pathlib, sys
from moderator.home.config import *
from moderator.home.mailbox import *
home = pathlib.Path(sys.argv[1])
with open_inbox(home, read_config(home)) as inbox:
    inbox.poll("", bool, 1)
print(*sys.modules)
"""
    modules = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert {
        "imapclient",
        "smtplib",
        "email.generator",
        "moderator.mail.headers",
        "moderator.rules.referee",
    }.intersection(modules) == {"imapclient"}
