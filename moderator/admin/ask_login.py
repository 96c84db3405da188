"""Takes a mailbox's password from the operator, or signs him in to Microsoft."""

import os
import re
from functools import partial
from pathlib import Path

from moderator.admin.terminal import ask, ask_unseen, explain, say
from moderator.errors import ModeratorError
from moderator.home import microsoft, password
from moderator.home.changes import change_config
from moderator.home.config import CLIENT_ID, LOGINS, Config
from moderator.home.private import write_private
from moderator.home.providers import PROVIDERS, advice_for, provider_at
from moderator.mail.transport import ServerTrouble

NO_LOGIN = dict.fromkeys(LOGINS, "")
_REGISTERING = """
Microsoft takes no passwords. You sign in through an application of your own, registered once:

    1. At https://entra.microsoft.com open App registrations, then New registration.
       (A personal account first needs a directory, which comes with a free Azure account.)
    2. Give any name, and allow any organisation and personal Microsoft accounts.
    3. Under Authentication, turn on "Allow public client flows".
    4. Copy the Application (client) ID from its Overview.
"""
# Google shows an app password in four groups, and a browser may copy the gaps as no-break spaces.
_GROUPED = re.compile(r"\s*(?:[a-z]{4}\s){3}[a-z]{4}\s*")


def uses_microsoft(config: Config) -> bool:
    provider = provider_at(config.imap)
    return bool(config.microsoft_client_id or (provider and provider.is_microsoft))


def lacks_login(home: Path, config: Config) -> bool:
    if not config.logs_in or config.password_command or config.token_command:
        return False
    try:
        if config.microsoft_client_id:
            microsoft.access_token(home, config)
        else:
            password.from_file(home, config.password_file)
    except ServerTrouble as trouble:
        return trouble.kind == "login"
    return False


def take_login(home: Path, config: Config) -> Config:
    """It may still lack one afterwards."""
    return _sign_in(home, config) if uses_microsoft(config) else _take_password(home, config)


def _take_password(home: Path, config: Config) -> Config:
    advice = (
        advice_for(config.imap) or "Give an app password if the provider has them, or else the usual one."
    )
    say(f"\n{advice}")
    say(f"What you type will not show. It goes in a private file, {home / password.FILE_NAME}\n")
    if not (typed := ask_unseen(f"Password of {config.address} (or Enter for other choices)")):
        return config
    if provider_at(config.imap) == PROVIDERS["gmail"] and _GROUPED.fullmatch(typed):
        typed = "".join(typed.split())
    write_private(home / password.FILE_NAME, os.fsencode(f"{typed}\n"))
    return change_config(home, NO_LOGIN | {"password_file": password.FILE_NAME})


def _sign_in(home: Path, config: Config) -> Config:
    known = config.microsoft_client_id
    say("\nThe moderator needs to sign in to Microsoft.\n" if known else _REGISTERING)
    question = "Client id" if known else "Client id (or Enter for other choices)"
    if not (client_id := ask(question, _client_id, known)):
        return config
    config = change_config(home, NO_LOGIN | {"microsoft_client_id": client_id})
    try:
        account = microsoft.sign_in(home, config, partial(_show, config.address))
    except ServerTrouble as trouble:
        explain(trouble)
        if "AADSTS" in str(trouble):
            say(_REGISTERING.rstrip())
        return config
    say(f"Signed in as {account}." if account else "Signed in.")
    if account and account.lower() != config.address:
        say(f"That is not {config.address}. If the check fails, sign in again, in a private window.")
    return config


def _client_id(text: str) -> str:
    if text and not re.fullmatch(CLIENT_ID, text):
        raise ModeratorError("a client id looks like 01234567-89ab-cdef-0123-456789abcdef")
    return text


def _show(address: str, page: str, code: str) -> None:
    say(f"\nOn any device, open this page, type the code, and sign in as {address}:\n")
    say(f"    {page}\n    {code}\n\nWaiting for you...")
