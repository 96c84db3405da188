"""Changes settings in a moderator.toml, and leaves the rest as its owner wrote it."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from moderator.errors import ModeratorError
from moderator.home.config import CONFIG_NAME, Config, checked, read_config
from moderator.home.config_file import with_setting
from moderator.home.home import Home
from moderator.home.private import write_private


def change_config(home: Path, changes: Mapping[str, object]) -> Config:
    """Nothing is written unless the result is good."""
    path, old = (home / CONFIG_NAME).resolve(), read_config(home)
    new = checked(structs.asdict(old) | dict(changes), home)
    if new == old:
        return old
    text = path.read_text(encoding="utf-8-sig")
    changed = [key for key in changes if getattr(old, key) != getattr(new, key)]
    for key in changed:
        text = with_setting(text, key, getattr(new, key))
    if not _reads_as(text, new, home):
        raise ModeratorError(f"{path} is laid out in a way of its own: change {', '.join(changed)} by hand")
    if {"address", "imap", "maildir"}.isdisjoint(changed):
        write_private(path, text.encode())
    else:
        # Our place in one mailbox could hide mail in another.
        with Home(home) as opened, opened.change():
            opened.store.remember(cursor="")
            write_private(path, text.encode())
    return new


def _reads_as(text: str, config: Config, home: Path) -> bool:
    with suppress(tomllib.TOMLDecodeError, ModeratorError):
        return checked(tomllib.loads(text), home) == config
    return False
