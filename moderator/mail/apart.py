"""Runs native code in a process of its own, which is all that a crash, a loop or a huge allocation ends."""

import os
import resource
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from moderator.mail.limits import MAX_SHEET_MEMORY, Budget, Unreadable

_PATIENCE = 30  # Seconds by the clock, for a process that hangs without working.


def run_apart(work: Callable[[], bytes], budget: Budget) -> bytes:
    if budget.sheet_seconds <= 0:
        raise Unreadable
    source, sink = os.pipe()
    if not (child := os.fork()):
        try:
            os.close(source)
            _confine(budget.sheet_seconds)
            with os.fdopen(sink, "wb") as pipe:
                pipe.write(work())
            os._exit(0)
        finally:
            os._exit(1)
    os.close(sink)
    with os.fdopen(source, "rb") as pipe:
        result = pipe.read(budget.text_bytes.left + 1)
    _, failed, usage = os.wait4(child, 0)
    budget.sheet_seconds -= usage.ru_utime + usage.ru_stime
    budget.text_bytes.spend(len(result))
    if failed:
        raise Unreadable
    return result


def _confine(seconds: float) -> None:
    # A panic's words would reach the operator, and a core file would hold the games' secrets.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for fatal in (signal.SIGPROF, signal.SIGALRM, signal.SIGABRT):
        signal.signal(fatal, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.alarm(_PATIENCE)
    with suppress(OSError, ValueError):  # Only Linux tells the size. Elsewhere the time bounds it.
        size = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + MAX_SHEET_MEMORY,) * 2)
