"""The days that a text names: "amanhã", "sexta", "dia 12", "de 10 a 15/3"."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta
from itertools import chain
from typing import NamedTuple

from moderator.editions.names import fold
from moderator.home.schedule import WEEKDAYS

_NEXT_WEEK = "(?:semana qu?e? vem|proxima semana|next week)"
_OF_NEXT_WEEK = re.compile(rf"(?:.feira)?(?: (?:a|e|to) \S+)? (?:da )?{_NEXT_WEEK}")
_WEEKEND = "(?:fim|final) de semana|fds|weekend"
MONTH = (
    "janeiro|fevereiro|marco|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro"
    "|january|february|march|april|may|june|july|august|september|october|november|december"
)
_DAY = "([0-9]{1,2})(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\b{_DAY}(?:/([0-9]{{1,2}})| (?:de |of )?({MONTH}))\b"
    rf"|\b(?:({MONTH}) |dias? |the ){_DAY}(?![0-9/]| ?(?:h|d|hs|horas?|dias?|days?)\b| ro| de (?:{MONTH}))"
)
_LATELY = 60  # Days.
_SHORT = {name[:3]: names[1] for names in WEEKDAYS for name in names}
NUMERALS = "dois tres quatro cinco seis sete oito nove dez onze doze treze q?[uc]atorze quinze"  # From 2.
_MONTHS = {name[:3]: name for name in MONTH.split("|")}
_JOINED = r"(?: (?:ao?|ate|e|to|and) |-)"
_FEASTS = {
    "reveillon|reveiao|ano novo|(?<=[an] )virada(?! d[ae])|new year(?:.?s)?": "31/12 a 1/1",
    "(?<!em )(?<!pra )(?<!para )natal|christmas": "24/12 a 25/12",
}
_A_DAY = re.compile(
    rf"\b(?:{'|'.join(chain(*WEEKDAYS))}|hoje|amanha|dia [0-9]+|[0-9]+(?:/| a | ate )[0-9]+)\b"
)
_A_REASON = "(?<!feliz )(?<!merry )(?<!happy )(?<!bom )(?<!causa do )(?<!causa da )"
# Other ways to name days, and how each is written out.
_SPELLINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"\bprox\b\.?": "proxima",
    r"\bfindi\b": "fds",
    r"\b1[oº°](?!\w)": "1",
    r"(?<=ate )(?:o )?(?:fim|final) do ano": "31/12",
    r"(?<=ferias )([0-9]{1,2})(?= a ?partir)": r"\1 dias",
    rf"\b([0-9]{{1,2}})(?:/| de | )({'|'.join(_MONTHS)})\b(?! of)": lambda it: f"{it[1]} de {_MONTHS[it[2]]}",
    r"\b([0-9]{1,2})-([01]?[0-9]) (a|ate) ([0-9]{1,2})-([01]?[0-9])\b": r"\1/\2 \3 \4/\5",
    r"\b([0-9]{1,2})\.([01][0-9])\b": r"\1/\2",
    rf"\b({MONTH}) {_DAY}{_JOINED}{_DAY}\b": r"\1 \2 to \1 \3",
    r"\b(?:fim|final) da semana(?= qu?e? vem)": "domingo da semana",
    **{
        rf"(?<=dia ){word}\b|\b{word}(?= de (?:{MONTH}))": str(n)
        for n, word in enumerate(["primeiro", *NUMERALS.split()], 1)
    },
    rf"\b({'|'.join(_SHORT)}){_JOINED}({'|'.join(_SHORT)})\b": lambda it: (
        f"{_SHORT[it[1]]} a {_SHORT[it[2]]}"
    ),
    rf"\b(?:d[eo]|entre|dias?|from|(?<=mim)) ([0-9]{{1,2}})({_JOINED})(?:o )?(?:dia )?([0-9]{{1,2}})\b"
    rf"(?! ?(?:h|dias))(/[0-9]+| de (?:{MONTH})|)": lambda it: (
        f" dia {it[1]}{it[4] * (int(it[1]) < int(it[3]))}{it[2]}dia {it[3]}{it[4]}"
    ),
    rf"(/[0-9]+|{MONTH}) (ao?|ate) ([0-9]{{1,2}})(?=\W*$)": r"\1 \2 dia \3",
    rf"\b(?:{'|'.join(chain(*WEEKDAYS))}|{_WEEKEND})(?:.feira)?,? (?:do )?"
    rf"(?=dia [0-9]|[0-9]+(?:/[0-9]| (?:de )?(?:{MONTH})))": "",
}


class Days(NamedTuple):
    """One day, a weekend or a week."""

    first: date
    last: date


def written_out(text: str) -> str:
    text = " ".join(fold(text).split())
    lead = _A_REASON + "(?<!\\bn[oa] )" * bool(_A_DAY.search(text))  # "De 20 a 27, no Natal"
    for feast, dates in _FEASTS.items():
        text = re.sub(rf"\b{lead}(?:{feast})\b", dates, text)
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    return text


def days_in(text: str, today: date) -> list[Days]:
    """As they come in a text that is `written_out`. A weekday's name is never today."""
    sunday = 6 - today.weekday()
    ahead = {
        "hoje|hj|today|tonight|(?<=ate )(?:a )?meia.noite|(?:fim|final|resto) do dia(?! [0-9])": 0,
        "(?<!depois de )amanha|amn|tomorrow": 1,
        "depois de amanha": 2,
        f"{_WEEKEND}|(?:fim|final) da semana|resto d[ea] semana|(?:end|rest) of the week": sunday,
        "(?:fim|final) do mes|end of the month": monthrange(today.year, today.month)[1] - today.day,
    }
    for number, (english, name) in enumerate(WEEKDAYS):
        short = f"(?:(?<=ate )|(?<=till )|(?<=until )|(?<=through ))(?:{name[:3]}|{english[:3]})"
        spellings = f"{english}|{name}|{name[:-1]}(?:ao|ona)|{short}|{number + 2}[aª](?: feira)?"
        ahead[f"(?:{spellings})(?! fase| rodada)"] = (number - today.weekday() - 1) % 7 + 1
    named, weeks = {}, list(re.finditer(_NEXT_WEEK, text))
    for words, count in ahead.items():
        for found in re.finditer(rf"\b(?:{words})\b", text):
            is_next = _OF_NEXT_WEEK.match(text, found.end()) or (weeks and weeks[0].end() < found.start())
            day = today + timedelta(days=count + 7 * bool(is_next and count <= sunday))
            named[found.start()] = Days(day - timedelta(days=bool(re.fullmatch(_WEEKEND, found[0]))), day)
    named |= {found.start(): Days(on, on) for found in _DATE.finditer(text) if (on := _date(found, today))}
    for found in re.finditer(r"\bdaqui (?:a )?([0-9]{1,2}) dias", text):
        named[found.start()] = Days(day := today + timedelta(days=int(found[1])), day)
    if "dia todo" in text and not named:
        return [Days(today, today)]
    if weeks and not named:
        return [Days(today + timedelta(days=sunday + 1), today + timedelta(days=sunday + 7))]
    return [named[at] for at in sorted(named)]


def _date(found: re.Match[str], today: date) -> date | None:
    """The next that fits, unless with its month it is one that has lately passed."""
    name = found[3] or found[4]
    month = MONTH.split("|").index(name) % 12 + 1 if name else int(found[2] or 0)
    year = (today + timedelta(days=ahead) for ahead in range(-_LATELY * bool(month), 366))
    return next(
        (day for day in year if day.day == int(found[1] or found[5]) and month in (0, day.month)), None
    )
