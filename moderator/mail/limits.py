"""How much one message may ask of the reader. Each limit sits well above what people really send."""

from typing import Literal

# Providers allow 25 to 35 MB of attachments, which base64 swells by more than a third.
MAX_MESSAGE_BYTES = 50_000_000
# The headers of a message and of all its parts, together.
MAX_HEADER_BYTES = 250_000
# The body with all its quoted history, and again each attached text file.
MAX_TEXT_BYTES = 2_000_000
# What is left for the caller to parse: the new text, the signature and the sheets.
MAX_NEW_CHARACTERS = 100_000
MAX_LINES = 2_000
# Lines or HTML tags before the history is taken out.
MAX_BODY_LINES = 60_000
MAX_PARTS = 200
MAX_MIME_DEPTH = 20
MAX_HTML_DEPTH = 400
# All the workbooks of a message, unpacked, without their pictures.
MAX_SHEET_BYTES = 2_000_000

Limit = Literal["size", "parts", "nesting", "lines", "sheet"]


class Refused(Exception):
    """The message is past a limit. `maximum` is in bytes for "size" and "sheet", otherwise a count."""

    def __init__(self, limit: Limit, maximum: int) -> None:
        super().__init__(limit, maximum)
        self.limit: Limit = limit
        self.maximum = maximum

    def __str__(self) -> str:
        return f"past the limit on {self.limit} ({self.maximum:,})"


class Allowance:
    """A limit that several parts of one message draw on."""

    def __init__(self, limit: Limit, maximum: int) -> None:
        self._limit: Limit = limit
        self._maximum = maximum
        self._spent = 0

    def spend(self, amount: int) -> None:
        self._spent += amount
        if self._spent > self._maximum:
            raise Refused(self._limit, self._maximum)
