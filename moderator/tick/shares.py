"""Shares a sending quota out: by class, and by a budget for each game and each sender."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from moderator.game.digest import gather
from moderator.game.outbox import tell_operator
from moderator.game.trouble import attempt_game
from moderator.home import limits
from moderator.home.home import Home
from moderator.store.outbox import Ticket
from moderator.store.rows import Outgoing

MOMENT = timedelta(minutes=1)
_CLASSES = list(limits.QUOTA_KEPT)


class Plan(NamedTuple):
    going: list[Ticket]
    held: list[Ticket]


def share_out(home: Home, but: Sequence[int] = ()) -> Plan:
    """Of the mail that is due, what the quota has room for now. Both lists have the most urgent first."""
    now, quota, outbox = home.now(), home.config.daily_quota, home.store.outbox
    sent = outbox.sent_tickets(now - timedelta(days=1))
    used, total = Counter(account for mail in sent for account in _accounts(mail)), len(sent)
    games = max(1, home.store.games.count(status="running", paused=""))
    parts = {"game": games, "sender": limits.SENDERS_A_GAME * games}

    def turn(mail: Ticket) -> tuple[int, bool, int, int]:
        return _CLASSES.index(mail.rank), mail.was_refused, used["sender", mail.rank, mail.cause], mail.id

    def is_over_budget(mail: Ticket) -> bool:
        # Reports and chatter fold, so however many wait, each reader's cost one mail.
        folds = mail.rank == "chatter" or mail.rank == mail.kind == "report"
        if folds and now - mail.due >= limits.BUDGET_WAIT:
            return False
        return any(used[each] * min(parts[each[0]], limits.MOST_BUDGETS) >= quota for each in _accounts(mail))

    plan = Plan([], [])
    for mail in sorted(outbox.due_tickets(now, but), key=turn):
        kept = limits.QUOTA_KEPT[mail.rank] + limits.KEPT_PAST_A_BUDGET * is_over_budget(mail)
        if quota and 100 * total >= quota * (100 - kept):
            plan.held.append(mail)
        else:
            plan.going.append(mail)
            used.update(_accounts(mail))
            total += 1
    return plan


def _accounts(mail: Ticket) -> list[tuple[str, str, object]]:
    """Each class has its own, so that nobody's chatter costs him a warning."""
    accounts: list[tuple[str, object]] = [("game", mail.game), ("sender", mail.cause)]
    if mail.rank in ("watcher", "courtesy"):
        accounts.append(("sender", "outsiders"))  # Anyone can have as many addresses as he likes.
    return [(budget, mail.rank, whose) for budget, whose in accounts if whose]


def next_to_send(home: Home, most: int, but: Sequence[int]) -> list[Outgoing]:
    """What has room goes as written, a receipt before the report after it, unless the server may stop us."""
    outbox, now, may_stop = home.store.outbox, home.now(), home.store.recall("outlet_kind") == "quota"
    if not (home.config.daily_quota or may_stop):
        return outbox.sendable(now, most, but)
    going, held = share_out(home, but)
    if not may_stop:
        going.sort(key=lambda mail: (mail.was_refused, mail.id))
    batch: list[Outgoing] = []
    for mail in (outbox.get(ticket.id) for ticket in going[:most]):
        if mail.game and mail.gist and not mail.refusals and (held or now - mail.due > MOMENT):
            if batch:  # A digest changes the queue, so it goes alone.
                break
            attempt_game(home, mail.game, partial(gather, mail=mail))
            return [outbox.get(mail.id)]
        batch.append(mail)
    return batch


def tend_held_mail(home: Home) -> None:
    """Tells the operator, and drops what has become useless while it waited."""
    if not (home.config.daily_quota and (held := share_out(home).held)):
        return
    outbox, stops_games = home.store.outbox, any(mail.rank == "report" for mail in held)
    with home.store.transaction(durable=False):
        for mail in held:
            is_outdated = (mail.kind, mail.rank) == ("orders", "receipt") and outbox.has_successor(mail)
            if is_outdated or (mail.rank == "courtesy" and home.now() - mail.due > limits.COURTESY_WAIT):
                outbox.delete(id=mail.id)
        if limits.QUOTA_ALERT.allows(home, stops_games):
            what = "reports, and their games' clocks wait" if stops_games else "lesser mail, but no report"
            tell_operator(home, f"daily_quota ({home.config.daily_quota}) is holding back {what}")
