"""A game's page: its log, its map and the scripts that replay one on the other, in one file."""

import base64
import hashlib
from collections.abc import Sequence

import msgspec

from moderator.editions.edition import LANGUAGES, Language
from moderator.editions.shapes import Shapes
from moderator.record.log import read_events, start_of
from moderator.reports.archive.parts import inlined, page_words
from moderator.reports.templating import template

_STYLES = ("base.css", "layout.css", "map.css", "story.css", "touch.css")
# They share one scope, and each uses only those before it.
_SCRIPTS = (
    "dom.js",
    "replay.js",
    "game.js",
    "words.js",
    "odds.js",
    "badges.js",
    "arrows.js",
    "zoom.js",
    "map.js",
    "scene.js",
    "battles.js",
    "sentences.js",
    "remarks.js",
    "ending.js",
    "story.js",
    "standings.js",
    "charts.js",
    "controls.js",
    "link.js",
    "draft.js",
    "letter.js",
    "rows.js",
    "touch.js",
    "main.js",
)


def game_page(lines: Sequence[str], shapes: Shapes, language: Language) -> str:
    """`lines` must be safe to publish. Only the first is read here: the browser replays the rest."""
    script = inlined(*_SCRIPTS)
    return template("game.html").render(
        name=start_of(read_events(lines[:1])).game,
        language=language,
        words=page_words(language),
        style=inlined(*_STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        log=_embedded("\n".join(lines)),
        shapes=_embedded(msgspec.json.encode(shapes).decode()),
        phrases=_embedded(msgspec.json.encode({key: page_words(key) for key in LANGUAGES}).decode()),
    )


def _embedded(json: str) -> str:
    """The same JSON, with nothing in it that could end a script element."""
    return json.replace("<", "\\u003c")
