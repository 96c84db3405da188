"""Opens a mail, knowing what our own mail looks like when it is quoted."""

import re

from moderator.mail.incoming import Letter, OwnMail, read_letter
from moderator.mail.limits import MAX_MESSAGE_BYTES, Refused

# A client that mistakes the charset turns one sign into several, or into none.
_GAME = r"War\s+Simult\S{0,8}neo"
_DOT = r"[*_]?\s*+\S{0,6}(?:[·•∙⋅\ufffd∑]|&middot;|&#183;|=B7)|\s++\?{1,2}\s"
OWN_MAIL = OwnMail(
    first=re.compile(rf"{_GAME}(?:{_DOT})|War Simultneo(?!\.)", re.IGNORECASE),
    last=re.compile(
        rf"(?:Moderador\s+autom\S{{0,8}}tico\s+de|Automatic\s+moderator\s+of)\s+{_GAME}\.?", re.IGNORECASE
    ),
    # Phones and browsers rename a second download to "log (1).zip" or "log-2.zip".
    attachments=re.compile(
        r"(?:log|hist\S{1,2}rico|history|mapa)(?:[-_ ]?[(\[]?\d+[)\]]?)*(?:\.(?:jsonl|zip|txt|png))+\Z",
        re.IGNORECASE,
    ),
)


def open_letter(raw: bytes, oversize: bool = False) -> Letter:
    if oversize:
        raise Refused("size", MAX_MESSAGE_BYTES)
    return read_letter(raw, OWN_MAIL)
