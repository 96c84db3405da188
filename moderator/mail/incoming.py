"""Raw mail, or a file, to the lines that its sender newly wrote."""

import re
from dataclasses import dataclass

from moderator.mail.automatic import REPORT_TYPES, is_automatic, is_reaction, reads_as_automatic
from moderator.mail.contents import Contents
from moderator.mail.fields import Fields, decode_words, header_block
from moderator.mail.files import is_text, is_workbook, kind_of
from moderator.mail.history import NewText, OwnMail, new_text
from moderator.mail.limits import MAX_HEADER_BYTES, MAX_MESSAGE_BYTES, Allowance, Refused
from moderator.mail.parts import read_parts
from moderator.mail.sheets import Sheet

__all__ = ["Letter", "OwnMail", "Refused", "Sheet", "read_file", "read_letter"]

_POINTER = re.compile(r"anex|\bsegue|planilha|attach|spreadsheet", re.IGNORECASE)
_PICTURE = re.compile(r"\b(?:fot[oi]|photo|print|image|picture|screenshot|captura)", re.IGNORECASE)
# "Re: [copa] Rodada 3", and all up to the reference that ends a subject of ours.
_NOT_TYPED = re.compile(r"^.*\(\w{12}-[\w-]+\)|^.*\](?: \w+ \d+)?|^(?:\w{2,3}: ?)+")


@dataclass(frozen=True)
class Letter:
    lines: tuple[str, ...] = ()
    """The new text. A table row is one line, with tabs between its cells."""
    sheets: tuple[Sheet, ...] = ()
    unread: tuple[str, ...] = ()
    """Names of attachments that may hold what the sender wanted to say, and cannot be read."""
    signature: tuple[str, ...] = ()
    """The signature, and any line that cannot be told from the history."""
    automatic: bool = False
    """Wider than `Headers.automatic`: some reactions, bounces and away notices show only in their body."""
    contacts: tuple[tuple[int, str], ...] = ()
    """Street addresses and telephones, each after how many of `lines` it stood."""

    @property
    def first_line(self) -> str:
        """That is not blank."""
        return next((line for line in self.lines if line.strip()), "")

    @property
    def sheet_lines(self) -> tuple[str, ...]:
        return tuple(line for sheet in self.sheets for line in sheet.lines)


def read_letter(raw: bytes, own: OwnMail | None = None) -> Letter:
    """Raises nothing but Refused."""
    # Asked first, so that not even a refusal answers a program.
    if is_automatic(Fields(header_block(raw, 0, MAX_HEADER_BYTES))):
        return Letter(automatic=True)
    Allowance("size", MAX_MESSAGE_BYTES).spend(len(raw))
    contents = Contents(own)
    message = read_parts(raw, contents.budget)
    parts = list(message.leaves())
    if any(is_reaction(part.fields) or part.type in REPORT_TYPES for part in parts):
        return Letter(automatic=True)
    subject = decode_words(message.fields.first("subject")[:1_000])
    text = new_text(contents.body(message), own, contents.budget)
    if reads_as_automatic(subject, text.lines, own.topic if own else None):
        return Letter(automatic=True)
    for part in parts:
        if not part.is_body:
            contents.attach(part)
    return _letter(contents, text if text.lines else text._replace(aside=text.aside + _typed_in(subject)))


def _typed_in(subject: str) -> list[str]:
    typed = _NOT_TYPED.sub("", subject).strip(" -:")
    return [typed] if any(map(str.isdecimal, typed)) else []


def read_file(name: str, content: bytes, own: OwnMail | None = None) -> Letter:
    """A saved message, or a file read as if it were attached to one. Raises nothing but Refused."""
    if name.lower().endswith(".eml") and b"\n" not in content:
        content = content.replace(b"\r", b"\n")
    fields = Fields(header_block(content, 0, MAX_HEADER_BYTES))
    has_headers = "from" in fields and any(f in fields for f in ("message-id", "mime-version", "subject"))
    if name.lower().endswith(".eml") or has_headers:
        return read_letter(content, own)
    contents = Contents(own)
    contents.budget.opened_bytes.spend(len(content))
    kind = kind_of(name, "text/plain")
    if kind in ("text", "html", "wordless") and is_text(content) and not is_workbook(content):
        return _letter(contents, new_text(contents.lines(content, kind, {}), own, contents.budget))
    contents.add_file(name, kind, content, {})
    return _letter(contents, NewText([], [], []))


def _letter(contents: Contents, new: NewText) -> Letter:
    unread, (lines, signature, contacts) = contents.unread, new
    if contents.ornaments:
        text = " ".join(lines)
        only_points = not text or (_POINTER.search(text) and not any(map(str.isdecimal, text)))
        if _PICTURE.search(text) or (only_points and not (contents.sheets or unread)):
            unread = unread + contents.ornaments
    names, aside = tuple(dict.fromkeys(unread)), (*signature, *contents.aside)
    return Letter(tuple(lines), tuple(contents.sheets), names, aside, contacts=tuple(contacts))
