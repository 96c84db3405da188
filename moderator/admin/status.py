"""What `moderator status` knows. It holds no secret of any game."""

from datetime import datetime, timedelta
from typing import Any

from moderator.game.clock import iso
from moderator.game.game import Game
from moderator.game.standing import owing, unready
from moderator.game.trouble import blame
from moderator.home.home import Home
from moderator.tick.withheld import describe_missing, missing_mail

_STALE = timedelta(hours=1)
_LATELY = timedelta(days=3)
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
    for key, name in store.games.cells("id", "name", status=("lobby", "running", "finished")):
        try:
            games.append(_game(Game.load(home, key)))
        except Exception as error:
            unreadable.append(f"game {name} cannot be read: {blame(error)}")
    failures = (
        *(("mail", *cells) for cells in store.inbox.cells("id", "trouble", status="failed")),
        *store.outbox.cells("kind", "id", "trouble", status="failed"),
        *(("game", name, trouble) for name, trouble in store.games.cells("name", "trouble") if trouble),
    )
    set_aside = [{"kind": kind, "id": key, "trouble": trouble} for kind, key, trouble in failures]
    polled = store.recall("polled")
    report = {
        "games": games,
        "last_poll": iso(datetime.fromisoformat(polled)) if polled else None,
        "outbox": {
            "queued": store.outbox.count(status="queued"),
            "refused": len(store.outbox.put_off(1)),
            "sent_in_24h": store.outbox.count_sent(home.now() - timedelta(days=1)),
        },
        "set_aside": set_aside,
        "undelivered": [
            {
                "to": mail.recipient,
                "fate": "delayed" if mail.status == "sent" else "failed",
                "why": mail.trouble,
            }
            for mail in store.outbox.undelivered(home.now() - _LATELY)
        ],
    }
    troubles = _troubles(home, polled) + unreadable
    troubles += ["{kind} {id} is set aside: {trouble}".format(**each) for each in set_aside]
    return {"healthy": not troubles, "troubles": troubles, **report}


def _troubles(home: Home, polled: str) -> list[str]:
    store, long_ago = home.store, home.now() - _STALE
    troubles = [
        trouble for part in ("inbox", "outlet", "archive") if (trouble := store.recall(f"{part}_trouble"))
    ]
    if polled and datetime.fromisoformat(polled) < long_ago and store.games.count(status="running"):
        troubles.append("the mailbox has not been read for over an hour: is the cron line in place?")
    if late := store.outbox.count_untried(long_ago):
        quota = home.config.daily_quota
        why = f" (daily_quota is {quota})" if quota else ""
        troubles.append(f"mails that have waited over an hour to be sent: {late}{why}")
    troubles += [describe_missing(*each) for each in missing_mail(home).items()]
    put_off = store.outbox.put_off(1)
    for mail in [each for each in put_off if each.refusals >= _MANY_REFUSALS or each.trouble[:1] == "5"][-1:]:
        troubles.append(f"mail to {mail.recipient} keeps being put off: {mail.trouble}")
    return troubles + [
        f"mail to {address} is refused: {words}" for address, words in store.outbox.dead_addresses()
    ]
