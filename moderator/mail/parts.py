"""The MIME tree of a message, as places in its bytes.

The standard library's parser walks a photo line by line and keeps several copies of it. Here a part
costs nothing until it is opened.
"""

import binascii
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from moderator.mail.fields import Fields, decode_words, from_base64, header_block, parameters
from moderator.mail.limits import MAX_MIME_DEPTH, Budget, Refused
from moderator.mail.signed import signed_content

_DASHED_LINE = re.compile(rb"\n--([^\n]{0,250})")
_SMIME_TYPES = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_LONGEST_NAME = 120


@dataclass(frozen=True)
class Part:
    fields: Fields
    type: str
    parameters: dict[str, str]
    encoded: memoryview
    children: tuple["Part", ...] = ()

    @property
    def name(self) -> str:
        """The file's name without its folders, or ""."""
        disposition = parameters(self.fields.first("content-disposition"))
        name = decode_words((disposition.get("filename") or self.parameters.get("name", ""))[:2_000])
        return re.split(r"[/\\]", name)[-1][-_LONGEST_NAME:]

    @property
    def is_body(self) -> bool:
        readable = self.type in ("text/plain", "text/html")
        return readable and not self.name and self.fields.keyword("content-disposition") != "attachment"

    def open(self, budget: Budget) -> bytes:
        budget.opened_bytes.spend(len(self.encoded))
        encoding = self.fields.keyword("content-transfer-encoding")
        if encoding == "quoted-printable":
            return binascii.a2b_qp(self.encoded)
        return from_base64(bytes(self.encoded)) if encoding == "base64" else bytes(self.encoded)

    def leaves(self) -> Iterator["Part"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def read_parts(raw: bytes, budget: Budget, depth: int = 0) -> Part:
    return _Splitter(raw, budget).part(0, len(raw), depth)


class _Splitter:
    def __init__(self, raw: bytes, budget: Budget) -> None:
        self._raw = raw
        self._budget = budget
        # Every line that could be a boundary is found in one pass, however deep the nesting.
        self._dashed: dict[bytes, list[tuple[int, int]]] = {}
        for line in _DASHED_LINE.finditer(raw):
            budget.body_lines.spend(1)
            self._dashed.setdefault(line[1].rstrip(), []).append(line.span())

    def part(self, start: int, end: int, depth: int) -> Part:
        if depth > MAX_MIME_DEPTH:
            raise Refused("nesting", MAX_MIME_DEPTH)
        budget = self._budget
        budget.parts.spend(1)
        fields = Fields(header_block(self._raw, start, min(end, start + budget.header_bytes.left + 300)))
        budget.header_bytes.spend(fields.length)
        start += fields.length
        kind = fields.keyword("content-type")
        settings = parameters(fields.first("content-type"))
        children: tuple[Part, ...] = ()
        if kind.startswith("multipart/"):
            spans = self._between(settings.get("boundary", "").encode(errors="replace").rstrip(), start, end)
            children = tuple(self.part(*span, depth + 1) for span in spans)
        if "/" not in kind or (kind.startswith("multipart/") and not children):
            kind = "text/plain"
        part = Part(fields, kind, settings, memoryview(self._raw)[start:end], children)
        if kind in _SMIME_TYPES and (inner := signed_content(part.open(budget))):
            return read_parts(inner, budget, depth + 1)
        return part

    def _between(self, boundary: bytes, start: int, end: int) -> Iterator[tuple[int, int]]:
        closings = self._lines(boundary + b"--", start, end)
        # A message that was cut short has no closing line.
        end = closings[0][0] if closings else end
        openings = self._lines(boundary, start, end) if boundary else []
        for (_, opened), (closed, _) in zip(openings, [*openings[1:], (end, end)], strict=False):
            closed -= self._raw[closed - 1 : closed] == b"\r"
            yield min(opened + 1, closed), closed

    def _lines(self, text: bytes, start: int, end: int) -> list[tuple[int, int]]:
        spans = self._dashed.get(text, [])
        return spans[bisect_left(spans, (start - 1,)) : bisect_left(spans, (end,))]
