"""A login on a mail server, and the failures that IMAP and SMTP have in common."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from moderator.errors import ModeratorError
from moderator.mail.transport import ServerTrouble

PORTS = {"imaps": 993, "smtp": 587, "smtps": 465}


class Server(NamedTuple):
    scheme: str
    user: str
    host: str
    port: int

    def __str__(self) -> str:
        return f"the {self.scheme[:4].upper()} server {self.host}:{self.port}"


class Account(NamedTuple):
    server: Server
    secret: Callable[[], str]
    """Gives the password, or with `oauth` an access token. Asked at each login, as tokens expire."""
    oauth: bool = False
    timeout: float = 30

    def login_refused(self, words: str) -> ServerTrouble:
        secret = "token" if self.oauth else "password"
        return ServerTrouble(f"{self.server} refused the {secret} of {self.server.user}: {words}", "login")


def read_server(url: str, schemes: tuple[str, ...], user: str) -> Server:
    """`user` logs in unless the URL names another. Errors never repeat the URL: it may hold a password."""
    misshapen = ModeratorError(
        f"the {schemes[0][:4]} server must look like "
        + " or ".join(f"{scheme}://USER@HOST:{PORTS[scheme]}" for scheme in schemes)
    )
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise misshapen from None
    if parts.password is not None:
        raise ModeratorError(
            "a server's URL may not hold the password: use MODERATOR_PASSWORD, a file or a command"
        )
    user = unquote(parts.username or "") or user
    extra = parts.path.strip("/") or parts.query or parts.fragment
    if parts.scheme not in schemes or not host or " " in host or extra or not user.isprintable():
        raise misshapen
    return Server(parts.scheme, user, host, port or PORTS[parts.scheme])


def not_connected(server: Server, error: Exception) -> ServerTrouble:
    import socket
    import ssl

    if isinstance(error, ssl.SSLCertVerificationError):
        return ServerTrouble(
            f"the certificate of {server} cannot be trusted: {error.verify_message}", "certificate"
        )
    if isinstance(error, ssl.SSLError):
        cause = "TLS failed; does the port go with the scheme?"
    elif isinstance(error, socket.gaierror):
        cause = "the host's name was not found"
    elif isinstance(error, ConnectionRefusedError):
        cause = "nothing is listening on that port"
    else:
        cause = _cause(error)
    return ServerTrouble(f"cannot reach {server}: {cause}", "unreachable")


def link_lost(server: Server, error: Exception) -> ServerTrouble:
    return ServerTrouble(f"lost the link to {server}: {_cause(error)}", "lost")


def servers_words(words: bytes | str) -> str:
    """One short printable line, whatever the server said."""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text[:500]).split())


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        return "it did not answer in time"
    return servers_words(str(error))
