"""An inbox on an IMAP server, whose mail is never altered.

The cursor holds, for each folder, its UIDVALIDITY, the last UID that was dealt with, and any UIDs before
that one which the server has withheld.
"""

import heapq
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from moderator.mail.account import Account
from moderator.mail.folders import junk_folders, tag_folders
from moderator.mail.imap_link import FAILURES, FolderState, ImapLink
from moderator.mail.imap_signs import leave_sign, servers_time
from moderator.mail.limits import MAX_HEADER_BYTES, MAX_MESSAGE_BYTES
from moderator.mail.transport import (
    INBOX,
    WHOLE_BYTES,
    Batch,
    Fetched,
    Inbox,
    IsTag,
    Sign,
    Wanted,
    Withheld,
    one_batch,
    signs_in,
)

# Servers limit the length of a command, which lists the UIDs.
_MOST_UIDS = 500
_LONGEST_IDLE = 240.0  # Routers forget a link that is silent for longer.
_GLANCE = 3.0  # Seconds between looks, where IDLE cannot tell of new mail.


class _Waiting(NamedTuple):
    arrived: datetime
    folder: str
    uid: int
    size: int


@dataclass
class _Listing:
    validity: int
    last: int
    """The last UID that the listing covers."""
    whole: bool = True
    new: list[_Waiting] = field(default_factory=list)
    retried: list[_Waiting] = field(default_factory=list)
    owed: dict[int, Withheld] = field(default_factory=dict)


