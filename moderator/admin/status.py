"""What `moderator status` knows. It holds no secret of any game."""

from collections import Counter
from contextlib import nullcontext
from datetime import datetime, timedelta
from typing import Any

from moderator.game.clock import awaits_reports, iso
from moderator.game.game import Game
from moderator.game.standing import owing, unready
from moderator.game.trouble import blame
from moderator.home.folder import TICK_LOCK, Busy, locked
from moderator.home.home import Home
from moderator.tick.recovery import halt_of
from moderator.tick.shares import share_out
from moderator.tick.tick import lasting_troubles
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
    ended, names = game.position.ended, game.row.names
    if ended:  # Anonymous seats have been unmasked.
        names = names | {member.seat: member.name for member in game.players}
    return summary(game) | {
        "ending": ended.reason if ended else None,
        "winners": [names[seat] for seat in ended.winners] if ended else [],
        "dropped_out": {} if ended else {names[each.seat]: each.away for each in game.living if each.away},
        "awaited": [game.row.names[member.seat] for member in awaited],
        "not_ready": [game.row.names[member.seat] for member in not_ready],
    }


def status(home: Home) -> dict[str, Any]:
    store = home.store
    home.check_database()
    games, of_games = [], []
    for key, name in store.games.cells("id", "name", status=("lobby", "running", "finished")):
        try:
            games.append(_game(game := Game.load(home, key)))
            if _is_overdue(game):
                of_games.append(f"game {name} is overdue: its phase should have closed at {iso(game.cutoff)}")
        except Exception as error:
            of_games.append(f"game {name} cannot be read: {blame(error)}")
    set_aside = [{"kind": kind, "id": key, "trouble": trouble} for kind, key, trouble in store.set_aside()]
    polled = store.recall("polled")
    report = {
        "games": games,
        "last_poll": iso(datetime.fromisoformat(polled)) if polled else None,
        "outbox": {
            "queued": store.outbox.count(status="queued"),
            "refused": len(store.outbox.put_off(1)),
            "sent_in_24h": store.outbox.count_sent(home.now() - timedelta(days=1)),
        },
        "held_back": dict(Counter(mail.rank for mail in share_out(home).held)),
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
    if halt := halt_of(home):
        return {"healthy": False, "troubles": [halt], **report}
    troubles = _failing_ticks(home) + _troubles(home, polled) + of_games
    troubles += ["{kind} {id} is set aside: {trouble}".format(**each) for each in set_aside]
    return {"healthy": not troubles, "troubles": troubles, **report}


def status_of_a_ruin(trouble: str) -> dict[str, Any]:
    """With the same keys, for whatever reads them."""
    outbox = {"queued": 0, "refused": 0, "sent_in_24h": 0}
    nothing: dict[str, Any] = {
        "games": [],
        "last_poll": None,
        "outbox": outbox,
        "held_back": {},
        "set_aside": [],
        "undelivered": [],
    }
    return {"healthy": False, "troubles": [trouble], **nothing}


def _is_overdue(game: Game) -> bool:
    row = game.row
    if not game.is_running or row.paused or row.trouble or awaits_reports(game):
        return False
    return max(game.cutoff, row.hold or game.cutoff) < game.home.now() - _STALE


def _failing_ticks(home: Home) -> list[str]:
    pulse = home.pulse.read()
    try:
        with locked(home.path / TICK_LOCK, wait=False) if pulse.unfinished else nullcontext():
            pulse = home.pulse.read()
    except Busy:
        pulse.unfinished -= 1  # That one is still at work.
    ticks = "tick" if pulse.unfinished == 1 else f"{pulse.unfinished} ticks"
    return [f"the last {ticks} did not finish: {pulse.error or 'killed'}"] if pulse.unfinished else []


def _troubles(home: Home, polled: str) -> list[str]:
    store, long_ago = home.store, home.now() - _STALE
    troubles = lasting_troubles(home)
    if polled and datetime.fromisoformat(polled) > home.now() + _STALE:
        troubles.append("the last tick is dated in the future: this clock is wrong, or that one was")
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
