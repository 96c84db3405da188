"""How much one message may ask of the reader. Each limit sits well above what people really send."""

from typing import Literal

from moderator.errors import ModeratorError

# Providers allow 25 to 35 MB of attachments, which base64 swells by more than a third.
MAX_MESSAGE_BYTES = 50_000_000
# The headers of a message and of all its parts, together.
MAX_HEADER_BYTES = 250_000
# The parts that are opened, as they travel: text and workbooks, with any pictures inside them.
MAX_OPENED_BYTES = 20_000_000
# The body with all its quoted history, and the attached text files, together.
MAX_TEXT_BYTES = 2_000_000
# What is left for the caller to parse: the new text, the signature and the sheets. Blank lines are free.
MAX_NEW_CHARACTERS = 50_000
MAX_LINES = 1_000
# Lines, HTML tags and entities before the history is taken out.
MAX_BODY_LINES = 60_000
MAX_PARTS = 200
MAX_MIME_DEPTH = 20
MAX_HTML_DEPTH = 400
# All the workbooks of a message, unpacked, without their pictures.
MAX_SHEET_BYTES = 4_000_000
# Their XML elements. Google Sheets may write 27,000 for one tab of empty, formatted cells.
MAX_SHEET_ELEMENTS = 150_000
MAX_ZIP_ENTRIES = 2_000
# For the process that reads them. Past these a workbook is named as unread, and the rest of the mail counts.
MAX_SHEET_MEMORY = 64_000_000
MAX_SHEET_SECONDS = 0.6

Limit = Literal["size", "headers", "characters", "parts", "nesting", "lines", "sheet"]
_REASONS: dict[Limit, str] = {
    "size": "too large: the limit is {:,} bytes",
    "headers": "headers too large: the limit is {:,} bytes",
    "characters": "too much text: the limit is {:,} characters",
    "parts": "too many parts: the limit is {:,}",
    "nesting": "nested too deeply: the limit is {:,} levels",
    "lines": "too many lines, tags or cells: the limit is {:,}",
    "sheet": "spreadsheet too large: the limit is {:,} bytes, unpacked",
}


class Refused(ModeratorError):
    """The message is past a limit. _REASONS gives the unit of `maximum`."""

    def __init__(self, limit: Limit, maximum: int) -> None:
        super().__init__(limit, maximum)
        self.limit: Limit = limit
        self.maximum = maximum

    def __str__(self) -> str:
        return _REASONS[self.limit].format(self.maximum)


class Unreadable(Exception):
    """An attachment is of no known format, is damaged, or has a password."""


class Allowance:
    """A limit that several parts of one message draw on."""

    def __init__(self, limit: Limit, maximum: int) -> None:
        self._limit: Limit = limit
        self._maximum = maximum
        self.left = maximum

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Refused(self._limit, self._maximum)


class Budget:
    """All that one message may spend."""

    def __init__(self) -> None:
        self.parts = Allowance("parts", MAX_PARTS)
        self.header_bytes = Allowance("headers", MAX_HEADER_BYTES)
        self.opened_bytes = Allowance("size", MAX_OPENED_BYTES)
        self.text_bytes = Allowance("size", MAX_TEXT_BYTES)
        self.body_lines = Allowance("lines", MAX_BODY_LINES)
        self.sheet_bytes = Allowance("sheet", MAX_SHEET_BYTES)
        self.sheet_elements = Allowance("lines", MAX_SHEET_ELEMENTS)
        self.zip_entries = Allowance("parts", MAX_ZIP_ENTRIES)
        self.sheet_seconds = MAX_SHEET_SECONDS
        self._new_lines = Allowance("lines", MAX_LINES)
        self._new_characters = Allowance("characters", MAX_NEW_CHARACTERS)

    def take_xml(self, xml: bytes) -> bytes:
        self.sheet_bytes.spend(len(xml))
        self.sheet_elements.spend(xml.count(b"<") - xml.count(b"</"))
        return xml

    def keep(self, line: str) -> None:
        """Pay for a line that the caller will have to parse."""
        if line and not line.isspace():
            self._new_lines.spend(1)
            self._new_characters.spend(len(line))
