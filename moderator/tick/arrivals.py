"""When a mail counts as having arrived. That decides whether it is on time, and which of two stands."""

from datetime import UTC, datetime, timedelta

from moderator.home.home import JUMP, Home
from moderator.mail.transport import Fetched
from moderator.tick.withheld import missing_mail

_JUST_NOW = timedelta(minutes=10)
_LONGEST_STEP = timedelta(days=1)  # What is dated further back was moved here by hand.


def arrival_of(home: Home, sender: str, message: Fetched) -> datetime:
    """A clock that is ahead of ours must not make late what is already here.

    But a rehearsal sets a file's time as it likes, and that stands unless it is merely the real time.
    """
    is_chosen = home.config.is_rehearsal and abs(message.arrived - datetime.now(UTC)) > _JUST_NOW
    # While our clock is doubted its time stands still, and must not make late mail punctual.
    is_better = home.store.recall("doubted") and message.arrived - home.now() <= JUMP
    arrived = message.arrived if is_chosen or is_better else min(message.arrived, home.now())
    if missing_mail(home):
        return arrived  # It may be one that the server had withheld, and so be out of its turn.
    # A clock may step back, but a folder's sequence does not.
    latest = max(home.now() + JUMP * bool(is_better), home.store.recall_time("ticked") or home.now())
    previous = home.store.inbox.last_arrival(sender, message.folder, min(latest, arrived + _LONGEST_STEP))
    if not previous or (is_chosen and previous <= home.now()):
        return arrived  # Unless the rehearsal's own clock stepped back, it wants mail that is found late.
    return max(arrived, previous)
