"""`tick` is what cron runs; `run` does without cron."""

import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from typing import NoReturn

from moderator.cli.common import open_home, report_troubles
from moderator.cli.main import complain
from moderator.home.config import read_config
from moderator.tick.tick import tick

_LONGEST_REST = 24 * 60 * 60


def run_tick(args: Namespace) -> int:
    with open_home(args) as home:
        tick(home)
        return report_troubles(home)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_REST:
            return float(text)
    raise ArgumentTypeError(f"'{text}' is not a number of seconds above 0 and up to a day")


def run_arguments(parser: ArgumentParser) -> None:
    rest = "between ticks (default: 60)"
    parser.add_argument("--every", type=_seconds, default=60, metavar="SECONDS", help=rest)


def run_run(args: Namespace) -> NoReturn:
    read_config(args.home)  # A folder that is no home ends the loop before it begins.
    while True:
        try:
            run_tick(args)
        except Exception as error:  # As under cron, the next tick comes whatever became of this one.
            complain(error)
        time.sleep(args.every)
