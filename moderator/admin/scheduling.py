"""Has this user's cron or systemd run a home's ticks."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from moderator.errors import ModeratorError

_NO_CRONTAB = re.compile(r"no crontab for|can't open .*: No such file", re.IGNORECASE)


def full_command(home: Path) -> str:
    """This program on that home, in words that work from any folder with an empty environment."""
    script = Path(sys.executable).with_name("moderator")
    program = [str(script)] if script.is_file() else [sys.executable, "-P", "-m", "moderator"]
    command = shlex.join([*program, "--home", str(home)])
    if authority := os.environ.get("SSL_CERT_FILE"):
        return f"SSL_CERT_FILE={shlex.quote(str(Path(authority).absolute()))} {command}"
    return command


def cron_line(home: Path) -> str:
    # Cron takes a bare % for the end of the line.
    return f"*/2 * * * * {full_command(home)} tick".replace("%", r"\%")


def has_cron() -> bool:
    return bool(shutil.which("crontab"))


def installed_cron_line(home: Path) -> str:
    """A working one for this home, however its owner wrote it."""
    lines = _read_crontab()
    return next((lines[n].strip() for n in _ticking(lines, home) if not _is_stale(lines[n])), "")


def install_cron_line(home: Path) -> None:
    """Every other line stays as it is. Ours replaces one whose program has gone."""
    if "\n" in cron_line(home):
        raise ModeratorError("cron cannot name a folder that has a line break in its name")
    lines = _read_crontab()
    stale = [number for number in _ticking(lines, home) if _is_stale(lines[number])]
    if len(stale) == len(_ticking(lines, home)):
        kept = [line for number, line in enumerate(lines) if number not in stale]
        _run("crontab", "-", text="".join(f"{line}\n" for line in [*kept, cron_line(home)]))


def _read_crontab() -> list[str]:
    """One that cannot be read is never taken for empty, as it would then be overwritten."""
    try:
        text = _run("crontab", "-l")
    except ModeratorError as error:
        if not _NO_CRONTAB.search(str(error)):
            raise
        return []
    return text.removesuffix("\n").split("\n") if text else []


def _ticking(lines: list[str], home: Path) -> list[int]:
    numbers, default_home = [], "~"
    for number, line in enumerate(lines):
        if setting := re.fullmatch(r"\s*MODERATOR_HOME\s*=\s*[\"']?([^\"']*)[\"']?\s*", line):
            default_home = setting[1]
        words = _words(line)
        if "moderator" in (Path(word).name for word in words) and {"tick", "run"} & set(words):
            # The first of these that it has decides, as it does for the program.
            markers = [each for each in ("--home", "MODERATOR_HOME", "cd") if each in words[:-1]]
            named = words[words.index(markers[0]) + 1] if markers else default_home
            if _path(named) == os.path.realpath(home):
                numbers.append(number)
    return numbers


def _words(line: str) -> list[str]:
    line = re.sub(r"(?<!\S)(--home|MODERATOR_HOME)=", r"\1 ", line.replace(r"\%", "%"))
    reader = shlex.shlex(line, posix=True, punctuation_chars=True)
    reader.whitespace_split = True
    with suppress(ValueError):
        return list(reader)
    return []


def _path(word: str) -> str:
    """Cron starts in the user's own folder."""
    return os.path.realpath(Path.home() / re.sub(r"^(?:~|\$HOME|\$\{HOME\})(?:/|$)", "", word))


def _is_stale(line: str) -> bool:
    programs = [word for word in _words(line) if word.startswith("/") and word.endswith("/bin/moderator")]
    return any(not os.access(program, os.X_OK) for program in programs)


def has_systemd() -> bool:
    return _succeeds("systemctl", "--user", "show-environment")


def timer_name(home: Path) -> str:
    digest = hashlib.sha256(os.fsencode(home.resolve())).hexdigest()[:6]
    return f"moderator-{re.sub('[^A-Za-z0-9]+', '_', home.resolve().name)[:40]}-{digest}.timer"


def has_timer(home: Path) -> bool:
    """One that runs this very program."""
    try:
        units = _units(home)
        is_written = all(path.read_bytes() == content for path, content in units.items())
    except OSError:
        return False
    return is_written and _succeeds("systemctl", "--user", "is-enabled", timer_name(home))


def install_timer(home: Path) -> None:
    for path, content in _units(home).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    _run("systemctl", "--user", "daemon-reload")
    _run("systemctl", "--user", "enable", "--now", timer_name(home))


def keep_running_after_logout() -> bool:
    return _succeeds("loginctl", "--no-ask-password", "enable-linger")


def _units(home: Path) -> dict[Path, bytes]:
    # Through a shell, as systemd refuses a program whose path has a quote in it.
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%", "$": "$$"}
    command = f"{full_command(home)} tick".translate(str.maketrans(escapes))
    heading = "[Unit]\nDescription=War moderator's ticks\n\n"
    service = f'{heading}[Service]\nType=oneshot\nExecStart=/bin/sh -c "{command}"\n'
    timer = f"{heading}[Timer]\nOnCalendar=*:0/2\n\n[Install]\nWantedBy=timers.target\n"
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "systemd/user")
    path = folder / timer_name(home)
    return {path.with_suffix(".service"): os.fsencode(service), path: os.fsencode(timer)}


def _succeeds(*command: str) -> bool:
    try:
        _run(*command)
    except ModeratorError:
        return False
    return True


def _run(*command: str, text: str = "") -> str:
    """Bytes pass unchanged both ways, whatever their encoding."""
    try:
        done = subprocess.run(
            command,
            input=os.fsencode(text),
            capture_output=True,
            env=os.environ | {"LC_ALL": "C"},
            timeout=30,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ModeratorError(f"`{shlex.join(command)}` did not run: {error}") from None
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split())
        raise ModeratorError(f"`{shlex.join(command)}` failed: {complaint or done.returncode}")
    return os.fsdecode(done.stdout)
