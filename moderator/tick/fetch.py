"""Fetches mail and stores what concerns the games, before anything is done about it."""

import hashlib
import zlib
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from moderator.editions.names import fold
from moderator.home.home import Home
from moderator.home.people import codes_for, is_listed, is_ours, known_address, person_at, token_in
from moderator.home.references import references_in, tags_in
from moderator.mail.transport import WHOLE_BYTES, Fetched, Inbox, ServerTrouble
from moderator.store.rows import Incoming
from moderator.store.tables import stamp
from moderator.tick.arrivals import arrival_of
from moderator.tick.lease import hold_the_mailbox
from moderator.tick.recovery import awaits_replay, notice_a_rollback
from moderator.tick.withheld import note_withheld

if TYPE_CHECKING:  # An idle tick reads no header.
    from moderator.mail.headers import Headers

_BATCH = 200
_JUST_NOW = timedelta(minutes=10)


class Poller:
    def __init__(self, home: Home, inbox: Inbox) -> None:
        self._home, self._inbox = home, inbox
        self.completed: datetime | None = None  # When the last poll began, if it left nothing behind.
        self.failure: ServerTrouble | None = None

    def poll(self) -> None:
        """One batch."""
        home, store = self._home, self._home.store
        began, cursor, self.completed = home.now(), store.recall("cursor"), None
        if store.recall("inbox_rests") > stamp(began):
            self.failure = ServerTrouble(store.recall("inbox_trouble"), "busy")
            return
        try:
            batch = self._inbox.poll(cursor, lambda headers: _is_wanted(home, headers), _BATCH)
        except ServerTrouble as trouble:
            self.failure = trouble
            return
        hold_the_mailbox(home, self._inbox, batch.signs)
        with store.transaction(durable=bool(batch.messages)):
            for message in batch.messages:
                _take(home, message)
            note_withheld(home, batch.withheld, began)
            store.remember(cursor=batch.cursor)
            if batch.complete:
                store.remember(polled=stamp(began), inbox_trouble="", inbox_failures="")
        self.completed = began if batch.complete else None


def _take(home: Home, message: Fetched) -> None:
    """A mail that ticks die of is not looked into here. It is kept, to be set aside in its turn."""
    name = f"fetched {zlib.crc32(message.raw)}"
    is_fatal = home.pulse.kills(name)
    with home.pulse.doing(name):
        if not _is_from_a_person(home, message.headers):
            if not is_fatal:
                _take_bounce(home, message)
        elif is_fatal or _is_worth_keeping(home, message):
            _keep(home, message, is_fatal)
            notice_a_rollback(home, message.headers)


def _is_wanted(home: Home, headers: "Headers") -> bool:
    return headers.from_a_daemon or _is_from_a_person(home, headers)


def _take_bounce(home: Home, message: Fetched) -> None:
    from moderator.game.trouble import attempt
    from moderator.inbox.bounces import take_bounce
    from moderator.tick.health import note_quota_bounce

    def take() -> None:
        if words := take_bounce(home, message):
            note_quota_bounce(home, words)

    if trouble := attempt(home, take):
        home.troubles.append(f"a bounce could not be read: {trouble}")


def _is_from_a_person(home: Home, headers: "Headers") -> bool:
    return bool(headers.sender) and not headers.automatic and not is_ours(home, headers.sender)


def _is_worth_keeping(home: Home, message: Fetched) -> bool:
    try:
        if _concerns_a_game(home, message.headers):
            return True
        from moderator.inbox.strangers import (
            opens_with_a_command,  # An idle tick must not pay for the readers.
        )

        return opens_with_a_command(message.headers.subject, message.raw)
    except Exception:
        return True  # It must not stop the poll. If it raises again when handled, it is set aside.


def _concerns_a_game(home: Home, headers: "Headers") -> bool:
    store = home.store
    return bool(
        person_at(home, headers.sender)
        or is_listed(home, headers.sender)
        or codes_for(home, headers.sender)
        or token_in(home, headers)
        or (
            awaits_replay(home) and references_in(home, headers)
        )  # Its token and its game may be yet to come.
        or any(store.games.count(key=fold(tag)) for tag in tags_in(headers.subject))
    )


def _keep(home: Home, message: Fetched, is_fatal: bool) -> None:
    from moderator.mail.fingerprint import fingerprint  # An idle tick opens no mail.

    headers, inbox = message.headers, home.store.inbox
    named = hashlib.sha256(headers.sender.encode() + (headers.message_id.encode() or message.raw)).hexdigest()
    content = zlib.crc32(message.raw) if is_fatal else fingerprint(message.raw)
    key = hashlib.sha256(f"{named} {content}".encode()).hexdigest()
    # The first release knew a mail by its sender and Message-ID alone.
    if inbox.count(key=key) or any(_is_the_same(old, message) for old in inbox.find(key=named)):
        return
    known = known_address(home, headers.sender, token_in(home, headers))
    sender = known.address if known else headers.sender
    row = Incoming(key=key, sender=sender, arrived=arrival_of(home, sender, message), raw=message.raw)
    row.oversize, row.folder = message.oversize, message.folder
    inbox.add(row)


def _is_the_same(old: Incoming, message: Fetched) -> bool:
    from moderator.mail.fingerprint import fingerprint, written_at

    if 0 < len(old.raw) <= WHOLE_BYTES:
        return fingerprint(old.raw) == fingerprint(message.raw)
    # Its content was dropped, or is no longer fetched whole. But it was written before it arrived.
    return min(written_at(message.raw) or message.arrived, message.arrived) <= old.arrived + _JUST_NOW
