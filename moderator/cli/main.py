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
from types import ModuleType
from typing import NamedTuple, NoReturn

from moderator.errors import ModeratorError


class Command(NamedTuple):
    """A command NAME is two functions in its module: run_NAME(args), and NAME_arguments(parser) if any."""

    module: str
    summary: str
    example: str  # What follows `moderator NAME`.


GROUPS = {
    "For anyone, with no home": {
        "demo": Command("demo", "play a whole game with computer players", "--seed 7"),
        "read": Command("read", "show how a mail, text or spreadsheet would be read", "orders.txt"),
        "odds": Command("odds", "the chance that an attack wins", "5 3"),
        "verify": Command("verify", "replay a log and recompute its dice", "log.jsonl"),
        "adjudicate": Command("adjudicate", "play one round from a case file", "case.toml"),
        "edition": Command("edition", "check or draw an edition", "draw roma board.png"),
    },
    "For an operator, to set up and keep a home": {
        "init": Command("setup", "make a home by answering questions, or mend its login", "~/war"),
        "check": Command(
            "setup", "log in, send a mail to the mailbox itself, and explain what fails", "--home ~/war"
        ),
        "new": Command("games", "start a game", 'copa --player "Ana <ana@example.org>" --computers 2'),
        "tick": Command("tick", "fetch mail, close what is due, send what is queued", "--home ~/war"),
        "run": Command("tick", "tick in a loop, for those without cron", "--every 120"),
        "status": Command("status", "games, outbox and health", "--json"),
        "retry": Command("upkeep", "try again what was set aside", "--home ~/war"),
        "backup": Command("upkeep", "copy the home to one file, safely while it is in use", "~/war.zip"),
        "restore": Command("upkeep", "make or mend a home from a backup", "~/war.zip ~/new-home"),
        "proceed": Command("upkeep", "go on where ticks have stopped for fear of a fork", "--home ~/war"),
    },
    "For an operator, when a game needs a hand": {
        "show": Command("games", "a game's public position", "copa"),
        "pause": Command("operate", "stop a game's clock; orders are still taken", "copa"),
        "resume": Command("operate", "end any pause, with a whole phase's time", "copa"),
        "extend": Command("operate", "move a game's deadline", "copa 12h"),
        "close": Command("operate", "close the open phase at the next tick, even if paused", "copa"),
        "resend": Command("operate", "send the present report again", "copa Ana"),
        "enter": Command("operate", "enter orders for a player, who gets the receipt", "copa Ana orders.txt"),
        "readdress": Command(
            "operate", "change a player's address in one game; his orders stand", "copa Ana ana@example.net"
        ),
        "replace": Command(
            "operate", "give a seat to somebody else, with full time", 'copa Ana "Davi <davi@example.org>"'
        ),
        "undo": Command("operate", "take back the last phase (at single pace, the round)", "copa --reopen"),
        "abort": Command("operate", "end a game with no winner", "copa"),
    },
    "For an archivist": {
        "league": Command("league", "each member's games, wins and rating, overall and by season", "--json"),
        "join": Command("league", "say that two members of the league are one person", "k3f9wq2a 7hdm4xbe"),
        "export": Command(
            "archive",
            "write a game's public record to a folder; --all for every game",
            "copa copa-export",
        ),
        "import": Command(
            "archive", "verify finished games' logs and add them to this home", "log.jsonl log.zip"
        ),
        "remove": Command("archive", "erase a finished game from this home, its archive and league", "copa"),
    },
}
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())} (see {self.prog} --help)\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from moderator.cli.version import version

        print(version())
        parser.exit()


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


def _example(name: str) -> str:
    return f"moderator {name} {COMMANDS[name].example}"


def _listing() -> str:
    lines = []
    for title, group in GROUPS.items():
        lines += ["", f"{title}:"]
        for name, command in group.items():
            lines += [f"  {name:<12}{command.summary}", f"{'':<16}{_example(name)}"]
    return "\n".join(lines).strip()


def _module(name: str) -> ModuleType:
    return importlib.import_module(f"moderator.cli.{COMMANDS[name].module}")


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="moderator",
        description="Hosts War Simultâneo by email.",
        epilog=_listing(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    _add_common(parser, None)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version, and exit")
    parser.add_argument("command", nargs="?", metavar="COMMAND", help="one of those below")
    parser.add_argument("rest", nargs=argparse.REMAINDER, metavar="...", help="see moderator COMMAND --help")
    args = parser.parse_args(arguments)
    if args.command not in COMMANDS:
        parser.error(f"there is no command '{args.command}'" if args.command else "name a command")

    command = _Parser(
        prog=f"moderator {args.command}",
        description=f"{COMMANDS[args.command].summary}\n\nexample:\n  {_example(args.command)}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    _add_common(command, argparse.SUPPRESS)
    if add_arguments := getattr(_module(args.command), f"{args.command}_arguments", None):
        add_arguments(command)
    command.parse_args(args.rest, args)
    args.wrong_usage = command.error
    args.home = args.home or Path(os.environ.get("MODERATOR_HOME") or ".")
    return args


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        # Run as a program. Searching its modules for garbage, often and at exit, takes a tenth of a tick.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    try:
        args = parse(arguments)
        return int(getattr(_module(args.command), f"run_{args.command}")(args) or 0)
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
    print(f"moderator: {' '.join(explain(error).split())}", file=sys.stderr)


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, ModeratorError | OSError) or type(error).__module__ == "sqlite3":
        return str(error)
    return f"{type(error).__name__}: {error} (set MODERATOR_DEBUG=1 for a traceback)"
