"""A large message without its photos and films, made without ever holding all of it.

A part that is left out keeps its name and gets a few bytes that nothing can read, so the reader names it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import BinaryIO
from urllib.parse import quote

from moderator.mail.fields import Fields, parameters
from moderator.mail.files import kind_of
from moderator.mail.limits import MAX_HEADER_BYTES, MAX_MIME_DEPTH, MAX_OPENED_BYTES, MAX_PARTS
from moderator.mail.parts import Part

# Parts that are not needed still come while they fit in this, the smallest first: logos, and our own map.
_SPARE_BYTES = 500_000
_WRAPPERS = ("pkcs7-mime", "ms-tnef", "delivery-status")
_LONGEST_LINE = 64_000


@dataclass(eq=False)
class Piece:
    """A part whose content has not been fetched."""

    head: bytes = b""
    size: int = 0
    children: list["Piece"] = field(default_factory=list)

    @property
    def part(self) -> Part:
        fields = Fields(self.head)
        kind = fields.keyword("content-type")
        settings = parameters(fields.first("content-type"))
        return Part(fields, kind if "/" in kind else "text/plain", settings, memoryview(b""))

    def leaves(self) -> Iterator["Piece"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def worth_fetching(message: Piece) -> list[Piece] | None:
    """None if the sender's own text is too large."""
    needed, spare, chosen = MAX_OPENED_BYTES, _SPARE_BYTES, []
    for piece in sorted(message.leaves(), key=lambda piece: (not piece.part.is_body, piece.size)):
        part = piece.part
        if piece.size <= needed and _is_needed(part):
            needed -= piece.size
            chosen.append(piece)
        elif piece.size <= spare:
            spare -= piece.size
            chosen.append(piece)
        # HTML may have its photos inside it. The plain text then does instead.
        elif part.is_body and not (part.type == "text/html" and chosen):
            return None
    return chosen


def _is_needed(part: Part) -> bool:
    is_readable = kind_of(part.name, part.type) in ("text", "html", "csv", "workbook")
    return is_readable or part.type.endswith(_WRAPPERS)


def assemble(message: Piece, contents: dict[Piece, bytes]) -> bytes:
    return b"".join(_chunks(message, contents, is_whole_message=True))


def _chunks(piece: Piece, contents: dict[Piece, bytes], is_whole_message: bool = False) -> Iterator[bytes]:
    part = piece.part
    if piece.children:
        yield piece.head
        for child in piece.children:
            yield b"\r\n--%s\r\n" % _boundary(part)
            yield from _chunks(child, contents)
        yield b"\r\n--%s--\r\n" % _boundary(part)
    elif piece in contents or part.is_body:
        yield from (piece.head, contents.get(piece, b""))
    else:
        # Of two fields the first counts, so a whole message can keep its own below these.
        name = quote(part.name, errors="replace")
        yield f"Content-Disposition: attachment; filename*=utf-8''{name}\r\n".encode()
        yield b"Content-Transfer-Encoding: base64\r\n"
        yield piece.head if is_whole_message else f"Content-Type: {part.type}\r\n\r\n".encode()
        yield b"AAAAAAAAAAAA"


def _boundary(part: Part) -> bytes:
    boundary = part.parameters.get("boundary", "") if part.type.startswith("multipart/") else ""
    return boundary.encode(errors="replace").rstrip()


def slim_file(stream: BinaryIO) -> bytes:
    """Nothing, if even that would be too large."""
    scanner = _Scanner(stream)
    try:
        message, _ = scanner.scan(())
    except OverflowError:
        return b""
    chosen = worth_fetching(message)
    return b"" if chosen is None else assemble(message, {piece: scanner.read(piece) for piece in chosen})


class _Scanner:
    """Finds the parts of a file line by line."""

    def __init__(self, stream: BinaryIO) -> None:
        stream.seek(0)
        self._stream = stream
        self._starts: dict[Piece, int] = {}
        self._header_bytes = 0

    def read(self, piece: Piece) -> bytes:
        self._stream.seek(self._starts[piece])
        return self._stream.read(piece.size).removesuffix(b"\n").removesuffix(b"\r")

    def scan(self, outer: tuple[bytes, ...]) -> tuple[Piece, bytes]:
        """The part that starts here, and the line, one of `outer`, that ends it."""
        if len(self._starts) > MAX_PARTS or len(outer) > 2 * MAX_MIME_DEPTH:
            raise OverflowError
        piece = Piece(self._head())
        self._starts[piece] = start = self._stream.tell()
        boundary = _boundary(piece.part)
        own = (b"--" + boundary, b"--" + boundary + b"--") if boundary else ()
        end, line = self._skip_to(outer + own)
        piece.size = end - start
        while own and line == own[0]:
            child, line = self.scan(outer + own)
            piece.children.append(child)
        return piece, self._skip_to(outer)[1] if line in own else line

    def _head(self) -> bytes:
        lines: list[bytes] = []
        while not lines or lines[-1].strip(b"\r\n"):
            lines.append(self._stream.readline(_LONGEST_LINE))
            self._header_bytes += len(lines[-1])
            if self._header_bytes > MAX_HEADER_BYTES:
                raise OverflowError
        return b"".join(lines)

    def _skip_to(self, ends: tuple[bytes, ...]) -> tuple[int, bytes]:
        while line := self._stream.readline(_LONGEST_LINE):
            if line.startswith(b"--") and line.rstrip() in ends:
                break
        return self._stream.tell() - len(line), line.rstrip()
