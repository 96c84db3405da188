"""Whether this Python's SQLite can run our SQL."""

import sqlite3
from contextlib import closing

from moderator.errors import ModeratorError

# The oldest that has been tried. Before 3.38, a build may leave out the JSON functions.
OLDEST = (3, 16)


def check_sqlite() -> None:
    is_old = sqlite3.sqlite_version_info < OLDEST
    if is_old or not _has_json():
        fault = "is too old" if is_old else "has no JSON functions"
        raise ModeratorError(
            f"this Python's SQLite {sqlite3.sqlite_version} {fault}: "
            f"the moderator needs {OLDEST[0]}.{OLDEST[1]} or later, with JSON. Upgrade the system's SQLite, "
            "or reinstall on a Python that brings its own (uv tool install --managed-python)"
        )


def _has_json() -> bool:
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("SELECT json_valid('1')")
        except sqlite3.OperationalError:
            return False
    return True
