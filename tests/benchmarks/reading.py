"""Time and memory of reading mail: python -m tests.benchmarks.reading"""

import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from tests.mail.heavy import COSTLY, PAST_A_LIMIT
from tests.mail.making import read

# VmHWM, because ru_maxrss would start from the peak of the process that built the message.
COMMAND = """
import sys, time
from moderator.cli.main import main
main(["read", "--json", sys.argv[1]])
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(time.process_time(), int(peak) / 1000)
"""


def ordinary():
    samples = [path.read_bytes() for path in sorted((Path(__file__).parents[1] / "data/mail").glob("*.eml"))]
    start = time.process_time()
    for raw in islice(cycle(samples), 1_000):
        read(raw)
    print(f"{time.process_time() - start:5.2f} s          1,000 ordinary replies, to their new lines")


def heavy(name, make):
    with tempfile.NamedTemporaryFile(suffix=".eml") as file:
        file.write(make())
        file.flush()
        run = subprocess.run(
            [sys.executable, "-c", COMMAND, file.name], capture_output=True, text=True, check=True
        )
    seconds, megabytes = map(float, run.stdout.splitlines()[-1].split())
    outcome = run.stderr.rpartition(".eml: ")[2].strip() or "read"
    print(f"{seconds:5.2f} s {megabytes:4.0f} MB  {name}: {outcome}", flush=True)


if __name__ == "__main__":
    ordinary()
    for name, make in ({name: make for name, (_, make) in PAST_A_LIMIT.items()} | COSTLY).items():
        heavy(name, make)
