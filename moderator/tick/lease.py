"""One home to a mailbox.

A home leaves a sign in its mailbox. One that is new, restored or copied leaves a sign with a higher number,
and whichever home finds a higher sign than its own stops.
"""

import secrets
from contextlib import suppress

from moderator.errors import Halted
from moderator.home.folder import command_for, place_of
from moderator.home.home import Home
from moderator.mail.transport import Inbox, ServerTrouble, Sign
from moderator.store.database import Store

RESTORED = "restored"


def mark_as_restored(store: Store) -> None:
    store.remember(place=RESTORED, displaced="", ticked="", backup_trouble="")


def notice_a_move(home: Home) -> bool:
    """A home that is not where it was takes over the mailbox, and may be behind what players have seen."""
    store, place = home.store, place_of(home.path)
    if store.recall("place") == place:
        return False
    with store.transaction(durable=False):
        store.remember(place=place, is_newcomer="yes", recovery=store.recall("recovery") or "due")
    return True


def hold_the_mailbox(home: Home, inbox: Inbox, signs: tuple[Sign, ...]) -> None:
    store, highest = home.store, max(signs, default=None)
    number, _, name = store.recall("sign").partition(" ")
    own = Sign(int(number or 0), name)
    if store.recall("is_newcomer") or not name:
        # A home from before there were signs gives way to any that has one.
        is_newcomer = store.recall("is_newcomer") or not store.recall("polled")
        number_above = max(own.number, highest.number if highest else 0) + 1
        own = Sign(number_above if is_newcomer else 0, secrets.token_hex(4))
        with store.transaction():
            store.remember(sign=f"{own.number} {own.name}", is_newcomer="")
            if highest and not is_newcomer:
                store.remember(displaced="yes")
    if highest and highest > own:
        store.remember(displaced="yes")
    if trouble := displacement(home):
        raise Halted(trouble)
    if highest != own:
        with suppress(ServerTrouble):  # A mailbox that takes no sign still carries games.
            inbox.leave_sign(own, highest)


def displacement(home: Home) -> str:
    if not home.store.recall("displaced"):
        return ""
    return (
        f"another home has taken over the mailbox {home.config.address}, so this one has stopped: "
        f"remove its cron line. To stop the other instead, run: {command_for(home.path, 'proceed')}"
    )
