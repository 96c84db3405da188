"""A connection to an IMAP server, and the commands that reading mail takes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError
from imapclient.response_parser import parse_response

from moderator.mail.account import Account, link_lost, not_connected, servers_words
from moderator.mail.transport import ServerTrouble

FAILURES = (OSError, IMAPClientError, ServerTrouble)
_MOST_HANG_UPS = 20


class FolderState(NamedTuple):
    validity: int
    next_uid: int
    """0 if the server does not tell."""


class ImapLink:
    """Connects when first used. Its methods raise FAILURES, which `trouble` explains."""

    def __init__(self, account: Account) -> None:
        self._account = account
        self._client: IMAPClient = None
        self._examined: tuple[str, int] | None = None

    @property
    def is_open(self) -> bool:
        return self._client is not None

    @property
    def client(self) -> IMAPClient:
        if self._client is None:
            self._connect()
        return self._client

    def close(self, politely: bool = True) -> None:
        client, self._client, self._examined = self._client, None, None
        if client is not None:
            if politely:
                with suppress(OSError, IMAPClientError):
                    client.logout()
            with suppress(OSError):
                client.shutdown()

    def trouble(self, error: Exception) -> ServerTrouble:
        if isinstance(error, ServerTrouble):
            return error
        # imapclient calls every failure at login a LoginError, even a dropped link.
        cause = error.__context__ if isinstance(error, LoginError) else error
        words = servers_words(str(error).removeprefix("b'").removesuffix("'"))
        as_a_login = self._account.login_refused(words)
        if as_a_login.kind != "login":
            return as_a_login
        if isinstance(cause, OSError | IMAPClientAbortError):
            return link_lost(self._account.server, cause)
        if isinstance(error, LoginError):
            return as_a_login
        return ServerTrouble(f"{self._account.server} refused a request: {words}", "refused")

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            self.close(politely=False)
            raise self.trouble(error) from error.__cause__

    @contextmanager
    def changing(self, folder: str) -> Iterator[IMAPClient]:
        self._examined = None
        self.client.select_folder(folder)
        yield self.client
        self.client.close_folder()

    def _connect(self) -> None:
        account, server = self._account, self._account.server
        assert account.secret
        secret, has_tls = account.secret(), server.scheme == "imaps"
        try:
            context = account.tls() if has_tls else None
            self._client = client = IMAPClient(
                server.host, server.port, ssl=has_tls, ssl_context=context, timeout=account.timeout
            )
            if server.scheme == "imap" and client.has_capability("STARTTLS"):
                client.starttls(account.tls())
            elif not has_tls:
                server.check_plain_text(client.socket())
        except (OSError, IMAPClientError) as error:
            raise not_connected(server, error) from error
        client.normalise_times = False
        if account.oauth:
            client.oauth2_login(server.user, secret)
        elif (server.user + secret).isascii():
            client.login(server.user, secret)
        else:
            client.plain_login(server.user, secret)

    def examine(self, folder: str) -> FolderState:
        status = self.client.select_folder(folder, readonly=True)
        state = FolderState(status.get(b"UIDVALIDITY", 0), status.get(b"UIDNEXT", 0))
        self._examined = folder, state.validity
        return state

    def states(self) -> dict[str, FolderState]:
        """Of all folders at once (RFC 5819, which imapclient lacks), or of none if the server cannot."""
        if not self.client.has_capability("LIST-STATUS"):
            return {}
        imap = self.client._imap
        imap.xatom("LIST", '""', "*", "RETURN (STATUS (UIDVALIDITY UIDNEXT))")
        imap.response("LIST")
        answer = parse_response(list(filter(None, imap.response("STATUS")[1])))
        states = {}
        for name, items in zip(answer[::2], answer[1::2], strict=False):
            status = dict(zip(items[::2], items[1::2], strict=False))
            if isinstance(name, bytes):
                state = FolderState(status.get(b"UIDVALIDITY", 0), status.get(b"UIDNEXT", 0))
                states[name.decode(errors="replace")] = state
        return states

    def enter(self, folder: str, validity: int) -> IMAPClient:
        if self._examined != (folder, validity) and self.examine(folder).validity != validity:
            raise ServerTrouble(f"{self._account.server} renumbered {folder} while it was read", "lost")
        return self.client

    def fetch(self, folder: str, validity: int, uids: list[int], *items: str) -> dict[int, list[Any]]:
        """These items of each message, but for the messages of which the server withholds any."""
        found: dict[int, list[Any]] = {}
        lots, hang_ups = [uids] if uids else [], 0
        while lots:
            lot, client = lots.pop(), self.enter(folder, validity)
            try:
                found |= _whole(client.fetch(lot, items), items)
            except IMAPClientError as error:
                # For one message that it cannot read, Yahoo fails the whole command and Dovecot hangs up.
                is_limited = self.trouble(error).kind == "busy" and "[UNAVAILABLE]" not in str(error)
                if is_limited or hang_ups == _MOST_HANG_UPS:
                    raise
                client._imap.response("FETCH")  # Forget what came before the failure.
                if isinstance(error, IMAPClientAbortError):
                    hang_ups += 1
                    self.close(politely=False)
                if half := len(lot) // 2:
                    lots += [lot[half:], lot[:half]]
        return found

    def idle(self, seconds: float) -> None:
        """Until the server has something to say of the folder that was last examined."""
        self.client.idle()
        if not self._has_spoken():
            self.client.idle_check(seconds)
        self.client.idle_done()

    def _has_spoken(self) -> bool:
        """idle_check looks only at the socket, and misses news that came in one packet with the go-ahead."""
        link = self.client.socket()
        link.setblocking(False)
        try:
            return bool(self.client._imap.readline())
        except OSError:
            return False
        finally:
            link.settimeout(self._account.timeout)


def _whole(answers: dict[int, dict[bytes, Any]], items: tuple[str, ...]) -> dict[int, list[Any]]:
    names = [item.replace(".PEEK", "").partition("<")[0].encode() for item in items]
    whole = {}
    for uid, answer in answers.items():
        by_name = {name.partition(b"<")[0]: value for name, value in answer.items()}
        if None not in (values := [by_name.get(name) for name in names]):
            whole[uid] = values
    return whole
