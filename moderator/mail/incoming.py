"""Raw mail, or a file, to the lines that its sender newly wrote."""

import re
from dataclasses import dataclass

from moderator.mail.automatic import REPORT_TYPES, is_automatic, is_reaction
from moderator.mail.characters import decode, plain, wide_encoding
from moderator.mail.fields import Fields, decode_words, header_block
from moderator.mail.files import Kind, kind_of
from moderator.mail.footers import is_reaction_notice
from moderator.mail.history import OwnMail, new_text
from moderator.mail.limits import MAX_HEADER_BYTES, MAX_MESSAGE_BYTES, Allowance, Budget, Refused
from moderator.mail.lines import Line, text_lines
from moderator.mail.markup import html_lines
from moderator.mail.parts import Part, read_parts
from moderator.mail.sheets import Sheet, csv_rows, sheet_of
from moderator.mail.workbooks import Damaged, read_workbook

__all__ = ["Letter", "OwnMail", "Refused", "Sheet", "read_file", "read_letter"]

_EMBEDDED_PICTURE = re.compile(rb";base64,[A-Za-z0-9+/=\r\n]{1000,}+")
_POINTER = re.compile(r"anex|\bsegue|planilha|\bfoto|\bprint|attach|spreadsheet|photo", re.IGNORECASE)
_NOT_TYPED = re.compile(r"^.*\](?: \w+ \d+)?|^(?:\w{2,3}: ?)+")  # "Re: [copa] Rodada 3"
_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = (b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")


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
    """Wider than `Headers.automatic`: some reactions and bounces show only in their parts."""

    @property
    def sheet_lines(self) -> tuple[str, ...]:
        return tuple(line for sheet in self.sheets for line in sheet.lines)


def read_letter(raw: bytes, own: OwnMail | None = None) -> Letter:
    """Raises nothing but Refused."""
    # Asked first, so that not even a refusal answers a program.
    if is_automatic(Fields(header_block(raw, 0, MAX_HEADER_BYTES))):
        return Letter(automatic=True)
    Allowance("size", MAX_MESSAGE_BYTES).spend(len(raw))
    reader = _Reader(own)
    message = read_parts(raw, reader.budget)
    parts = list(message.leaves())
    if any(is_reaction(part.fields) or part.type in REPORT_TYPES for part in parts):
        return Letter(automatic=True)
    lines, signature = new_text(reader.body(message), own, reader.budget)
    if lines and is_reaction_notice(lines[0]):
        return Letter(automatic=True)
    for part in parts:
        if not part.is_body:
            reader.attach(part)
    return reader.letter(lines, signature if lines else signature + _typed_in_the_subject(message))


def _typed_in_the_subject(message: Part) -> list[str]:
    subject = decode_words(message.fields.first("subject")[:1_000])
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
    reader = _Reader(own)
    reader.budget.opened_bytes.spend(len(content))
    kind = kind_of(name, "text/plain")
    if kind in ("text", "html", "other") and _is_text(content):
        return reader.letter(*new_text(reader.lines(content, kind, {}), own, reader.budget))
    reader.add_file(name, kind, content, {})
    return reader.letter([], [])


def _is_text(content: bytes) -> bool:
    if content.startswith((_ZIP, *_OTHER_FORMATS)):
        return False
    return content.count(0, 0, 1_000) < 3 or bool(wide_encoding(content))


class _Reader:
    def __init__(self, own: OwnMail | None) -> None:
        self.budget = Budget()
        self._own = own
        self._sheets: list[Sheet] = []
        self._unread: list[str] = []
        self._pictures: list[str] = []
        self._aside: list[str] = []

    def body(self, part: Part) -> list[Line]:
        if part.type == "multipart/alternative":
            # HTML first: in the plain part, programs wrap lines, glue them, or break up tables.
            for choice in sorted(part.children, key=lambda child: child.type == "text/plain"):
                lines = self.body(choice)
                if any(line.quoted or line.text.strip() for line in lines):
                    return lines
            return []
        if part.is_body:
            return self.lines(part.open(self.budget), kind_of("", part.type), part.parameters)
        # A picture in the middle of the text splits it into several parts.
        return [line for child in part.children for line in self.body(child)]

    def lines(self, content: bytes, kind: Kind, parameters: dict[str, str]) -> list[Line]:
        if kind == "html":
            markup = self._text(_EMBEDDED_PICTURE.sub(b"", content), parameters)
            return html_lines(markup, self._own, self.budget)
        return text_lines(plain(self._text(content, parameters)), parameters, self.budget)

    def attach(self, part: Part) -> None:
        name = part.name
        if self._own and self._own.attachments.match(name):
            return
        kind = kind_of(name, part.type)
        if kind == "document":
            self._unread.append(name or part.type)
        elif kind == "picture":
            # Logos, and our own pictures under a new name, are drawings that the HTML refers to.
            if not ("content-id" in part.fields and part.type in ("image/png", "image/gif")):
                self._pictures.append(name or part.type)
        elif kind != "other":
            self.add_file(name or part.type, kind, part.open(self.budget), part.parameters)

    def add_file(self, name: str, kind: Kind, content: bytes, parameters: dict[str, str]) -> None:
        try:
            self._sheets += self._read_sheets(kind, content, parameters)
        except Damaged:
            self._unread.append(name)

    def _read_sheets(self, kind: Kind, content: bytes, parameters: dict[str, str]) -> list[Sheet]:
        budget = self.budget
        if content.startswith(_ZIP):
            return [sheet_of(title, rows, budget) for title, rows in read_workbook(content, budget)]
        if kind not in ("csv", "text", "html") or not _is_text(content):
            raise Damaged
        if kind == "csv":
            return [sheet_of("", csv_rows(plain(self._text(content, parameters)), budget), budget)]
        lines, aside = new_text(self.lines(content, kind, parameters), self._own, budget)
        self._aside += aside
        return [Sheet("", tuple(lines))]

    def _text(self, content: bytes, parameters: dict[str, str]) -> str:
        self.budget.text_bytes.spend(len(content))
        return decode(content, parameters.get("charset", ""))

    def letter(self, lines: list[str], signature: list[str]) -> Letter:
        sheets = tuple(sheet for sheet in self._sheets if sheet.lines)
        text = " ".join(lines)
        only_points = not text or (_POINTER.search(text) and not any(map(str.isdecimal, text)))
        unread = self._unread or (self._pictures if only_points and not sheets else [])
        return Letter(tuple(lines), sheets, tuple(dict.fromkeys(unread)), (*signature, *self._aside))
