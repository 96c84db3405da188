"""Lays out the elements and text of an HTML page as lines, with each table row on one line."""

import html
import re
from dataclasses import dataclass, field

from moderator.mail.characters import from_wingdings, plain
from moderator.mail.limits import MAX_HTML_DEPTH, Budget, Refused
from moderator.mail.lines import Line, typed_line

_SPACES = re.compile(r"[ \t\r\n\f]+")
_ENDLESS_NUMBER = re.compile(r"&#\d{10,}")
_BLOCKS = re.compile(
    "div|p|li|[oud]l|d[dt]|h[1-6]|pre|blockquote|table|caption|t[rdh]|section|article|header|footer|center|address"
)
_EMPTY = ("img", "meta", "link", "col", "wbr", "input", "area", "base")
_STRUCK = ("s", "strike", "del")
_UNSEEN = re.compile(r"display\s*:\s*none|text-decoration[-\w]{0,5}\s*:[\w ]{0,20}line-through")
_KEEPS_BREAKS = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)")
# Not Outlook's or Samsung's mobile signatures, nor Apple's: people's own text often lands inside those.
_SIGNATURE = re.compile(r"""gmail_signature|moz-signature|protonmail_signature|id=["']?signature\b""")
_ROWSPAN = re.compile(r"""rowspan=["']?(\d{1,3})""")
_NOT_A_NAME = re.compile(r"\d|^.{40}")
_LONGEST_ROW = 200


@dataclass
class _Element:
    name: str
    unseen: bool = False
    quoted: bool = False
    signature: bool = False
    keeps_breaks: bool = False
    wingdings: bool = False
    mid_row: bool = False
    cells: list[int] = field(default_factory=list)
    """For a table row, the line at which each cell starts."""
    heights: list[int] = field(default_factory=list)
    """And the rows that each covers."""
    merged: dict[int, tuple[str, int]] = field(default_factory=dict)
    """For a row's parent, by column: the text of a cell from above, and the rows that it has yet to cover."""

    def child(self, name: str, attributes: str) -> "_Element":
        return _Element(
            name,
            unseen=self.unseen or name in _STRUCK or bool(_UNSEEN.search(attributes)),
            quoted=self.quoted or "yahoo_quoted" in attributes,
            signature=self.signature or ("signature" in attributes and bool(_SIGNATURE.search(attributes))),
            keeps_breaks=self.keeps_breaks or name == "pre" or bool(_KEEPS_BREAKS.search(attributes)),
            wingdings="wingdings" in attributes or (self.wingdings and "font-family" not in attributes),
            mid_row=self.mid_row or len(self.cells) > 1,
        )


class Page:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._lines: list[Line] = []
        self._open = [_Element("")]
        self._names = [""]
        self._pieces: list[str] = []
        self._writer = self._open[0]  # The element in which the present line began.

    @property
    def is_at_a_line_start(self) -> bool:
        return not (self._pieces or self._open[-1].unseen)

    def write(self, source: str) -> None:
        element = self._open[-1]
        if not source or element.unseen:
            return
        text = source if element.keeps_breaks else _SPACES.sub(" ", source)
        if "&" in text:
            text = html.unescape(_ENDLESS_NUMBER.sub("", text))
        if element.wingdings:
            text = from_wingdings(text)
        if not element.keeps_breaks and (not self._pieces or self._pieces[-1].endswith(" ")):
            text = text.lstrip(" ")
        for index, piece in enumerate(text.replace("\r\n", "\n").split("\n")):
            if index:
                self._end_line(even_if_empty=True)
            if piece:
                self._writer = self._writer if self._pieces else element
                self._pieces.append(piece)

    def last_text(self) -> str:
        self._end_line()
        return next((line.text for line in self._lines[:-5:-1] if line.quoted or line.text.strip()), "")

    def quote(self, foot: list[Line]) -> None:
        self._end_line()
        self._lines += [Line("", quoted=True), *foot]

    def open(self, name: str, attributes: str) -> None:
        if name in ("br", "hr"):
            if not self._open[-1].unseen:
                self._end_line(even_if_empty=True)
            return
        if name in _EMPTY or "@" in name:  # Some webmails leave "<ana@example.org>" unescaped.
            self.write(f"&lt;{name}&gt;" * ("@" in name))
            return
        if _BLOCKS.fullmatch(name):
            self._end_line()
            self._close_implied(name)
        parent = self._open[-1]
        if name in ("td", "th") and parent.name == "tr":
            parent.cells.append(len(self._lines))
            parent.heights.append(int(rows[1]) if (rows := _ROWSPAN.search(attributes)) else 1)
        if len(self._open) > MAX_HTML_DEPTH:
            raise Refused("nesting", MAX_HTML_DEPTH)
        self._names.append(name)
        self._open.append(parent.child(name, attributes))

    def close(self, name: str) -> None:
        if _BLOCKS.fullmatch(name):
            self._end_line()
        if name in self._names:
            while self._pop() != name:
                pass

    def finish(self) -> list[Line]:
        self._end_line()
        while len(self._open) > 1:
            self._pop()
        return self._lines

    def _close_implied(self, name: str) -> None:
        """The end tags of cells, rows, items and paragraphs may be left out."""
        if name in ("td", "th", "tr"):
            ended = ("td", "th", name)
            for above in self._names[:-20:-1]:
                if above == "table" or (above == "tr" and name != "tr"):
                    break
                if above in ended:
                    self.close(above)
        elif self._names[-1] == "p" or self._names[-1] == name == "li":
            self._pop()

    def _pop(self) -> str:
        element = self._open.pop()
        if len(element.cells) > 1 or (element.cells and self._open[-1].merged):
            self._end_line()
            self._join_row(element, self._open[-1])
        return self._names.pop()

    def _end_line(self, even_if_empty: bool = False) -> None:
        if self._pieces or even_if_empty:
            self._budget.body_lines.spend(1)
            text = plain("".join(self._pieces)).replace("\n", " ")
            writer = self._writer if self._pieces else self._open[-1]
            is_arrow = writer.mid_row and text.strip() == ">"
            line = (
                Line(text, writer.quoted) if writer.quoted or is_arrow else typed_line(text, writer.signature)
            )
            self._lines.append(line)
            self._pieces = []

    def _join_row(self, row: _Element, table: _Element) -> None:
        """A row of data becomes one line. A row that only lays out a page is left as its lines."""
        lines, starts = self._lines, row.cells
        merged, table.merged = table.merged, {}
        if max(len(lines) - starts[0], len(starts) + len(merged)) > _LONGEST_ROW:
            return
        ends = [*starts[1:], len(lines)]
        cells = [
            [line for line in lines[a:b] if line.text.strip()] for a, b in zip(starts, ends, strict=True)
        ]
        filled = [line for cell in cells for line in cell]
        wrapped = len(filled) - sum(map(bool, cells))
        if wrapped > 1 or any("\t" in line.text or line.quoted for line in filled):
            return
        texts = (" ".join(line.text.strip() for line in cell) for cell in cells)
        columns = list(zip(texts, row.heights, strict=True))
        for column, cell in merged.items():
            columns.insert(column, cell)
        # A merged name holds for each of its rows. A merged number would count twice.
        table.merged = {
            column: ("" if _NOT_A_NAME.search(text) else text, rows - 1)
            for column, (text, rows) in enumerate(columns)
            if rows > 1
        }
        self._budget.body_lines.spend(len(merged))
        text = "\t".join(text for text, _ in columns)
        lines[starts[0] :] = [Line(text, boxed=any(line.boxed for line in filled))]
