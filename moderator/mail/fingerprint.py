"""Tells a mail that has come again from another under the same Message-ID, which some programs reuse."""

import hashlib
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from moderator.mail.fields import Fields, header_block
from moderator.mail.limits import MAX_HEADER_BYTES, Budget, Refused
from moderator.mail.parts import read_parts


def fingerprint(raw: bytes) -> str:
    """Of what the sender wrote and when. Servers on the way add fields, and change encodings and line ends.

    It is stored, so it must never change.
    """
    fields = Fields(header_block(raw, 0, MAX_HEADER_BYTES))
    digest = hashlib.sha256()
    for name in ("date", "subject", "in-reply-to"):
        digest.update("".join(fields.first(name).split()).encode(errors="replace") + b"\0")
    budget = Budget()
    try:
        contents = [part.open(budget) for part in read_parts(raw, budget).leaves()]
    except Refused:
        contents = [raw[fields.length :]]
    for content in contents:
        digest.update(content.replace(b"\r", b"").rstrip() + b"\0")
    return digest.hexdigest()


def written_at(raw: bytes) -> datetime | None:
    try:
        date = parsedate_to_datetime(Fields(header_block(raw, 0, MAX_HEADER_BYTES)).first("date")[:100])
    except (ValueError, OverflowError):
        return None
    return date.replace(tzinfo=date.tzinfo or UTC)
