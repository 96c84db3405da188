"""Which time a tick goes by. A clock that jumps is doubted, and what a wrong one did is mended."""

from datetime import datetime, timedelta

from moderator.home.home import JUMP, Clock, Home
from moderator.mail.transport import Inbox, ServerTrouble
from moderator.store.tables import stamp

_STEP = timedelta(hours=2)  # A smaller step back only makes a phase that much longer.
_SKEW = timedelta(minutes=30)  # From the server's clock.
_PATIENCE = timedelta(minutes=30)  # A clock that nothing confirms is believed when it has kept on so long.


def better_clock(home: Home, inbox: Inbox, is_restored: bool) -> Clock | None:
    """None if the home's own is to be believed."""
    store, now = home.store, home.now()
    last = store.recall_time("ticked") or store.recall_time("polled") or now
    gap = now - last
    is_wild = gap > JUMP or (gap < -_STEP and store.has_seen_later_than(now + _STEP))
    is_wild = is_wild and not is_restored and store.games.has_running_clocks()
    server, can_confirm = None, True
    if is_wild or (home.has_real_clock and abs(gap) > _SKEW):
        try:
            server = inbox.clock()
        except ServerTrouble:
            can_confirm = False  # Nor can a phase close, so there is time to wait for it.
    if server and abs(server - now) <= _SKEW:
        is_wild = False
    elif server and abs(server - last) <= JUMP:
        skew = max(server, last) - now
        _doubt(home, f"the mail server's reads {_minute(server)}, and ticks go by that", now + skew)
        own = home.clock
        return lambda: own() + skew
    if is_wild and not (can_confirm and _doubted_for(home) >= _PATIENCE):
        # Rehearsals step back as they like, and only need their time to stand still meanwhile.
        is_news = home.has_real_clock or abs(gap) > JUMP
        waiting = f"the last tick was at {_minute(last)}: no deadline passes until it has held for 30 minutes"
        _doubt(home, waiting if is_news else "", last)
        return lambda: last
    _believe(home, last, is_wild)
    return None


def _minute(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def _doubted_for(home: Home) -> timedelta:
    """How long the clock has kept on from its last jump."""
    length = home.now() - (home.store.recall_time("doubted") or home.now())
    return length if timedelta() <= length <= JUMP else timedelta()


def _doubt(home: Home, evidence: str, instead: datetime) -> None:
    from moderator.game.outbox import tell_operator
    from moderator.home.limits import CLOCK_ALERT

    store, now = home.store, home.now()
    trouble = evidence and f"this machine's clock reads {_minute(now)}, but {evidence}"
    since = now - _doubted_for(home)
    with store.transaction(durable=False), home.on_clock(lambda: instead):
        if trouble and not store.recall("clock_trouble") and CLOCK_ALERT.allows(home):
            tell_operator(home, trouble)
        elif trouble:
            home.troubles.append(trouble)
        store.remember(ticked=stamp(instead), doubted=stamp(since), clock_trouble=trouble)


def _believe(home: Home, last: datetime, is_unconfirmed: bool) -> None:
    now = home.now()
    went_back = now < last - _STEP
    with home.store.transaction(durable=False):
        if went_back or is_unconfirmed:
            from moderator.tick.restarts import restart_clocks

            restart_clocks(home, ahead_of=now + _STEP if went_back else None)
        home.store.remember(ticked=stamp(now if went_back else max(now, last)))
        if home.store.recall("doubted"):
            home.store.remember(doubted="", clock_trouble="")
