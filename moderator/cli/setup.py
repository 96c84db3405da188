"""`init` makes a home, and `check` tries its mailbox."""

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from moderator.admin.checkup import PATIENCE, check_up
from moderator.admin.scheduling import cron_line, full_command
from moderator.errors import ModeratorError
from moderator.home import password
from moderator.home.config import CONFIG_NAME, INBOX, LOGINS, SENT, Config, create_home, read_config
from moderator.home.microsoft import how_to_sign_in
from moderator.home.providers import PROVIDERS, advice_for, provider_named
from moderator.store.engine import check_sqlite


def init_arguments(parser: ArgumentParser) -> None:
    # Or "--password SECRET" would pass for one of the options that it begins.
    parser.allow_abbrev = False
    add = parser.add_argument
    parser.set_defaults(misused=parser.error)
    add("directory", type=Path, nargs="?", metavar="DIR", help="the home (with questions, by default ~/war)")
    add("--address", help="a mailbox that only the moderator uses; with this, nothing is asked")
    providers = f"fill in the servers of {', '.join(PROVIDERS)}; auto goes by the address"
    add("--provider", choices=[*PROVIDERS, "auto"], metavar="NAME", help=providers)
    add("--imap", metavar="URL", help="imaps://USER@HOST:PORT (TLS) or imap://USER@HOST:PORT (STARTTLS)")
    add("--maildir", metavar="PATH", help="instead of --imap: where your own server delivers the mail")
    add("--smtp", metavar="URL", help="smtp://USER@HOST:PORT (STARTTLS) or smtps://USER@HOST:PORT (TLS)")
    add("--ca-file", metavar="FILE", help="an authority to trust beside the system's, in PEM")
    add("--operator", metavar="ADDRESS", help="who is told of trouble")
    add("--timezone", metavar="ZONE", help="of new games (default: America/Sao_Paulo)")
    add("--language", choices=["pt", "en"], help="of new players (default: pt)")
    add("--public-url", metavar="URL", help="where you will publish the home's games/ folder")
    may_create = "who may create games by mail; repeat it, or give '*' for anyone"
    add("--creator", dest="creators", action="append", metavar="ADDRESS", help=may_create)
    secret = parser.add_mutually_exclusive_group().add_argument
    secret("--password-file", metavar="FILE", help="holds the password (default: DIR/password)")
    secret("--password-command", metavar="COMMAND", help="prints the password")
    secret("--token-command", metavar="COMMAND", help="prints an OAuth2 access token")
    secret("--microsoft-client-id", metavar="ID", help="of your application, to sign in to Microsoft")
    second = parser.add_mutually_exclusive_group().add_argument
    second("--smtp-password-file", metavar="FILE", help="holds SMTP's password, if it has its own")
    second("--smtp-password-command", metavar="COMMAND", help="prints that password")


def run_init(args: Namespace) -> int:
    check_sqlite()
    if args.address is None and os.isatty(0) and sys.stdout.isatty():
        from moderator.admin.dialogue import set_up

        is_named = args.home != Path() or Path(CONFIG_NAME).exists()
        home = args.directory or (args.home if is_named else Path("~/war"))
        return int(not set_up(home.expanduser().absolute(), _given(args), args.provider or ""))
    if args.directory is None or args.address is None:
        args.misused("give DIR and --address, or run it at a terminal without --address to be asked")
    _init_from_flags(args.directory.expanduser().absolute(), args)
    return 0


def _init_from_flags(home: Path, args: Namespace) -> None:
    clock = datetime.now(UTC)
    # Mail arrives by the real clock, so a rehearsal's future must not hide it.
    config = create_home(home, args.address, min(args.now or clock, clock), **_settings(args))
    print(f"Made a home in {home}; its settings are in {CONFIG_NAME}.\n")
    print(f"Give the moderator a mailbox of its own: nobody who plays should use or read {config.address}.")
    if not config.is_rehearsal:
        print("Only mail that arrives from now on is read.")
        if config.logs_in:
            print(f"\n{_password_advice(home, config)}")
        print(f"\nThen try the mailbox:\n\n    {full_command(home)} check")
    else:
        print(f"This home has no servers: it reads mail from {home / INBOX} and writes it to {home / SENT}.")
    print(f"\nTo keep games going, add this line with 'crontab -e':\n\n    {cron_line(home)}")


def _given(args: Namespace) -> dict[str, Any]:
    settings = {key: getattr(args, key) for key in Config.__struct_fields__ if getattr(args, key, None)}
    settings.pop("address", None)
    for key in settings.keys() & {"maildir", "ca_file", "password_file", "smtp_password_file"}:
        settings[key] = str(Path(getattr(args, key)).expanduser().absolute())
    return settings


def _settings(args: Namespace) -> dict[str, Any]:
    settings = _given(args)
    if args.provider:
        settings = provider_named(args.provider, args.address).settings(args.address) | settings
    chosen = {key: value for key, value in settings.items() if key.startswith(("smtp", "maildir"))}
    servers = Config(address=args.address, **chosen)
    if servers.logs_in and settings.keys().isdisjoint(LOGINS):
        settings["password_file"] = password.FILE_NAME
    return settings


def _password_advice(home: Path, config: Config) -> str:
    if config.microsoft_client_id:
        return f"Microsoft must let the moderator in; {how_to_sign_in(home)}."
    if config.password_file:
        path = shlex.quote(str(home / config.password_file))
        advice = f"Cron does not see your MODERATOR_PASSWORD: ticks read the password from {path}."
        if not (home / config.password_file).exists():
            advice += (
                f"\nRun this, type the password, then Enter and Ctrl-D:\n\n    (umask 077; cat > {path})"
            )
    else:
        setting = "token_command" if config.token_command else "password_command"
        advice = f"Cron runs {setting} with a short PATH and no terminal: use full paths, and no prompts."
    return f"{advice_for(config.imap)}\n{advice}".strip()


def check_arguments(parser: ArgumentParser) -> None:
    patience = f"how long to wait for the test mail (default: {PATIENCE})"
    parser.add_argument("--wait", type=int, default=PATIENCE, metavar="SECONDS", help=patience)


def run_check(args: Namespace) -> None:
    failures = []
    for finding in check_up(args.home, read_config(args.home), args.wait):
        print(finding, flush=True)
        if not finding.good:
            failures.append(finding.fact)
    if failures:
        raise ModeratorError(f"the mailbox is not ready: {failures[0]}")
