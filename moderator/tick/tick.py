"""One run of the moderator. An idle one imports nothing that reads or writes mail."""

from contextlib import nullcontext, suppress

from moderator.home.folder import Busy
from moderator.home.home import Home
from moderator.home.mailbox import open_inbox
from moderator.mail.transport import Inbox
from moderator.tick import recovery
from moderator.tick.alarm import end_alarm, raise_alarm
from moderator.tick.fetch import Poller
from moderator.tick.lease import RESTORED, notice_a_move
from moderator.tick.publish import is_behind, is_league_behind
from moderator.tick.second_tries import give_a_second_try
from moderator.tick.timekeeping import better_clock
from moderator.tick.withheld import missing_mail

_PARTS = ("inbox", "outlet", "archive", "backup", "clock")
_MANY_FAILURES = 5


def tick(home: Home, kept_open: Inbox | None = None) -> None:
    """What went wrong is left in `home.troubles`. A tick that finds another at work leaves it to that one."""
    link = nullcontext(kept_open) if kept_open else open_inbox(home.path, home.config)
    with suppress(Busy):
        with home.alone(wait=False), link as inbox:
            recovery.stop_if_halted(home)
            with home.pulse.beating() as pulse:
                if pulse.error:
                    home.check_database()
                if pulse.unfinished > _MANY_FAILURES:
                    raise_alarm(home.path, "tick after tick fails, or is killed")
                _run(home, inbox)
            end_alarm(home.path)
        if home.config.heartbeat and not (home.troubles or lasting_troubles(home) or home.store.set_aside()):
            from moderator.tick.heartbeat import beat

            beat(home)


def lasting_troubles(home: Home) -> list[str]:
    return [trouble for part in _PARTS if (trouble := home.store.recall(f"{part}_trouble"))]


def _run(home: Home, inbox: Inbox) -> None:
    store = home.store
    is_restored = store.recall("place") == RESTORED
    is_a_copy = notice_a_move(home) and not is_restored
    with home.on_clock(better_clock(home, inbox, is_restored) or home.clock):
        poller = Poller(home, inbox)
        poller.poll()
        home.seed()  # Before any backup is made.
        is_pending = home.pulse.record.unfinished > 1 or store.recall("backup_trouble") or missing_mail(home)

        def work() -> None:
            from moderator.tick.work import work

            work(home, poller, backs_up=not is_a_copy)  # The original will do for that.

        is_stale = is_behind(home) or is_league_behind(home)
        if not poller.completed or is_pending or store.has_work(home.now()) or is_stale:
            work()
        elif store.recall("recovery"):
            recovery.replay(home)
            recovery.finish(home)
        give_a_second_try(home, work)
