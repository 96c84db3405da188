"""`tick` is what cron runs; `run` does without cron."""

import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from moderator.cli.common import open_home, report_troubles
from moderator.cli.main import complain
from moderator.errors import Halted
from moderator.home.config import Config, read_config
from moderator.home.home import Home
from moderator.home.mailbox import open_inbox
from moderator.mail.transport import Inbox
from moderator.tick.alarm import raise_alarm
from moderator.tick.tick import tick

_SHORTEST_REST, _LONGEST_REST = 1, 24 * 60 * 60


@contextmanager
def _ticking(args: Namespace) -> Iterator[Home]:
    try:
        with open_home(args) as home:
            yield home
    except Halted as halt:
        raise_alarm(args.home, str(halt))
        raise


def run_tick(args: Namespace) -> int:
    with _ticking(args) as home:
        tick(home)
        return report_troubles(home)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_REST:
            return float(text)
    raise ArgumentTypeError(f"'{text}' is not a number of seconds above 0 and up to a day")


def run_arguments(parser: ArgumentParser) -> None:
    rest = "between ticks when no mail comes and nothing is due (default: 60)"
    parser.add_argument("--every", type=_seconds, default=60, metavar="SECONDS", help=rest)


def run_run(args: Namespace) -> NoReturn:
    config = read_config(args.home)  # A folder that is no home ends the loop before it begins.
    while True:
        with open_inbox(args.home, config) as inbox:
            config = _run_until_changed(args, config, inbox)


def _run_until_changed(args: Namespace, config: Config, inbox: Inbox) -> Config:
    """Keeps one link to the mailbox while the settings stay as they are. Returns the new ones."""
    while True:
        started = time.monotonic()
        try:
            with _ticking(args) as home:
                if home.config != config:
                    return home.config
                began = home.now()
                tick(home, inbox)
                report_troubles(home)
                due = home.store.next_work(began)
                rest = min(args.every, (due - home.now()).total_seconds()) if due else args.every
            # However much mail comes, ticks stay a moment apart.
            pause = max(0, min(args.every, _SHORTEST_REST) - (time.monotonic() - started))
            time.sleep(pause)
            inbox.wait(rest - pause)
        except Exception as error:  # As under cron, the next tick comes whatever became of this one.
            complain(error)
            inbox.close(politely=False)
            time.sleep(args.every)
