"""Homes that are restored or copied, on the mailbox of another."""

import shlex
import shutil
from copy import copy

from moderator.home.config import INBOX, SENT
from moderator.home.home import Home
from tests.hosting.operating import command, run


def reopen(world):
    world.home.store.close()
    world.home = Home(world.path, lambda: world.now)


def _sharing_the_mailbox(world, path):
    other = copy(world)
    for folder in (INBOX, SENT):
        shutil.rmtree(path / folder)
        (path / folder).symlink_to(world.path / folder)
    other.path, other.home = path, Home(path, lambda: other.now)
    other.sent, other._seen = list(world.sent), {path / SENT / "new" / each.name for each in _sent(world)}
    return other


def _sent(world):
    return sorted((world.path / SENT / "new").iterdir())


def restored(world, backup, name="restored"):
    assert run("restore", backup, world.path.with_name(name)).status == 0
    return _sharing_the_mailbox(world, world.path.with_name(name))


def copied(world, name="copy"):
    return _sharing_the_mailbox(world, shutil.copytree(world.path, world.path.with_name(name)))


def halted(world):
    """A tick that must stop, and send players nothing. Returns its one line."""
    before = _sent(world)
    result = command(world, "tick")
    assert (result.status, result.err.count("\n")) == (1, 1), result
    assert all(b"To: op@" in path.read_bytes() for path in _sent(world)[len(before) :])
    return result.err


def obey(error):
    """Runs the command that an error ends with."""
    result = run(*shlex.split(error.rpartition(": moderator ")[2]))
    assert (result.status, result.err) == (0, ""), error
    return result.out
