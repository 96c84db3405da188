"""The operator's hand in a game."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from moderator.admin import operations
from moderator.admin.takeback import take_back
from moderator.cli.common import open_home
from moderator.errors import ModeratorError
from moderator.game.clock import iso
from moderator.game.game import Game
from moderator.home.people import contact
from moderator.home.schedule import duration
from moderator.inbox.letters import OWN_MAIL
from moderator.mail.incoming import Refused, read_file


def _game_argument(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="GAME")


def _player_arguments(parser: ArgumentParser) -> None:
    _game_argument(parser)
    parser.add_argument("player", metavar="PLAYER", help="his name in the game, or his colour")


@contextmanager
def _changing(args: Namespace, done: str) -> Iterator[Game]:
    with open_home(args) as home, home.change(), operations.running(home, args.name).changing() as game:
        yield game
    deadline = iso(game.row.deadline) if game.row.deadline else ""
    print(f"{done.format(deadline=deadline)} The next tick tells the players.")


pause_arguments = resume_arguments = close_arguments = abort_arguments = _game_argument


def run_pause(args: Namespace) -> None:
    with _changing(args, "Paused.") as game:
        operations.pause(game)


def run_resume(args: Namespace) -> None:
    with _changing(args, "Resumed; the deadline is {deadline}.") as game:
        operations.resume(game)


def run_close(args: Namespace) -> None:
    with _changing(args, "The phase closes with the mail that has arrived by now.") as game:
        if operations.close(game):
            print("Some orders await their writer's confirmation, and count only if it has come by now.")
            print("To wait for them, run `extend` before the next tick.")


def run_abort(args: Namespace) -> None:
    with _changing(args, "The game is over, with no winner.") as game:
        operations.abort(game)


def extend_arguments(parser: ArgumentParser) -> None:
    _game_argument(parser)
    parser.add_argument("length", nargs="?", metavar="DURATION", help="such as 12h (default: one more phase)")


def run_extend(args: Namespace) -> None:
    with _changing(args, "The deadline is now {deadline}.") as game:
        length = duration(args.length) if args.length else None
        if args.length and not length:
            raise ModeratorError("an extension must be longer than 0")
        operations.extend(game, length)


def resend_arguments(parser: ArgumentParser) -> None:
    _game_argument(parser)
    parser.add_argument("player", nargs="?", metavar="PLAYER", help="default: everyone")


def run_resend(args: Namespace) -> None:
    with open_home(args) as home, home.change():
        game = Game.named(home, args.name)
        count = operations.resend(
            game if game.row.lines else operations.running(home, args.name), args.player
        )
    print(f"Reports queued for the next tick: {count}.")


def enter_arguments(parser: ArgumentParser) -> None:
    _player_arguments(parser)
    parser.add_argument("file", metavar="FILE", help="text, spreadsheet or saved mail; - for standard input")


def run_enter(args: Namespace) -> None:
    content = sys.stdin.buffer.read() if args.file == "-" else Path(args.file).read_bytes()
    try:
        letter = read_file(args.file, content, OWN_MAIL)
    except Refused as refusal:
        raise ModeratorError(f"{args.file} is {refusal}") from None
    with _changing(args, "Entered.") as game:
        if not operations.enter(game, args.player, letter):
            print("Only orders are entered: the messages and commands beside them are left out.")


def readdress_arguments(parser: ArgumentParser) -> None:
    _player_arguments(parser)
    parser.add_argument("address", metavar="ADDRESS")


def run_readdress(args: Namespace) -> None:
    with _changing(args, "Changed, with a new token.") as game:
        if operations.readdress(game, args.player, address := contact(args.address).address):
            print(f"To let {args.player} go on creating games and rematches, add {address} to creators.")


def replace_arguments(parser: ArgumentParser) -> None:
    _player_arguments(parser)
    parser.add_argument("newcomer", metavar='"NAME <ADDRESS>"')


def run_replace(args: Namespace) -> None:
    with _changing(args, "The seat has changed hands; the deadline is {deadline}.") as game:
        operations.replace(game, args.player, contact(args.newcomer))


def undo_arguments(parser: ArgumentParser) -> None:
    _game_argument(parser)
    mode = parser.add_mutually_exclusive_group(required=True).add_argument
    redo = "play it again at once, with the mail that had arrived on time and the same dice"
    mode("--redo", dest="mode", action="store_const", const="redo", help=redo)
    mode(
        "--reopen",
        dest="mode",
        action="store_const",
        const="reopen",
        help="ask for orders again, under new dice",
    )


def run_undo(args: Namespace) -> None:
    with open_home(args) as home, home.change():
        take_back(operations.running(home, args.name), args.mode)
    print("Taken back. The next tick tells the players.")
