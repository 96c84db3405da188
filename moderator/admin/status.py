"""What `moderator status` knows. It holds no secret of any game."""

from datetime import datetime, timedelta
from typing import Any

from moderator.game.clock import iso
from moderator.game.game import Game
from moderator.game.standing import owing, unready
from moderator.game.trouble import blame
from moderator.home.home import Home

_STALE = timedelta(hours=1)
_MANY_REFUSALS = 5  # By then over an hour has passed.


def summary(game: Game) -> dict[str, Any]:
    row, position = game.row, game.position
    return {
        "name": row.name,
        "round": position.round,
        "phase": "lobby" if row.status == "lobby" else position.stage,
        "deadline": iso(row.deadline) if row.deadline and game.is_running else None,
        "paused": row.paused or None,
    }


def _game(game: Game) -> dict[str, Any]:
    awaited, not_ready = (owing(game), unready(game)) if game.is_running else ([], [])
    return summary(game) | {
        "awaited": [game.row.names[member.seat] for member in awaited],
        "not_ready": [game.row.names[member.seat] for member in not_ready],
    }


def status(home: Home) -> dict[str, Any]:
    store = home.store
    games, unreadable = [], []
    for key in store.games.ids("status != 'cancelled' ORDER BY id"):
        try:
            games.append(_game(Game.load(home, key)))
        except Exception as error:
            ((name,),) = store.sql("SELECT name FROM games WHERE id = ?", key)
            unreadable.append(f"game {name} cannot be read: {blame(error)}")
    set_aside = [
        {"kind": kind, "id": key, "trouble": trouble}
        for query in (
            "SELECT 'mail', id, trouble FROM inbox WHERE status = 'failed'",
            "SELECT kind, id, trouble FROM outbox WHERE status = 'failed'",
            "SELECT 'game', name, trouble FROM games WHERE trouble != ''",
        )
        for kind, key, trouble in store.sql(query)
    ]
    polled = store.recall("polled")
    report = {
        "games": games,
        "last_poll": iso(datetime.fromisoformat(polled)) if polled else None,
        "outbox": {
            "queued": store.outbox.count("status = 'queued'"),
            "refused": store.outbox.count("status = 'queued' AND refusals"),
            "sent_in_24h": store.outbox.count("status = 'sent' AND due > ?", home.now() - timedelta(days=1)),
        },
        "set_aside": set_aside,
    }
    troubles = _troubles(home, polled) + unreadable
    troubles += ["{kind} {id} is set aside: {trouble}".format(**each) for each in set_aside]
    return {"healthy": not troubles, "troubles": troubles, **report}


def _troubles(home: Home, polled: str) -> list[str]:
    store, long_ago = home.store, home.now() - _STALE
    troubles = [
        trouble for part in ("inbox", "outlet", "archive") if (trouble := store.recall(f"{part}_trouble"))
    ]
    if polled and datetime.fromisoformat(polled) < long_ago and store.games.count("status = 'running'"):
        troubles.append("the mailbox has not been read for over an hour: is the cron line in place?")
    if late := store.outbox.count("status = 'queued' AND NOT refusals AND due < ?", long_ago):
        quota = home.config.daily_quota
        why = f" (daily_quota is {quota})" if quota else ""
        troubles.append(f"mails that have waited over an hour to be sent: {late}{why}")
    refused = "status = 'queued' AND refusals >= ? ORDER BY id DESC"
    if mail := store.outbox.first(refused, _MANY_REFUSALS):
        troubles.append(f"mail to {mail.recipient} keeps being put off: {mail.trouble}")
    # A dead address matters while somebody in a running game still has it, and nothing has reached it since.
    dead = """SELECT recipient, max(outbox.trouble) FROM outbox JOIN members ON members.id = outbox.member
        JOIN games ON games.id = members.game JOIN people ON people.id = members.person
        WHERE outbox.status = 'dead' AND games.status = 'running' AND role = 'player'
        AND recipient = people.address
        AND NOT EXISTS (SELECT 1 FROM outbox later WHERE later.game = outbox.game AND later.status = 'sent'
            AND later.recipient = outbox.recipient AND later.id > outbox.id)
        GROUP BY recipient"""
    return troubles + [f"mail to {address} is refused: {words}" for address, words in store.sql(dead)]
