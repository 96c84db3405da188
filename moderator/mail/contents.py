"""Opens the body and the attachments of one message, and notes what cannot be read."""

import re

from moderator.mail.characters import decode, plain
from moderator.mail.files import WINMAIL, Kind, is_text, is_workbook, kind_of
from moderator.mail.history import OwnMail, new_text
from moderator.mail.limits import Budget, Unreadable
from moderator.mail.lines import Line, text_lines
from moderator.mail.markup import html_lines
from moderator.mail.parts import Part
from moderator.mail.sheets import Sheet, csv_rows, sheet_of
from moderator.mail.winmail import packed_files

_EMBEDDED_PICTURE = re.compile(rb";base64,[A-Za-z0-9+/=\r\n]{1000,}+")
_PAGE_OR_CSV = re.compile(rb"(?P<page><table)|^(?!\s*<).*[\t;,]", re.IGNORECASE)
_LARGEST_LOGO = 200_000  # Bytes.


class Contents:
    def __init__(self, own: OwnMail | None) -> None:
        self.budget = Budget()
        self.sheets: list[Sheet] = []
        self.aside: list[str] = []
        self.unread: list[str] = []
        self.ornaments: list[str] = []  # Unread too, but most likely logos and the like.
        self._own = own
        self._markup = ""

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
            self._markup += markup
            return html_lines(markup, self._own, self.budget)
        return text_lines(plain(self._text(content, parameters)), parameters, self.budget)

    def attach(self, part: Part) -> None:
        name, kind = part.name or part.type, kind_of(part.name, part.type)
        if kind == "wordless" or self._is_ours(name):
            return
        if kind == "picture":
            self._add_picture(name, part)
        elif kind == "other" and len(part.encoded) > self.budget.opened_bytes.left // 4:
            self.unread.append(name)  # A film must not get the whole message refused.
        else:
            self.add_file(name, kind, part.open(self.budget), part.parameters)

    def add_file(self, name: str, kind: Kind, content: bytes, parameters: dict[str, str]) -> None:
        try:
            if content.startswith(WINMAIL):
                self._add_winmail(name, content)
            else:
                self.sheets += [sheet for sheet in self._read(kind, content, parameters) if sheet.lines]
        except Unreadable:
            self.unread.append(name)

    def _is_ours(self, name: str) -> bool:
        return bool(self._own and self._own.attachments.match(name))

    def _add_picture(self, name: str, part: Part) -> None:
        key = part.fields.first("content-id").strip("<> ")
        shown_at = self._markup.find(f"cid:{key}") if key else -1
        own, markup = self._own, self._markup
        if (
            own
            and shown_at > 0
            and own.first.search(markup, 0, shown_at)
            and own.last.search(markup, shown_at)
        ):
            return  # Our own, come back under a new name.
        in_the_text = shown_at >= 0 or part.fields.keyword("content-disposition") != "attachment"
        (self.ornaments if in_the_text and len(part.encoded) < _LARGEST_LOGO else self.unread).append(name)

    def _add_winmail(self, name: str, content: bytes) -> None:
        files = packed_files(content, self.budget)
        if not files:
            self.ornaments.append(name)  # It has only the text again, with its fonts.
        for title, file in files:
            kind = kind_of(title, "")
            if kind == "wordless" or self._is_ours(title):
                continue
            if kind == "picture" and len(file) < _LARGEST_LOGO:
                self.ornaments.append(title)
            elif file.startswith(WINMAIL):
                self.unread.append(title or name)
            else:
                self.add_file(title or name, kind, file, {})

    def _read(self, kind: Kind, content: bytes, parameters: dict[str, str]) -> list[Sheet]:
        budget = self.budget
        # Programs save a web page or a CSV under the name of a workbook, and Excel opens them.
        if kind == "workbook" and (sign := _PAGE_OR_CSV.search(content, 0, 20_000)):
            kind = "html" if sign["page"] else "csv"
        if is_workbook(content):
            from moderator.mail.workbooks import read_workbook  # Few mails have one, and calamine is large.

            sheets = [sheet_of(title, rows, budget) for title, rows in read_workbook(content, budget)]
        elif kind not in ("csv", "text", "html") or not is_text(content):
            raise Unreadable
        elif kind == "csv":
            sheets = [sheet_of("", csv_rows(plain(self._text(content, parameters)), budget), budget)]
        else:
            lines, aside, _ = new_text(self.lines(content, kind, parameters), self._own, budget)
            self.aside += aside
            return [Sheet("", tuple(lines))]
        if not any(sheet.lines for sheet in sheets):
            raise Unreadable  # The export failed, or all that it holds is a picture.
        return sheets

    def _text(self, content: bytes, parameters: dict[str, str]) -> str:
        self.budget.text_bytes.spend(len(content))
        return decode(content, parameters.get("charset", ""))
