"""An operator's machine: a home folder of his own, stand-ins for its schedulers, and a terminal."""

import os
import re
import select
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.paths import ROOT
from tests.postfix import wait_for

CTRL_C, CTRL_D = "\x03", "\x04"
_STAND_INS = {
    "crontab": """
        [ -e "$HOME/crontab-$1-fails" ] && { echo "crontab: not allowed" >&2; exit 1; }
        [ "$1" = - ] && exec /bin/cat >"$HOME/crontab"
        [ -e "$HOME/crontab" ] || { echo "no crontab for ana" >&2; exit 1; }
        exec /bin/cat "$HOME/crontab"
    """,
    "systemctl": """
        echo "$*" >>"$HOME/systemctl.log"
        case $2 in enable) : >"$HOME/enabled" ;; is-enabled) [ -e "$HOME/enabled" ] ;; esac
    """,
    "loginctl": 'echo "$*" >>"$HOME/systemctl.log"',
}


class Machine:
    """Only the stand-ins are on its PATH, so the real programs cannot be run."""

    def __init__(self, folder):
        self.home, self.programs = folder / "ana", folder / "bin"
        self.crontab = self.home / "crontab"
        self.home.mkdir()
        self.programs.mkdir()
        for name, script in _STAND_INS.items():
            (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.programs / name).chmod(0o755)
        self.environment = {
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "PATH": str(self.programs),
        }

    def uninstall(self, *programs):
        for name in programs:
            (self.programs / name).unlink()


class Terminal:
    """`moderator`, kept offline, on a pseudo-terminal. `screen` is all that it has shown."""

    def __init__(self, *arguments):
        self._link, far_end = os.openpty()
        self.screen, self._bytes, self._seen = "", b"", 0
        command = [sys.executable, "-m", "tests.offline", *map(str, arguments)]
        # Opened anew in a session of its own, it becomes the terminal that Ctrl-C and getpass go by.
        opening = (os.POSIX_SPAWN_OPEN, 0, os.ttyname(far_end), os.O_RDWR, 0)
        self._pid = os.posix_spawn(
            sys.executable,
            command,
            os.environ | {"PYTHONPATH": str(ROOT), "COLUMNS": "100"},
            file_actions=[opening, (os.POSIX_SPAWN_DUP2, 0, 1), (os.POSIX_SPAWN_DUP2, 0, 2)],
            setsid=True,
            setsigdef=[signal.SIGINT],
        )
        os.close(far_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._pid:
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)
        os.close(self._link)

    def _read(self):
        """False once the program has gone."""
        assert select.select([self._link], [], [], 60)[0], f"it waits, having shown:\n{self.screen}"
        with suppress(OSError):
            self._bytes += os.read(self._link, 4096)
            self.screen = self._bytes.decode(errors="replace").replace("\r\n", "\n")
            return True
        return False

    def _await(self, question):
        while not re.search(rf"{re.escape(question)}[^\n]*: \Z", self.screen[self._seen :]):
            assert self._read(), f"it ended before asking '{question}':\n{self.screen}"
        # Python overlooks a Ctrl-C that comes between its prompt and its wait. No person is that quick.
        wait_for(self._is_asleep)

    def _is_asleep(self):
        return Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()[0] == "S"

    def answer(self, question, typed=""):
        """Waits for that question. Returns what was shown since the last one, on one line."""
        self._await(question)
        shown, self._seen = self.screen[self._seen :], len(self.screen)
        os.write(self._link, (typed if typed in (CTRL_C, CTRL_D) else f"{typed}\n").encode())
        return " ".join(shown.split())

    def choose(self, question, label):
        self._await(question)
        return self.answer(question, re.findall(rf"(\d)\. {label}", self.screen[self._seen :])[-1])

    def finish(self):
        """Its exit status, and its last words."""
        while self._read():
            pass
        pid, self._pid = self._pid, None
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), " ".join(self.screen[self._seen :].split())
