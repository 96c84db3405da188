"""`retry`, `backup` and `restore`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from moderator.admin.backup import back_up, restore
from moderator.admin.operations import retry
from moderator.cli.common import open_home


def run_retry(args: Namespace) -> None:
    with open_home(args) as home, home.change():
        count = retry(home)
    print(f"Put back for the next tick: {count}." if count else "Nothing is set aside.")


def backup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip")


def run_backup(args: Namespace) -> None:
    with open_home(args) as home:
        back_up(home, args.file)


def restore_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip")
    parser.add_argument("directory", type=Path, metavar="DIR", help="the new home")


def run_restore(args: Namespace) -> None:
    config = restore(args.file, args.directory.absolute())
    print(f"Restored to {args.directory}. Stop the old home's ticks before this one's first.")
    if config.password_file and not (args.directory / config.password_file).exists():
        print(f"A backup holds no password: put yours in {args.directory / config.password_file}.")
