"""Servers that fail, and the sending quota."""

from datetime import datetime, timedelta

from moderator.game.outbox import tell_operator
from moderator.home import limits
from moderator.home.home import Home
from moderator.mail.transport import ServerTrouble
from moderator.store.rows import Outgoing
from moderator.store.tables import stamp

_LONG_OUTAGE = timedelta(hours=1)
_FIRST_REST, _LONGEST_REST = timedelta(minutes=5), timedelta(minutes=30)
_RESERVED = 0.2  # The share of a daily quota that is kept for reports.


def note_inbox_trouble(home: Home, trouble: ServerTrouble) -> None:
    home.troubles.append(str(trouble))
    home.store.remember(inbox_trouble=str(trouble))
    polled = home.store.recall("polled")
    is_long = not polled or home.now() - datetime.fromisoformat(polled) > _LONG_OUTAGE
    if is_long and home.config.operator and limits.OUTAGE_ALERT.allows(home, polled):
        tell_operator(home, "the mailbox cannot be read, and no phase closes until it can")


def note_outlet_trouble(home: Home, trouble: ServerTrouble) -> None:
    """A server that answers, and keeps saying no, is left alone for longer each time."""
    store = home.store
    home.troubles.append(str(trouble))
    failures = int(store.recall("outlet_failures") or 0) if trouble.kind == store.recall("outlet_kind") else 0
    has_answered = trouble.kind in ("quota", "refused", "lost")
    rest = min(_FIRST_REST * failures**2, _LONGEST_REST) if has_answered else timedelta()
    with store.transaction(durable=False):
        store.remember(
            outlet_trouble=str(trouble), outlet_kind=trouble.kind, outlet_failures=str(failures + 1)
        )
        store.remember(outlet_rests=stamp(home.now() + rest) if rest else "")


def note_outlet_works(home: Home) -> None:
    if home.store.recall("outlet_trouble"):
        home.store.remember(outlet_trouble="", outlet_kind="", outlet_failures="", outlet_rests="")


def is_outlet_resting(home: Home) -> bool:
    return home.store.recall("outlet_rests") > stamp(home.now())


def within_quota(home: Home, most: int) -> list[Outgoing]:
    """The next to send. Unless mail is scarce it goes as written: a receipt before the report after it."""
    now, quota, outbox = home.now(), home.config.daily_quota, home.store.outbox
    is_scarce, only_urgent = home.store.recall("outlet_kind") == "quota", False
    if quota:
        left = quota - outbox.count_sent(now - timedelta(days=1))
        spare = left - int(quota * _RESERVED)
        is_scarce, only_urgent = is_scarce or outbox.count_sendable(now) > spare, spare <= 0
        most = max(0, min(most, left if only_urgent else spare))
    return outbox.sendable(now, most, is_scarce, only_urgent)
