"""The gate between a game and what is written to one of its readers."""

from moderator.editions.edition import Language
from moderator.editions.load import bundled
from moderator.hosting.game.standing import is_ready, open_orders, submissions
from moderator.hosting.game.table import Table
from moderator.hosting.home import Home
from moderator.reports.view import View
from moderator.reports.words import Words
from moderator.store.rows import Member


def words_for(home: Home, table: Table | None, language: Language) -> Words:
    if table:
        return Words(language, table.edition, table.options.timezone)
    return Words(language, bundled(), home.config.timezone)


def view_for(table: Table, member: Member, language: Language) -> View:
    game = table.game
    seat = member.seat if member.role == "player" else None
    mails = submissions(table, member) if seat else []
    return View(
        game=game.name,
        words=words_for(table.home, table, language),
        rules=table.options.rules,
        names=game.names,
        computers=frozenset(player.seat for player in table.players if player.away or not player.person),
        position=game.position.seen_by(seat),
        deadline=game.deadline,
        is_overdue=bool(game.deadline) and (game.forced or table.home.now() > table.cutoff),
        paused=game.paused,
        early=table.options.early,
        seat=seat,
        away=member.away,
        orders=open_orders(table, mails),
        ready=bool(seat) and is_ready(table, member, mails),
    )
