"""The syntax of header fields: blocks, encoded words, parameters, comments and addresses.

The standard library's parsers take quadratic time, or recurse, on hostile fields, and are slow on
honest ones. Everything here is one pass.
"""

import binascii
import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import unquote_to_bytes

from moderator.mail.address import as_address
from moderator.mail.characters import decode, one_line

_FIELD = re.compile(rb"([!-9;-~]{1,200})[ \t]{0,8}:([^\n]*+(?:\n[ \t][^\n]*+)*+)\n?")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_WORD = re.compile(r"=\?([^?\s]{1,60})\?([bBqQ])\?([^?]*+)\?=")
_QUOTED = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TOKEN = re.compile(rf'{_QUOTED.pattern}|[(<>,;:]|[^"(<>,;:]++', re.DOTALL)
_IN_COMMENT = re.compile(r"\\.|[()]", re.DOTALL)
_PARAMETER = re.compile(
    rf"[;\s]([\w-]{{1,40}}+)(?:\*(\d{{1,3}}))?(\*)?\s*+=\s*+({_QUOTED.pattern}|[^;]*+)", re.ASCII
)
_NOT_BASE64 = bytes(byte for byte in range(256) if not re.match(rb"[A-Za-z0-9+/=]", bytes([byte])))


class Fields:
    """The header block that opens `block`, and its `length` with the blank line that closes it."""

    def __init__(self, block: bytes) -> None:
        self._values: dict[str, list[bytes]] = {}
        at = 3 if block.startswith(b"\xef\xbb\xbf") else 0
        if block.startswith((b"From ", b">From "), at) and not _FIELD.match(block, at):
            at = block.find(b"\n") + 1
        while True:
            if field := _FIELD.match(block, at):
                self._values.setdefault(field[1].decode().lower(), []).append(field[2])
                at = field.end()
            elif after := self._after_stray_line(block, at):
                at = after
            else:
                break
        self.length = at + (2 if block.startswith(b"\r\n", at) else block.startswith(b"\n", at))

    def _after_stray_line(self, block: bytes, at: int) -> int:
        """Step over a badly folded line, if more fields follow; otherwise the body starts there."""
        end = block.find(b"\n", at) + 1
        if self._values and end and block[at:end].strip() and _FIELD.match(block, end):
            return end
        return 0

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def first(self, name: str) -> str:
        return _unfold(self._values[name][0]) if name in self._values else ""

    def every(self, *names: str) -> list[str]:
        return [_unfold(value) for name in names for value in self._values.get(name, ())]

    def keyword(self, name: str) -> str:
        """The first word of a field such as Content-Type, in lower case."""
        words = without_comments(self.first(name)).partition(";")[0].lower().split()
        return words[0].strip('"') if words else ""


def header_block(raw: bytes, start: int, end: int) -> bytes:
    """A slice that holds the headers found at `start`, so that a large body is not copied."""
    blank = _BLANK_LINE.search(raw, start, end)
    return raw[start : blank.end() if blank else end]


def _unfold(value: bytes) -> str:
    value = value.replace(b"\r", b"").replace(b"\n", b"").strip()
    return value.decode() if value.isascii() else decode(value[:20_000])


def from_base64(encoded: bytes) -> bytes:
    """Decode in spite of lost padding, or of padding in the middle where pieces were joined."""
    pieces = encoded.translate(None, _NOT_BASE64).split(b"=", 2_000)
    pieces[-1] = pieces[-1].replace(b"=", b"")
    whole = (piece[:-1] if len(piece) % 4 == 1 else piece for piece in pieces)
    return b"".join(binascii.a2b_base64(piece + b"==") for piece in whole if piece)


def decode_words(value: str) -> str:
    """One line of text from a field with RFC 2047 words."""
    pieces: list[tuple[str, bytes]] = []
    at = 0
    for word in _WORD.finditer(value):
        between = value[at : word.start()]
        if between.strip():
            pieces.append(("", between.encode(errors="replace")))
        encoded = word[3].encode(errors="replace")
        content = from_base64(encoded) if word[2] in "bB" else binascii.a2b_qp(encoded, header=True)
        pieces.append((word[1].partition("*")[0].lower(), content))
        at = word.end()
    # Some programs cut a character in two between words, so neighbours are joined before decoding.
    runs = groupby(pieces[:200], key=lambda piece: piece[0])
    text = "".join(decode(b"".join(content for _, content in run), label) for label, run in runs)
    return one_line(text + value[at:])


def tokens(value: str) -> Iterator[str]:
    """Quoted strings, comments, single marks and the runs between them."""
    at = 0
    while token := _TOKEN.match(value, at):
        end = _comment_end(value, at) if token[0] == "(" else token.end()
        yield value[at:end]
        at = end


def _comment_end(value: str, start: int) -> int:
    depth = 0
    for mark in _IN_COMMENT.finditer(value, start):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if not depth:
            return mark.end()
    return len(value)


def without_comments(value: str) -> str:
    if "(" not in value:
        return value
    return "".join(" " if token[0] == "(" else token for token in tokens(value))


def unquote(token: str) -> str:
    if not token.startswith('"'):
        return token
    return re.sub(r"\\(.)", r"\1", token[1:].removesuffix('"'))


def parameters(value: str) -> dict[str, str]:
    """The parameters of a MIME field, with RFC 2231 pieces joined and decoded."""
    simple: dict[str, str] = {}
    pieces: dict[str, dict[int, tuple[bool, str]]] = {}
    for name, number, star, text in _PARAMETER.findall(value):
        text = unquote(text.strip())
        if number or star:
            pieces.setdefault(name.lower(), {})[int(number or 0)] = (bool(star), text)
        else:
            simple.setdefault(name.lower(), text)
    for name, numbered in pieces.items():
        label, content = "", b""
        for number, (escaped, text) in sorted(numbered.items()):
            if escaped and not number and text.count("'") > 1:
                label, _, text = text.split("'", 2)
            encoded = text.encode(errors="replace")
            content += unquote_to_bytes(encoded) if escaped else encoded
        simple[name] = decode(content, label)
    return simple


def mailboxes(value: str) -> Iterator[tuple[str, str]]:
    """Each (name, address) of an address field. The address is lower case, or "" if it is malformed."""
    name: list[str] = []
    bare = comment = ""
    angled: str | None = None
    found = False
    for token in (*tokens(value), None):
        if angled is not None:
            if token == ">" or token is None:
                yield "".join(name).strip(), as_address(angled) if token else ""
                name, bare, angled, found = [], "", None, True
            elif token[0] != "(":
                angled += token
        elif token == "<":
            angled = ""
        elif token is None or token in ",;":
            if "@" in bare:
                yield comment, as_address(bare)
            # An unquoted "Silva, Ana <...>" is one person.
            name = [*name[-8:], ","] if bare.strip() and "@" not in bare and not found else []
            bare, comment, found = "", "", False
        elif token == ":" and "@" not in bare:
            name, bare = [], ""
        elif token[0] == "(":
            comment = token[1:].removesuffix(")")
        else:
            name.append(unquote(token))
            bare += '""' if token[0] == '"' else token