class ImapInbox(Inbox):
    def __init__(self, account: Account, since: datetime | None = None, is_tag: IsTag | None = None) -> None:
        self._link, self._since, self._is_tag = ImapLink(account), since, is_tag
        self._polled: dict[str, FolderState] = {}
        self._has_tag_folders = False
        self._signs: tuple[Sign, ...] = ()
        self._pause = 1.0

    def poll(self, cursor: str, wanted: Wanted, limit: int) -> Batch:
        was_open = self._link.is_open
        try:
            return self._poll(_marks(cursor), wanted, max(1, min(limit, _MOST_UIDS)))
        except FAILURES as error:
            self.close(politely=False)
            trouble = self._link.trouble(error)
            if not was_open:
                raise trouble from error.__cause__
        # Providers end a session that is old, or has outlived its token.
        return self.poll(cursor, wanted, limit)

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        try:
            if self._link.is_open:
                while (left := end - time.monotonic()) > 0 and dict(self._survey()) == self._polled:
                    self._rest(left)
                self._pause = 1.0
                return
        except FAILURES:
            self.close(politely=False)
        # The next poll connects again: soon at first, and ever later while that does not last.
        time.sleep(max(0, min(self._pause, end - time.monotonic())))
        self._pause = min(2 * self._pause, _LONGEST_IDLE)

    def leave_sign(self, sign: Sign, instead_of: Sign | None) -> None:
        with self._link.explaining():
            leave_sign(self._link, sign, instead_of)

    def clock(self) -> datetime | None:
        with self._link.explaining():
            return servers_time(self._link)

    def close(self, politely: bool = True) -> None:
        self._link.close(politely)

    def _rest(self, seconds: float) -> None:
        can_idle = self._link.client.has_capability("IDLE")
        # IDLE watches INBOX alone.
        longest = _LONGEST_IDLE if can_idle and not self._has_tag_folders else _GLANCE
        (self._link.idle if can_idle else time.sleep)(min(seconds, longest))

    def _survey(self) -> Iterator[tuple[str, FolderState]]:
        """The folders to read. INBOX comes last, so that mail rescued from junk meanwhile is seen there."""
        listed = self._link.client.list_folders()
        self._signs = tuple(signs_in(name for _, _, name in listed))
        tagged = tag_folders(listed, self._is_tag)
        self._has_tag_folders = bool(tagged)
        known = self._link.states() if tagged else {}  # There may be hundreds.
        for folder in (*junk_folders(listed), *tagged):
            yield folder, known.get(folder) or self._link.examine(folder)
        yield INBOX, self._link.examine(INBOX)

    def _poll(self, marks: dict[str, list[int]], wanted: Wanted, limit: int) -> Batch:
        self._polled, listings = {}, {}
        for folder, state in self._survey():
            self._polled[folder], listings[folder] = (
                state,
                self._list(folder, state, marks.get(folder), limit),
            )
        new = one_batch(heapq.merge(*(each.new for each in listings.values())), attrgetter("size"), limit)
        # Apart, so that withheld mail never takes the place of the rest.
        retried = (message for each in listings.values() for message in each.retried)
        taken = one_batch(retried, attrgetter("size"), limit) + new
        messages: dict[_Waiting, Fetched] = {}
        marks, complete = {}, True
        for folder, listing in listings.items():
            if here := [message for message in taken if message.folder == folder]:
                messages |= self._download(here, listing, wanted)
            left = listing.new[sum(message.folder == folder for message in new) :]
            last = left[0].uid - 1 if left else listing.last
            marks[folder] = [listing.validity, last, *sorted(uid for uid in listing.owed if uid <= last)]
            complete = complete and listing.whole and not left
        withheld = tuple(each for listing in listings.values() for each in listing.owed.values())
        in_order = [messages[message] for message in taken if message in messages]
        return Batch(in_order, json.dumps(marks, sort_keys=True), complete, withheld, self._signs)

    def _list(self, folder: str, state: FolderState, mark: list[int] | None, limit: int) -> _Listing:
        last, *owed = mark[1:] if mark and mark[0] == state.validity else [0]
        if 0 < state.next_uid <= last:
            last, owed = 0, []  # The numbers went back: the server was restored from a copy.
        if state.next_uid == last + 1 and not owed:
            return _Listing(state.validity, last)
        found = self._search(folder, state.validity, min([last + 1, *owed]))
        # "n:*" matches the last message even when that is below n. What is no longer listed was deleted.
        uids, owed = [uid for uid in found if uid > last], sorted(set(owed) & set(found))
        listing = _Listing(state.validity, max(last, state.next_uid - 1, *uids), whole=len(uids) <= limit)
        if not listing.whole:
            listing.last = uids[limit] - 1
        asked = owed[:limit] + uids[:limit]
        facts = self._link.fetch(folder, state.validity, asked, "INTERNALDATE", "RFC822.SIZE")
        for uid in owed + uids[:limit]:
            if uid not in facts:
                listing.owed[uid] = Withheld(_place(folder, uid))
                continue
            message = _Waiting(facts[uid][0].astimezone(UTC), folder, uid, facts[uid][1])
            if uid <= last:
                listing.retried.append(message)
                listing.owed[uid] = Withheld(_place(folder, uid), message.arrived)
            elif not self._since or message.arrived >= self._since:
                listing.new.append(message)
        return listing

    def _search(self, folder: str, validity: int, first: int) -> list[int]:
        criteria: list[object] = ["UID", f"{first}:*"]
        if self._since:
            # SINCE compares dates in a zone of the server's choosing.
            criteria += ["SINCE", (self._since.astimezone(UTC) - timedelta(days=1)).date()]
        return sorted(self._link.enter(folder, validity).search(criteria))

    def _download(
        self, waiting: list[_Waiting], listing: _Listing, wanted: Wanted
    ) -> dict[_Waiting, Fetched]:
        """Those that are wanted. Those that the server withholds stay in `listing.owed`."""
        # Not at the top: an idle tick has no headers to read.
        from moderator.mail.headers import read_headers
        from moderator.mail.imap_parts import fetch_slim

        folder = waiting[0].folder
        fetch = partial(self._link.fetch, folder, listing.validity)
        blocks = fetch([each.uid for each in waiting], f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES + 1}>")
        headers = {uid: read_headers(block) for uid, (block,) in blocks.items()}
        chosen = {each for each in waiting if each.uid not in headers or wanted(headers[each.uid])}
        small = sorted(each.uid for each in chosen if each.uid in headers and each.size <= WHOLE_BYTES)
        bodies = {uid: body for uid, (body,) in fetch(small, "BODY.PEEK[]").items()}
        messages = {}
        for message in waiting:
            arrived, _, uid, size = message
            listing.owed.pop(uid, None)
            if message not in chosen:
                continue
            raw = bodies.get(uid)
            if uid in blocks and size > WHOLE_BYTES:
                raw = fetch_slim(fetch, uid, blocks[uid][0]) if size <= MAX_MESSAGE_BYTES else b""
            if raw is None:
                sender = headers[uid].sender if uid in headers else ""
                listing.owed[uid] = Withheld(_place(folder, uid), arrived, sender)
            else:
                oversize = size > WHOLE_BYTES and not raw
                messages[message] = Fetched(raw or blocks[uid][0], headers[uid], arrived, oversize, folder)
        return messages


def _place(folder: str, uid: int) -> str:
    return f"message {uid} of {folder}"


def _marks(cursor: str) -> dict[str, list[int]]:
    # A home that began on Maildirs brings their kind of cursor.
    return json.loads(cursor) if cursor.startswith("{") else {}
