"""What the commands that work on a home share."""

import sys
from argparse import Namespace

from moderator.home.home import Home


def open_home(args: Namespace) -> Home:
    return Home(args.home, (lambda: args.now) if args.now else None)


def report_troubles(home: Home) -> int:
    for trouble in dict.fromkeys(home.troubles):
        print(f"moderator: {' '.join(trouble.split())}", file=sys.stderr)
    return int(bool(home.troubles))
