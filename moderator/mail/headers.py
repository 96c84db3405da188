"""What the headers of a message say: who sent it, to whom, in answer to what, and whether a person did."""

import re
from dataclasses import dataclass, field

from moderator.mail.automatic import is_automatic
from moderator.mail.fields import Fields, decode_words, header_block, mailboxes
from moderator.mail.limits import MAX_HEADER_BYTES
from moderator.mail.trace import vouches_for

_RECIPIENT_FIELDS = ("to", "cc", "bcc")
_DELIVERY_FIELDS = ("delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "x-delivered-to")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_BARE_ID = re.compile(r"[!-;=?-~]{1,900}")
_DAEMON = re.compile(
    r"(?:^|<)(?:mailer-daemon|postmaster|MicrosoftExchange[0-9a-f]+)(?:[@> ]|$)", re.IGNORECASE
)
_LONGEST_TEXT = 1_000


@dataclass(frozen=True)
class Headers:
    sender: str
    """The single From address, in lower case; "" if there is none, a malformed one, or several."""
    sender_name: str
    message_id: str
    """With its angle brackets, like the references; "" if absent."""
    subject: str
    recipients: tuple[str, ...]
    delivered_to: tuple[str, ...]
    references: tuple[str, ...]
    """In-Reply-To, then References from the newest to the oldest."""
    automatic: bool
    from_a_daemon: bool
    """Whether a mail server wrote it, by its envelope: it may be a bounce."""
    block: bytes = field(repr=False)
    """All of them, or nothing if they run past the limit, where a second From could hide."""

    def authenticated_by(self, authserv_id: str) -> bool:
        """Whether that server found that DMARC passes for the sender's domain."""
        return bool(self.sender) and vouches_for(self.block, authserv_id, self.sender)


def read_headers(raw: bytes) -> Headers:
    """Read a whole message or only its header block. Never raises."""
    fields = Fields(header_block(raw, 0, MAX_HEADER_BYTES + 1))
    senders = [mailbox for value in fields.every("from") for mailbox in mailboxes(value)]
    name, sender = senders[0] if len(senders) == len(fields.every("from")) == 1 else ("", "")
    answered = _ids(fields.first("in-reply-to")) + _ids(" ".join(fields.every("references")))[::-1]
    return Headers(
        sender=sender,
        sender_name=decode_words(name)[:_LONGEST_TEXT],
        message_id=next(iter(_ids(fields.first("message-id"))), ""),
        subject=decode_words(fields.first("subject"))[:_LONGEST_TEXT],
        recipients=_addresses(fields.every(*_RECIPIENT_FIELDS)),
        delivered_to=_addresses(fields.every(*_DELIVERY_FIELDS)),
        references=tuple(dict.fromkeys(answered)),
        automatic=is_automatic(fields),
        from_a_daemon=_is_from_a_daemon(fields),
        block=raw[: fields.length] if fields.length <= MAX_HEADER_BYTES else b"",
    )


def _is_from_a_daemon(fields: Fields) -> bool:
    """Our own server writes the topmost Return-Path, so a person's From alone does not make him one."""
    envelope = fields.first("return-path").replace(" ", "")
    return envelope == "<>" or is_a_daemon(envelope or fields.first("from"))


def is_a_daemon(mailbox: str) -> bool:
    return bool(_DAEMON.search(mailbox[:_LONGEST_TEXT]))


def _addresses(values: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(address for value in values for _, address in mailboxes(value) if address))


def _ids(value: str) -> list[str]:
    # Programs encode a long id as RFC 2047 words, fold it in the middle, or leave out its brackets.
    if "=?" in value:
        value = decode_words(value)
    found: list[str] = _MESSAGE_ID.findall("".join(value.split()))
    return found or [f"<{word}>" for word in value.split() if "@" in word and _BARE_ID.fullmatch(word)]
