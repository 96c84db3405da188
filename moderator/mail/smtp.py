"""An outlet through an SMTP submission server, always over verified TLS.

smtplib is imported when there is mail to send, which on most ticks there is not.
"""

from __future__ import annotations

import re
from base64 import b64encode
from contextlib import suppress
from typing import TYPE_CHECKING

from moderator.mail.account import Account, link_lost, not_connected, servers_words
from moderator.mail.transport import Outlet, ServerTrouble, Undelivered

if TYPE_CHECKING:
    import smtplib

# The account's own limit, as against a recipient's full mailbox or a recipient who gets too much.
_QUOTA = re.compile(
    r"^\d{3} 5\.4\.5\b|SubmissionQuotaExceeded"
    r"|(?:daily|hourly|sending|sender|outgoing)\b[\w ]{0,30}(?:quota|limit)",
    re.IGNORECASE,
)
# Some servers judge the sender only at RCPT or after DATA.
_SENDER = re.compile(r"^\d{3} 5\.7\.60\b|SendAsDenied|OutboundSpam|Sender address rejected", re.IGNORECASE)
_LOGIN_CODES = (530, 534, 535, 538)
_CLOSING = 421
_TOO_BIG = 552


class SmtpOutlet(Outlet):
    def __init__(self, account: Account) -> None:
        self._account = account
        self._smtp: smtplib.SMTP | None = None

    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        from moderator.mail.outgoing import wire_address

        sender, recipient = wire_address(sender), wire_address(recipient)
        if self._smtp is not None:
            try:
                return self._send(sender, recipient, raw)
            except ServerTrouble as trouble:
                # Providers end a connection that is old, has carried many messages or outlived its token.
                if trouble.kind == "quota":
                    raise
        return self._send(sender, recipient, raw)

    def close(self, politely: bool = True) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp is not None:
            if politely:
                with suppress(OSError):
                    smtp.quit()
            smtp.close()

    def _send(self, sender: str, recipient: str, raw: bytes) -> None:
        try:
            smtp = self._smtp or self._connect(sender.rpartition("@")[2])
            self._submit(smtp, sender, recipient, raw)
        except ServerTrouble:
            self.close(politely=False)
            raise

    def _submit(self, smtp: smtplib.SMTP, sender: str, recipient: str, raw: bytes) -> None:
        import smtplib

        try:
            smtp.sendmail(sender, [recipient], raw, [] if (sender + recipient).isascii() else ["SMTPUTF8"])
        except smtplib.SMTPNotSupportedError:
            raise Undelivered("the server cannot send to an address with accents", permanent=True) from None
        except smtplib.SMTPRecipientsRefused as error:
            raise self._refusal(*error.recipients[recipient], of_sender=False) from None
        except smtplib.SMTPResponseException as error:
            of_sender = isinstance(error, smtplib.SMTPSenderRefused) and error.smtp_code != _TOO_BIG
            if isinstance(error, smtplib.SMTPDataError):
                # smtplib leaves the transaction open when the DATA command itself is refused.
                with suppress(OSError):
                    smtp.rset()
            raise self._refusal(error.smtp_code, error.smtp_error, of_sender) from None
        except OSError as error:
            raise link_lost(self._account.server, error) from error

    def _refusal(self, code: int, text: bytes | str, of_sender: bool) -> ServerTrouble | Undelivered:
        server, words = self._account.server, f"{code} {servers_words(text)}"
        if _QUOTA.search(words):
            return ServerTrouble(f"{server} says that the sending quota is used up: {words}", "quota")
        if code in _LOGIN_CODES:
            return self._account.login_refused(words)
        if code == _CLOSING or not 400 <= code < 600:
            return ServerTrouble(f"{server} ended the connection: {words}", "lost")
        if of_sender or _SENDER.search(words):
            return ServerTrouble(f"{server} will not take mail from this account: {words}", "refused")
        return Undelivered(words, permanent=code >= 500)

    def _connect(self, domain: str) -> smtplib.SMTP:
        import smtplib
        import ssl

        server, timeout, secret = self._account.server, self._account.timeout, self._account.secret()
        context = ssl.create_default_context()
        try:
            # Given no name to greet with, smtplib asks DNS for one, with no time-out.
            if server.scheme == "smtps":
                self._smtp = smtplib.SMTP_SSL(
                    server.host, server.port, domain, timeout=timeout, context=context
                )
            else:
                self._smtp = smtplib.SMTP(server.host, server.port, domain, timeout=timeout)
                self._smtp.starttls(context=context)
            self._smtp.ehlo_or_helo_if_needed()
        except smtplib.SMTPNotSupportedError:
            message = f"{server} does not offer STARTTLS, so the password was not sent"
            raise ServerTrouble(message, "certificate") from None
        except OSError as error:
            raise not_connected(server, error) from error
        try:
            self._log_in(self._smtp, secret)
        except smtplib.SMTPResponseException as error:
            words = f"{error.smtp_code} {servers_words(error.smtp_error)}"
            if error.smtp_code < 500:
                raise ServerTrouble(f"{server} takes no logins for now: {words}", "refused") from None
            raise self._account.login_refused(words) from None
        except smtplib.SMTPServerDisconnected as error:
            raise link_lost(server, error) from error
        except smtplib.SMTPException as error:
            raise self._account.login_refused(str(error)) from None
        return self._smtp

    def _log_in(self, smtp: smtplib.SMTP, secret: str) -> None:
        import smtplib

        user = self._account.server.user
        if self._account.oauth:
            mechanism, proof = "XOAUTH2", f"user={user}\1auth=Bearer {secret}\1\1"
        elif "PLAIN" in smtp.esmtp_features.get("auth", "").upper().split() or not (user + secret).isascii():
            # smtplib's own login takes only ASCII, and tries a wrong password once for each mechanism.
            mechanism, proof = "PLAIN", f"\0{user}\0{secret}"
        else:
            smtp.login(user, secret)
            return
        code, text = smtp.docmd("AUTH", f"{mechanism} {b64encode(proof.encode()).decode()}")
        if code == 334:
            # XOAUTH2 gives its verdict on a bad token only after an empty line.
            code, text = smtp.docmd("")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, text)
