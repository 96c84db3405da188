"""Keeps the home's games/ folder current. All of it can be published as it is."""

from functools import partial
from pathlib import Path

import msgspec

from moderator.editions.edition import name_of
from moderator.hosting.attachments import as_file, chronicle_of
from moderator.hosting.home import ARCHIVE, Home
from moderator.hosting.post import tell_operator
from moderator.hosting.shelf import shapes_of
from moderator.hosting.table import Table
from moderator.hosting.trouble import attempt
from moderator.record.events import Named
from moderator.record.files import LOG_NAME
from moderator.record.log import read_events, start_of
from moderator.reports.chronicle import CHRONICLE_NAME
from moderator.reports.index import Listing, index_page
from moderator.reports.page import game_page
from moderator.rules.events import Opened

PAGE_NAME = "index.html"
_BEHIND = "archived < lines AND trouble = ''"


def write_record(table: Table, folder: Path) -> None:
    language, lines = table.home.config.language, table.log(None)
    folder.mkdir(parents=True, exist_ok=True)
    _replace(folder / LOG_NAME, as_file(lines))
    _replace(folder / CHRONICLE_NAME, chronicle_of(table, language).encode())
    _replace(
        folder / PAGE_NAME, game_page(lines, shapes_of(table.store, table.game.edition), language).encode()
    )


def _replace(path: Path, content: bytes) -> None:
    """A reader, or a crash, never meets half a file."""
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(content)
    draft.replace(path)


def update_archives(home: Home) -> None:
    """A game is played on whatever becomes of its folder; that is tried again at every tick."""
    for key in home.store.games.ids(_BEHIND):
        with home.store.transaction(durable=False):
            if trouble := attempt(home, partial(_update, home, key)):
                trouble = f"a game's folder in {home.path / ARCHIVE} cannot be written: {trouble}"
                if trouble != home.store.recall("archive_trouble"):
                    home.store.remember("archive_trouble", trouble)
                    tell_operator(home, trouble)
    if home.store.recall("archive_trouble") and not home.store.games.count(_BEHIND):
        home.store.remember("archive_trouble", "")


def _update(home: Home, key: int) -> None:
    table = Table.load(home, key)
    write_record(table, home.path / ARCHIVE / table.game.name)
    table.game.archived, table.game.listing = table.game.lines, msgspec.json.encode(_listing(table)).decode()
    table.save()
    home.store.remember("index", "stale")


def _listing(table: Table) -> Listing:
    """From the log alone, so that an imported game is listed like any other."""
    game, ending = table.game, table.position.ended
    events = read_events(table.log(None) if ending else table.store.log(game.id, None, most=1))
    start = start_of(events)
    return Listing(
        name=game.name,
        edition=name_of(table.edition, table.home.config.language),
        round=table.position.round,
        started=start.at,
        ended=max((event.at for event in events if isinstance(event, Opened)), default=""),
        reason=ending.reason if ending else "",
        players=game.names | {event.seat: event.name for event in events if isinstance(event, Named)},
        colours={seat: table.edition.colours[seat].rgb for seat in game.names},
        winners=ending.winners if ending else (),
        computers=start.computers,
    )


def update_index(home: Home) -> None:
    store = home.store
    if store.recall("index") == "stale":
        stored = store.sql("SELECT listing FROM games WHERE listing != '' ORDER BY id")
        listings = [msgspec.json.decode(listing, type=Listing) for (listing,) in stored]
        (home.path / ARCHIVE).mkdir(exist_ok=True)
        _replace(home.path / ARCHIVE / PAGE_NAME, index_page(listings, home.config.language).encode())
        store.remember("index", "")
