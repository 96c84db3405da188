"""Which member of the league a person is. An id owes nothing to an address, so it gives none away."""

import hashlib
from base64 import b32encode

from moderator.editions.names import fold
from moderator.home.home import Home
from moderator.store.league import Identity

_ID_LENGTH = 8


def _id_from(text: str) -> str:
    return b32encode(hashlib.sha256(f"member {text}".encode()).digest()).decode().lower()[:_ID_LENGTH]


def imported_id(name: str) -> str:
    """An imported game has only names."""
    return _id_from(f"called {' '.join(fold(name).split())}")


def own_id(home: Home, person: int, secret: str) -> str:
    """A new one comes from a game's secret, so that a restored backup makes the same one again."""
    identities = home.store.identities
    row = identities.first(person=person)
    return (row or identities.add(Identity(person=person, member=_id_from(f"{secret} {person}")))).member


def pass_id_on(home: Home, old: int, new: int, secret: str) -> None:
    """To the same player at another address, unless that is a member's already."""
    if not home.store.identities.count(person=new):
        home.store.identities.add(Identity(person=new, member=own_id(home, old, secret)))


def joined_ids(home: Home) -> dict[str, str]:
    """Each id that the operator has joined to another, and the one that stands for it now."""
    joins = dict(home.store.joins.cells("member", "kept"))

    def last(member: str) -> str:
        return last(joins[member]) if member in joins else member

    return {member: last(member) for member in joins}


def member_id(home: Home, person: int) -> str:
    """Empty for one who has none yet."""
    row = home.store.identities.first(person=person)
    return joined_ids(home).get(row.member, row.member) if row else ""
