"""Real tick processes, and the ways they die. Forked from a warm parent, they die at work, not in imports."""

import ctypes
import multiprocessing
import os
import signal
import smtplib
import sqlite3
import sys
from functools import partial
from itertools import count

import moderator.cli.tick
import moderator.mail.imap  # noqa: F401
from moderator.cli.main import main
from moderator.mail.smtp import SmtpOutlet
from moderator.tick.fetch import Poller

_FORK = multiprocessing.get_context("fork")
# Where a tick can kill itself, and up to which occasion of it.
POINTS = {
    "in a transaction": 60,
    "after a commit": 12,
    "before the server's answer": 6,
    "sent, not marked": 6,
}


class Tick:
    """`moderator tick` in a process of its own. Given a point, it gets SIGKILL the nth time it is there."""

    def __init__(self, home, now, point=None, nth=0):
        self._holds_lock = _FORK.RawValue(ctypes.c_bool)
        self._errors, writer = os.pipe()
        self._process = _FORK.Process(target=self._run, args=(home, now, point, nth, writer))
        self._process.start()
        os.close(writer)

    def kill_after(self, seconds):
        self._process.join(seconds)
        self._process.kill()

    def wait(self):
        self._process.join(120)
        if self._process.is_alive():
            self._process.kill()
            raise AssertionError("a tick did not end")
        with os.fdopen(self._errors) as errors:
            self.errors = errors.read()
        self.status, self.worked = self._process.exitcode, self._holds_lock.value
        self.was_killed = self.worked and self.status == -signal.SIGKILL
        self._process.close()
        return self

    def _run(self, home, now, point, nth, errors):
        sys.stderr = os.fdopen(errors, "w")
        occasions = count(1)

        def reach(place):
            if place == point and next(occasions) == nth:
                os.kill(os.getpid(), signal.SIGKILL)

        def polling(*_):
            self._holds_lock.value = True

        def executed(db, query, *_):
            if db.in_transaction and query.startswith(("INSERT", "UPDATE", "DELETE")):
                reach("in a transaction")

        def wrote(_, data):
            if isinstance(data, bytes) and data.endswith(b"\r\n.\r\n"):
                reach("before the server's answer")

        _after(Poller, "__init__", polling)
        sqlite3.connect = partial(sqlite3.connect, factory=_Connection)
        _after(_Connection, "execute", executed)
        _after(_Connection, "commit", lambda _: reach("after a commit"))
        _after(smtplib.SMTP, "send", wrote)
        _after(SmtpOutlet, "send", lambda *_: reach("sent, not marked"))
        sys.exit(main(["--home", str(home), "--now", now.isoformat(), "tick"]))


class _Connection(sqlite3.Connection):
    """Unlike SQLite's own, it can be watched."""


def _after(owner, name, then):
    method = getattr(owner, name)

    def watched(*arguments):
        result = method(*arguments)
        then(*arguments)
        return result

    setattr(owner, name, watched)
