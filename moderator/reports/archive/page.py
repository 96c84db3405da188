"""A game's page: its steps, its map and the scripts that draw one on the other, in one file."""

import base64
import hashlib
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from moderator.editions.edition import LANGUAGES, Edition, Language
from moderator.editions.shapes import Shapes
from moderator.record.events import Undone
from moderator.record.log import read_events, start_of
from moderator.reports.archive.links import PAGE_NAME, PICTURE_NAME
from moderator.reports.archive.parts import inlined, page_words
from moderator.reports.archive.steps import Bookmark, Step, Teller
from moderator.reports.templating import template
from moderator.reports.words import Words
from moderator.rules.events import Ended

_last_shapes: list[tuple[Shapes, str]] = []
_STYLES = ("base.css", "layout.css", "map.css", "story.css", "touch.css")
# They share one scope, and each uses only those before it.
_SCRIPTS = (
    "dom.js",
    "game.js",
    "words.js",
    "odds.js",
    "badges.js",
    "arrows.js",
    "zoom.js",
    "map.js",
    "story.js",
    "standings.js",
    "charts.js",
    "controls.js",
    "codes.js",
    "link.js",
    "draft.js",
    "letter.js",
    "rows.js",
    "overview.js",
    "touch.js",
    "main.js",
)


def game_page(
    lines: Sequence[str],
    shapes: Shapes,
    language: Language,
    zone: str = "UTC",
    path: Path | None = None,
    url: str = "",
) -> str:
    """`lines` must be safe to publish. If the page as it was is at `path`, only what is new is told.

    `url` is that of the game's folder, where it is known.
    """
    earlier = path.read_text("utf-8", "replace") if path and path.is_file() else ""
    start, script = start_of(read_events(lines[:1])), inlined(*_SCRIPTS)
    script_hash = _digest(script)
    steps, latest = _instalments(lines, start.edition, zone, earlier, script_hash)
    return template("game.html").render(
        name=start.game,
        language=language,
        words=page_words(language),
        style=inlined(*_STYLES),
        summary=_summary(Words(language, start.edition), latest),
        url=url and url + PAGE_NAME,
        # Chat programs keep a picture for as long as its address stays the same.
        picture=f"{url}{PICTURE_NAME}?{latest.id}",
        script=script,
        script_hash=script_hash,
        parts={
            "phrases": _json({key: _phrases(Words(key, start.edition)) for key in LANGUAGES}),
            "shapes": _shapes_json(shapes),
            "start": _json(start),
            # A script would put ids that look like numbers in another order.
            "lists": _json(
                [list(start.edition.territories), list(start.players), list(start.edition.colours)]
            ),
            **steps,
        },
    )


def _shapes_json(shapes: Shapes) -> str:
    """A tick's games mostly share a board."""
    if not any(each is shapes for each, _ in _last_shapes):
        _last_shapes[:] = [(shapes, _json(shapes))]
    return _last_shapes[0][1]


@cache
def _digest(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _phrases(words: Words) -> dict[str, object]:
    cards = {card: words.card(card) for card in words.edition.rank}
    return page_words(words.language) | {"nouns": words.nouns, "cards": cards}


def _summary(words: Words, latest: Step) -> str:
    """For the preview of a link: who won, or the territories of each."""
    if latest.kind == "end":
        return latest.lines[0].words[words.language][0]
    scores = [f"{latest.names[row.seat]} {row.territories}" for row in latest.standings if not row.out]
    return words("story.running", round=latest.round, scores=", ".join(scores))


def _instalments(
    lines: Sequence[str], edition: Edition, zone: str, earlier: str, script: str
) -> tuple[dict[str, str], Step]:
    """The page keeps its own bookmark, with a seal that ties it to this log and these scripts."""

    def seal(bookmark: str, line: int, settled: str) -> str:
        # A public line ends in the hash chain, so it stands for all before it.
        facts = [script, zone, bookmark, *lines[line - 1 : line], settled]
        return str(zlib.crc32("\n".join(facts).encode()))

    kept, settled = _part(earlier, "bookmark"), _part(earlier, "settled")
    try:
        start = msgspec.json.decode(kept, type=Bookmark)
    except msgspec.DecodeError:
        start = None
    events = read_events(lines[start.line :]) if start else []
    # A take-back changes steps that were settled, and so does the end, which tells their secrets.
    if (
        not start
        or _part(earlier, "seal") != seal(kept, start.line, settled)
        or any(isinstance(event, Undone | Ended) for event in events)
    ):
        start, settled, events = Bookmark(), "", read_events(lines)
    teller = Teller(edition, zone, start)
    told = [(teller.bookmark, step) for step in teller.steps(events)]
    settled += "".join(f"{_json(step)}\n" for bookmark, step in told if bookmark != teller.bookmark)
    kept = _json(teller.bookmark)
    parts = {
        "settled": settled,
        "recent": "".join(f"{_json(step)}\n" for bookmark, step in told if bookmark == teller.bookmark),
        "bookmark": kept,
        "seal": seal(kept, teller.bookmark.line, settled),
    }
    return parts, told[-1][1]


def _part(page: str, name: str) -> str:
    first = page.find(tag := f'<script id="{name}" type="text/plain">')
    return page[first + len(tag) : page.find("<", first + 1)] if first >= 0 else ""


def _json(value: object) -> str:
    """With nothing in it that could end a script element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")
