"""The command line. Only the module of the command that was asked for is imported: cron runs this all day."""

import argparse
import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from moderator.errors import ModeratorError

# A command NAME is two functions in its module: NAME_arguments(parser), if it has any, and run_NAME(args).
COMMANDS = {
    "demo": ("demo", "play a whole game with computer players"),
    "init": ("setup", "make a home: settings, database and archive"),
    "check": ("setup", "log in, send a mail to the mailbox itself, and explain what fails"),
    "new": ("games", "start a game"),
    "tick": ("tick", "fetch mail, close what is due, send what is queued"),
    "run": ("tick", "tick in a loop, for those without cron"),
    "status": ("status", "games, outbox and health"),
    "show": ("games", "a game's public position"),
    "export": ("games", "write a game's public record to a folder"),
    "import": ("games", "verify a finished game's log and add it to this home"),
    "pause": ("operate", "stop a game's clock"),
    "resume": ("operate", "start a paused game's clock again"),
    "extend": ("operate", "move a game's deadline"),
    "close": ("operate", "close the open phase at the next tick"),
    "resend": ("operate", "send the present report again"),
    "enter": ("operate", "enter orders for a player"),
    "readdress": ("operate", "change a player's address"),
    "replace": ("operate", "give a seat to somebody else"),
    "undo": ("operate", "take back the last phase"),
    "abort": ("operate", "end a game with no winner"),
    "retry": ("upkeep", "try again what was set aside"),
    "backup": ("upkeep", "copy the home to one file, safely while it is in use"),
    "restore": ("upkeep", "make a home from a backup"),
    "read": ("read", "show how a mail, text or spreadsheet would be read"),
    "adjudicate": ("adjudicate", "play one round from a case file"),
    "verify": ("verify", "replay a log and recompute its dice"),
    "odds": ("odds", "the chance that an attack wins"),
    "edition": ("edition", "check or draw an edition"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())} (see {self.prog} --help)\n")


def moment(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a time like 2027-01-31T21:00-03:00") from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _add_common(parser: argparse.ArgumentParser, default: object) -> None:
    home = "the home's folder (default: $MODERATOR_HOME, or the current folder)"
    parser.add_argument("--home", type=Path, metavar="DIR", default=default, help=home)
    now = "replace the clock, for rehearsals (UTC unless it has an offset)"
    parser.add_argument("--now", type=moment, metavar="ISO-TIME", default=default, help=now)


def _run(arguments: Sequence[str] | None) -> int:
    listing = "\n".join(f"  {name:<12}{summary}" for name, (_, summary) in COMMANDS.items())
    parser = _Parser(
        prog="moderator",
        description="Hosts War Simultâneo by email.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    _add_common(parser, None)
    parser.add_argument("command", nargs="?", metavar="COMMAND", help="one of those below")
    parser.add_argument("rest", nargs=argparse.REMAINDER, metavar="...", help="see moderator COMMAND --help")
    args = parser.parse_args(arguments)
    if args.command not in COMMANDS:
        parser.error(f"there is no command '{args.command}'" if args.command else "name a command")

    module_name, summary = COMMANDS[args.command]
    module = importlib.import_module(f"moderator.cli.{module_name}")
    command = _Parser(prog=f"moderator {args.command}", description=summary)
    _add_common(command, argparse.SUPPRESS)
    if add_arguments := getattr(module, f"{args.command}_arguments", None):
        add_arguments(command)
    command.parse_args(args.rest, args)
    args.home = args.home or Path(os.environ.get("MODERATOR_HOME") or ".")
    return int(getattr(module, f"run_{args.command}")(args) or 0)


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        # Run as a program. Searching its modules for garbage, often and at exit, takes a tenth of a tick.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    try:
        return _run(arguments)
    except BrokenPipeError:
        # The reader has gone, as `head` does; Python must not complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("MODERATOR_DEBUG"):
            raise
        complain(error)
        return 1


def complain(error: Exception) -> None:
    print(f"moderator: {' '.join(_explain(error).split())}", file=sys.stderr)


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, ModeratorError | OSError) or type(error).__module__ == "sqlite3":
        return str(error)
    return f"{type(error).__name__}: {error} (set MODERATOR_DEBUG=1 for a traceback)"
