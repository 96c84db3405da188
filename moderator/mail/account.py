"""A login on a mail server, and the failures that IMAP and SMTP have in common."""

import re
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urlsplit

from moderator.errors import ModeratorError
from moderator.mail.transport import ServerTrouble

if TYPE_CHECKING:
    import socket
    import ssl

PORTS = {"imaps": 993, "imap": 143, "imap+plain": 143, "smtp": 587, "smtps": 465, "smtp+plain": 25}
IMAP_SCHEMES = ("imaps", "imap", "imap+plain")
SMTP_SCHEMES = ("smtp", "smtps", "smtp+plain")

# Why a login fails though its password is right. The words in brackets are RFC 5530's.
_BUSY = re.compile(
    r"^4\d\d |\[(?:UNAVAILABLE|LIMIT|INUSE|THROTTLED|OVERQUOTA)\]"
    r"|too many|rate.?limit|throttl|bandwidth|maximum number of connections|try again later",
    re.IGNORECASE,
)
_SWITCHED_OFF = re.compile(
    r"SmtpClientAuthentication is disabled|authenticated but not connected|(?:not enabled for|enable) IMAP",
    re.IGNORECASE,
)


class Server(NamedTuple):
    scheme: str
    user: str
    host: str
    port: int
    names_user: bool = True
    """Whether the URL did. If not, an SMTP server that offers no login is used without one."""

    def __str__(self) -> str:
        return f"the {self.scheme[:4].upper()} server {self.host}:{self.port}"

    @property
    def is_local(self) -> bool:
        return self.host == "localhost" or _is_loopback(self.host)

    def check_plain_text(self, link: "socket.socket") -> None:
        """Raises unless this link may do without TLS. The name "localhost" proves nothing by itself."""
        if not (self.is_local and _is_loopback(link.getpeername()[0])):
            raise ServerTrouble(f"{self} does not offer STARTTLS, so nothing was sent to it", "certificate")


class Account(NamedTuple):
    server: Server
    secret: Callable[[], str] | None
    """Gives the password, or with `oauth` an access token. Asked at each login, as tokens expire."""
    oauth: bool = False
    timeout: float = 30
    ca_file: Path | None = None
    """Authorities to trust beside the system's."""
    remedy: str = ""
    """What to do when the secret is refused."""

    def tls(self) -> "ssl.SSLContext":
        import ssl

        context = ssl.create_default_context()
        try:
            if self.ca_file:
                context.load_verify_locations(self.ca_file)
        except OSError as error:
            cause = "it holds no certificate in PEM" if isinstance(error, ssl.SSLError) else error.strerror
            raise ServerTrouble(f"ca_file {self.ca_file} cannot be used: {cause}", "certificate") from None
        return context

    def login_refused(self, words: str) -> ServerTrouble:
        if _BUSY.search(words):
            return ServerTrouble(f"{self.server} turns us away for now: {words}", "busy")
        if _SWITCHED_OFF.search(words):
            return ServerTrouble(f"{self.server} is switched off for {self.server.user}: {words}", "refused")
        secret = "token" if self.oauth else "password"
        refusal = f"{self.server} refused the {secret} of {self.server.user}: {words}"
        return ServerTrouble(f"{refusal}; {self.remedy}" if self.remedy else refusal, "login")


def read_server(url: str, schemes: tuple[str, ...], user: str) -> Server:
    """`user` logs in unless the URL names another. Errors never repeat the URL: it may hold a password."""
    misshapen = ModeratorError(
        f"the {schemes[0][:4]} server must look like "
        + " or ".join(f"{scheme}://USER@HOST:{PORTS[scheme]}" for scheme in schemes[:2])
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
    server = Server(parts.scheme, user, host, port or PORTS[parts.scheme], bool(parts.username))
    if server.scheme.endswith("+plain") and not server.is_local:
        raise ModeratorError(f"{server.scheme}:// is plain text, which is allowed only on localhost")
    return server


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return False


def not_connected(server: Server, error: Exception) -> ServerTrouble:
    import socket
    import ssl

    if isinstance(error, ssl.SSLCertVerificationError):
        return ServerTrouble(
            f"the certificate of {server} cannot be trusted: {error.verify_message}", "certificate"
        )
    if not isinstance(error, ssl.SSLError) and _BUSY.search(words := _cause(error)):
        return ServerTrouble(f"{server} turns us away for now: {words}", "busy")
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
