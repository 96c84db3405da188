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
_TIME = re.compile(r"\d[:h]\d\d| \d\d?\.\d\d(?![.\d])")
_DATE = re.compile(r"(?<!\d)[12]\d{3}(?!\d)|\d[/.-]\d\d?[/.-]\d\d")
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
# In any language: a label of a few words, and what it labels.
_LABELLED = re.compile(r"[\s*]*+(?:[^\s\d:：,>*·]{1,20}+ ?){1,3}\*?[:：][\s*]*+(.+)")
_MAILBOX = re.compile(r"[^@]*@[^@\s]+(?: ?<mailto:\S+)?\W*$")
_SUBJECT = re.compile(r"[^\W\d]{2,4} ?[:：]|[^[]{0,20}\[[^]@]+\] *\w")
_RULED_TITLE = re.compile(r"\s*-{4,} ?[^\W\d]+(?: [^\W\d]+){1,2} ?-{4,}\s*")
# The sequences of programs: a title (-), (m)ailbox, (d)ate, (s)ubject, (w)ords, words with a (n)umber.
# People do not type a mailbox in its full form (M).
_HEADERS = re.compile(r"-?Md[mMw]|(?i:-?(?:md[mw]+[sw]|wd[mw]+s|m[mw]*(?:ds|sd)|sd[mw]|dm[mws]|dw+s))")
_COLONS = (":", "：")
_LONGEST = 400  # Characters of an opener's line that are looked at.
_MOST_LINES = 14
_NARROWEST_WRAP = 45  # A shorter line did not run on into the next.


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
    if end := _end_of_headers(lines, index):
        found.append(Opener(0, end))
    if attribution := _attribution(lines, index) or _stamp(lines, index):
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


def introduces_a_quote(text: str) -> bool:
    return _is_stamped(text := text[-_LONGEST:].rstrip()) or text.endswith((" escreveu:", " wrote:"))


def _is_stamped(text: str) -> bool:
    return bool(text.endswith(_COLONS) and _TIME.search(text) and (_DATE.search(text) or "@" in text))


def _stamp(lines: Sequence[Line], index: int) -> Opener | None:
    """An attribution in any language: a time, a colon, and two of date, address and a quote below."""
    text, end = lines[index].text.rstrip(), index + 1
    if len(text) > _LONGEST // 2 or not _TIME.search(text):
        return None
    dated = _DATE.search(text)
    if dated and len(text) > _NARROWEST_WRAP and not text.endswith(_COLONS) and end < len(lines):
        more = lines[end].text[:_LONGEST].strip()
        if not (lines[end].quoted or _DATE.search(more) or _TIME.search(more)):
            text, end = f"{text} {more}", end + 1
    below = next((line for line in lines[end : end + 4] if line.quoted or line.text.strip()), Line(""))
    if _is_stamped(text) and (below.quoted or (dated and _ADDRESS.search(text))):
        return Opener(0, end, attribution=True)
    return None


def _end_of_headers(lines: Sequence[Line], start: int) -> int:
    """Headers in any language are known by their values. A form that somebody typed has others."""
    kinds = "-" if _RULED_TITLE.fullmatch(lines[start].text) else ""
    start = end = start + len(kinds)
    for index in range(start, min(len(lines), start + _MOST_LINES)):
        line = lines[index]
        if not line.quoted and (field := _LABELLED.match(line.text, 0, _LONGEST)):
            kinds, end = kinds + _kind_of(field[1]), index + 1
        elif not kinds or line.quoted or (line.text.strip() and "@" not in line.text):  # Not wrapped.
            break
    return end if _HEADERS.match(kinds) else 0


def _kind_of(value: str) -> str:
    if _SUBJECT.match(value):
        return "s"
    if "@" in value:
        return "w" if not _MAILBOX.match(value) else "M" if value.rstrip().endswith((">", "]")) else "m"
    if _DATE.search(value) and _TIME.search(value):
        return "d"
    return "n" if any(map(str.isdecimal, value)) else "w"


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
