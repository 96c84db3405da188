"""`new`, `show`, `tick` and `run`."""

import json
import signal
import subprocess
import sys
import time

import pytest

from moderator.cli import tick
from tests.hosting.operating import run

THREE = [
    "--player",
    "Ana <ana@example.org>",
    "--player",
    "bia@example.org",
    "--player",
    "Caio <caio@example.org>",
]


@pytest.fixture
def home(tmp_path):
    assert run("init", tmp_path, "--address", "war@example.org").status == 0
    return tmp_path


def sent(home):
    return list((home / "mail/sent/new").iterdir())


def test_new_queues_the_opening_mail_and_a_tick_sends_it_silently(home):
    at = ["--home", home, "--now", "2027-01-01T09:00-03:00"]
    assert run(*at, "new", "copa", *THREE, "--deadline", "2d").status == 0
    assert sent(home) == []
    assert (run(*at, "tick"), len(sent(home))) == ((0, "", ""), 3)
    shown = json.loads(run(*at, "show", "copa", "--json").out)
    assert (shown["round"], shown["phase"], shown["deadline"]) == (
        1,
        "placement",
        "2027-01-03T12:00:00+00:00",
    )
    assert {tuple(cell) for cell in shown["territories"].values()} == {("Ana", 1), ("Bia", 1), ("Caio", 1)}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["../fora", *THREE], "cannot name a game"),
        (["copa", *THREE[:4]], "3 to 6 players"),
        (["copa", *THREE, "--computers", "4"], "you gave 7"),
        (["copa", *THREE, "--player", "Outra <ANA@example.org>"], "twice"),
        (["copa", *THREE, "--player", "ana <outra@example.org>"], "two players are called"),
        (["copa", *THREE, "--player", "war+eu@example.org"], "own mailbox"),
        (["copa", *THREE, "--player", "Davi"], "not a player"),
        (["copa", *THREE, "--deadline", "logo"], "deadline cannot be 'logo'"),
        (["copa", *THREE, "--deadline", "0h"], "deadline cannot be"),
        (["copa", *THREE, "--set", "cor=azul"], "no option 'cor'"),
        (["copa", *THREE, "--edition", "marte"], "marte"),
    ],
)
def test_bad_input_gets_one_line_and_makes_no_game(home, arguments, complaint):
    result = run("--home", home, "new", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert complaint in result.err
    assert run("--home", home, "status").out.startswith("No games yet.")


@pytest.mark.parametrize(
    "arguments",
    [
        ["new", "copa"],
        ["new", "copa", *THREE, "--set", "pace"],
        ["run", "--every", "0"],
        ["--now", "hoje", "tick"],
    ],
)
def test_wrong_usage_exits_with_2(home, arguments):
    assert run("--home", home, *arguments).status == 2


@pytest.mark.parametrize("name", ["tick", "run", "status", "retry"])
def test_a_folder_that_is_no_home_is_left_alone(tmp_path, name):
    result = run("--home", tmp_path, name)
    assert (result.status, "is not a home" in result.err, list(tmp_path.iterdir())) == (1, True, [])


def test_a_damaged_database_is_named(home):
    (home / "moderator.db").write_text("not a database" * 100)
    result = run("--home", home, "tick")
    assert (result.status, result.err.count("\n"), "moderator.db" in result.err) == (1, 1, True)


def test_run_ticks_until_it_is_interrupted(home):
    program = [sys.executable, "-m", "moderator", "--home", home, "run", "--every", "0.05"]
    with subprocess.Popen(
        program, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as loop:
        try:
            for count, name in enumerate(["copa", "taça"], 1):
                assert run("--home", home, "new", name, *THREE).status == 0
                patience = time.monotonic() + 60
                while len(sent(home)) < 3 * count and time.monotonic() < patience:
                    time.sleep(0.05)
        finally:
            loop.send_signal(signal.SIGINT)
        assert (loop.stderr.read(), loop.wait(), len(sent(home))) == (b"", 130, 6)


def test_run_outlives_a_tick_that_raises(home, monkeypatch):
    errors = [KeyboardInterrupt(), LookupError("odd")]

    def failing(*_):
        raise errors.pop()

    monkeypatch.setattr(tick, "tick", failing)
    result = run("--home", home, "run", "--every", "0.001")
    assert (result.status, result.err.count("odd")) == (130, 1)


def test_an_idle_tick_imports_nothing_that_reads_or_writes_mail(home):
    script = "import sys; from moderator.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "--home", home, "tick"], capture_output=True, text=True
    )
    modules = set(done.stdout.split())
    assert "moderator.tick.tick" in modules
    assert not modules & {"lark", "jinja2", "PIL", "python_calamine", "smtplib", "moderator.tick.work"}


@pytest.mark.parametrize(
    "words", ["", "bogus", "init home", "odds 0 3", "new a --player b@c.de --set excess"]
)
def test_wrong_usage_is_one_line(words):
    result = run(*words.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
