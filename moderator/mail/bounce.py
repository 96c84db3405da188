"""Reads a server's word that a mail is late or lost: RFC 3464's form, or Exim's and Gmail's prose."""

import re
from dataclasses import dataclass

from moderator.mail.account import servers_words
from moderator.mail.address import ADDRESS, as_address
from moderator.mail.characters import decode
from moderator.mail.fields import Fields, decode_words, header_block
from moderator.mail.headers import is_a_daemon
from moderator.mail.limits import MAX_HEADER_BYTES, Budget, Refused
from moderator.mail.parts import Part, read_parts
from moderator.mail.refusals import Cause, cause_of

_MOST_TEXT = 50_000
# Where prose ends, and the returned mail begins.
_RETURNED = re.compile(
    r"^(?:return-path|received|dkim-signature|message-id|from):", re.IGNORECASE | re.MULTILINE
)
_REPLY = re.compile(r"(?<![\w.])[45]\d\d[ -].*")
_DELAY = re.compile(r"\bdelay|warning|atras[oa]", re.IGNORECASE)


@dataclass(frozen=True)
class Bounce:
    is_delay: bool
    cause: Cause
    words: str
    is_hearsay: bool
    """Whether it passes on the words of another server."""
    recipients: tuple[str, ...]
    """Whom it is about, if it says so in a field."""
    marks: str
    """The Message-ID, References and Subject of the mail that it is about, as far as it gives them."""


def read_bounce(raw: bytes) -> Bounce | None:
    """None for any other mail of a server's, such as word that a mail was delivered."""
    budget = Budget()
    try:
        message = read_parts(raw, budget)
        parts = list(message.leaves())
        report = _text([part for part in parts if part.type.endswith("delivery-status")], budget)
        prose = _text([part for part in parts if part.type == "text/plain"], budget)
        returned = _text(
            [part for part in parts if re.search("rfc822|/global(-headers)?$", part.type)], budget
        )
    except Refused:
        return None
    if copy := _RETURNED.search(prose):
        prose, returned = prose[: copy.start()], returned or prose[copy.start() :]
    status = Fields(re.sub(r"\n\s*\n", "\n", report.strip()).encode())
    action, diagnosis = status.keyword("action"), status.first("diagnostic-code").partition(";")[2]
    fields = message.fields
    reply, failed = _REPLY.search(prose), fields.first("x-failed-recipients")
    cause = cause_of(f"{status.first('status')} {diagnosis or prose}")
    # An away notice has an empty envelope too, and may say anything.
    if not action and is_a_daemon(fields.first("from")):
        if not failed and _DELAY.search(decode_words(fields.first("subject")[:1_000])):
            action = "delayed"
        elif failed or reply or cause != "unknown":
            action = "failed"
    if action not in ("failed", "delayed"):
        return None
    named = " ".join([*status.every("final-recipient", "original-recipient"), failed])
    return Bounce(
        is_delay=action == "delayed",
        cause=cause,
        words=servers_words(diagnosis or (reply[0] if reply else status.first("status") or prose))[:200],
        is_hearsay="remote-mta" in status or "remote mail server" in prose,
        recipients=tuple(map(as_address, ADDRESS.findall(named))),
        marks=" ".join([_marks(returned.lstrip().encode()), *fields.every("in-reply-to", "references")]),
    )


def _text(parts: list[Part], budget: Budget) -> str:
    return decode(parts[0].open(budget)[:_MOST_TEXT], parts[0].parameters.get("charset", "")) if parts else ""


def _marks(returned: bytes) -> str:
    fields = Fields(header_block(returned, 0, MAX_HEADER_BYTES))
    return " ".join([*fields.every("message-id", "references"), decode_words(fields.first("subject"))])
