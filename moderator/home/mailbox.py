"""Opens the mailbox that a home's settings name. An idle tick imports only the transport that it uses."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from moderator.home.config import INBOX, SENT, Config
from moderator.home.references import REFERENCE
from moderator.mail.account import Account, Server
from moderator.mail.transport import Inbox, Outlet

CHECK_TAG = "check"


def open_inbox(home: Path, config: Config) -> Inbox:
    if config.imap:
        from moderator.mail.imap import ImapInbox

        return ImapInbox(_account(home, config, config.imap_server), config.since, _is_tag)
    from moderator.mail.maildir import MaildirInbox

    if config.maildir:
        return MaildirInbox(path_in(home, config.maildir), config.since, _is_tag)
    return MaildirInbox(home / INBOX)


def open_outlet(home: Path, config: Config, is_patient: bool = True) -> Outlet:
    """A patient one waits minutes for each answer, as is right unless somebody is watching."""
    if config.smtp:
        from moderator.mail.smtp import RFC_PATIENCE, SmtpOutlet

        account = _smtp_account(home, config)
        return SmtpOutlet(account, RFC_PATIENCE if is_patient else account.timeout)
    from moderator.mail.maildir import MaildirOutlet

    return MaildirOutlet(home / SENT)


def path_in(home: Path, setting: str) -> Path:
    return home / Path(setting).expanduser()


def _is_tag(name: str) -> bool:
    return name == CHECK_TAG or bool(REFERENCE.fullmatch(name))


def _account(home: Path, config: Config, server: Server) -> Account:
    ca_file = path_in(home, config.ca_file) if config.ca_file else None
    if config.microsoft_client_id:
        from moderator.home.microsoft import access_token, how_to_sign_in

        token = partial(access_token, home, config)
        return Account(server, token, oauth=True, ca_file=ca_file, remedy=how_to_sign_in(home))
    return Account(server, partial(_secret, home, config), bool(config.token_command), ca_file=ca_file)


def _smtp_account(home: Path, config: Config) -> Account:
    account = _account(home, config, config.smtp_server)
    if secret := _smtp_secret(home, config):
        return account._replace(secret=secret, oauth=False, remedy="")
    return account if config.logs_in else account._replace(secret=None)


def _smtp_secret(home: Path, config: Config) -> Callable[[], str] | None:
    from moderator.home import password

    if config.smtp_password_command:
        return partial(password.from_command, home, "smtp_password_command", config.smtp_password_command)
    if config.smtp_password_file:
        return partial(password.from_file, home, config.smtp_password_file)
    return None


def _secret(home: Path, config: Config) -> str:
    from moderator.home import password

    if config.token_command:
        return password.from_command(home, "token_command", config.token_command)
    if given := os.environ.get("MODERATOR_PASSWORD"):
        return given
    if config.password_command:
        return password.from_command(home, "password_command", config.password_command)
    return password.from_file(home, config.password_file)
