"""`export`, `import` and `remove`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from moderator.admin.importing import import_game
from moderator.admin.removal import remove_game
from moderator.cli.common import open_home, report_troubles
from moderator.cli.games import begun
from moderator.cli.main import explain
from moderator.errors import ModeratorError
from moderator.game.game import Game
from moderator.game.league import league_of
from moderator.game.trouble import blame
from moderator.home.folder import ARCHIVE
from moderator.home.home import Home
from moderator.record.files import LOG_NAME, read_log
from moderator.record.log import read_events
from moderator.reports.archive.collection import DATABASE_NAME, WORKBOOK_NAME, write_collection
from moderator.reports.archive.rows import Tabulated, tabulate
from moderator.reports.archive.tables import write_tables
from moderator.tick.archive import update_archives, write_record


def export_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] [--home DIR] (NAME | --all) DIR"
    parser.add_argument("name", metavar="NAME").required = False
    parser.add_argument("directory", type=Path, metavar="DIR").required = False
    everything = "every game and the league, as one database and one workbook"
    parser.add_argument("--all", type=Path, metavar="DIR", help=everything)


def run_export(args: Namespace) -> int:
    if args.name if args.all else not args.directory:
        args.wrong_usage("give either NAME DIR or --all DIR")
    with open_home(args) as home, home.change():
        if args.all:
            _export_all(home, args.all)
        else:
            game = begun(Game.named(home, args.name))
            write_record(game, args.directory)
            write_tables(game.log(None), args.directory)
            print(f"Wrote the public record of {game.row.name} to {args.directory}.")
    return report_troubles(home)


def _export_all(home: Home, directory: Path) -> None:
    left_out = write_collection(_public_tables(home), league_of(home), directory)
    print(f"Wrote the games and the league to {directory / DATABASE_NAME} and {directory / WORKBOOK_NAME}.")
    if left_out:
        print(f"Too long for the workbook, and only in the database: {', '.join(left_out)}.")


def _public_tables(home: Home) -> Iterator[tuple[str, Tabulated]]:
    for key, name in home.store.games.cells("id", "name", status=("running", "finished")):
        try:
            yield name, tabulate(read_events(Game.load(home, key).log(None)))
        except Exception as error:
            home.troubles.append(f"game {name} cannot be read, and is left out: {blame(error)}")


def import_arguments(parser: ArgumentParser) -> None:
    kinds = "log.jsonl, a report's log.zip, or an exported folder"
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG", help=kinds)
    parser.add_argument("--name", help="of one log, where another game has its name; many are numbered")


def run_import(args: Namespace) -> int:
    """One that is refused does not stop the others."""
    are_many = len(args.logs) > 1
    if args.name and are_many:
        args.wrong_usage("--name is for one log")
    with open_home(args) as home, home.alone():
        has_added = False
        for path in args.logs:
            try:
                text = read_log(path / LOG_NAME if path.is_dir() else path)
                with home.store.transaction():
                    name = import_game(home, text, args.name, may_rename=are_many).row.name
            except (ModeratorError, OSError) as error:
                is_named = not are_many or isinstance(error, OSError)
                home.troubles.append(explain(error) if is_named else f"{path}: {error}")
            else:
                has_added = True
                print(f"The log is sound. The game is now in {args.home / ARCHIVE / name}.", flush=True)
        if has_added:
            update_archives(home)
    return report_troubles(home)


def remove_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="GAME")


def run_remove(args: Namespace) -> int:
    with open_home(args) as home, home.alone():
        with home.store.transaction():
            remove_game(Game.named(home, args.name))
        update_archives(home)
    print(f"Game {args.name} is gone from this home, its archive and its league.")
    return report_troubles(home)
