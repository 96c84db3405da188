"""Each Message-ID says how its game stood, so that players' replies can lead a restored home the same way."""

import hmac
import re
import struct
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from moderator.game.game import Game
from moderator.rules.position import Position

_LAYOUT = struct.Struct(">IqqII")
_SIGNATURE = 7  # With the layout's 28 bytes, 56 letters.
_MARK = re.compile(r"\.([a-z2-7]{56})[a-z2-7]*@")
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_MOST = 50


class Mark(NamedTuple):
    step: int  # The open one.
    opened: datetime  # The last arrival that counted in the step before.
    deadline: datetime
    board: int
    written: datetime


def board_of(position: Position) -> int:
    """A digest of what everyone can see."""
    lands = sorted((land, owner, position.armies[land]) for land, owner in position.owners.items())
    return zlib.crc32(repr((position.round, position.stage, lands)).encode())


def mark_of(game: Game) -> str:
    row = game.row
    if not (game.is_running and row.deadline):
        return ""
    opened = max(row.closing.cutoffs.values()) if row.closing else _EPOCH
    times = ((time - _EPOCH) // _MICROSECOND for time in (opened, row.deadline))
    facts = _LAYOUT.pack(row.step, *times, board_of(game.position), int(game.home.now().timestamp()) % 2**32)
    return b32encode(facts + _signature(facts, row.secret)).decode().lower()


def marks_in(message_ids: Iterable[str], secret: str) -> Iterator[Mark]:
    """Those of the game that has this secret."""
    for letters in _MARK.findall(" ".join(message_ids))[:_MOST]:
        signed = b32decode(letters.upper())
        facts = signed[:-_SIGNATURE]
        if hmac.compare_digest(signed[-_SIGNATURE:], _signature(facts, secret)):
            step, opened, deadline, board, written = _LAYOUT.unpack(facts)
            times = _EPOCH + opened * _MICROSECOND, _EPOCH + deadline * _MICROSECOND
            yield Mark(step, *times, board, datetime.fromtimestamp(written, UTC))


def _signature(facts: bytes, secret: str) -> bytes:
    return hmac.digest(f"mark {secret}".encode(), facts, "sha256")[:_SIGNATURE]
