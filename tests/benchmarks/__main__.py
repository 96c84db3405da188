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
from tests.benchmarks.beside_release import RELEASE, check_out, fill_as_released
from tests.benchmarks.floods import floods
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


def size_row(work, ours, theirs, most):
    size, met = ours.kilobytes, "yes" if ours.kilobytes < most else "NO"
    beside = f"{theirs.kilobytes:.0f} kB | {size / theirs.kilobytes:.2f}×" if theirs else "not measured |"
    print(f"| {work} | {size:.0f} kB | {beside} | {most} kB | {met} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("imap", "rules", "cold", "long", "reports", "sizes", "many", "floods")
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
    @cache
    def closing(games, number, source=None):
        """A measure of the cold tick that closes the attack phase of that round in that many games."""
        path = folder / f"{games}-{number}-{bool(source)}"
        if source:
            fill_as_released(source, path, games, number)
        else:
            create_home(path, "war@example.org", NOW)
            fill(path, games, number)

        def close():
            with copy_of(path) as copy:
                cost = run_tick(copy, PAST_THE_DEADLINE, source=source)
                mails = [mail.stat().st_size for mail in (copy / SENT / "new").iterdir()]
            assert len(mails) == games * len(NAMES)
            return cost._replace(kilobytes=max(mails) / 1000)

        return close

    released = check_out(folder / RELEASE)
    if "imap" in parts and (reason := dovecot_is_missing()):
        print(f"| Over IMAP: not measured. {reason} |")
    elif "imap" in parts:
        with Dovecot() as dovecot:
            idle, answering = over_imap(dovecot, folder, many, repeats)
        row(f"Idle tick, {many} games", *idle, 2, 60)
        row(f"{many} order mails and receipts", *answering, 2.5, 150)
    if "rules" in parts:
        costs = side_by_side(100 * repeats, our_rounds().__next__, their_phases().__next__)
        row("Adjudicating a round", *costs, 1)
    if "cold" in parts:
        costs = side_by_side(5 * repeats, closing(1, 50), their_cold_start(folder))
        row("Cold tick at round 50 beside diplomacy", *costs, 0.7)
        row("The same in processor time", *(cost.in_processor_time for cost in costs), 0.7)
    if "long" in parts:
        row("Round 100 beside round 10", *side_by_side(5 * repeats, closing(1, 100), closing(1, 10)), 3)
    if "reports" in parts and not released:
        print(f"| Beside {RELEASE}: not measured. This copy has no git history with that commit |")
    elif "reports" in parts:
        costs = side_by_side(3 * repeats, closing(20, 10), closing(20, 10, released))
        work = f"Reports on 20 games beside {RELEASE}, processor time"
        row(work, *(cost.in_processor_time for cost in costs), 0.5)
    for games, number, most in ((20, 10, 200), (1, 200, 400)) if "sizes" in parts else ():
        theirs = released and closing(games, number, released)()
        size_row(f"Largest report at round {number} beside {RELEASE}", closing(games, number)(), theirs, most)
    if "many" in parts:
        costs = side_by_side(repeats, closing(many, 2), closing(many // 10, 2))
        large, small = (cost.in_processor_time for cost in costs)
        row(
            f"{many} games due beside {many // 10}, processor time", large, small, 10.5, 1.5 * small.megabytes
        )
    for kind, *costs in floods(repeats) if "floods" in parts else ():
        row(f"2000 mails of one player beside 200, processor time: {kind}", *costs, 10.5)


main()
