"""Fetches a large message over IMAP part by part, leaving out what `slim` does not want."""

from collections.abc import Callable
from typing import Any

from moderator.mail.limits import MAX_HEADER_BYTES, MAX_PARTS
from moderator.mail.slim import Piece, assemble, worth_fetching

Fetch = Callable[..., dict[int, list[Any]]]
_LONGEST_HEAD = MAX_HEADER_BYTES // 10
_SIZE = 6  # Its place in a part's BODYSTRUCTURE.


def fetch_slim(fetch: Fetch, uid: int, head: bytes) -> bytes | None:
    """Nothing if even that would be too large, and None if the server withholds any of it."""
    sections: dict[Piece, str] = {}
    try:
        structure = fetch([uid], "BODYSTRUCTURE").get(uid)
        if structure is None:
            return None
        message = _piece(structure[0], (), sections)
    except (ValueError, TypeError, IndexError, AssertionError, RecursionError):
        return b""  # imapclient, or the server, cannot describe it.
    if len(sections) > MAX_PARTS or len(head) > MAX_HEADER_BYTES:
        return b""
    message.head = head
    inner = [piece for piece in sections if piece is not message]
    heads = _sections(fetch, uid, {piece: f"[{sections[piece]}.MIME]<0.{_LONGEST_HEAD}>" for piece in inner})
    if heads is None:
        return None
    for piece in inner:
        piece.head = heads[piece]
    chosen = worth_fetching(message)
    if chosen is None:
        return b""
    contents = _sections(fetch, uid, {piece: f"[{sections[piece]}]" for piece in chosen if piece.size})
    return None if contents is None else assemble(message, dict.fromkeys(chosen, b"") | contents)


def _piece(structure: Any, path: tuple[int, ...], sections: dict[Piece, str]) -> Piece:
    if structure.is_multipart:
        children = [_piece(child, (*path, number), sections) for number, child in enumerate(structure[0], 1)]
        piece = Piece(children=children)
    else:
        piece = Piece(size=int(structure[_SIZE]))
    sections[piece] = ".".join(map(str, path)) or "TEXT"
    return piece


def _sections(fetch: Fetch, uid: int, wanted: dict[Piece, str]) -> dict[Piece, bytes] | None:
    if not wanted:
        return {}
    found = fetch([uid], *(f"BODY.PEEK{section}" for section in wanted.values())).get(uid)
    return None if found is None else dict(zip(wanted, found, strict=True))
