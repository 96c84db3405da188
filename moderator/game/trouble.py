"""Sets aside the one thing that raised, so that the rest can go on."""

import errno
import os
import sqlite3
import traceback
from collections.abc import Callable
from pathlib import Path

from moderator.game.game import Game
from moderator.game.outbox import tell_operator
from moderator.home.home import Home

# What would fail whichever item came next.
_SICK_DATABASE = ("FULL", "IOERR", "BUSY", "LOCKED", "CANTOPEN", "READONLY", "NOMEM", "CORRUPT")
_SICK_MACHINE = (errno.ENOSPC, errno.EDQUOT, errno.EMFILE, errno.ENFILE)


def attempt(home: Home, work: Callable[[], None]) -> str:
    """Does the work whole or not at all, and returns what went wrong, if anything."""
    try:
        with home.store.transaction():
            work()
    except Exception as error:
        return blame(error)
    return ""


def attempt_game(home: Home, key: int, work: Callable[[Game], None]) -> None:
    def load_and_work() -> None:
        game = Game.load(home, key)
        work(game)
        game.save()

    if trouble := attempt(home, load_and_work):
        for (name,) in home.store.games.cells("name", id=key, trouble=""):
            home.store.games.update(key, trouble=trouble)
            tell_operator(home, f"game {name} is set aside until `moderator retry`: {trouble}")


def blame(error: Exception) -> str:
    """Why an item is set aside. A full disk is not its fault: that is raised again, and it keeps its turn."""
    code = getattr(error, "sqlite_errorname", "") if isinstance(error, sqlite3.Error) else ""
    is_machine = isinstance(error, OSError) and error.errno in _SICK_MACHINE
    if is_machine or code.removeprefix("SQLITE_").startswith(_SICK_DATABASE):
        raise error
    if os.environ.get("MODERATOR_DEBUG"):
        raise error
    return describe(error)


def describe(error: Exception) -> str:
    """Only where, and not the error's own words: those may quote orders, and the operator may be a player."""
    if isinstance(error, OSError):
        return error.strerror or type(error).__name__
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
