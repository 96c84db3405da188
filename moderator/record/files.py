"""A log on disk or attached to a mail: plain, or zipped once it is long."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import IO

from moderator.errors import ModeratorError

LOG_NAME = "log.jsonl"
_LARGEST_LOG = 200_000_000


def read_log(path: Path) -> str:
    with path.open("rb") as file:
        return log_text(_read(file))


def log_text(content: bytes) -> str:
    if content.startswith(b"PK\x03\x04"):
        content = _unzip(content)
    # A damaged byte then fails its own line's check.
    return content.decode("utf-8-sig", "replace")


def _unzip(content: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # The other methods unpack without bound, whatever is asked of them.
            if archive.getinfo(LOG_NAME).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ModeratorError("the zip file uses an unusual compression: unpack it first")
            with archive.open(LOG_NAME) as file:
                return _read(file)
    except KeyError as error:
        raise ModeratorError(f"the zip file has no {LOG_NAME} in it") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError) as error:
        raise ModeratorError("the zip file is damaged or locked") from error


def _read(file: IO[bytes]) -> bytes:
    content = file.read(_LARGEST_LOG + 1)
    if len(content) > _LARGEST_LOG:
        raise ModeratorError(f"the log has more than {_LARGEST_LOG:,} bytes")
    return content
