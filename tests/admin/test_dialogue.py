"""`moderator init` through a pseudo-terminal, against Dovecot."""

import re
import shlex
import subprocess
import sys

import pytest

from moderator.admin.ask_login import take_login
from moderator.home.config import CONFIG_NAME, read_config
from tests.admin.machine import CTRL_C, CTRL_D, Terminal
from tests.admin.mocks import CLIENT_ID, autoconfig, refusal
from tests.hosting.operating import run
from tests.hosting.world import Mail
from tests.mock_servers import USER, MockImap, MockSmtp
from tests.paths import ROOT

pytestmark = pytest.mark.usefixtures("web", "dns", "machine")


@pytest.fixture
def home(machine):
    return machine.home / "war"


@pytest.fixture
def address(dovecot, web):
    """At a domain whose autoconfig names Dovecot."""
    web.pages["autoconfig.example.org/mail/config-v1.1.xml"] = autoconfig(
        ("imap", dovecot.host, dovecot.imap_port, "SSL", "%EMAILADDRESS%"),
        ("smtp", dovecot.host, dovecot.smtp_port, "STARTTLS", "%EMAILADDRESS%"),
    )
    return dovecot.address("war")


def logins(dovecot, address):
    return (dovecot.folder / "server/log").read_text().count(f"Login: user=<{address}>")


def test_the_readmes_commands_get_a_new_operator_to_a_running_game(dovecot, machine, home, address):
    _, init, new = re.search(r"```sh\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[
        1
    ].splitlines()
    with Terminal(*shlex.split(init, comments=True)[1:]) as terminal:
        terminal.answer("address", "war.example.org")
        assert "is not an address" in terminal.answer("address", address.upper())
        shown = terminal.answer("Log in there? [no]", "y")
        assert f"{dovecot.host}:{dovecot.imap_port} (TLS), as {address}" in shown
        assert "Outside example.org" in shown
        assert "app password" in terminal.answer("Password", dovecot.password)
        assert "plus-addressing works" in terminal.answer("Your own address", address)
        terminal.answer("Your own address", "ana@example.org")
        terminal.answer("Tick every")
        assert terminal.finish()[0] == 0
    assert dovecot.password not in terminal.screen + (home / CONFIG_NAME).read_text()
    assert (home / "password").stat().st_mode & 0o777 == 0o600
    assert read_config(home).operator == "ana@example.org"

    assert terminal.screen.splitlines()[-1].strip() == new
    ana, tick = dovecot.address("ana"), machine.crontab.read_text().split(maxsplit=5)[5]
    new = new.replace("ana@example.org", ana).replace("moderator", f"{sys.executable} -m moderator")
    as_cron = {"shell": True, "env": machine.environment, "stderr": subprocess.STDOUT}
    subprocess.check_output(f"{new} && {tick}", **as_cron)
    (opening,) = map(Mail, dovecot.new_mail(ana))
    assert opening.subject.startswith("[amigos] Rodada 1")
    reply_to = opening.message["Reply-To"].addresses[0].addr_spec
    dovecot.send(ana, reply_to, bytes(opening.reply(opening.example)))
    assert subprocess.check_output(tick, **as_cron) == b""
    assert "Colocar" in Mail(dovecot.new_mail(ana)[0]).text

    before = machine.crontab.read_text(), (home / CONFIG_NAME).read_text()
    with Terminal("init", home) as terminal:
        status, said = terminal.finish()
    assert (status, "runs its ticks already" in said) == (0, True)
    assert (machine.crontab.read_text(), (home / CONFIG_NAME).read_text()) == before


def test_it_goes_on_after_a_stop_at_any_step(dovecot, machine, home, address):
    steps = [("address", address), ("Log in", "y"), ("Password", dovecot.password), ("Your own", "")]
    for first, last, key in [(0, 0, CTRL_D), (0, 1, CTRL_C), (0, 2, CTRL_C), (2, 3, CTRL_C)]:
        with Terminal("init", home, "--language", "en") as terminal:
            for step in steps[first:last]:
                terminal.answer(*step)
            assert bool(logins(dovecot, address)) <= (last == 3)
            terminal.answer(steps[last][0], key)
            status, said = terminal.finish()
        assert (status, said.removeprefix("^C ")) == (130, "Stopped. To go on: moderator init ~/war")
    with Terminal("--home", home, "init") as terminal:
        terminal.answer("Your own")
        terminal.choose("Tick every", "Install a systemd timer")
        status, said = terminal.finish()
    assert (status, "Games are in English" in said, machine.crontab.exists()) == (0, True, False)
    assert "enable-linger" in (machine.home / "systemctl.log").read_text()


