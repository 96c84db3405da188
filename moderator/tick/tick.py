"""One run of the moderator. An idle one imports nothing that reads or writes mail."""

from contextlib import nullcontext, suppress

from moderator.home.home import Busy, Home
from moderator.home.mailbox import open_inbox
from moderator.mail.transport import Inbox
from moderator.tick.fetch import Poller
from moderator.tick.publish import is_behind
from moderator.tick.withheld import missing_mail


def tick(home: Home, kept_open: Inbox | None = None) -> None:
    """What went wrong is left in `home.troubles`. A tick that finds another at work leaves it to that one."""
    link = nullcontext(kept_open) if kept_open else open_inbox(home.path, home.config)
    with suppress(Busy), home.alone(wait=False), link as inbox:
        poller = Poller(home, inbox)
        poller.poll()
        if not poller.completed or home.store.has_work(home.now()) or missing_mail(home) or is_behind(home):
            from moderator.tick.work import work

            work(home, poller)
