"""`tick` is what cron runs; `run` does without cron."""

import sqlite3
import sys
import time
from argparse import ArgumentParser, Namespace

from moderator.cli.common import open_home, report_troubles
from moderator.errors import ModeratorError
from moderator.hosting.tick import tick


def run_tick(args: Namespace) -> int:
    with open_home(args) as home:
        tick(home)
        return report_troubles(home)


def run_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--every", type=float, default=60, metavar="SECONDS", help="between ticks (default: 60)"
    )


def run_run(args: Namespace) -> int:
    if not 0 < args.every < 1e6:
        raise ModeratorError("--every takes a number of seconds above 0")
    run_tick(args)  # A home that cannot be opened at all ends the loop before it begins.
    while True:
        time.sleep(args.every)
        try:
            run_tick(args)
        except (ModeratorError, OSError, sqlite3.OperationalError) as error:
            print(f"moderator: {error}", file=sys.stderr)
