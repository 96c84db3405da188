"""A tick that has something to do. Each lap is bounded and follows a poll, so no backlog starves receipts."""

from datetime import datetime, timedelta
from functools import partial

from moderator.game.due import review
from moderator.game.outbox import tell_operator
from moderator.game.trouble import attempt_game
from moderator.home.config import open_outlet
from moderator.home.home import Home
from moderator.mail.transport import ServerTrouble
from moderator.store.conditions import DUE_GAME, NEW_MAIL
from moderator.tick.archive import update_archives
from moderator.tick.fetch import Poller
from moderator.tick.send import Courier

_MAILS, _GAMES = 200, 20
_MOST_LAPS = 1_000  # Whatever goes wrong, a tick ends. The next one takes up what is left.
_LONG_OUTAGE = timedelta(hours=1)
_MEMORY = timedelta(days=30)


def work(home: Home, poller: Poller) -> None:
    store = home.store
    with open_outlet(home.path, home.config) as outlet:
        courier = Courier(home, outlet)
        for _ in range(_MOST_LAPS):
            with store.transaction():
                _handle_mail(home)
                if poller.failure:
                    _note_inbox_trouble(home, poller.failure)
                elif poller.completed and not store.inbox.count(NEW_MAIL):
                    _review_games(home, poller.completed)
            courier.deliver()
            if poller.failure:
                break
            if (
                poller.completed
                and not store.inbox.count(NEW_MAIL)
                and not store.games.count(DUE_GAME, home.now())
            ):
                break
            poller.poll()
    with store.transaction(durable=False):
        _forget_the_past(home)
    update_archives(home)


def _handle_mail(home: Home) -> None:
    if keys := home.store.inbox.ids(f"{NEW_MAIL} ORDER BY arrived, id LIMIT ?", _MAILS):
        # A tick that only closes a phase need not load the readers.
        from moderator.inbox.handle import handle_new_mail

        handle_new_mail(home, keys)


def _review_games(home: Home, polled: datetime) -> None:
    for key in home.store.games.ids(f"{DUE_GAME} ORDER BY wake LIMIT ?", home.now(), _GAMES):
        attempt_game(home, key, partial(review, polled=polled))


def _note_inbox_trouble(home: Home, trouble: ServerTrouble) -> None:
    store, now = home.store, home.now()
    home.troubles.append(str(trouble))
    store.remember("inbox_trouble", str(trouble))
    polled = store.recall("polled")
    is_long = not polled or now - datetime.fromisoformat(polled) > _LONG_OUTAGE
    if is_long and home.config.operator and store.allows(f"outage {polled}", now):
        tell_operator(home, "the mailbox cannot be read, and no phase closes until it can")


def _forget_the_past(home: Home) -> None:
    """Once a day. Old mail's content goes, but not its key: a rescan must still know it for a duplicate."""
    store, now = home.store, home.now()
    if store.allows("tidy", now, since=now - timedelta(days=1)):
        long_ago = now - _MEMORY
        store.outbox.delete("status IN ('sent', 'dead') AND due < ? AND report IS NULL", long_ago)
        store.outbox.delete("status IN ('sent', 'dead') AND due < ?", now - 12 * _MEMORY)
        store.sql(
            "UPDATE inbox SET raw = x'' WHERE status = 'done' AND arrived < ? AND length(raw)", long_ago
        )
        store.sql("DELETE FROM occasions WHERE at < ? AND key NOT LIKE 'stranger %'", long_ago)
        store.codes.delete("expires < ?", now)
        store.chronicles.delete("game IN (SELECT id FROM games WHERE status = 'finished')")
