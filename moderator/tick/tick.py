"""One run of the moderator. An idle one imports nothing that reads or writes mail."""

from contextlib import suppress

from moderator.home.config import open_inbox
from moderator.home.home import Busy, Home
from moderator.tick.fetch import Poller


def tick(home: Home) -> None:
    """What went wrong is left in `home.troubles`. A tick that finds another at work leaves it to that one."""
    with suppress(Busy), home.alone(wait=False), open_inbox(home.path, home.config) as inbox:
        poller = Poller(home, inbox)
        poller.poll()
        if not poller.completed or home.store.has_work(home.now()):
            from moderator.tick.work import work

            work(home, poller)