def test_each_mistake_is_mended_in_place(dovecot, machine, home, monkeypatch):
    """The right password is in the environment all along, where cron would not see it."""
    monkeypatch.delenv("SSL_CERT_FILE")
    machine.uninstall("systemctl")
    (machine.home / "crontab---fails").touch()
    address = dovecot.address("war")
    with Terminal("init", home) as terminal:
        terminal.answer("address", address)
        assert "None were found" in terminal.answer("Reading", "pop://localhost")
        terminal.answer("Reading", f"localhost:{dovecot.starttls_port}")
        terminal.answer("Sending", f"localhost:{dovecot.smtp_port}")
        terminal.answer("Password", "wrong")
        said = terminal.answer("What now?")
        assert "does the port go with the scheme" in said
        assert "1. Change the servers" in said
        terminal.answer("Reading", f"imap://localhost:{dovecot.starttls_port}")
        terminal.answer("Sending")
        assert "cannot be trusted" in terminal.choose("What now?", "Trust")
        terminal.answer("PEM", dovecot.authority)
        assert "refused the password" in terminal.choose("What now?", "Stop")
        assert terminal.finish()[0] == 1
    with Terminal("init", home) as terminal:
        assert "1. Give the password" in terminal.answer("What now?")
        terminal.answer("Password", dovecot.password)
        terminal.answer("Your own")
        assert "systemd" not in terminal.answer("Tick every")
        assert "not allowed" in terminal.choose("Tick every", "No")
        status, said = terminal.finish()
    assert (status, "Give cron this line" in said, "All set" in said) == (0, True, False)


def test_a_wrong_address_is_changed_and_its_password_not_reused(dovecot, home, address):
    with Terminal("init", home) as terminal:
        terminal.answer("address", "nosuchuser@example.org")
        terminal.answer("Log in", "sim")
        terminal.answer("Password", dovecot.password)
        assert "No such user" in terminal.choose("What now?", "Use another address")
        terminal.answer("address", address)
        terminal.answer("Log in", "y")
        terminal.answer("Password", dovecot.password)
        terminal.answer("Your own", CTRL_C)
        terminal.finish()
    assert read_config(home).address == address


def test_servers_that_he_turns_down_hear_nothing(dovecot, web, dns, home):
    with MockImap(dovecot) as imap, MockSmtp(dovecot) as smtp, Terminal("init", home) as terminal:
        found = [
            (kind, *server.server_address, "SSL", "") for kind, server in (("imap", imap), ("smtp", smtp))
        ]
        web.pages["example.org/.well-known/autoconfig/mail/config-v1.1.xml"] = autoconfig(*found)
        web.pages["directory.test/v1.1/example.org"] = autoconfig(*found)
        dns.records["_imaps._tcp.example.org", "SRV"] = [f"0 0 {dovecot.imap_port} localhost."]
        dns.records["_submissions._tcp.example.org", "SRV"] = [f"0 0 {dovecot.smtps_port} localhost."]
        terminal.answer("address", dovecot.address())
        terminal.answer("Log in")
        assert "SRV records" in terminal.answer("Log in", "y")
        terminal.answer("Password", dovecot.password)
        terminal.answer("Your own")
    assert imap.connections == smtp.connections == 0


def test_a_stored_password_goes_to_another_host_only_with_his_leave(dovecot, home):
    dovecot.make_home(home, password_file="password")
    (home / "password").write_text("wrong")
    with MockSmtp(dovecot) as smtp, Terminal("init", home) as terminal:
        terminal.choose("What now?", "Change the servers")
        terminal.answer("Reading")
        terminal.answer("Sending", f"smtps://localhost:{smtp.server_address[1]}")
        terminal.answer("Use the same login there?", "n")
        terminal.answer("Password", CTRL_C)
        terminal.finish()
    assert (smtp.connections, read_config(home).password_file) == (0, "")


def test_a_preset_tells_its_limits_and_how_to_get_a_password(home):
    with Terminal("init", home) as terminal:
        terminal.answer("address", "war@yahoo.com.br")
        assert "imap.mail.yahoo.com:993" in terminal.answer("Log in there? [yes]")
        said = terminal.answer("Password", CTRL_C)
        terminal.finish()
    assert "NAME+tag@" in said
    assert "login.yahoo.com/account/security" in said
    assert not read_config(home).plus_addressing


