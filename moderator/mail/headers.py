"""What the headers of a message say: who sent it, to whom, in answer to what, and whether a person did."""

import re
from dataclasses import dataclass

from moderator.mail.automatic import is_automatic
from moderator.mail.fields import Fields, decode_words, header_block, mailboxes, tokens
from moderator.mail.limits import MAX_HEADER_BYTES

_RECIPIENT_FIELDS = ("to", "cc", "bcc")
_DELIVERY_FIELDS = ("delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "x-delivered-to")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_BARE_ID = re.compile(r"[!-;=?-~]{1,900}")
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
    authentication: str
    """The topmost Authentication-Results: any below it may have come from the sender."""

    def authenticated_by(self, authserv_id: str) -> bool:
        """Whether that server found that DMARC passes for the sender's domain (RFC 8601).

        The id "outlook" stands for Microsoft's servers, which write none.
        """
        clauses = _clauses(self.authentication)
        wanted = authserv_id.strip().lower()
        if not (self.sender and wanted and clauses and clauses[0]):
            return False
        if wanted == "outlook":
            from_that_server = clauses[0][0].startswith(("spf=", "dkim=", "dmarc="))
        else:
            from_that_server = clauses[0] in ([wanted], [wanted, "1"])
        # Exactly one verdict: a second could only have been smuggled in through a value left unquoted.
        verdicts = [words for words in clauses if words and re.match("dmarc[=/]", words[0])]
        if not from_that_server or len(verdicts) != 1:
            return False
        result, *properties = verdicts[0]
        domains = [word.partition("=")[2] for word in properties if word.startswith("header.from=")]
        return result in ("dmarc=pass", "dmarc/1=pass") and domains == [self.sender.rpartition("@")[2]]


def read_headers(raw: bytes) -> Headers:
    """Read a whole message or only its header block. Never raises."""
    fields = Fields(header_block(raw, 0, MAX_HEADER_BYTES + 1))
    senders = [mailbox for value in fields.every("from") for mailbox in mailboxes(value)]
    name, sender = senders[0] if len(senders) == len(fields.every("from")) == 1 else ("", "")
    answered = _ids(fields.first("in-reply-to")) + _ids(" ".join(fields.every("references")))[::-1]
    # What lies past the limit is unread, and could be a second From.
    whole = fields.length <= MAX_HEADER_BYTES
    return Headers(
        sender=sender,
        sender_name=decode_words(name)[:_LONGEST_TEXT],
        message_id=next(iter(_ids(fields.first("message-id"))), ""),
        subject=decode_words(fields.first("subject"))[:_LONGEST_TEXT],
        recipients=_addresses(fields.every(*_RECIPIENT_FIELDS)),
        delivered_to=_addresses(fields.every(*_DELIVERY_FIELDS)),
        references=tuple(dict.fromkeys(answered)),
        automatic=is_automatic(fields),
        authentication=fields.first("authentication-results") if whole else "",
    )


def _addresses(values: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(address for value in values for _, address in mailboxes(value) if address))


def _ids(value: str) -> list[str]:
    # Programs encode a long id as RFC 2047 words, fold it in the middle, or leave out its brackets.
    if "=?" in value:
        value = decode_words(value)
    found: list[str] = _MESSAGE_ID.findall("".join(value.split()))
    return found or [f"<{word}>" for word in value.split() if "@" in word and _BARE_ID.fullmatch(word)]


def _clauses(results: str) -> list[list[str]]:
    """The words between semicolons. Comments vanish, and a quoted string can only ever be one word."""
    clauses: list[list[str]] = [[]]
    for token in tokens(results.lower()):
        if token == ";":
            clauses.append([])
        elif token[0] == "(":
            clauses[-1].append(" ")
        elif token[0] == '"':
            clauses[-1].append(token[1:-1] if re.fullmatch(r'"[\w.-]+"', token) else '""')
        else:
            clauses[-1].append(token)
    return [re.sub(" ?= ?", "=", " ".join("".join(clause).split())).split() for clause in clauses]
