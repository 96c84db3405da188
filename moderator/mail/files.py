"""What kind of file an attachment is. Its name says more than its type, which programs often get wrong."""

from typing import Literal

Kind = Literal["text", "html", "csv", "workbook", "document", "picture", "other"]

_BY_ENDING: dict[Kind, str] = {
    "text": "txt text md",
    "html": "htm html",
    "csv": "csv tsv tab",
    "workbook": "xlsx xlsm xltx xls",  # An .xls is tried, in case it is only named so.
    # These may hold orders and cannot be read.
    "document": "xlsb ods fods numbers pdf doc docx odt pages rtf zip rar 7z p7m gpg pgp",
    # These seldom do.
    "picture": "jpg jpeg png heic heif webp gif bmp tif tiff eml msg dat",
    "other": "p7s asc sig vcf ics",
}
_BY_TYPE: dict[Kind, tuple[str, ...]] = {
    "html": ("text/html",),
    "csv": ("text/csv", "application/csv", "text/comma-separated-values", "text/tab-separated-values"),
    "text": ("text/plain",),
    "workbook": ("application/vnd.openxmlformats-officedocument.spreadsheetml",),
    "document": (
        "application/vnd.",
        "application/pdf",
        "application/msword",
        "application/pkcs7-mime",
        "application/pgp-encrypted",
        "text/rtf",
    ),
    "picture": ("image/", "message/rfc822", "application/ms-tnef", "application/octet-stream"),
}


def kind_of(name: str, mime_type: str) -> Kind:
    ending = name.lower().rpartition(".")[2] if "." in name else ""
    by_ending = (kind for kind, endings in _BY_ENDING.items() if ending in endings.split())
    by_type = (kind for kind, types in _BY_TYPE.items() if mime_type.startswith(types))
    return next(by_ending, None) or next(by_type, "other")
