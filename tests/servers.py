"""A real Dovecot on loopback, started by tests/mailserver, and what players would do with it."""

import os
import secrets
import shutil
import smtplib
import ssl
import subprocess
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from imapclient import IMAPClient

from moderator.home.config import create_home

SCRIPT = Path(__file__).with_name("mailserver")


def dovecot_is_missing():
    """The reason why it cannot run here, or ""."""
    program = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin")
    if not program or not all(
        Path("/usr/lib/dovecot", part).exists() for part in ("imap", "lmtp", "submission")
    ):
        return "Dovecot is not installed (dovecot-imapd, dovecot-lmtpd, dovecot-submissiond)"
    version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout.strip()
    return "" if version.startswith("2.3.") else f"tests/mailserver needs Dovecot 2.3, not {version}"


class Dovecot:
    """Every NAME@example.org exists. Mail to tempfail@ gets 451, to nosuchuser@ or another domain 550."""

    def __init__(self):
        # Not pytest's tmp_path: under root the server runs as nobody, who must reach its folder.
        self.folder = Path(tempfile.mkdtemp(prefix="dovecot-"))
        self.running = False

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        """After a stop, it comes back on the same ports with the same mail."""
        if self.running:
            return
        subprocess.run([SCRIPT, "start", self.folder], check=True, timeout=60)
        self.running = True
        settings = dict(line.split("=", 1) for line in (self.folder / "env").read_text().splitlines())
        self.host, self.password, self.authority = (
            settings[f"MAIL_{key}"] for key in ("HOST", "PASSWORD", "CA")
        )
        self.imap_port, self.starttls_port, self.smtp_port, self.smtps_port = (
            int(settings[f"{key}_PORT"]) for key in ("IMAP", "IMAP_STARTTLS", "SMTP", "SMTPS")
        )
        self._context = ssl.create_default_context(cafile=self.authority)

    def stop(self):
        subprocess.run([SCRIPT, "stop", self.folder], check=True, timeout=60)
        self.running = False

    @property
    def environment(self):
        """What a moderator needs in its environment to use this server."""
        return {"SSL_CERT_FILE": self.authority, "MODERATOR_PASSWORD": self.password}

    def address(self, name="user"):
        """An address that no other test has used."""
        return f"{name.lower()}.{secrets.token_hex(4)}@example.org"

    def imap_url(self, address):
        return f"imaps://{address}@{self.host}:{self.imap_port}"

    def smtp_url(self, address, scheme="smtp"):
        return f"{scheme}://{address}@{self.host}:{self.smtps_port if scheme == 'smtps' else self.smtp_port}"

    def make_home(self, directory, **settings):
        """A home on a fresh mailbox. Returns its Config."""
        address = settings.pop("address", None) or self.address("war")
        servers = {"imap": self.imap_url(address), "smtp": self.smtp_url(address)}
        return create_home(directory, address, datetime.now(UTC), **servers | settings)

    def send(self, sender, recipient, *messages):
        """Submit raw mail as that user. It is in the recipient's INBOX when this returns."""
        with smtplib.SMTP_SSL(
            self.host, self.smtps_port, "localhost", timeout=30, context=self._context
        ) as smtp:
            smtp.login(sender, self.password)
            for raw in messages:
                smtp.sendmail(sender, [recipient], raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))

    def client(self, address):
        """That user's own mail client, logged in; a context manager."""
        client = IMAPClient(self.host, self.imap_port, ssl_context=self._context, timeout=30)
        client.normalise_times = False
        client.login(address, self.password)
        return client

    def append(self, address, *messages, arrived=None, folder="INBOX"):
        """Put raw mail straight in a folder, as if it had arrived at that time."""
        with self.client(address) as client:
            for raw in messages:
                client.append(folder, raw, msg_time=arrived)

    def new_mail(self, address):
        """The raw mail that this user has not read yet, oldest first. It is then marked as read."""
        with self.client(address) as client:
            client.select_folder("INBOX")
            fetched = client.fetch(client.search("UNSEEN"), ["RFC822"])
            return [fetched[uid][b"RFC822"] for uid in sorted(fetched)]
