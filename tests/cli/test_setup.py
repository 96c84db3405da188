import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from datetime import UTC, datetime, timedelta

import pytest

from moderator.admin import checkup
from moderator.cli.main import main
from moderator.home.config import Config, read_config
from moderator.home.options import Options
from moderator.mail.headers import read_headers
from tests.hosting.operating import run
from tests.mock_servers import USER, MockSmtp
from tests.paths import ROOT, manual_page


def init(home, *arguments, address=USER):
    return main(["init", str(home), "--address", address, *arguments])


def check(home, capsys):
    status = main(["--home", str(home), "check", "--wait", "0"])
    return status, capsys.readouterr().out


def test_init_without_servers_makes_maildirs_whatever_the_address(tmp_path, capsys):
    assert init(tmp_path, address="war@gmail.com") == 0
    assert "mailbox of its own" in capsys.readouterr().out
    assert read_config(tmp_path).imap == ""
    assert check(tmp_path, capsys)[0] == 0
    shutil.rmtree(tmp_path / "mail/sent")
    assert check(tmp_path, capsys)[0] == 1


@pytest.mark.parametrize(("provider", "address"), [("gmail", USER), ("auto", "war@Gmail.com")])
def test_init_knows_providers(tmp_path, capsys, provider, address):
    people = ["--creator", "ana@example.org", "--creator", "bia@example.org", "--operator", "op@example.org"]
    assert init(tmp_path, "--provider", provider, *people, address=address) == 0
    config = read_config(tmp_path)
    assert (config.imap_server.host, config.smtp_server.port, config.daily_quota) == (
        "imap.gmail.com",
        465,
        500,
    )
    assert (config.creators, config.operator) == (("ana@example.org", "bia@example.org"), "op@example.org")
    assert "app password" in capsys.readouterr().out


@pytest.mark.parametrize(
    "arguments", [["--provider", "auto"], ["--timezone", "Mars"], ["--imap", "imaps://localhost"]]
)
def test_a_failed_init_says_one_line_and_leaves_nothing(tmp_path, capsys, arguments):
    assert init(tmp_path / "home", *arguments) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not (tmp_path / "home").exists()


def test_a_rehearsals_future_does_not_hide_real_mail(tmp_path):
    init(tmp_path, "--now", "2099-01-01")
    assert read_config(tmp_path).since < datetime.now(UTC)


def test_the_printed_lines_work_as_cron_would_run_them(dovecot, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    address = dovecot.address()
    servers = ["--imap", dovecot.imap_url(address), "--smtp", dovecot.smtp_url(address)]
    init("Ana's 100% home", *servers, address=address)
    save_password, checking, line = re.findall("^    (.+)", capsys.readouterr().out, re.MULTILINE)
    tick = re.split(r"(?<!\\)%", line.split(maxsplit=5)[5])[0].replace(r"\%", "%")
    assert tick == checking.removesuffix("check") + "tick"
    as_cron = {"shell": True, "cwd": "/", "env": {"PATH": "/usr/bin:/bin"}, "text": True}
    subprocess.run(save_password, input=f"{dovecot.password}\n", check=True, **as_cron)
    assert (tmp_path / "Ana's 100% home/password").stat().st_mode & 0o777 == 0o600
    assert "plus-addressing works" in subprocess.check_output(checking, **as_cron)
    assert [read_headers(raw).automatic for raw in dovecot.new_mail(address)] == [True, True]


def test_check_explains_a_wrong_password_on_both_servers(dovecot, tmp_path, capsys, monkeypatch):
    dovecot.make_home(tmp_path)
    monkeypatch.setenv("MODERATOR_PASSWORD", "wrong")
    status, said = check(tmp_path, capsys)
    assert (status, said.count("refused the password"), said.count("app password")) == (1, 2, 2)


def test_check_notices_a_login_to_another_mailbox(dovecot, tmp_path, capsys):
    dovecot.make_home(tmp_path, imap=dovecot.imap_url(dovecot.address()))
    status, said = check(tmp_path, capsys)
    assert status == 1
    assert "IMAP login opens this address's mailbox" in said
    assert "plus_addressing" not in said


def test_check_notices_that_plus_addresses_are_refused(dovecot, tmp_path, capsys):
    with MockSmtp(dovecot, {"RCPT": ["250 ok", "550 5.1.1 Unknown"]}, dovecot.password) as server:
        dovecot.make_home(tmp_path, smtp=f"smtps://{USER}@127.0.0.1:{server.server_address[1]}")
        assert "Set plus_addressing = false" in check(tmp_path, capsys)[1]


@pytest.mark.parametrize("minutes", [-30, 30])
def test_check_notices_a_wrong_clock(dovecot, tmp_path, capsys, monkeypatch, minutes):
    class WrongClock(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(minutes=minutes)

    monkeypatch.setattr(checkup, "datetime", WrongClock)
    dovecot.make_home(tmp_path, plus_addressing=False)
    status, said = check(tmp_path, capsys)
    assert status == 1
    assert "clock is 30 minutes off" in said
    assert "+check@" not in said


def test_the_manual_lists_every_setting_and_option():
    first_column = re.findall(r"^(.*?) \| ", manual_page("reference.md"), re.MULTILINE)
    listed = set(re.findall(r"`\[?(\w+)\]?`", " ".join(first_column)))
    assert listed >= {*Config.__struct_fields__, *Options.__struct_fields__}


@pytest.mark.parametrize("arguments", [[], ["home"], ["--address", USER]])
def test_with_no_terminal_init_asks_nothing(tmp_path, arguments):
    command = [sys.executable, "-m", "tests.offline", "init", *arguments]
    apart = {"cwd": tmp_path, "env": {"HOME": tmp_path, "PYTHONPATH": ROOT, "PATH": ""}}
    done = subprocess.run(command, input=f"{USER}\n", capture_output=True, text=True, **apart)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "give DIR and --address" in done.stderr


def test_the_version_is_the_projects():
    number = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    result = run("--version")
    assert (result.status, result.out.split()[:2]) == (0, ["moderator", number])
    assert f"SQLite {sqlite3.sqlite_version}" in result.out


@pytest.mark.parametrize("fault", ["is too old", "has no JSON functions"])
def test_an_unfit_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch, fault):
    class WithoutJson(sqlite3.Connection):
        def execute(self, query):
            return super().execute(query.replace("json_", "missing_"))

    init(tmp_path / "home")
    if "old" in fault:
        monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 15, 2))
    else:
        monkeypatch.setattr(sqlite3, "connect", WithoutJson)
    for result in run("--home", tmp_path / "home", "tick"), run("init", tmp_path / "new", "--address", USER):
        assert (result.status, fault in result.err, "needs 3.16" in result.err) == (1, True, True)
    assert not (tmp_path / "new").exists()
    assert not (tmp_path / "home/moderator.db").exists()
