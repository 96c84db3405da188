"""Time and memory of reading mail: python -m tests.benchmarks.reading"""

import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from tests.mail.clients import CLIENTS
from tests.mail.heavy import COSTLY, PAST_A_LIMIT
from tests.mail.making import our_mail, read

# VmHWM, because ru_maxrss would start from the peak of the process that built the message.
COMMAND = """
import resource, sys, time
from moderator.cli.main import main
main(["read", "--json", sys.argv[1]])
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
apart = resource.getrusage(resource.RUSAGE_CHILDREN)  # Workbooks are read in a process of their own.
print(time.process_time() + apart.ru_utime + apart.ru_stime, max(int(peak), apart.ru_maxrss) / 1000)
"""


def replies_to_a_report():
    report = our_mail()
    page = report.get_body(("html",))
    battles = (
        '<p style="margin:5px 0">Brasil ataca Argélia com 3<br><small>6 4 1 contra 5 2</small></p>' * 200
    )
    page.set_content(page.get_content().replace("Omsk Mongólia 2", battles), subtype="html")
    return [client(report, "Peru 2").as_bytes() for client in CLIENTS.values()]


def ordinary(name, samples):
    start = sum(os.times()[:4])
    for raw in islice(cycle(samples), 1_000):
        read(raw)
    print(f"{sum(os.times()[:4]) - start:5.2f} s          1,000 {name}, to their new lines")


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
    folder = Path(__file__).parents[1] / "data/mail"
    ordinary("sample messages", [path.read_bytes() for path in sorted(folder.glob("*.eml"))])
    ordinary("replies to a 20 kB report", replies_to_a_report())
    for name, make in ({name: make for name, (_, make) in PAST_A_LIMIT.items()} | COSTLY).items():
        heavy(name, make)
