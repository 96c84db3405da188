"""Signing in to Microsoft by OAuth's device flow, and keeping the access token fresh.

The tokens are in a file of our own, and not in msal's cache, so that a good one is had without importing it.
"""

import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from moderator.home.config import Config
from moderator.mail.account import servers_words
from moderator.mail.transport import ServerTrouble

TOKENS_NAME = "microsoft-tokens.json"
LOGIN_SERVER = "https://login.microsoftonline.com"
_SCOPES = ["https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"]
_MARGIN_SECONDS = 5 * 60
_TIMEOUT_SECONDS = 30
_PASSING_ERRORS = ("temporarily_unavailable", "server_error")

Answer = dict[str, Any]


class _Tokens(msgspec.Struct, frozen=True):
    address: str
    client_id: str
    tenant: str
    access: str
    expires: float
    """By the real clock, never a rehearsal's."""
    refresh: str


def how_to_sign_in(home: Path) -> str:
    return f"to sign in, run `moderator init {shlex.quote(str(home.absolute()))}` at a terminal"


def is_signed_in(home: Path, config: Config) -> bool:
    return _stored(home, config) is not None


def access_token(home: Path, config: Config) -> str:
    if not (tokens := _stored(home, config)):
        raise ServerTrouble(
            f"{config.address} is not signed in to Microsoft; {how_to_sign_in(home)}", "login"
        )
    if time.time() < tokens.expires - _MARGIN_SECONDS:
        return tokens.access
    try:
        return _renew(home, config, tokens)
    except ServerTrouble as trouble:
        if trouble.kind == "login" or time.time() > tokens.expires:
            raise
        return tokens.access


def sign_in(home: Path, config: Config, show_code: Callable[[str, str], None]) -> str:
    """Shows a page's address and a code, and waits until it is typed there. Returns who did, if known."""
    tenant, application, flow = _begin(config)
    show_code(servers_words(flow["verification_uri"]), servers_words(flow["user_code"]))
    with _asking_microsoft():
        answer = application.acquire_token_by_device_flow(flow)
    if answer.get("error") in ("authorization_pending", "slow_down", "expired_token"):
        raise ServerTrouble("the code expired before the sign-in was finished", "login")
    if not (answer.get("access_token") and answer.get("refresh_token")):
        raise ServerTrouble(f"Microsoft did not sign you in: {_words(answer)}", "login")
    _store(home, config, tenant, answer)
    return servers_words(answer.get("id_token_claims", {}).get("preferred_username", ""))


def _begin(config: Config) -> tuple[str, Any, Answer]:
    """An application made for one organisation, or for personal accounts alone, is unknown at "common"."""
    refusals: list[Answer] = []
    for tenant in ("common", config.address.rpartition("@")[2], "consumers"):
        try:
            with _asking_microsoft():
                application = _application(config, tenant)
                flow = application.initiate_device_flow(_SCOPES)
        except ServerTrouble:
            if not refusals:
                raise
            continue
        if "user_code" in flow:
            return tenant, application, flow
        refusals.append(flow)
    raise ServerTrouble(f"Microsoft does not accept this client id: {_words(refusals[0])}", "login")


def _renew(home: Path, config: Config, tokens: _Tokens) -> str:
    with _asking_microsoft():
        answer = _application(config, tokens.tenant).acquire_token_by_refresh_token(tokens.refresh, _SCOPES)
    if answer.get("access_token"):
        return _store(home, config, tokens.tenant, {"refresh_token": tokens.refresh} | answer).access
    words = _words(answer).replace(tokens.refresh, "...")
    if answer.get("error") in _PASSING_ERRORS:
        raise ServerTrouble(f"Microsoft renews no token for now: {words}", "busy")
    raise ServerTrouble(
        f"the sign-in to Microsoft has expired or was revoked ({words}); {how_to_sign_in(home)}", "login"
    )


def _application(config: Config, tenant: str) -> Any:
    import logging

    import msal

    # It logs answers that it cannot parse, and they may hold a token.
    logging.getLogger("msal").setLevel(logging.CRITICAL + 1)
    return msal.PublicClientApplication(
        config.microsoft_client_id,
        authority=f"{LOGIN_SERVER}/{tenant}",
        instance_discovery=False,
        timeout=_TIMEOUT_SECONDS,
    )


@contextmanager
def _asking_microsoft() -> Iterator[None]:
    """Only a failure's type is told: its words may quote the answer."""
    try:
        yield
    except Exception as error:  # Those of msal have no common base, and differ between its versions.
        message = f"no usable answer came from {LOGIN_SERVER} ({type(error).__name__})"
        raise ServerTrouble(message, "lost") from None


def _words(answer: Answer) -> str:
    """Without the trace ids that follow."""
    description = str(answer.get("error_description") or answer.get("error") or "it gave no lasting token")
    return servers_words(description.partition("Trace ID")[0])


def _stored(home: Path, config: Config) -> _Tokens | None:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        tokens = msgspec.json.decode((home / TOKENS_NAME).read_bytes(), type=_Tokens)
        if (tokens.address, tokens.client_id) == (config.address, config.microsoft_client_id):
            return tokens
    return None


def _store(home: Path, config: Config, tenant: str, answer: Answer) -> _Tokens:
    from moderator.home.private import write_private

    tokens = _Tokens(
        config.address,
        config.microsoft_client_id,
        tenant,
        access=answer["access_token"],
        expires=time.time() + int(answer.get("expires_in", 0)),
        refresh=answer["refresh_token"],
    )
    write_private(home / TOKENS_NAME, msgspec.json.encode(tokens))
    return tokens
