"""What the commands that work on a home share."""

import sys
from argparse import Namespace

from moderator.home.home import Home


def open_home(args: Namespace) -> Home:
    return Home(args.home, (lambda: args.now) if args.now else None)


def report_troubles(home: Home) -> int:
    return print_troubles(home.troubles)


def print_troubles(troubles: list[str]) -> int:
    for trouble in dict.fromkeys(troubles):
        print(f"moderator: {' '.join(trouble.split())}", file=sys.stderr)
    return int(bool(troubles))
