"""The first release, taken from this clone's history, as a yardstick."""

import compileall
import io
import subprocess
import tarfile

from tests.benchmarks.measuring import run_python
from tests.paths import ROOT

RELEASE = "10eb5ee"
_FILL = """
import pathlib, sys
from moderator.hosting.settings.config import create_home
from tests.benchmarks.homes import NOW, fill
create_home(pathlib.Path(sys.argv[1]), "war@example.org", NOW)
fill(pathlib.Path(sys.argv[1]), *map(int, sys.argv[2:]))
"""


def check_out(folder):
    """The folder with its source, or None where there is no git or no such commit."""
    try:
        done = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    compileall.compile_dir(folder / "moderator", quiet=1)
    return folder


def fill_as_released(source, path, games, number):
    """The same games, dealt and played by its own code."""
    run_python(_FILL, path, games, number, source=source)
