"""Try a home's mailbox as a game would use it, and say what to mend."""

import os
import secrets
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import structs

from moderator.game.outbox import plain_mail
from moderator.home.config import INBOX, SENT, Config
from moderator.home.mailbox import CHECK_TAG, open_inbox, open_outlet, path_in
from moderator.home.providers import advice_for
from moderator.mail import transport
from moderator.mail.smtp import SmtpOutlet
from moderator.mail.transport import Fetched, Inbox, ServerTrouble, TroubleKind, Undelivered, Withheld

PATIENCE = 60
_ADVICE: dict[TroubleKind, str] = {
    "unreachable": "Check the host and port in moderator.toml, and that no firewall blocks them. "
    "Ports 25 and 587 go with smtp://, 465 with smtps://, 143 with imap:// and 993 with imaps://.",
    "certificate": "Use the host name that the server's certificate is made out to. "
    "For a certificate of your own, set ca_file (or SSL_CERT_FILE) to its authority. "
    "On localhost, imap+plain:// and smtp+plain:// do without TLS.",
    "busy": "The password may well be right. Wait, and close other programs that use this mailbox.",
    "login": "Check the user in the server's URL, and the password. Many providers want an app password.",
    "quota": "It clears by itself, usually within a day. Set daily_quota to stay below it.",
    "lost": "Try again. If it lasts, the server or the network is at fault.",
    "refused": "See that IMAP and SMTP are turned on for the account, and that it may send as this address.",
}
_SIGN_IN = "Sign in as this mailbox, not as yourself: a private window of the browser helps."
_NO_PLUS = "Set plus_addressing = false in moderator.toml: replies are then known by their other marks."
_NO_FOLDERS = (
    "Orders are found there, but each player gets a new folder every round, and greylisting may delay them. "
    "Set plus_addressing = false in moderator.toml, or have your host stop making such folders."
)
_NO_RELAY = (
    "But players elsewhere would get nothing: {}. "
    "Let this machine relay (mynetworks, in Postfix), or give smtp a login."
)
_NO_MAILDIR = (
    "Give the folder that holds new/ and cur/, and run the moderator as the user who owns it. "
    "Postfix delivers to a Maildir only if the mailbox's path ends in a slash."
)
_TOLERABLE_SKEW = timedelta(minutes=2)


class Finding(NamedTuple):
    good: bool
    fact: str
    advice: str = ""
    cause: TroubleKind | Literal["plus", ""] = ""

    def __str__(self) -> str:
        advice = f"\n{'':<8}{self.advice}" if self.advice else ""
        return f"{'ok' if self.good else 'FAILED':<8}{self.fact}{advice}"


def check_up(home: Path, config: Config, patience: float) -> Iterator[Finding]:
    """`patience` is how many seconds to wait for the test mail."""
    if config.is_rehearsal:
        yield from (_check_maildir(home / folder) for folder in (INBOX, SENT))
        return
    # The real clock, never a rehearsal's: it is compared with the server's.
    recent = structs.replace(config, since=datetime.now(UTC) - timedelta(days=1))
    with open_inbox(home, recent) as inbox:
        try:
            yield from _check_servers(home, config, _Watch(inbox), patience)
        except ServerTrouble as trouble:
            yield _explained(trouble, config)


def _check_maildir(folder: Path) -> Finding:
    for part in (folder / "tmp", folder / "new", folder / "cur"):
        if not os.access(part, os.R_OK | os.W_OK | os.X_OK):
            return Finding(False, f"{part} is missing or closed to you", "Make that folder again.")
    return Finding(True, f"{folder} is a Maildir; this home has no servers, so no real mail passes")


