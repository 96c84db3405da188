"""An outlet through an SMTP server, which tells the account's faults from the recipient's."""

import smtplib
from contextlib import suppress
from typing import Literal

from moderator.mail.account import Account, link_lost, servers_words
from moderator.mail.outgoing import wire_address
from moderator.mail.refusals import cause_of
from moderator.mail.smtp_link import connect
from moderator.mail.transport import Outlet, ServerTrouble, Undelivered

_Stage = Literal["MAIL", "RCPT", "DATA"]
# RFC 5321, section 4.5.3.2: five minutes for a reply, and twice that after the final dot.
# To give up there sooner is to send the mail twice.
RFC_PATIENCE = 300.0
_ELSEWHERE = "anyone@example.net"
_LOGIN_CODES = (530, 534, 535, 538)
_CLOSING = 421
_TOO_BIG = 552


class SmtpOutlet(Outlet):
    def __init__(self, account: Account, patience: float = RFC_PATIENCE) -> None:
        self._account, self._patience = account, patience
        self._smtp: smtplib.SMTP | None = None

    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        sender, recipient = wire_address(sender), wire_address(recipient)
        try:
            self._hand_over(self._begin(sender, recipient, len(raw)), recipient, raw)
        except Undelivered:
            self._reset()
            raise
        except ServerTrouble:
            self.close(politely=False)
            raise
        except OSError as error:
            self.close(politely=False)
            raise link_lost(self._account.server, error) from error

    def relay_denial(self, sender: str) -> str:
        """The server's words, if it will not take mail for other domains. Nothing is sent."""
        try:
            code, text = self._begin(wire_address(sender), _ELSEWHERE, 0).rcpt(_ELSEWHERE)
        except OSError as error:
            raise link_lost(self._account.server, error) from error
        self._reset()
        words = f"{code} {servers_words(text)}"
        return words if cause_of(words) == "account" else ""

    def close(self, politely: bool = True) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp is not None:
            if politely and smtp.sock:
                with suppress(OSError):
                    smtp.sock.settimeout(self._account.timeout)
                    smtp.quit()
            smtp.close()

    def _begin(self, sender: str, recipient: str, size: int) -> smtplib.SMTP:
        if self._smtp is not None:
            # Providers end a connection that is old, has carried many messages or outlived its token.
            with suppress(OSError, ServerTrouble):
                return self._name_sender(self._smtp, sender, recipient, size)
            self.close(politely=False)
        self._smtp = connect(self._account, sender.rpartition("@")[2], self._patience)
        return self._name_sender(self._smtp, sender, recipient, size)

    def _name_sender(self, smtp: smtplib.SMTP, sender: str, recipient: str, size: int) -> smtplib.SMTP:
        options = [f"SIZE={size}"] if smtp.has_extn("size") else []
        if not (sender + recipient).isascii():
            if not smtp.has_extn("smtputf8"):
                raise Undelivered("the server cannot send to an address with accents", permanent=True)
            options.append("SMTPUTF8")
        self._expect("MAIL", *smtp.mail(sender, options))
        return smtp

    def _hand_over(self, smtp: smtplib.SMTP, recipient: str, raw: bytes) -> None:
        self._expect("RCPT", *smtp.rcpt(recipient))
        assert smtp.sock
        smtp.sock.settimeout(2 * self._patience)
        try:
            code, text = smtp.data(raw)
        except smtplib.SMTPDataError as error:
            raise self._refusal("DATA", error.smtp_code, error.smtp_error) from None
        finally:
            if smtp.sock:
                smtp.sock.settimeout(self._patience)
        self._expect("DATA", code, text)

    def _reset(self) -> None:
        try:
            if self._smtp:
                self._smtp.rset()
        except OSError:
            self.close(politely=False)

    def _expect(self, stage: _Stage, code: int, text: bytes) -> None:
        if code not in (250, 251):
            raise self._refusal(stage, code, text)

    def _refusal(self, stage: _Stage, code: int, text: bytes | str) -> ServerTrouble | Undelivered:
        server, words = self._account.server, f"{code} {servers_words(text)}"
        cause, permanent = cause_of(words), code >= 500
        if cause == "quota":
            return ServerTrouble(f"{server} says that the sending quota is used up: {words}", "quota")
        if code in _LOGIN_CODES and not self._account.secret:
            return ServerTrouble(f"{server} wants a login, and none is set: {words}", "login")
        if code in _LOGIN_CODES:
            return self._account.login_refused(words)
        if code == _CLOSING or not 400 <= code < 600:
            return ServerTrouble(f"{server} ended the connection: {words}", "lost")
        if cause == "size" or (stage, code, cause) == ("MAIL", _TOO_BIG, "unknown"):
            return Undelivered(words, permanent)
        if cause == "sender" or stage == "MAIL":
            return ServerTrouble(f"{server} will not take mail from this account: {words}", "refused")
        if cause == "account":
            return Undelivered(words, permanent, "account")
        if cause == "unknown" and permanent:
            # After RCPT, the recipient has been accepted.
            return Undelivered(words, permanent, "unclear" if stage == "RCPT" else "account")
        return Undelivered(words, permanent)
