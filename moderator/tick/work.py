"""A tick that has something to do. Each lap is bounded and follows a poll, so no backlog starves receipts."""

from datetime import datetime, timedelta

from moderator.game.due import review
from moderator.game.trouble import attempt_game
from moderator.home import limits
from moderator.home.home import Home
from moderator.home.mailbox import open_outlet
from moderator.tick import recovery
from moderator.tick.archive import update_archives
from moderator.tick.fetch import Poller
from moderator.tick.health import note_inbox_trouble, note_missing_mail
from moderator.tick.send import Courier
from moderator.tick.withheld import awaited_until, missing_mail

_MAILS, _GAMES = 200, 20
_BACKUPS, _AFTER_A_FAILURE = timedelta(days=1), timedelta(hours=1)
_MOST_LAPS = 1_000  # Whatever goes wrong, a tick ends. The next one takes up what is left.


def work(home: Home, poller: Poller, backs_up: bool) -> None:
    store = home.store
    # Dice that came of a seed which no backup holds could not be thrown again.
    if backs_up and store.recall("new_seed") and not store.recall("recovery"):
        _back_up(home)
    with open_outlet(home.path, home.config) as outlet:
        courier = Courier(home, outlet)
        for _ in range(_MOST_LAPS):
            if recovery.awaits_replay(home) and not _catch_up(home, poller):
                return
            with store.transaction():
                _handle_mail(home)
                if poller.failure:
                    note_inbox_trouble(home, poller.failure)
                elif poller.completed and not store.inbox.count(status="new"):
                    _review_games(home, poller.completed)
            courier.deliver()
            is_idle = not store.inbox.count(status="new") and not store.games.due(home.now(), 1)
            if poller.failure or (poller.completed and is_idle):
                break
            poller.poll()
    with store.transaction(durable=False):
        if limits.TIDYING.allows(home):
            store.forget_the_past(home.now())
        recovery.finish(home)
    store.shrink()
    update_archives(home)
    if backs_up and _is_backup_due(home):
        _back_up(home)


def _back_up(home: Home) -> None:
    from moderator.tick.backups import keep_own_backup

    keep_own_backup(home)


def _catch_up(home: Home, poller: Poller) -> bool:
    """Until all its mail is in, a restored home cannot know what is safe to send."""
    for _ in range(_MOST_LAPS):
        if poller.failure:
            with home.store.transaction():
                note_inbox_trouble(home, poller.failure)
            break
        if poller.completed:
            recovery.replay(home)
            return True
        poller.poll()
    return False


def _is_backup_due(home: Home) -> bool:
    """Daily, and after any change by the operator."""
    last = home.store.recall_time("backed_up")
    pause = _AFTER_A_FAILURE if home.store.recall("backup_trouble") else _BACKUPS
    return (not last or abs(home.now() - last) >= pause) and bool(home.store.games.count())


def _review_games(home: Home, polled: datetime) -> None:
    missing = missing_mail(home)
    note_missing_mail(home, missing)
    for key in home.store.games.due(home.now(), _GAMES):
        attempt_game(
            home, key, lambda game: review(game, polled, awaited_until(game, missing.values(), polled))
        )


def _handle_mail(home: Home) -> None:
    if keys := home.store.inbox.next_new(_MAILS):
        # A tick that only closes a phase need not load the readers.
        from moderator.inbox.handle import handle_new_mail

        handle_new_mail(home, keys)
