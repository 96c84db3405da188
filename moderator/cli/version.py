"""What `--version` prints."""

import json
import platform
import sqlite3
from importlib.metadata import distribution


def version() -> str:
    """With the commit, if it was installed from git: many commits share one number."""
    installed = distribution("war-moderator")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    commit = origin.get("vcs_info", {}).get("commit_id", "")[:7]
    parts = [
        commit and f"commit {commit}",
        f"Python {platform.python_version()}",
        f"SQLite {sqlite3.sqlite_version}",
    ]
    return f"moderator {installed.version} ({', '.join(filter(None, parts))})"
