"""Keeps the league's pages current. The league is worked out only when something in it has changed."""

from zoneinfo import ZoneInfo

from moderator.editions.load import bundled
from moderator.game.league import league_of
from moderator.home.folder import ARCHIVE
from moderator.home.home import Home
from moderator.reports.archive.index import MEMBERS_FOLDER, league_section, member_pages
from moderator.reports.words import Words
from moderator.tick.publish import league_stamp, replace_file, withdraw


def update_league(home: Home) -> None:
    league, folder = league_of(home), home.path / ARCHIVE / MEMBERS_FOLDER
    gone = {path.name for path in folder.glob("*.html")}
    words, zone = Words(home.config.language, bundled()), ZoneInfo(home.config.timezone)
    for name, page in member_pages(league, words, zone):
        if name not in gone or (folder / name).read_bytes() != page.encode():
            replace_file(folder / name, page.encode())
        gone.discard(name)
    for name in gone:
        withdraw(home, f"{MEMBERS_FOLDER}/{name}")
    section = league_section(league.tables, words, zone)  # Kept for the index, which changes at every step.
    home.store.remember(league=league_stamp(home), league_section=section, index="stale")
