"""One run of the moderator. An idle one imports nothing that reads or writes mail."""

from contextlib import suppress

from moderator.home.config import open_inbox
from moderator.home.home import Busy, Home
from moderator.store.conditions import DUE_GAME, NEW_MAIL, SENDABLE_MAIL, UNARCHIVED_GAME
from moderator.tick.fetch import Poller

_ANY_WORK = f"""
SELECT EXISTS (SELECT 1 FROM inbox WHERE {NEW_MAIL})
    OR EXISTS (SELECT 1 FROM games WHERE {DUE_GAME})
    OR EXISTS (SELECT 1 FROM games WHERE {UNARCHIVED_GAME})
    OR EXISTS (SELECT 1 FROM outbox WHERE {SENDABLE_MAIL})
    OR EXISTS (SELECT 1 FROM state WHERE key = 'index' AND value = 'stale')
"""


def tick(home: Home) -> None:
    """What went wrong is left in `home.troubles`. A tick that finds another at work leaves it to that one."""
    with suppress(Busy), home.alone(wait=False), open_inbox(home.path, home.config) as inbox:
        poller = Poller(home, inbox)
        poller.poll()
        if not poller.completed or home.store.sql(_ANY_WORK, home.now(), home.now())[0][0]:
            from moderator.tick.work import work

            work(home, poller)
