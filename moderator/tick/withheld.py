"""Mail that the server lists and will not give. The phases that it may belong to wait for it, for a while."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import msgspec

from moderator.home.home import Home
from moderator.home.people import person_at
from moderator.mail.transport import Withheld

if TYPE_CHECKING:  # An idle tick loads no game.
    from moderator.game.game import Game

PATIENCE = timedelta(hours=2)  # Past the deadline, or past the first try if that was later.


class Missing(msgspec.Struct):
    noticed: datetime
    arrived: datetime | None
    sender: str


def missing_mail(home: Home) -> dict[str, Missing]:
    """By its place in the mailbox."""
    stored = home.store.recall("withheld")
    return msgspec.json.decode(stored, type=dict[str, Missing]) if stored else {}


def note_withheld(home: Home, withheld: Iterable[Withheld], now: datetime) -> None:
    before = missing_mail(home)
    missing = {
        each.place: Missing(
            before[each.place].noticed if each.place in before else now, each.arrived, each.sender
        )
        for each in withheld
    }
    if missing != before:
        home.store.remember(withheld=msgspec.json.encode(missing).decode())
        home.store.games.wake_all(now)


def describe_missing(place: str, mail: Missing) -> str:
    sender = f", from {mail.sender}," if mail.sender else ""
    return f"{place}{sender} cannot be read: its phase waits for it until two hours past the deadline"


def awaited_until(game: "Game", missing: Iterable[Missing], polled: datetime) -> datetime | None:
    noticed = max((each.noticed for each in missing if _may_belong(each, game)), default=None)
    if noticed is None:
        return None
    return (max(noticed, game.cutoff) if polled >= game.cutoff else noticed) + PATIENCE


def _may_belong(mail: Missing, game: "Game") -> bool:
    if not game.is_running or (game.row.told and mail.noticed < game.row.told):
        return False
    if mail.arrived and min(mail.arrived, mail.noticed) > game.cutoff:
        return False
    return not mail.sender or bool((person := person_at(game.home, mail.sender)) and game.member_for(person))
