"""Sets aside the one thing that raised, so that the rest can go on."""

import os
import sqlite3
import traceback
from collections.abc import Callable
from pathlib import Path

from moderator.hosting.home import Home


def attempt(home: Home, work: Callable[[], None]) -> str:
    """Does the work whole or not at all, and returns what went wrong, if anything."""
    try:
        with home.store.transaction():
            work()
    except sqlite3.OperationalError:
        raise  # A full disk is not this item's fault: it stays as it is for the next tick.
    except Exception as error:
        if os.environ.get("MODERATOR_DEBUG"):
            raise
        # Only where, and not the error's own words: those may quote orders, and the operator may be a player.
        if isinstance(error, OSError):
            return error.strerror or type(error).__name__
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
    return ""
