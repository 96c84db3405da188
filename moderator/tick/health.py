"""Servers that fail."""

from datetime import datetime, timedelta

from moderator.game.outbox import tell_operator
from moderator.home import limits
from moderator.home.home import Home
from moderator.mail.transport import ServerTrouble
from moderator.store.rows import Outgoing
from moderator.store.tables import stamp
from moderator.tick.withheld import Missing, describe_missing

_LONG_OUTAGE = timedelta(hours=1)
_FIRST_REST, _LONGEST_REST = timedelta(minutes=5), timedelta(minutes=30)
_REST_AFTER_A_BOUNCE = timedelta(hours=1)


def note_inbox_trouble(home: Home, trouble: ServerTrouble) -> None:
    store = home.store
    if store.recall("inbox_rests") <= stamp(home.now()):
        failures = int(store.recall("inbox_failures") or 0)
        rest = _rest(trouble, failures) if trouble.kind in ("busy", "login") else timedelta()
        _remember(home, "inbox", trouble, failures, rest)
    home.troubles.append(store.recall("inbox_trouble"))
    polled = store.recall("polled")
    is_long = not polled or home.now() - datetime.fromisoformat(polled) > _LONG_OUTAGE
    if is_long and home.config.operator and limits.OUTAGE_ALERT.allows(home, polled):
        tell_operator(home, "the mailbox cannot be read, and no phase closes until it can")


def note_missing_mail(home: Home, missing: dict[str, Missing]) -> None:
    for place, mail in missing.items():
        is_long = home.now() - mail.noticed > _LONG_OUTAGE
        if is_long and limits.WITHHELD_ALERT.allows(home, stamp(mail.noticed)):
            tell_operator(home, describe_missing(place, mail))


def note_outlet_trouble(home: Home, trouble: ServerTrouble, rest: timedelta | None = None) -> Outgoing | None:
    """Returns the alert that tells of it, if that is worth trying even so."""
    store = home.store
    failures = int(store.recall("outlet_failures") or 0) if trouble.kind == store.recall("outlet_kind") else 0
    is_the_accounts = trouble.kind in ("quota", "refused")
    with store.transaction(durable=False):
        _remember(home, "outlet", trouble, failures, rest or _rest(trouble, failures))
        if is_the_accounts and not failures and limits.ACCOUNT_ALERT.allows(home, trouble.kind):
            tell_operator(home, f"{trouble}. The mail is kept, and the games' clocks wait for their reports")
        else:
            home.troubles.append(str(trouble))
    return store.outbox.first(status="queued", kind="alert", trouble="") if is_the_accounts else None


def note_quota_bounce(home: Home, words: str) -> None:
    trouble = ServerTrouble(f"mail comes back, as the sending quota is used up: {words}", "quota")
    note_outlet_trouble(home, trouble, _REST_AFTER_A_BOUNCE)


def _rest(trouble: ServerTrouble, failures: int) -> timedelta:
    """A server that answers, and keeps saying no, is left alone for longer each time.

    A refused password gets a few more tries: it may be a slip, but some hosts say that of too many logins.
    """
    if trouble.kind in ("unreachable", "certificate"):
        return timedelta()
    level = max(0, failures + {"busy": 1, "login": -2}.get(trouble.kind, 0))
    return min(_FIRST_REST * min(level, 10) ** 2, _LONGEST_REST)


def _remember(home: Home, side: str, trouble: ServerTrouble, failures: int, rest: timedelta) -> None:
    until = home.now() + rest
    wait = f" (next try at {until:%H:%M} UTC, or after `moderator retry`)" if rest else ""
    facts = {
        "trouble": f"{trouble}{wait}",
        "kind": trouble.kind,
        "failures": str(failures + 1),
        "rests": stamp(until) if rest else "",
    }
    home.store.remember(**{f"{side}_{name}": value for name, value in facts.items()})


def note_outlet_works(home: Home) -> None:
    if home.store.recall("outlet_trouble"):
        home.store.remember(outlet_trouble="", outlet_kind="", outlet_failures="", outlet_rests="")


def end_rests(home: Home) -> None:
    home.store.remember(outlet_rests="", inbox_rests="")


def is_outlet_resting(home: Home) -> bool:
    return home.store.recall("outlet_rests") > stamp(home.now())
