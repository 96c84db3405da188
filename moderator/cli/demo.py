"""`demo`: a whole game, by mail, on this machine."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from moderator.admin.demo import GAME, READING_COPIES, play_demo
from moderator.cli.common import report_troubles
from moderator.home.config import SENT
from moderator.home.folder import ARCHIVE
from moderator.record.files import LOG_NAME


def demo_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "directory", nargs="?", type=Path, metavar="DIR", help="default: a new temporary folder"
    )
    parser.add_argument("--seed", type=int, default=1, help="the same seed plays the same game")


def run_demo(args: Namespace) -> int:
    directory = (args.directory or Path(tempfile.mkdtemp(prefix="war-demo-"))).absolute()
    print("Four computer players answer the moderator's mail. Territories held as each round opens:")
    shown = 0
    for game in play_demo(directory, args.seed):
        position, names = game.position, game.row.names
        if position.round > shown:
            shown = position.round
            score = "  ".join(f"{name} {len(position.held(seat)):>2}" for seat, name in names.items())
            print(f"  round {shown:>2}   {score}", flush=True)
    if not position.ended:
        return report_troubles(game.home)
    print(
        f"Won by {' and '.join(names[seat] for seat in position.ended.winners)} in round {position.round}.\n"
    )
    print(f"Ana's reports, for a browser:  {directory / READING_COPIES}")
    print(f"Everyone's mail (a Maildir):   {directory / SENT}")
    print(f"The game replayed on the map:  {directory / ARCHIVE / GAME / 'index.html'}")
    print(f"To check every die:            moderator verify {directory / ARCHIVE / GAME / LOG_NAME}")
    return 0
