"""Sets aside the one thing that raised, or that keeps killing ticks, so that the rest can go on."""

import errno
import os
import sqlite3
from collections.abc import Callable
from contextlib import nullcontext

from moderator.errors import Halted, describe
from moderator.game.game import Game
from moderator.game.outbox import tell_operator
from moderator.home import limits
from moderator.home.home import Home
from moderator.home.pulse import FATAL
from moderator.store.soundness import Damaged
from moderator.store.tables import stamp

# What would fail whichever item came next.
_SICK_DATABASE = ("FULL", "IOERR", "BUSY", "LOCKED", "CANTOPEN", "READONLY", "NOMEM", "CORRUPT")
_SICK_MACHINE = (errno.ENOSPC, errno.EDQUOT, errno.EMFILE, errno.ENFILE)


def attempt(home: Home, work: Callable[[], None], name: str = "") -> str:
    """Does the work whole or not at all, and returns what went wrong, if anything.

    Work with a name is remembered if the tick dies in it.
    """
    if home.pulse.kills(name):
        if not home.store.recall("fatal_since"):  # At once, so that a backup has it too.
            home.store.remember(fatal_since=stamp(home.now()))
        return FATAL
    try:
        with home.pulse.doing(name) if name else nullcontext(), home.store.transaction():
            work()
    except Exception as error:
        trouble = blame(error)
        if not home.troubles:  # Once a tick is enough.
            home.check_database()
        return trouble
    return ""


def tell_of_set_aside(home: Home, name: str, trouble: str) -> None:
    if trouble != FATAL or limits.FATAL_WORK_ALERT.allows(home, name):
        tell_operator(home, f"{name} is set aside until `moderator retry`: {trouble}")


def attempt_game(home: Home, key: int, work: Callable[[Game], object]) -> None:
    def load_and_work() -> None:
        game = Game.load(home, key)
        work(game)
        game.save()

    if trouble := attempt(home, load_and_work, f"game {key}"):
        for (name,) in home.store.games.cells("name", id=key, trouble=""):
            home.store.games.update(key, trouble=trouble)
            tell_of_set_aside(home, f"game {name}", trouble)


def blame(error: Exception) -> str:
    """Why an item is set aside. A full disk is not its fault: that is raised again, and it keeps its turn."""
    code = getattr(error, "sqlite_errorname", "") if isinstance(error, sqlite3.Error) else ""
    is_machine = isinstance(error, OSError) and error.errno in _SICK_MACHINE
    if (
        is_machine
        or isinstance(error, Halted | Damaged)
        or code.removeprefix("SQLITE_").startswith(_SICK_DATABASE)
    ):
        raise error
    if os.environ.get("MODERATOR_DEBUG"):
        raise error
    return describe(error)
