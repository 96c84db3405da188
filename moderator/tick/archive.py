"""Keeps the home's games/ folder current. All of it can be published as it is."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

import msgspec

from moderator.editions.edition import Language, name_of
from moderator.errors import describe
from moderator.game.drawing import drawing_of
from moderator.game.game import Game
from moderator.game.outbox import tell_operator
from moderator.game.trouble import attempt
from moderator.game.views import words_for
from moderator.home.folder import ARCHIVE
from moderator.home.home import Home
from moderator.record.events import Named
from moderator.record.files import LOG_NAME
from moderator.record.history import since_take_back
from moderator.record.log import read_events, start_of
from moderator.reports.archive.index import Listing, index_page
from moderator.reports.archive.links import PAGE_NAME, PICTURE_NAME, folder_url
from moderator.reports.archive.page import game_page
from moderator.reports.chronicle import CHRONICLE_NAME
from moderator.rules.events import Opened
from moderator.tick.attachments import as_file, chronicle_of
from moderator.tick.league_pages import update_league
from moderator.tick.publish import is_behind, is_league_behind, publish, replace_file


def write_record(game: Game, folder: Path, with_picture: bool = True) -> None:
    config, lines = game.home.config, game.log(None)
    language, url = config.language, folder_url(config.public_url, game.row.name)
    page = game_page(lines, game.shapes, language, game.options.timezone, folder / PAGE_NAME, url)
    files = {
        LOG_NAME: as_file(lines),
        # A plain web server names no charset, and a browser then goes by the byte order mark.
        CHRONICLE_NAME: chronicle_of(game, language).encode("utf-8-sig"),
        PAGE_NAME: page.encode(),
    }
    if with_picture:
        news = since_take_back(read_events(game.log(None, game.row.news))) if game.row.step else ()
        files[PICTURE_NAME] = drawing_of(game, words_for(game.home, game, language), news).whole
    for name, content in files.items():
        replace_file(folder / name, content, is_final=not game.is_running)


def keep_picture(game: Game, language: Language, picture: bytes) -> None:
    """A report's map spares the archive drawing one. If it cannot be kept, the archive will say why."""
    if language == game.home.config.language or not _has_picture(game):
        with suppress(OSError):
            replace_file(_folder(game) / PICTURE_NAME, picture, is_final=not game.is_running)
            _note_picture(game)


def _folder(game: Game) -> Path:
    return game.home.path / ARCHIVE / game.row.name


def _has_picture(game: Game) -> bool:
    is_current = game.store.recall(f"picture {game.row.id}") == str(game.row.step)
    return is_current and (_folder(game) / PICTURE_NAME).exists()


def _note_picture(game: Game) -> None:
    game.store.remember(**{f"picture {game.row.id}": str(game.row.step)})


def update_archives(home: Home) -> None:
    """A game is played on whatever becomes of its folder; that is tried again at every tick."""
    store = home.store
    troubles = [_try(home, partial(_update, home, key), f"archive {key}") for key in store.games.unarchived()]
    if is_league_behind(home):
        troubles.append(_try(home, partial(update_league, home), "league"))
    if store.recall("index") == "stale":
        troubles.append(_try(home, partial(_update_index, home), "index"))
    cause = next(filter(None, troubles), "")
    trouble = cause and f"the archive in {home.path / ARCHIVE} cannot be written: {cause}"
    if is_behind(home) and (cause := _try(home, partial(publish, home), "public folder")):
        trouble = trouble or f"the public folder {home.config.public_folder} cannot be written: {cause}"
    if trouble != store.recall("archive_trouble"):
        with store.transaction(durable=False):
            store.remember(archive_trouble=trouble)
            if trouble:
                tell_operator(home, trouble)


def _try(home: Home, write: Callable[[], None], name: str) -> str:
    try:
        with home.store.transaction(durable=False):
            return attempt(home, write, name)
    except OSError as error:
        return describe(error)  # The archive may have a disk of its own to fill.


def _update(home: Home, key: int) -> None:
    game = Game.load(home, key)
    write_record(game, _folder(game), with_picture=not _has_picture(game))
    os.utime(_folder(game) / LOG_NAME, (home.now().timestamp(),) * 2)  # A restore reads it, by our clock.
    _note_picture(game)
    game.row.archived, game.row.listing = game.row.lines, msgspec.json.encode(_listing(game)).decode()
    game.save()
    home.store.remember(index="stale")
    if not game.is_running:
        home.store.remember(league="")


def _listing(game: Game) -> Listing:
    """From the log alone, so that an imported game is listed like any other."""
    row, ending = game.row, game.position.ended
    events = read_events(game.log(None) if ending else game.store.games.log(row.id, most=1))
    start = start_of(events)
    return Listing(
        name=row.name,
        edition=name_of(game.edition, game.home.config.language),
        round=game.position.round,
        started=start.at,
        ended=max((event.at for event in events if isinstance(event, Opened)), default=""),
        reason=ending.reason if ending else "",
        players=row.names | {event.seat: event.name for event in events if isinstance(event, Named)},
        colours={seat: game.edition.colours[seat].rgb for seat in row.names},
        winners=ending.winners if ending else (),
        computers=start.computers,
    )


def _update_index(home: Home) -> None:
    stored = home.store.games.cells("listing")
    listings = [msgspec.json.decode(listing, type=Listing) for (listing,) in stored if listing]
    config, league = home.config, home.store.recall("league_section")
    page = index_page(listings, league, config.language, ZoneInfo(config.timezone))
    replace_file(home.path / ARCHIVE / PAGE_NAME, page.encode())
    home.store.remember(index="", published="")
