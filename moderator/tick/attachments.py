"""The full log that goes with every report, readable and as JSON Lines."""

import io
import zipfile
from functools import lru_cache

from moderator.editions.edition import Language
from moderator.game.game import Game
from moderator.game.views import words_for
from moderator.mail.outgoing import Attachment
from moderator.record.files import LOG_NAME
from moderator.record.log import read_events
from moderator.reports.chronicle import CHRONICLE_NAME, chronicle
from moderator.reports.narration import Narrator
from moderator.reports.words import Words
from moderator.store.rows import Chronicle

_PLAIN_LOG, _PLAIN_STORY = 28_000, 16_000  # Bytes.
_RECENT_LETTERS = 8_000
# From about round 80 the story stays out of the zip, and the log is packed hard, which takes longer.
_LONG_LOG = 350_000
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


def log_files(words: Words, lines: list[str], story: str) -> list[Attachment]:
    """A phone can always open the story, or its last rounds. The log is always whole."""
    log, readable = as_file(lines), story.encode()
    is_cut = len(readable) > _PLAIN_STORY
    shown = _last_rounds(words, story) if is_cut else story
    text = Attachment(CHRONICLE_NAME, "text/plain", shown.encode())
    if len(log) <= _PLAIN_LOG and not is_cut:
        return [text, Attachment(LOG_NAME, "application/x-ndjson", log)]
    if len(log) > _LONG_LOG:
        packed = _zipped(b"", LOG_NAME, log, level=9)
    else:
        packed = _zipped(_zipped_story(readable) if is_cut else b"", LOG_NAME, log)
    return [text, Attachment(ZIP_NAME, "application/zip", packed)]


def _last_rounds(words: Words, story: str) -> str:
    start = story.find("\n== ", -_RECENT_LETTERS)
    return f"{words('mail.last_rounds')}\n{story[start if start > 0 else -_RECENT_LETTERS :]}"


@lru_cache(maxsize=2)  # A game's readers share it.
def _zipped_story(story: bytes) -> bytes:
    return _zipped(b"", CHRONICLE_NAME, story)


def _zipped(earlier: bytes, name: str, content: bytes, level: int = 1) -> bytes:
    """That zip file, with one more member."""
    buffer = io.BytesIO(earlier)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, level)
    return buffer.getvalue()
