"""What kind of file an attachment is. Its bytes say more than its name, and that more than its type."""

import re
from typing import Literal

from moderator.mail.characters import wide_encoding

Kind = Literal["text", "html", "csv", "workbook", "picture", "wordless", "other"]

ZIP, OLE, WINMAIL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x78\x9f\x3e\x22"
_NOT_TEXT = (ZIP, OLE, WINMAIL, b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_ZIPPED_WORKBOOK = re.compile(rb"(?i)workbook\d*\.xml|content\.xml")
_XML_WORKBOOK = re.compile(rb"<(?:\w+:)?Workbook\s|mimetype=.application/vnd.oasis.opendocument.spreadsheet")
_BY_ENDING: dict[Kind, str] = {
    "text": "txt text md",
    "html": "htm html",
    "csv": "csv tsv tab",
    "workbook": "xlsx xlsm xltx xls ods",
    "picture": "jpg jpeg png heic heif webp gif bmp tif tiff wmz emz mso",
    "wordless": "p7s asc sig vcf ics",  # What programs attach: signatures, keys and cards.
}
_BY_TYPE: dict[Kind, str] = {
    "html": "text/html",
    "csv": ".*/(?:csv|comma-separated|tab-separated)",
    "text": "text/plain",
    "workbook": ".*spreadsheet",
    "picture": "image/",
    "wordless": ".*(?:-signature|pgp-keys|vcard|calendar|-html|enriched|applefile)",
}


def kind_of(name: str, mime_type: str) -> Kind:
    ending = name.lower().rpartition(".")[2] if "." in name else ""
    by_ending = (kind for kind, endings in _BY_ENDING.items() if ending in endings.split())
    by_type = (kind for kind, types in _BY_TYPE.items() if re.match(types, mime_type[:100]))
    return next(by_ending, None) or next(by_type, "other")


def is_workbook(content: bytes) -> bool:
    if content.startswith(ZIP):
        return bool(_ZIPPED_WORKBOOK.search(content[-300_000:]))
    return content.startswith(OLE) or bool(_XML_WORKBOOK.search(content[:10_000].replace(b"\0", b"")))


def is_text(content: bytes) -> bool:
    if content.startswith(_NOT_TEXT):
        return False
    return content.count(0, 0, 1_000) < 3 or bool(wide_encoding(content))
