"""A message to send, and its bytes.

The parts are joined here: the `email` package's generator goes through each attachment line by line, which
costs more than all the rest of a report, and its newer classes encode long ids.
"""

import binascii
import re
from base64 import b64encode
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from struct import iter_unpack
from urllib.parse import quote

from moderator.mail.address import ascii_domain

_CONTROLS = re.compile("[\x00-\x20\x7f-\xa0\u2028\u2029\ud800-\udfff]+")
_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_NOT_IN_ADDRESS = re.compile(r'[ <>()\[\],;:"\\]')
# Whole UTF-8 characters, few enough for an encoded word to fit a line beside its field's name.
_WORD_BYTES = re.compile(rb".{1,39}(?![\x80-\xbf])", re.DOTALL)
_LONGEST_TEXT = 400


@dataclass(frozen=True)
class Attachment:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Outgoing:
    sender: str
    sender_name: str
    recipient: str
    recipient_name: str
    reply_to: str
    subject: str
    message_id: str
    references: tuple[str, ...]
    """Oldest first."""
    in_reply_to: str
    date: datetime
    is_reply: bool
    language: str
    text: str
    html: str = ""
    pictures: tuple[bytes, ...] = ()
    """PNGs that the HTML shows with src="cid:" + picture_id(picture)."""
    attachments: tuple[Attachment, ...] = ()


def build(outgoing: Outgoing) -> bytes:
    """The same bytes for the same input, with CRLF line ends."""
    fields = {
        "From": _mailbox(outgoing.sender_name, outgoing.sender),
        "To": _mailbox(outgoing.recipient_name, outgoing.recipient),
        "Reply-To": outgoing.reply_to and _mailbox(outgoing.sender_name, outgoing.reply_to),
        "Subject": _text(outgoing.subject),
        "Date": _date(outgoing.date),
        "Message-ID": _ids(outgoing.message_id),
        "In-Reply-To": _ids(outgoing.in_reply_to),
        "References": _ids(*outgoing.references),
        "Auto-Submitted": "auto-replied" if outgoing.is_reply else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "Content-Language": _text(outgoing.language),
        "MIME-Version": "1.0",
    }
    head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value)
    return (head.encode() + _body(outgoing)).replace(b"\n", b"\r\n")


@lru_cache(maxsize=4)
def picture_id(picture: bytes) -> str:
    """Each picture has its own: a client may show whatever it has cached under an id, as iOS Mail does."""
    return f"mapa.{sha256(picture).hexdigest()[:20]}@moderator.invalid"


def wire_address(address: str) -> str:
    """With its domain in ASCII, and nothing that could end the address or start another."""
    address = _NOT_IN_ADDRESS.sub("", _line(address))
    local, at, _ = address.rpartition("@")
    return local + at + ascii_domain(address)


def _body(outgoing: Outgoing) -> bytes:
    body = _text_part("plain", outgoing.text)
    files = [_file_part(attachment, "attachment") for attachment in outgoing.attachments]
    pictures = [
        f"Content-ID: <{picture_id(picture)}>\n".encode()
        + _file_part(Attachment(f"mapa{-index or ''}.png", "image/png", picture), "inline")
        for index, picture in enumerate(outgoing.pictures)
    ]
    if not outgoing.html:
        return _together("mixed", body, *pictures, *files)
    page = _together("related", _text_part("html", outgoing.html), *pictures)
    return _together("mixed", _together("alternative", body, page), *files)


def _together(kind: str, *parts: bytes) -> bytes:
    if len(parts) == 1:
        return parts[0]
    # Neither base64 nor quoted-printable can hold "=_", so the boundary need not be random.
    root = '; type="text/html"' if kind == "related" else ""
    head = f'Content-Type: multipart/{kind}; boundary="=_{kind}"{root}\n'.encode()
    return f"\n--=_{kind}\n".encode().join([head, *parts]) + f"\n--=_{kind}--\n".encode()


def _text_part(kind: str, text: str) -> bytes:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    head = f'Content-Type: text/{kind}; charset="utf-8"\nContent-Transfer-Encoding: quoted-printable\n\n'
    return head.encode() + binascii.b2a_qp(lines.encode(errors="replace"))


@lru_cache(maxsize=8)  # The readers of one report get the same map and chronicle.
def _file_part(file: Attachment, disposition: str) -> bytes:
    kind = re.match(r"(?!multipart/|message/)[\w.+-]+/[\w.+-]+", file.media_type, re.ASCII | re.IGNORECASE)
    charset = '; charset="utf-8"' if file.media_type.startswith("text/") else ""
    head = (
        f"Content-Type: {kind[0] if kind else 'application/octet-stream'}{charset}\n"
        "Content-Transfer-Encoding: base64\n"
        f"Content-Disposition: {disposition}; {_file_name(file.name)}\n"
    )
    return f"{head}\n".encode() + _base64_lines(file.content)


def _file_name(name: str) -> str:
    encoded = quote(short := _line(name)[-70:], safe="")
    return f'filename="{short}"' if encoded == short else f"filename*=utf-8''{encoded}"


def _base64_lines(content: bytes) -> bytes:
    """As base64.encodebytes, which calls the encoder once a line."""
    encoded = b64encode(content)
    whole = len(encoded) - len(encoded) % 76
    lines = [line for (line,) in iter_unpack("76s", encoded[:whole])]
    return b"\n".join([*lines, *filter(None, [encoded[whole:]]), b""])


def _date(time: datetime) -> str:
    """As email.utils writes it, which is slow to import. Unlike strftime, ctime is English in any locale."""
    weekday, month, *_ = time.ctime().split()
    return f"{weekday}, {time:%d} {month} {time:%Y %H:%M:%S %z}"


def _line(text: str) -> str:
    return _CONTROLS.sub(" ", text[:_LONGEST_TEXT]).strip()


def _is_plain(line: str) -> bool:
    # Text that only looks like an encoded word must be encoded, or the reader's client would decode it.
    return line.isascii() and "=?" not in line


def _text(text: str) -> str:
    line = _line(text)
    if _is_plain(line):
        return line
    return "\n ".join(
        f"=?utf-8?b?{b64encode(word).decode()}?=" for word in _WORD_BYTES.findall(line.encode())
    )


def _mailbox(name: str, address: str) -> str:
    name, address = _line(name), wire_address(address)
    if not name:
        return address
    quoted = name.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{quoted}" <{address}>' if _is_plain(name) else f"{_text(name)} <{address}>"


def _ids(*ids: str) -> str:
    """One a line. An id comes from other people's mail, so a malformed one is left out."""
    return "\n ".join(each for each in ids if _ID.fullmatch(each))
