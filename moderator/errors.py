"""The failures that the command line prints as one line."""

from pathlib import Path

_DISK = ("SQLITE_FULL", "SQLITE_IOERR")


class ModeratorError(Exception):
    """Something the user can mend; the message names the cause."""


class Halted(ModeratorError):
    """To go on could lose or fork a game, so no tick does. The message names the command that mends it."""


def describe(error: Exception) -> str:
    """Only where, and not the error's own words: those may quote orders, and the operator may be a player."""
    import traceback

    if isinstance(error, OSError):
        return error.strerror or type(error).__name__
    if isinstance(error, Halted) or getattr(error, "sqlite_errorname", "").startswith(_DISK):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
