"""`init` at a terminal. Answers are saved as they come, so running it again goes on from where it stopped."""

import os
import shlex
from datetime import UTC, datetime
from pathlib import Path

from moderator.admin.ask_login import NO_LOGIN
from moderator.admin.ask_schedule import offer_schedule
from moderator.admin.ask_servers import Settings, described, find_servers, preset
from moderator.admin.mending import ask_address, get_working, has_games, move
from moderator.admin.terminal import ask, say
from moderator.errors import ModeratorError
from moderator.home.changes import change_config
from moderator.home.config import (
    CONFIG_NAME,
    LOGINS,
    Config,
    create_home,
    make_folder,
    read_config,
    reading_since,
)
from moderator.home.home import Home
from moderator.home.providers import provider_named
from moderator.tick.health import end_rests


def set_up(home: Path, given: Settings, provider: str) -> bool:
    """`given` and `provider` came as flags, and are not asked for. Returns whether the mailbox works."""
    # Cron would not have it, so it must not make the check pass.
    os.environ.pop("MODERATOR_PASSWORD", None)
    again = f"\n    moderator init {_typed(home)}"
    try:
        begin = _resume if (home / CONFIG_NAME).exists() else _begin
        if not (config := get_working(home, begin(home, given, provider))):
            say(f"\nThe mailbox does not work yet. Your answers are kept; to go on from here:\n{again}")
            return False
        with Home(home) as opened:
            end_rests(opened)
        if not config.operator:
            config = _ask_operator(home)
        is_ticking = offer_schedule(home)
    except KeyboardInterrupt:
        say(f"\n\nStopped. To go on:\n{again}")
        raise
    language = {"pt": "Portuguese", "en": "English"}[config.language]
    say(f"\nGames are in {language}, on {config.timezone} time. To change that, edit {home / CONFIG_NAME}")
    say(f"\n{'All set. Start' if is_ticking else 'Once it ticks, start'} a game, for three to six:\n")
    players = '--player "Ana <ana@example.org>" "Bia <bia@example.org>" --computers 1'
    say(f"    moderator --home {_typed(home)} new amigos {players}")
    return True


def _typed(home: Path) -> str:
    if Path.home() in home.parents:
        return f"~/{shlex.quote(str(home.relative_to(Path.home())))}"
    return shlex.quote(str(home))


def _begin(home: Path, given: Settings, provider: str) -> Config:
    make_folder(home)
    say(f"This sets up a moderator in {home}. Enter takes the answer in [brackets], and Ctrl-C stops.")
    say("\nIt needs a mailbox of its own, which no player reads: whoever does can see everybody's orders.\n")
    address = ask_address(home)
    if not (provider or given.keys() & {"imap", "maildir", "smtp"}):
        return create_home(home, address, datetime.now(UTC), **find_servers(address) | given)
    servers = preset(provider_named(provider, address), address) if provider else {}
    config = create_home(home, address, datetime.now(UTC), **servers | given)
    say(f"\n{described(config)}")
    return config


def _resume(home: Path, given: Settings, provider: str) -> Config:
    config = read_config(home)
    if config.is_rehearsal and has_games(home):
        raise ModeratorError(f"{home} holds a rehearsal's games: for real mail, choose a new folder")
    say(f"Going on with {home}, the moderator of {config.address}.")
    changes = dict(given)
    if given.keys() & set(LOGINS):
        changes = NO_LOGIN | changes
    if config.is_rehearsal:
        changes["since"] = reading_since(datetime.now(UTC))
    if provider:
        changes = preset(provider_named(provider, config.address), config.address) | changes
    elif config.is_rehearsal and "smtp" not in given:
        changes = find_servers(config.address) | changes
    config = move(home, config, changes)
    say(f"\n{described(config)}")
    return config


def _ask_operator(home: Path) -> Config:
    say("\nThe moderator can mail you when something needs a hand.")
    return ask("Your own address (or Enter for none)", lambda text: change_config(home, {"operator": text}))
