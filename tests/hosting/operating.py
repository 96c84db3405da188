"""What the operator does: the command line, run in this process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from moderator.cli.main import main

WITH_OPERATOR = {"operator": "op@example.org"}


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
    return Result(status, out.getvalue(), err.getvalue())


def command(world, *arguments):
    return run("--home", world.path, "--now", world.now.isoformat(), *arguments)


def do(world, *arguments):
    """A command that must succeed. Returns what it printed."""
    result = command(world, *arguments)
    assert (result.status, result.err) == (0, "")
    return result.out


def refusal(world, *arguments):
    """A command that must fail in one line, and change nothing. Returns the line."""
    before = _contents(world)
    result = command(world, *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1), result
    assert "MODERATOR_DEBUG" not in result.err
    assert _contents(world) == before
    return result.err


def _contents(world):
    tables = ("games", "members", "people", "events", "outbox", "submissions", "tokens")
    return [world.home.store._sql(f"SELECT * FROM {table}") for table in tables]
