"""The way back of a home that was restored or copied: `due`, `replayed`, and then nothing."""

from typing import TYPE_CHECKING

from moderator.errors import Halted
from moderator.home.folder import command_for
from moderator.home.home import Home
from moderator.tick.lease import displacement, mark_as_restored

if TYPE_CHECKING:  # An idle tick reads no header.
    from moderator.mail.headers import Headers


def halt_of(home: Home) -> str:
    """Why ticks wait for the operator, if they do."""
    if not (fork := home.store.recall("fork")):
        return displacement(home)
    return (
        f"{fork}. Nothing has been sent to them. Restore a newer backup if you have one; "
        f"or else go on from here, and tell the players so, with: {command_for(home.path, 'proceed')}"
    )


def stop_if_halted(home: Home) -> None:
    if halt := halt_of(home):
        raise Halted(halt)


def notice_a_rollback(home: Home, headers: "Headers") -> None:
    """A whole disk that is put back looks like the same home, until a player answers its future."""
    from moderator.tick.trail import is_ahead

    if is_ahead(home, headers):
        home.store.remember(recovery="due")


def awaits_replay(home: Home) -> bool:
    return home.store.recall("recovery") == "due"


def replay(home: Home) -> None:
    """After a complete poll."""
    forks = []
    with home.store.transaction():
        if home.store.inbox.count(status="new") or home.store.games.count(status="running", archived=0):
            from moderator.tick.replay import Replayer

            forks = Replayer(home).run()
        home.store.remember(recovery="replayed", fork=". ".join(forks))
    stop_if_halted(home)


def finish(home: Home) -> None:
    """What the old seed would give next may have been revealed in a future that this home never heard of."""
    if home.store.recall("recovery") == "replayed":
        home.store.remember(recovery="", seed=home.secret(), backed_up="", new_seed="yes")


def proceed(home: Home) -> bool:
    """False if nothing was waiting."""
    if not halt_of(home):
        return False
    home.pulse.forget()
    if home.store.recall("fork"):
        home.store.remember(fork="")
    else:
        mark_as_restored(home.store)
    return True
