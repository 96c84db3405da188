"""The full log that goes with every report, readable and as JSON Lines."""

import io
import zipfile

from moderator.editions.edition import Language
from moderator.game.game import Game
from moderator.game.views import words_for
from moderator.mail.outgoing import Attachment
from moderator.record.files import LOG_NAME
from moderator.record.log import read_events
from moderator.reports.chronicle import CHRONICLE_NAME, chronicle
from moderator.reports.narration import Narrator
from moderator.store.rows import Chronicle

# Phones open plain files more easily, so they are zipped only when the mail would grow too large.
_PLAIN_BYTES = 170_000
ZIP_NAME = "log.zip"


def as_file(lines: list[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()


def chronicle_of(game: Game, language: Language) -> str:
    """Only what is new is told and added; at the end it is told afresh, with the secrets."""
    words, kept, length = words_for(game.home, game, language), game.store.chronicles, game.row.lines
    if not game.is_running:
        return chronicle(Narrator(words, {}), read_events(game.log(None)))
    row = kept.first(game=game.row.id, language=language)
    row = row or kept.add(Chronicle(game=game.row.id, language=language))
    if row.lines < length:
        narrator = Narrator(words, row.names)
        row.text += chronicle(narrator, read_events(game.log(None, row.lines)))
        row.lines, row.names = length, narrator.names
        kept.save(row)
    return row.text


def log_files(lines: list[str], story: str) -> list[Attachment]:
    log = Attachment(LOG_NAME, "application/x-ndjson", as_file(lines))
    readable = Attachment(CHRONICLE_NAME, "text/plain", story.encode())
    if len(log.content) + len(readable.content) <= _PLAIN_BYTES:
        return [readable, log]
    if len(log.content) / 5 + len(readable.content) <= _PLAIN_BYTES:
        return [readable, _zipped(log)]
    return [_zipped(readable, log)]


def _zipped(*files: Attachment) -> Attachment:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in files:
            # Level 4 saves a third of the time for a tenth more bytes, which only a long game cannot spare.
            level = 4 if len(files) == 1 else 6
            archive.writestr(zipfile.ZipInfo(file.name), file.content, zipfile.ZIP_DEFLATED, level)
    return Attachment(ZIP_NAME, "application/zip", buffer.getvalue())
