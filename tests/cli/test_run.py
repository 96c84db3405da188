"""`run`, as a process. Its ticks are an hour apart, so whatever comes sooner came by waiting for it."""

import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from moderator.home.config import CONFIG_NAME
from moderator.home.home import Home
from tests.hosting.test_own_server import ANA, OnPostfix
from tests.hosting.test_providers import file_as_cpanel
from tests.hosting.test_servers import Hosted
from tests.hosting.world import Mail
from tests.postfix import wait_for


@contextmanager
def running(home):
    program = [sys.executable, "-m", "moderator", "--home", home, "run", "--every", "3600"]
    with subprocess.Popen(program, stderr=subprocess.DEVNULL) as loop:
        try:
            yield
        finally:
            loop.terminate()


def next_mail(hosted):
    return Mail(wait_for(lambda: hosted.server.new_mail(hosted.ana))[0])


def test_mail_wakes_it_over_one_link_and_after_the_server_restarts(dovecot, tmp_path):
    hosted = Hosted(dovecot, tmp_path)

    def answer(text):
        dovecot.send(hosted.ana, hosted.mailbox, bytes(report.reply(text)))
        assert "recibo" in next_mail(hosted).subject

    with running(tmp_path):
        report = next_mail(hosted)
        answer("PASSO")
        answer(report.example.replace("PRONTO", ""))
        assert (dovecot.folder / "server/log").read_text().count(
            f"imap-login: Info: Login: user=<{hosted.mailbox}"
        ) == 1
        dovecot.stop()
        dovecot.start()
        answer("PASSO")


def test_mail_in_a_tag_folder_wakes_it(dovecot, tmp_path):
    hosted = Hosted(dovecot, tmp_path)
    file_as_cpanel(dovecot, hosted.mailbox, "check", b"Subject: moderator check\n\n")
    with running(tmp_path):
        report = next_mail(hosted)
        time.sleep(1.5)  # Until it waits.
        tag = report.message["Reply-To"].addresses[0].username.partition("+")[2]
        file_as_cpanel(dovecot, hosted.mailbox, tag, bytes(report.reply("PASSO")))
        assert "recibo" in next_mail(hosted).subject


def test_on_a_maildir_mail_and_deadlines_wake_it_and_new_settings_count(postfix, tmp_path):
    home = OnPostfix(postfix, tmp_path)
    home.new(ANA, options=["--set", "early=never"])
    with running(tmp_path):
        (report,) = home.mail(ANA)
        with Home(tmp_path) as opened, opened.change():
            soon = datetime.now(UTC) + timedelta(seconds=4)
            opened.store.games.update(1, deadline=soon, wake=soon)
        settings = tmp_path / CONFIG_NAME
        settings.write_text(settings.read_text("utf-8").replace("War Simultâneo", "Juiz"), "utf-8")
        home.post(report.reply("PASSO"))
        receipt, *later = home.mail(ANA)
        assert ("recibo" in receipt.subject, "Juiz" in receipt.message["From"]) == (True, True)
        assert (later or home.mail(ANA))[0].log
        assert datetime.now(UTC) >= soon
