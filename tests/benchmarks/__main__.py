"""`make bench`: each piece of work beside its yardstick, as medians. docs/performance.md has the figures."""

import argparse
import compileall
import os
import platform
import tempfile
from functools import cache
from pathlib import Path

from moderator.home.config import SENT, create_home
from tests.benchmarks.beside_diplomacy import our_rounds, their_cold_start, their_phases
from tests.benchmarks.homes import NAMES, NOW, PAST_THE_DEADLINE, copy_of, fill
from tests.benchmarks.measuring import run_tick, side_by_side
from tests.benchmarks.over_imap import over_imap
from tests.servers import Dovecot, dovecot_is_missing


def row(work, ours, yardstick, most, megabytes=None):
    """`most` is the target's ratio of times; `megabytes` its limit on memory."""
    ratio = ours.seconds / yardstick.seconds
    met = ratio <= most and (megabytes is None or ours.megabytes <= megabytes)
    target = f"{most}×" + (f", {megabytes:.0f} MB" if megabytes else "")
    print(
        f"| {work} | {ours} | {yardstick} | {ratio:.2f}× | {target} | {'yes' if met else 'NO'} |", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("imap", "rules", "cold", "long", "many")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=3, help="of the long measures; short ones get more")
    args = parser.parse_args()
    compileall.compile_dir(Path(__file__).parents[2] / "moderator", quiet=1)  # As an installed copy is.
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Moderator | Yardstick | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), args.only, args.games, args.repeats)


def measure(folder, parts, many, repeats):
    sizes = {}

    @cache
    def closing(games, number):
        """A measure of the cold tick that closes the attack phase of that round in that many games."""
        path = folder / f"{games}-{number}"
        create_home(path, "war@example.org", NOW)
        fill(path, games, number)

        def close():
            with copy_of(path) as copy:
                cost = run_tick(copy, PAST_THE_DEADLINE)
                mails = [mail.stat().st_size for mail in (copy / SENT / "new").iterdir()]
            assert len(mails) == games * len(NAMES)
            sizes[number] = max(mails)
            return cost

        return close

    if "imap" in parts and (reason := dovecot_is_missing()):
        print(f"| Over IMAP: not measured. {reason} |")
    elif "imap" in parts:
        with Dovecot() as dovecot:
            idle, answering = over_imap(dovecot, folder, many, repeats)
        row(f"Idle tick, {many} games", *idle, 2, 60)
        row(f"{many} order mails and receipts", *answering, 2.5, 150)
    if "rules" in parts:
        row(
            "Adjudicating a round",
            *side_by_side(100 * repeats, our_rounds().__next__, their_phases().__next__),
            1,
        )
    if "cold" in parts:
        row("Cold tick at round 50", *side_by_side(5 * repeats, closing(1, 50), their_cold_start(folder)), 1)
    if "long" in parts:
        row("Round 100 beside round 10", *side_by_side(5 * repeats, closing(1, 100), closing(1, 10)), 3)
    if "many" in parts:
        large, small = side_by_side(repeats, closing(many, 2), closing(many // 10, 2))
        row(f"{many} games due beside {many // 10}", large, small, 11, 1.5 * small.megabytes)
    for number, size in sorted(sizes.items()):
        print(f"\nLargest report after round {number}: {size / 1000:.0f} kB", end="")
    print()


main()