class _Watch:
    """Looks out for test mail, by its subject: some providers replace the Message-ID."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._cursor = ""
        self.subjects: dict[str, str] = {}
        self.found: dict[str, Fetched] = {}
        self.withheld: tuple[Withheld, ...] = ()

    def look(self) -> None:
        complete = False
        while not complete:
            batch = self._inbox.poll(self._cursor, lambda headers: headers.subject in self.subjects, 500)
            self.found |= {self.subjects[message.headers.subject]: message for message in batch.messages}
            self._cursor, complete, self.withheld = batch.cursor, batch.complete, batch.withheld

    def wait(self, patience: float) -> None:
        end, pause = time.monotonic() + patience, 0.1
        self.look()
        while len(self.found) < len(self.subjects) and (left := end - time.monotonic()) > 0:
            time.sleep(min(pause, left))
            pause = min(pause * 2, 5)
            self.look()


def _check_servers(home: Path, config: Config, watch: _Watch, patience: float) -> Iterator[Finding]:
    can_read, maildir = True, path_in(home, config.maildir)
    try:
        if config.imap:
            watch.look()
            yield Finding(True, f"logged in to {config.imap_server}")
    except ServerTrouble as trouble:
        can_read = False
        yield _explained(trouble, config)
    tagged = config.address.replace("@", f"+{CHECK_TAG}@")
    sent = datetime.now(UTC)
    with open_outlet(home, config, is_patient=False) as outlet:
        for recipient in (config.address, tagged) if config.plus_addressing else (config.address,):
            subject, probe = _probe(config, recipient, sent)
            try:
                outlet.send(config.address, recipient, probe)
            except Undelivered as refusal:
                fact = f"{config.smtp_server} refused mail to {recipient}: {refusal}"
                if recipient != tagged:
                    yield Finding(False, fact, "Check the address in moderator.toml.")
                    return
                yield _no_plus(fact, config)
            else:
                watch.subjects[subject] = recipient
                yield Finding(True, f"sent a mail to {recipient} through {config.smtp_server}")
        is_own = config.maildir or config.smtp_server.is_local
        if is_own and isinstance(outlet, SmtpOutlet) and (denial := outlet.relay_denial(config.address)):
            yield Finding(True, "mail to this server's own domains passes", _NO_RELAY.format(denial))
    if config.maildir:
        finding = _await_maildir(maildir, patience)
        can_read = finding.good
        yield finding
    if can_read:
        watch.wait(patience)
        yield from _arrivals(config, watch, patience)
        for mail in watch.withheld[:1]:
            advice = _NO_MAILDIR if config.maildir else _ADVICE["lost"]
            yield Finding(False, f"{mail.place} is there, but cannot be read", advice)
        if message := watch.found.get(config.address):
            yield _check_clock(sent, message.arrived, datetime.now(UTC))


def _await_maildir(folder: Path, patience: float) -> Finding:
    """A server makes it when the first mail comes."""
    end = time.monotonic() + patience
    while not os.path.isdir(folder / "new") and time.monotonic() < end:  # noqa: PTH112 (Path's may raise)
        time.sleep(0.1)
    if all(os.access(folder / part, os.R_OK | os.X_OK) for part in ("new", "cur")):
        return Finding(True, f"{folder} is a Maildir")
    return Finding(False, f"{folder} is not a Maildir, or is closed to you", _NO_MAILDIR)


def _no_plus(fact: str, config: Config) -> Finding:
    in_postfix = " Or set recipient_delimiter = + in Postfix." if config.smtp_server.is_local else ""
    return Finding(False, fact, _NO_PLUS + in_postfix, "plus")


def _arrivals(config: Config, watch: _Watch, patience: float) -> Iterator[Finding]:
    for recipient in watch.subjects.values():
        plain = recipient == config.address
        if message := watch.found.get(recipient):
            where = "" if message.folder == transport.INBOX else f" in the folder {message.folder}"
            fact = f"the mail to {recipient} arrived{where}{'' if plain else ': plus-addressing works'}"
            is_filed = message.folder.lower().endswith(CHECK_TAG)
            yield Finding(True, fact, _NO_FOLDERS, "plus") if is_filed else Finding(True, fact)
            continue
        reader = "maildir" if config.maildir else "the IMAP login"
        advice = f"See that {reader} opens this address's mailbox and that no filter moves its mail."
        fact = f"the mail to {recipient} did not arrive in {patience:g} seconds"
        yield _no_plus(fact, config) if config.address in watch.found else Finding(False, fact, advice)


def _check_clock(sent: datetime, arrived: datetime, seen: datetime) -> Finding:
    skew = max(sent - arrived, arrived - seen)
    if skew <= _TOLERABLE_SKEW:
        return Finding(True, "this machine's clock agrees with the server's")
    return Finding(
        False,
        f"this machine's clock is {skew.total_seconds() / 60:.0f} minutes off the server's",
        "Set it right: orders are on time or late by the server's clock.",
    )


def _probe(config: Config, recipient: str, now: datetime) -> tuple[str, bytes]:
    """Its subject, and the mail."""
    mark, domain = secrets.token_hex(6), config.address.rpartition("@")[2]
    subject, text = (
        f"moderator check {mark}",
        "'moderator check' sent this to test the mailbox. You may delete it.",
    )
    return subject, plain_mail(config, recipient, subject, text, f"<check.{mark}@{domain}>", now)


def _explained(trouble: ServerTrouble, config: Config) -> Finding:
    advice = _ADVICE[trouble.kind]
    if trouble.kind == "login":
        advice = _SIGN_IN if config.microsoft_client_id else advice_for(config.imap) or advice
    return Finding(False, str(trouble), advice, trouble.kind)
