"""The editions that games were started with. Each is stored once, however many games use it."""

import hashlib
from functools import lru_cache

import msgspec

from moderator.editions.edition import Edition
from moderator.editions.shapes import Shapes, shapes_for
from moderator.store.database import Store
from moderator.store.rows import StoredEdition

_editions: dict[str, Edition] = {}  # By digest, so that games share one object and what is cached on it.


def shelve(store: Store, edition: Edition, shapes: Shapes | None) -> int:
    body = msgspec.json.encode(edition).decode()
    drawing = msgspec.json.encode(shapes).decode() if shapes else ""
    digest = hashlib.sha256((body + drawing).encode()).hexdigest()
    known = store.editions.ids("digest = ?", digest)
    return (
        known[0] if known else store.editions.add(StoredEdition(digest=digest, body=body, shapes=drawing)).id
    )


def edition_of(store: Store, key: int) -> Edition:
    ((digest,),) = store.sql("SELECT digest FROM editions WHERE id = ?", key)
    if digest not in _editions:
        _editions[digest] = msgspec.json.decode(store.editions.get(key).body, type=Edition)
    return _editions[digest]


@lru_cache(maxsize=8)
def shapes_of(store: Store, key: int) -> Shapes:
    drawing = store.editions.get(key).shapes
    return msgspec.json.decode(drawing, type=Shapes) if drawing else shapes_for(edition_of(store, key))
