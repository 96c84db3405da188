"""`moderator verify`: replay a log and recompute its dice."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from moderator.errors import ModeratorError
from moderator.record.files import read_log
from moderator.record.verify import Verdict, check_extends, verify


def verify_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", type=Path, metavar="LOG", help="a log.jsonl, or a zip file that holds one")
    parser.add_argument(
        "--against", type=Path, metavar="EARLIER", help="an earlier copy, which LOG must extend"
    )


def run_verify(args: argparse.Namespace) -> None:
    verdict = _verified(args.log)
    if args.against:
        earlier = _verified(args.against)
        with _blaming(args.log):
            check_extends(verdict, earlier)
    state = "finished" if verdict.finished else "running,"
    print(f"The log of {verdict.game!r} is sound: {state} in round {verdict.rounds}.")
    print(f"Checked {verdict.head.count:,} public entries and recomputed {verdict.dice:,} dice.")
    print(f"Head of the chain: {verdict.head.chain}")
    if args.against:
        print(f"It extends {args.against}.")
    for title, lines in ("Taken back", verdict.undone), ("Cannot be checked yet", verdict.waiting):
        if lines:
            print(f"{title}:", *lines, sep="\n  - ")


def _verified(path: Path) -> Verdict:
    with _blaming(path):
        return verify(read_log(path))


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except ModeratorError as error:
        raise ModeratorError(f"{path}: {error}") from error
