"""Raw mail to the lines that its sender newly wrote."""

import email
import re
from dataclasses import dataclass

from moderator.mail.characters import decode, plain
from moderator.mail.headers import read_headers
from moderator.mail.limits import Refused as Refused


@dataclass(frozen=True)
class OwnMail:
    first: re.Pattern[str]
    last: re.Pattern[str]
    attachments: re.Pattern[str]


@dataclass(frozen=True)
class Sheet:
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Letter:
    lines: tuple[str, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    unread: tuple[str, ...] = ()
    signature: tuple[str, ...] = ()
    automatic: bool = False


def read_letter(raw: bytes, own: OwnMail | None = None) -> Letter:
    lines: list[str] = []
    for part in email.message_from_bytes(raw).walk():
        content = part.get_payload(decode=True)
        if part.get_content_type() == "text/plain" and isinstance(content, bytes):
            for line in plain(decode(content)).split("\n"):
                if re.match("(?:De|From):.*@", line) or (own and own.first.search(line)):
                    break
                if not line.startswith(">") and not line.endswith(("escreveu:", "wrote:")):
                    lines.append(line.strip())
    return Letter(tuple(lines), automatic=read_headers(raw).automatic)


def read_file(name: str, content: bytes, own: OwnMail | None = None) -> Letter:
    if name.lower().endswith(".eml"):
        return read_letter(content, own)
    return Letter(tuple(plain(decode(content)).split("\n")))
