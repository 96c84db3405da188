"""What mail programs write above the history: an attribution, a ruled title or a block of headers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from moderator.mail.lines import GROUPWISE, Line

_DAY_OR_MONTH = (
    "seg|ter|qua|qui|sex|s[aá]b|dom|mon|tue|wed|thu|fri|sat|sun|lun|mi[eé]|jue|vie"
    "|jan|fe[bv]|mar|a[bp]r|ma[iy]|ju[nl]|aug|ago|se[pt]|oct|out|nov|de[cz]"
)
_DATED = re.compile(
    rf"(?:Em|On|El|Le|Am|Il giorno|No dia|Às) "
    rf"(?:\d|(?i:{_DAY_OR_MONTH})[\w-]{{0,10}}\.?,? (?:\d|\w{{3,9}}\.? \d))"
    r"|^\s*\d{4}[-/]\d\d[-/]\d\d,? \d"
)
_WROTE = re.compile(r"\b(?:escreveu|enviou|wrote|writes|sent|escribi\S{1,2}|a [eé]crit|schrieb|ha scritto)\b")
_ENDING = re.compile(rf"(?:{_WROTE.pattern}(?: ?:| ?-{{2,}})|@[\w.-]+ ?[>)\]]+ ?:)")
_STAMP = re.compile(r"\d[:h]\d\d|\w@\w|\d[/.-]\d\d[/.-]\d")
_TIME = re.compile(r"\d[:h]\d\d")
_ADDRESS = re.compile(r"\w@\w")
_TITLE = re.compile(
    r"(?<![-_])[-_]{2,}+ ?(?:mensagem (?:original|encaminhada|de)|(?:original|forwarded|reply) message"
    r"|mensaje (?:original|reenviado))\b"
    r"|^\s*(?:in[ií]cio da mensagem (?:encaminhada|reencaminhada)|begin forwarded message) ?:",
    re.IGNORECASE,
)
_FROM = re.compile(r"^[\s*]*+(?i:De|From|Von|Da|Remetente)[\s*]*+:|(?:De|From) ?:(?=[^:@]{1,80}@)")
_FIELD = re.compile(
    # At the start of a word, or at a capital where lines were glued together.
    r"(?:\b|(?=[A-Z]))(?i:(?P<date>Enviad[oa]s?(?: em| el)?|Sent|Dat[ae]|Fecha|Gesendet|Envoyé|Inviato)"
    r"|(?P<to>Para|To|An)|(?P<subject>Assunto|Subject|Asunto|Betreff|Objet|Oggetto)"
    r"|De|From|Cc|Responder (?:a|para)|Reply-To|Anexos?|Attachments|Prioridade|Importance)[\s*]*+:"
)
_LONGEST = 400  # Characters of an opener's line that are looked at.
_MOST_LINES = 14


class Opener(NamedTuple):
    column: int
    """What lies before it on its first line is the sender's, glued there."""
    end: int
    """The line after it."""
    attribution: bool = False


def opener_at(lines: Sequence[Line], index: int) -> Opener | None:
    text = lines[index].text
    found = []
    if title := _TITLE.search(text) or GROUPWISE.match(text):
        found.append(Opener(title.start(), _end_of_fields(lines, index + 1)))
    if (sender := _FROM.search(text)) and _opens_headers(lines, index, sender.end()):
        found.append(Opener(sender.start(), _end_of_fields(lines, index + 1)))
    if _is_a_date_above_a_sender(lines, index):
        found.append(Opener(0, _end_of_fields(lines, index + 1)))
    if attribution := _attribution(lines, index):
        found.append(attribution)
    return min(found, default=None)


def _attribution(lines: Sequence[Line], index: int) -> Opener | None:
    text = lines[index].text
    if ending := _ENDING.search(text):
        starts = [
            start.start() for start in _DATED.finditer(text, max(0, ending.start() - 200), ending.start())
        ]
        if starts and _STAMP.search(text, starts[-1], ending.end()):
            return Opener(starts[-1], index + 1, attribution=True)
    elif starts := [start.start() for start in _DATED.finditer(text, max(0, len(text) - 200))]:
        joined = text[starts[-1] :].strip()
        for end, line in enumerate(lines[index + 1 : index + 4], start=index + 2):
            more = line.text[:_LONGEST].strip()
            if line.quoted or not more or _DATED.search(more):
                break
            joined = f"{joined} {more}"
            # "…escreveu:" and no less, for the line after an order could be anything.
            if _WROTE.search(joined) and _ENDING.search(joined) and _STAMP.search(joined):
                return Opener(starts[-1], end, attribution=True)
    # "Ana <ana@example.org> escreveu:", with the date after the verb or with none.
    if len(text) < _LONGEST and (verb := _WROTE.search(text)) and _ADDRESS.search(text, 0, verb.start()):
        for end, line in enumerate(lines[index : index + 2], start=index + 1):
            if line.text.rstrip().endswith(":") and not line.quoted and _STAMP.search(line.text):
                return Opener(0, end, attribution=True)
    return None


def _is_a_date_above_a_sender(lines: Sequence[Line], index: int) -> bool:
    field = _FIELD.match(lines[index].text)
    below = lines[index + 1].text[:_LONGEST] if index + 1 < len(lines) else ""
    return bool(field and field["date"] and _FROM.match(below) and _ADDRESS.search(below))


def _opens_headers(lines: Sequence[Line], index: int, column: int) -> bool:
    """ "De: Brasil / Para: Peru" is somebody's own text, even with a date: headers have more."""
    sender = lines[index].text[column : column + _LONGEST]
    block = [sender]
    for line in lines[index + 1 : _end_of_fields(lines, index + 1)]:
        if _FROM.match(line.text) or _TITLE.search(line.text[:_LONGEST]):
            break
        block.append(line.text[:_LONGEST])
    signs = {field.lastgroup for field in _FIELD.finditer("\n".join(block))} - {None}
    if _ADDRESS.search(sender):
        signs.add("address")
    dated = "date" in signs and ("subject" in signs or any(map(_TIME.search, block)))
    return len(signs) > 1 and (dated or "address" in signs)


def _end_of_fields(lines: Sequence[Line], start: int) -> int:
    """Some programs put a blank line after each field, and wrap a long one."""
    end = start
    strays = 0
    for index, line in enumerate(lines[start : start + _MOST_LINES], start):
        text = line.text[:_LONGEST].lstrip(" \t*")
        if _FIELD.match(text):
            end, strays = index + 1, 0
        elif text or line.quoted:
            strays += 1
            if strays > 1 or line.quoted:
                break
    return end
