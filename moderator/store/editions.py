"""The editions that games were started with. Each is stored once, however many games use it."""

import hashlib

import msgspec

from moderator.editions.edition import Edition
from moderator.store.rows import StoredEdition
from moderator.store.tables import Rows

_editions: dict[str, Edition] = {}  # By digest, so that games share one object and what is cached on it.


class EditionRows(Rows[StoredEdition]):
    def shelve(self, edition: Edition, shapes: msgspec.Struct | None) -> int:
        body = msgspec.json.encode(edition).decode()
        drawing = msgspec.json.encode(shapes).decode() if shapes else ""
        digest = hashlib.sha256((body + drawing).encode()).hexdigest()
        return (
            self.first(digest=digest) or self.add(StoredEdition(digest=digest, body=body, shapes=drawing))
        ).id

    def edition(self, key: int) -> Edition:
        ((digest,),) = self.cells("digest", id=key)
        if digest not in _editions:
            _editions[digest] = msgspec.json.decode(self.get(key).body, type=Edition)
        return _editions[digest]