def test_refused_plus_addresses_are_turned_off(dovecot, home):
    class Relay(MockSmtp):
        def refuse(self, command, recipient):
            return "550 5.1.1 Unknown" if "+" in recipient and command == "RCPT" else None

        def take(self, message):
            dovecot.append(address, message.encode())

    address = dovecot.address()
    with Relay(dovecot, secret=dovecot.password) as smtp:
        with Terminal("init", home, "--imap", dovecot.imap_url(address), "--smtp", smtp.url) as terminal:
            terminal.answer("address", address)
            terminal.answer("Password", dovecot.password)
            terminal.answer("Turn plus_addressing off?")
            terminal.answer("Your own")
        assert not read_config(home).plus_addressing
        assert run("--home", home, "check").status == 0


def test_microsoft_signs_in_and_after_a_revocation_again(dovecot, web, home):
    with MockImap(dovecot) as imap, MockSmtp(dovecot) as smtp:
        web.microsoft.servers, web.microsoft.lifetime = [imap, smtp], 0
        web.microsoft.account, web.microsoft.script = "ana@example.org", [refusal("expired_token")]
        flags = ["--imap", imap.url, "--smtp", smtp.url, "--microsoft-client-id", CLIENT_ID.replace("0", "1")]
        assert "moderator init" in run("init", home, "--address", USER, *flags).out
        with Terminal("init", home) as terminal:
            terminal.answer("Client id")
            assert "No such application" in terminal.choose("What now?", "Sign in")
            terminal.answer("Client id", "nonsense")
            assert "looks like" in terminal.answer("Client id", CLIENT_ID)
            assert "WXYZ1234 Waiting for you... That did not work: the code" in terminal.answer("What now?")
            terminal.answer("Client id")
            said = terminal.choose("What now?", "Stop")
        assert f"Signed in as ana@example.org. That is not {USER}" in said
        assert "ok logged in" in said
        assert "-secret" not in terminal.screen

        web.microsoft.is_revoked, web.microsoft.lifetime = True, 3600
        assert "expired or was revoked" in run("--home", home, "tick").err
        with Terminal("init", home) as terminal:
            terminal.answer(f"Client id [{CLIENT_ID}]")
            terminal.choose("What now?", "Stop")
        assert run("--home", home, "tick") == (0, "", "")


def test_he_can_give_up_on_outlook_for_another_mailbox(dovecot, home, address):
    with Terminal("init", home) as terminal:
        terminal.answer("address", "war@outlook.com.br")
        terminal.answer("Log in")
        assert "Allow public client flows" in terminal.answer("Client id")
        terminal.choose("What now?", "Use another address")
        terminal.answer("address", address)
        terminal.answer("Log in", "y")
        terminal.answer("Password")
        terminal.choose("What now?", "Give the password")
        terminal.answer("Password", dovecot.password)
        terminal.answer("Your own")
    assert (read_config(home).address, read_config(home).daily_quota) == (address, 0)


@pytest.mark.parametrize(
    ("address", "kept"), [("war@gmail.com", "abcdefghijklmnop"), ("war@me.com", "abcd\xa0efgh ijkl mnop ")]
)
def test_only_googles_app_passwords_lose_their_gaps(home, monkeypatch, address, kept):
    run("init", home, "--address", address, "--provider", "auto")
    monkeypatch.setattr("getpass.getpass", lambda _: "abcd\xa0efgh ijkl mnop ")
    take_login(home, read_config(home))
    assert (home / "password").read_text("utf-8") == f"{kept}\n"


def test_with_an_address_it_asks_nothing(home):
    with Terminal("init", home, "--address", USER) as terminal:
        status, said = terminal.finish()
    assert (status, "Made a home" in said) == (0, True)


def test_a_home_made_without_servers_gets_them_and_reads_no_old_mail(home, address):
    run("init", home, "--address", address, "--now", "2020-01-01")
    with Terminal("init", home) as terminal:
        terminal.answer("Log in", "y")
        terminal.answer("Password")
    config = read_config(home)
    assert (config.is_rehearsal, config.since.year > 2020) == (False, True)


def test_a_rehearsals_games_never_get_real_mail(home):
    run("init", home, "--address", USER)
    run("--home", home, "new", "copa", "--player", "Ana <ana@example.org>", "--computers", "2")
    with Terminal("init", home) as terminal:
        status, said = terminal.finish()
    assert (status, "choose a new folder" in said) == (1, True)
