"""Runs a program in a fresh interpreter, and takes medians."""

import os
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

    def __str__(self):
        time = f"{self.seconds:.1f} s" if self.seconds >= 2 else f"{self.seconds * 1000:.3g} ms"
        time = f"{self.seconds:.2f} s" if 1 <= self.seconds < 2 else time
        return f"{time}, {self.megabytes:.0f} MB" if self.megabytes else time


def run_python(code, *arguments, environment=None):
    command = [sys.executable, "-c", code + _PEAK, *map(str, arguments)]
    start = time.perf_counter()
    done = subprocess.run(command, env=os.environ | (environment or {}), stdout=subprocess.PIPE, check=True)
    return Cost(time.perf_counter() - start, int(done.stdout.split()[-1]) / 1000)


def run_tick(home, now, environment=None):
    return run_python(_MODERATOR, "--home", home, "--now", now.isoformat(), "tick", environment=environment)


def side_by_side(repeats, *measures):
    """In turns, so that a noisy moment falls on all alike. Returns each one's median Cost."""
    laps = [[measure() for measure in measures] for _ in range(repeats)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*laps, strict=True)]
