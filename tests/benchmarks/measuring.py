"""Runs a program in a fresh interpreter, and takes medians."""

import os
import resource
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

# VmHWM, because ru_maxrss would start from the peak of the process that launched it.
_PEAK = "\nprint(next(line for line in open('/proc/self/status') if line.startswith('VmHWM')).split()[1])"
_MODERATOR = "from moderator.cli.main import main\nassert main() == 0"


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0
    processor: float = 0  # Seconds of it, which other work on the machine hardly changes.
    kilobytes: float = 0  # Of the largest mail that was sent.

    @property
    def in_processor_time(self):
        return self._replace(seconds=self.processor)

    def __str__(self):
        time = f"{self.seconds:.1f} s" if self.seconds >= 2 else f"{self.seconds * 1000:.3g} ms"
        time = f"{self.seconds:.2f} s" if 1 <= self.seconds < 2 else time
        return f"{time}, {self.megabytes:.0f} MB" if self.megabytes else time


def _processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_python(code, *arguments, environment=None, source=None):
    """Packages in the folder `source` come before the installed ones."""
    command = [sys.executable, "-c", code + _PEAK, *map(str, arguments)]
    start, used = time.perf_counter(), _processor_time()
    done = subprocess.run(
        command, env=os.environ | (environment or {}), cwd=source, stdout=subprocess.PIPE, check=True
    )
    return Cost(time.perf_counter() - start, int(done.stdout.split()[-1]) / 1000, _processor_time() - used)


def run_tick(home, now, environment=None, source=None):
    return run_python(
        _MODERATOR, "--home", home, "--now", now.isoformat(), "tick", environment=environment, source=source
    )


def side_by_side(repeats, *measures):
    """In turns, so that a noisy moment falls on all alike. Returns each one's median Cost."""
    laps = [[measure() for measure in measures] for _ in range(repeats)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*laps, strict=True)]
