"""Work that ticks died in may only have been unlucky, so it is tried again, ever more rarely."""

from collections.abc import Callable
from datetime import timedelta

from moderator.home.home import Home
from moderator.home.pulse import FATAL, TRIES
from moderator.store.tables import stamp

_FIRST_WAIT, _MOST_DOUBLINGS = timedelta(minutes=15), 9


def give_a_second_try(home: Home, work: Callable[[], None]) -> None:
    """To one piece, and last in a tick: if it kills again, all else is done."""
    store, deaths, now = home.store, home.pulse.record.deaths, home.now()
    fatal = [name for name in deaths if home.pulse.kills(name)]
    since = store.recall_time("fatal_since")
    if fatal and not since:
        store.remember(fatal_since=stamp(now))
    elif since and not fatal:  # It has been done, or a restored home has lost the count of deaths.
        with store.transaction():
            store.put_back(now, FATAL)
            store.remember(fatal_since="")
    if not (fatal and since):
        return
    name = min(fatal, key=deaths.__getitem__)
    if abs(now - since) < _FIRST_WAIT * 2 ** min(deaths[name] - TRIES, _MOST_DOUBLINGS):
        return
    with store.transaction():
        store.put_back(now, FATAL)
        store.remember(fatal_since=stamp(now), backed_up="")
    home.pulse.pardoned = name
    work()
    deaths.pop(name, None)
