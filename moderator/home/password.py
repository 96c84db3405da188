"""The mailbox's password or token, from a file or a command. It is the first line, and is never shown."""

import subprocess
from pathlib import Path

from moderator.mail.account import servers_words
from moderator.mail.transport import ServerTrouble

FILE_NAME = "password"
COMMAND_SECONDS = 30.0


def from_file(home: Path, name: str) -> str:
    if not name:
        raise ServerTrouble(
            "no password: set MODERATOR_PASSWORD, or password_file or password_command in moderator.toml",
            "login",
        )
    path = home / Path(name).expanduser()
    try:
        return _first_line(path.read_bytes(), str(path))
    except OSError as error:
        message = f"no password: MODERATOR_PASSWORD is not set, and {path} cannot be read ({error.strerror})"
        raise ServerTrouble(message, "login") from None


def from_command(home: Path, setting: str, command: str) -> str:
    try:
        done = subprocess.run(
            command,
            shell=True,
            cwd=home,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=COMMAND_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ServerTrouble(f"{setting} did not finish in {COMMAND_SECONDS:g} seconds", "login") from None
    if done.returncode:
        complaint = servers_words(done.stderr.strip().rpartition(b"\n")[2])
        raise ServerTrouble(f"{setting} failed with status {done.returncode}. {complaint}".strip(), "login")
    return _first_line(done.stdout, f"the output of {setting}")


def _first_line(content: bytes, source: str) -> str:
    line = content.decode("utf-8-sig", errors="replace").partition("\n")[0].removesuffix("\r")
    if not line:
        raise ServerTrouble(f"the first line of {source} is empty", "login")
    return line
