"""A connection to an SMTP server, ready to send: over verified TLS, unless it stays on this machine."""

import smtplib
import socket
import ssl
from base64 import b64encode
from contextlib import ExitStack, closing

from moderator.mail.account import Account, link_lost, not_connected, servers_words
from moderator.mail.transport import ServerTrouble


class _Smtp(smtplib.SMTP):
    """Soon gives up on a host that is not there, and waits long for one that is slow to greet."""

    def __init__(self, account: Account, domain: str, patience: float) -> None:
        self._account, self._patience = account, patience
        # Given no name to greet with, smtplib asks DNS for one, with no time-out.
        super().__init__(account.server.host, account.server.port, domain)

    def _get_socket(self, host: str, port: int, _timeout: float) -> socket.socket:
        link = socket.create_connection((host, port), self._account.timeout)
        if self._account.server.scheme == "smtps":
            with link:
                link = self._account.tls().wrap_socket(link, server_hostname=host)
        link.settimeout(self._patience)
        return link


def connect(account: Account, domain: str, patience: float) -> smtplib.SMTP:
    try:
        return _connect(account, domain, patience, verified=True)
    except ServerTrouble as trouble:
        server = account.server
        if trouble.kind != "certificate" or not server.is_local or server.names_user:
            raise
        # A local Postfix has a certificate that nobody signed. That matters only if it asks for a login.
        with ExitStack() as failing:
            smtp = _connect(account._replace(secret=None), domain, patience, verified=False)
            failing.enter_context(closing(smtp))
            if account.secret and smtp.has_extn("auth"):
                raise
            failing.pop_all()
            return smtp


def _connect(account: Account, domain: str, patience: float, verified: bool) -> smtplib.SMTP:
    server = account.server
    with ExitStack() as failing:
        try:
            smtp = failing.enter_context(closing(_Smtp(account, domain, patience)))
            smtp.ehlo_or_helo_if_needed()
            if server.scheme != "smtps":
                _start_tls(smtp, account, verified)
        except smtplib.SMTPResponseException as error:
            raise not_connected(server, OSError(_words(error))) from None
        except OSError as error:
            raise not_connected(server, error) from error
        if account.secret and (server.names_user or smtp.has_extn("auth")):
            _log_in(smtp, account, account.secret())
        failing.pop_all()
        return smtp


def _start_tls(smtp: smtplib.SMTP, account: Account, verified: bool) -> None:
    is_offered = account.server.scheme == "smtp" and smtp.has_extn("starttls")
    if not (is_offered and verified):
        assert smtp.sock
        account.server.check_plain_text(smtp.sock)
    if is_offered:
        context = account.tls()
        if not verified:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        smtp.starttls(context=context)
        smtp.ehlo_or_helo_if_needed()


def _log_in(smtp: smtplib.SMTP, account: Account, secret: str) -> None:
    user = account.server.user
    try:
        if account.oauth:
            _authenticate(smtp, "XOAUTH2", f"user={user}\1auth=Bearer {secret}\1\1")
        elif "PLAIN" in smtp.esmtp_features.get("auth", "").upper().split() or not (user + secret).isascii():
            # smtplib's own login takes only ASCII, and tries a wrong password once for each mechanism.
            _authenticate(smtp, "PLAIN", f"\0{user}\0{secret}")
        else:
            smtp.login(user, secret)
    except smtplib.SMTPResponseException as error:
        raise account.login_refused(_words(error)) from None
    except smtplib.SMTPServerDisconnected as error:
        raise link_lost(account.server, error) from error
    except smtplib.SMTPException as error:
        raise account.login_refused(str(error)) from None


def _authenticate(smtp: smtplib.SMTP, mechanism: str, proof: str) -> None:
    code, text = smtp.docmd("AUTH", f"{mechanism} {b64encode(proof.encode()).decode()}")
    if code == 334:
        # XOAUTH2 gives its verdict on a bad token only after an empty line.
        code, text = smtp.docmd("")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, text)


def _words(error: smtplib.SMTPResponseException) -> str:
    return f"{error.smtp_code} {servers_words(error.smtp_error)}"
