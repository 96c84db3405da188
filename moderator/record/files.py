"""A log on disk or attached to a mail: plain, or zipped once it is long."""

import io
import zipfile

from moderator.errors import ModeratorError

LOG_NAME = "log.jsonl"
_LARGEST_LOG = 200_000_000


def log_text(content: bytes) -> str:
    try:
        if content.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if archive.getinfo(LOG_NAME).file_size > _LARGEST_LOG:
                    raise ModeratorError(f"{LOG_NAME} unpacks to more than {_LARGEST_LOG:,} bytes")
                content = archive.read(LOG_NAME)
    except (KeyError, zipfile.BadZipFile) as error:
        raise ModeratorError(f"not a zip file with a {LOG_NAME} in it") from error
    # A damaged byte then fails its own line's check.
    return content.decode("utf-8-sig", "replace")
