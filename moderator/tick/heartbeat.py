"""The dead man's switch: a service that raises the alarm when healthy ticks stop calling it."""

import os
import signal
import subprocess
import threading

from moderator.home.home import Home

SECONDS = 5.0


def beat(home: Home) -> None:
    """Errors never repeat the setting: whoever knows such a URL can silence the alarm."""
    call = _request if home.config.heartbeat.startswith(("http://", "https://")) else _run
    if failure := call(home):
        home.troubles.append(f"the heartbeat failed: {failure}")


def _request(home: Home) -> str:
    from urllib.error import HTTPError
    from urllib.request import urlopen

    outcomes = [f"no answer in {SECONDS:g} seconds"]

    def get() -> None:
        try:
            with urlopen(home.config.heartbeat, timeout=2 * SECONDS):
                outcomes.append("")
        except HTTPError as error:
            error.close()
            outcomes.append(f"its server answered {error.code}")
        except Exception as error:
            cause = getattr(error, "reason", error)
            outcomes.append(getattr(cause, "strerror", "") or type(cause).__name__)

    # A socket's time-out covers neither looking up a name nor an answer that trickles in.
    thread = threading.Thread(target=get, daemon=True)
    thread.start()
    thread.join(SECONDS)
    return outcomes[-1]


def _run(home: Home) -> str:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        home.config.heartbeat,
        shell=True,
        cwd=home.path,
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        start_new_session=True,
    ) as process:
        try:
            status = process.wait(SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return f"its command did not finish in {SECONDS:g} seconds"
    return f"its command ended with status {status}" if status else ""
