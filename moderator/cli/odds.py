"""`moderator odds`: the chance that an attack wins."""

import argparse
import json

from moderator.editions.load import edition_path, read_edition
from moderator.rules.odds import win_chance

_MOST_ARMIES = 10**9


def _armies(text: str) -> int:
    if not (text.isdecimal() and len(text) <= len(str(_MOST_ARMIES)) and 1 <= int(text) <= _MOST_ARMIES):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of armies from 1 to {_MOST_ARMIES:,}")
    return int(text)


def odds_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("attackers", type=_armies, metavar="A", help="attackers, without those left at home")
    parser.add_argument("defenders", type=_armies, metavar="D", help="defenders")
    parser.add_argument("--edition", default="classic", metavar="NAME-OR-PATH", help="whose dice to use")
    parser.add_argument("--json", action="store_true", help="the chance in full, from 0 to 1")


def run_odds(args: argparse.Namespace) -> None:
    chance = win_chance(read_edition(edition_path(args.edition)), args.attackers, args.defenders)
    if args.json:
        print(json.dumps({"attackers": args.attackers, "defenders": args.defenders, "chance": chance}))
        return
    # No fight is certain, so rounding must not say that it is.
    share = {"100.00%": "more than 99.99%", "0.00%": "less than 0.01%"}.get(f"{chance:.2%}", f"{chance:.2%}")
    print(f"{args.attackers} against {args.defenders}: the attacker wins {share} of the time")
