"""Opens a mail, knowing what our own mail looks like when it is quoted."""

import re

from moderator.commands.request import Mail
from moderator.mail.headers import read_headers
from moderator.mail.incoming import Letter, OwnMail, read_letter
from moderator.mail.limits import MAX_MESSAGE_BYTES, Refused
from moderator.store.rows import Incoming

# A client that mistakes the charset turns one sign into several, or into none.
_GAME = r"War\s+Simult\S{0,8}neo"
_DOT = r"[*_]?\s*+\S{0,6}(?:[·•∙⋅\ufffd∑]|&middot;|&#183;|=B7)|\s++\?{1,2}\s"
# The hidden line for the inbox's preview stands before the first, and a client may show it when it quotes.
_PREVIEW = r"War\s\S{1,8}\s(?s:.{0,2500}?)"
OWN_MAIL = OwnMail(
    first=re.compile(rf"(?:{_PREVIEW})?(?:{_GAME}(?:{_DOT})|War Simultneo(?!\.))", re.IGNORECASE),
    last=re.compile(
        rf"(?:Moderador\s+autom\S{{0,8}}tico\s+de|Automatic\s+moderator\s+of)\s+{_GAME}\.?", re.IGNORECASE
    ),
    # Phones and browsers rename a second download to "log (1).zip" or "log-2.zip".
    attachments=re.compile(
        r"(?:log|hist\S{1,2}rico|history|mapa)(?:[-_ ]?[(\[]?\d+[)\]]?)*(?:\.(?:jsonl|zip|txt|png))+\Z",
        re.IGNORECASE,
    ),
    topic=re.compile(
        r"\b(?:jog[aou]|partida|orde(?:m|ns)\b|ata[cq]|coloc|refor[cç]|remanej|ex[eé]rcit|tropa|pront[oa]\b|paus"
        r"|pass(?:[oa]|ar)?\b|tudo (?:em|n[oa])\b|(?:um|dois|tr[eê]s|quatro|cinco) (?:em|n[oa])\b"
        r"|game|orders|attack|arm(?:y|ies)|ready|my turn|(?:all|one|two|three|four|five) [io]n\b)"
    ),
)


def open_mail(row: Incoming) -> Mail:
    letter, over_limit = Letter(), Refused("size", MAX_MESSAGE_BYTES) if row.oversize else None
    try:
        letter = letter if over_limit else read_letter(row.raw, OWN_MAIL)
    except Refused as refused:
        over_limit = refused
    return Mail(row.id, row.key, row.arrived, row.raw, read_headers(row.raw), letter, over_limit)
