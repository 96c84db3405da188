"""An inbox on an IMAP server, opened read-only.

The cursor holds, for each folder, its UIDVALIDITY and the last UID that was dealt with.
"""

import heapq
import json
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from moderator.mail.account import Account, link_lost, not_connected, servers_words
from moderator.mail.limits import MAX_HEADER_BYTES, MAX_MESSAGE_BYTES
from moderator.mail.transport import Batch, Fetched, Inbox, ServerTrouble, Wanted, one_batch

_JUNK_NAMES = ("junk", "spam", "junk email", "junk e-mail", "bulk", "bulk mail", "lixo eletrônico")
# Servers limit the length of a command, which lists the UIDs.
_MOST_UIDS = 500


class _Waiting(NamedTuple):
    arrived: datetime
    folder: str
    uid: int
    size: int


class _Listing(NamedTuple):
    validity: int
    waiting: list[_Waiting]
    last: int
    """The last UID that the listing covers."""
    whole: bool


class ImapInbox(Inbox):
    def __init__(self, account: Account, since: datetime | None = None) -> None:
        self._account = account
        self._since = since
        self._client: IMAPClient = None
        self._folders: list[str] = []
        self._examined = ""

    def poll(self, cursor: str, wanted: Wanted, limit: int) -> Batch:
        try:
            if self._client is None:
                self._connect()
            return self._poll(_marks(cursor), wanted, max(1, min(limit, _MOST_UIDS)))
        except (OSError, IMAPClientError, ServerTrouble) as error:
            self.close(politely=False)
            raise self._trouble(error) from error.__cause__

    def close(self, politely: bool = True) -> None:
        client, self._client = self._client, None
        if client is not None:
            if politely:
                with suppress(OSError, IMAPClientError):
                    client.logout()
            with suppress(OSError):
                client.shutdown()

    def _trouble(self, error: Exception) -> ServerTrouble:
        server = self._account.server
        if isinstance(error, ServerTrouble):
            return error
        # imapclient calls every failure at login a LoginError, even a dropped link.
        if isinstance(error, LoginError) and isinstance(error.__context__, IMAPClientAbortError):
            error = error.__context__
        if isinstance(error, OSError | IMAPClientAbortError):
            return link_lost(server, error)
        words = servers_words(str(error).removeprefix("b'").removesuffix("'"))
        if isinstance(error, LoginError) and "[UNAVAILABLE]" not in words:
            return self._account.login_refused(words)
        return ServerTrouble(f"{server} refused a request: {words}", "refused")

    def _connect(self) -> None:
        server, secret = self._account.server, self._account.secret()
        try:
            self._client = IMAPClient(
                server.host,
                server.port,
                ssl_context=ssl.create_default_context(),
                timeout=self._account.timeout,
            )
        except (OSError, IMAPClientError) as error:
            raise not_connected(server, error) from error
        self._client.normalise_times = False
        if self._account.oauth:
            self._client.oauth2_login(server.user, secret)
        elif (server.user + secret).isascii():
            self._client.login(server.user, secret)
        else:
            self._client.plain_login(server.user, secret)
        # Junk first: mail that is rescued from it during a poll is then seen in one or the other.
        self._folders = [*junk_folders(self._client.list_folders()), "INBOX"]

    def _poll(self, marks: dict[str, list[int]], wanted: Wanted, limit: int) -> Batch:
        listings = {folder: self._list(folder, marks.get(folder), limit) for folder in self._folders}
        queue = heapq.merge(*(listing.waiting for listing in listings.values()))
        taken = one_batch(queue, attrgetter("size"), limit)
        messages: list[Fetched] = []
        marks, complete = {}, True
        for folder, listing in reversed(listings.items()):
            here = [message for message in taken if message.folder == folder]
            if here:
                messages += self._download(here, listing.validity, wanted)
            left = listing.waiting[len(here) :]
            marks[folder] = [listing.validity, left[0].uid - 1 if left else listing.last]
            complete = complete and listing.whole and not left
        return Batch(sorted(messages, key=attrgetter("arrived")), json.dumps(marks, sort_keys=True), complete)

    def _examine(self, folder: str) -> tuple[int, int]:
        """Its UIDVALIDITY, and its UIDNEXT or 0 if the server does not tell."""
        status = self._client.select_folder(folder, readonly=True)
        self._examined = folder
        return status.get(b"UIDVALIDITY", 0), status.get(b"UIDNEXT", 0)

    def _list(self, folder: str, mark: list[int] | None, limit: int) -> _Listing:
        validity, next_uid = self._examine(folder)
        last = mark[1] if mark and mark[0] == validity else 0
        if 0 < next_uid <= last:
            last = 0  # The numbers went back: the server was restored from a copy.
        if next_uid == last + 1:
            return _Listing(validity, [], last, whole=True)
        criteria: list[object] = ["UID", f"{last + 1}:*"]
        if self._since:
            # SINCE compares dates in a zone of the server's choosing.
            criteria += ["SINCE", (self._since.astimezone(UTC) - timedelta(days=1)).date()]
        # "n:*" matches the last message even when that is below n.
        uids = sorted(uid for uid in self._client.search(criteria) if uid > last)
        found = self._fetch(uids[:limit], "INTERNALDATE", "RFC822.SIZE")
        listed = (_Waiting(time.astimezone(UTC), folder, uid, size) for uid, (time, size) in found.items())
        waiting = [message for message in listed if not self._since or message.arrived >= self._since]
        if len(uids) > limit:
            return _Listing(validity, waiting, uids[limit] - 1, whole=False)
        return _Listing(validity, waiting, max(last, next_uid - 1, *uids), whole=True)

    def _download(self, waiting: list[_Waiting], validity: int, wanted: Wanted) -> list[Fetched]:
        # Not at the top: an idle tick has no headers to read.
        from moderator.mail.headers import read_headers

        folder = waiting[0].folder
        if self._examined != folder and self._examine(folder)[0] != validity:
            raise ServerTrouble(f"{self._account.server} renumbered {folder} while it was read", "lost")
        uids = [message.uid for message in waiting]
        blocks = self._fetch(uids, f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES + 1}>")
        headers = {uid: read_headers(block) for uid, (block,) in blocks.items()}
        chosen = [message for message in waiting if wanted(headers[message.uid])]
        bodies = self._fetch([each.uid for each in chosen if each.size <= MAX_MESSAGE_BYTES], "BODY.PEEK[]")
        return [
            Fetched(bodies.get(uid, blocks[uid])[0], headers[uid], arrived, oversize=uid not in bodies)
            for arrived, _, uid, _ in chosen
        ]

    def _fetch(self, uids: list[int], *items: str) -> dict[int, list[Any]]:
        """Every item of every message. To skip one that the server withholds could lose an order."""
        answers = self._client.fetch(uids, items)
        names = [item.replace(".PEEK", "").partition("<")[0].encode() for item in items]
        found = {}
        for uid in uids:
            answer = {name.partition(b"<")[0]: value for name, value in answers.get(uid, {}).items()}
            found[uid] = [answer.get(name) for name in names]
            if None in found[uid]:
                where = f"message {uid} of {self._examined}"
                raise ServerTrouble(f"{self._account.server} listed {where} but did not give it", "lost")
        return found


def junk_folders(listed: list[tuple[tuple[bytes, ...], bytes | None, str]]) -> list[str]:
    """Of the answer to LIST, the folders flagged as junk, or else those with a usual name."""
    flagged, named = [], []
    for flags, delimiter, folder in listed:
        lower = {flag.lower() for flag in flags}
        if lower & {b"\\noselect", b"\\nonexistent"}:
            continue
        if b"\\junk" in lower:
            flagged.append(folder)
        elif folder.lower().removeprefix("inbox" + (delimiter or b"").decode()) in _JUNK_NAMES:
            named.append(folder)
    return flagged or named


def _marks(cursor: str) -> dict[str, list[int]]:
    # A home that began on Maildirs brings their kind of cursor.
    return json.loads(cursor) if cursor.startswith("{") else {}
