"""`retry`, `backup`, `restore` and `proceed`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from moderator.admin.backup import back_up, restore
from moderator.admin.operations import retry
from moderator.cli.common import open_home
from moderator.home.folder import command_for
from moderator.home.microsoft import how_to_sign_in, is_signed_in
from moderator.tick.recovery import proceed


def run_retry(args: Namespace) -> None:
    with open_home(args) as home, home.change():
        count = retry(home)
        home.pulse.forget()
    print(f"Put back for the next tick: {count}." if count else "Nothing is set aside.")


def backup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip")


def run_backup(args: Namespace) -> None:
    with open_home(args) as home:
        back_up(home, args.file)


def restore_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip")
    parser.add_argument(
        "directory", type=Path, metavar="DIR", help="the new home, or one whose database is damaged"
    )


def run_restore(args: Namespace) -> None:
    config = restore(args.file, args.directory.absolute())
    print(f"Restored to {args.directory}. Its first tick takes over the mailbox and replays newer mail.")
    print("If players have seen a game go further, it says so and waits for you. To see that now, run:")
    print(f"\n    {command_for(args.directory, 'tick')}\n")
    if config.password_file and not (args.directory / config.password_file).exists():
        print(f"A backup holds no password: put yours in {args.directory / config.password_file}.")
    if config.microsoft_client_id and not is_signed_in(args.directory, config):
        print(f"A backup holds no sign-in to Microsoft; {how_to_sign_in(args.directory)}.")


def run_proceed(args: Namespace) -> None:
    with open_home(args) as home, home.alone(), home.store.transaction():
        was_waiting = proceed(home)
    print("The next tick goes on." if was_waiting else "Nothing is waiting.")
