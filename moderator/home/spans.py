"""For how long, in a player's words: "por 3 dias", "até domingo", "this round"."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from moderator.editions.names import fold
from moderator.home.schedule import WEEKDAYS

_NUMBERS = {
    word: number
    for number, words in enumerate(
        (
            "um uma one a an est[ae] ess[ae] nest[ae] ness[ae] this",
            "dois duas two couple.of",
            "tres three few alguns algumas uns umas",
            "quatro four",
            "cinco five",
            "seis six",
            "sete seven",
            "oito eight",
            "nove nine",
            "dez ten",
            "onze eleven",
            "doze twelve",
            "treze thirteen",
            "quatorze catorze fourteen",
            "quinze fifteen",
        ),
        1,
    )
    for word in words.split()
}
_HOURS = {"h|horas?|hours?": 1, "d|dias?|days?": 24, "semanas?|weeks?": 7 * 24, "mes|meses|months?": 30 * 24}
_OPEN_ENDED = re.compile(
    r"tempo indeterminado|mes que vem|segunda ordem|ate eu (?:avisar|voltar)|further notice|until i\b"
)
_UNTIL = re.compile(r"\b(?=ate|until|till?|through|thru|up to|volto|retorno|back)")
_LATER_ON = re.compile(
    r"(?:semana|mes|rodada|fase) que vem|proxima (?:semana|rodada|fase)|next (?:week|month|round|phase)\b"
    r"|\b(?:depois(?! d)|dps|mais tarde|later)\b"
)
_WHOLE_ROUND = re.compile(r"\b(?:d?a|des[st]a|the|whole) (?:rodada|round)\b(?! (?:que vem|passada))")
_NEXT_WEEK = re.compile(r"(?: feira)? (?:da semana que vem|da proxima semana|next week)")
_ROUNDS = "rodadas?|rounds?"
_AMOUNT = re.compile(
    rf"\b([0-9]{{1,4}} ?|(?:{'|'.join(_NUMBERS)}) )(?:proxim[oa]s )?({'|'.join(_HOURS)}|{_ROUNDS})\b"
)
_DATE = re.compile(r"\b(?:dia |the )([0-9]{1,2})(?![0-9/]| ?[hd]| ro)|\b([0-9]{1,2})/([0-9]{1,2})\b")


def span_in(text: str, now: datetime, zone: str) -> datetime | int | None:
    """Its end, or a number of rounds, or None if the text names neither. A day that is named is included."""
    text, local = " ".join(fold(text).split()), now.astimezone(ZoneInfo(zone))
    if _OPEN_ENDED.search(text):
        return now + timedelta(days=365)
    if day := _last_day(text, local.date()):
        return datetime.combine(day, time(23, 59), local.tzinfo)
    if not (found := _AMOUNT.search(text)):
        return 1 if _WHOLE_ROUND.search(text) else None
    word, unit = found[1].strip(), found[2]
    count = next((number for each, number in _NUMBERS.items() if re.fullmatch(each, word)), 0) or int(word)
    hours = next((hours for each, hours in _HOURS.items() if re.fullmatch(each, unit)), 0)
    return (now + timedelta(hours=count * hours) if hours else count) if count else None


def first_span(texts: Iterable[str], now: datetime, zone: str) -> datetime | int | None:
    return next(filter(None, (span_in(text, now, zone) for text in texts)), None)


def begins_later(text: str, now: datetime, zone: str) -> bool:
    """ "semana que vem" and "de sábado até segunda" do, and "até segunda" does not."""
    today, first = now.astimezone(ZoneInfo(zone)).date(), _UNTIL.split(" ".join(fold(text).split()))[0]
    if re.search(rf"\b(?:hoje|hj|agora|today|tonight|now|{'|'.join(WEEKDAYS[today.weekday()])})\b", first):
        return False
    is_weekend = today.weekday() >= 4 and re.search(r"de semana|fds|weekend", first)
    day = None if is_weekend or "resto" in first else _last_day(first, today)
    return bool(_LATER_ON.search(first) or (day and day > today))


def _last_day(text: str, today: date) -> date | None:
    """Of several, the last: "de sexta até domingo"."""
    days = {r"depois de amanha": 2, r"(?<!depois de )amanha|tomorrow": 1}
    days["hoje|hj|today|tonight|(?<=ate )(?:a )?meia.noite|(?:fim|final|resto) do dia(?! [0-9])|dia todo"] = 0
    days["(?:fim|final|resto) d[ea] semana|fds|weekend|(?:end|rest) of the week"] = 6 - today.weekday()
    for number, (english, name) in enumerate(WEEKDAYS):
        short = f"(?:(?<=ate )|(?<=till )|(?<=until )|(?<=through ))(?:{name[:3]}|{english[:3]})"
        spellings = f"{english}|{name}|{name[:-1]}(?:ao|ona)|{short}|{number + 2}[aª](?: feira)?"
        days[f"(?:{spellings})(?! fase| rodada)"] = (number - today.weekday() - 1) % 7 + 1
    named = {
        found.start(): _in_its_week(today, ahead, text[found.end() :])
        for words, ahead in days.items()
        for found in re.finditer(rf"\b(?:{words})\b", text)
    }
    for found in _DATE.finditer(text):
        with suppress(StopIteration):
            named[found.start()] = next(
                day
                for day in (today + timedelta(days=ahead) for ahead in range(366))
                if day.day == int(found[1] or found[2]) and day.month == int(found[3] or day.month)
            )
    return named[max(named)] if named else None


def _in_its_week(today: date, ahead: int, after: str) -> date:
    is_a_week_on = _NEXT_WEEK.match(after) and today.weekday() + ahead < 7
    return today + timedelta(days=ahead + 7 * bool(is_a_week_on))
