"""For how long, in a player's words: "por 3 dias", "até domingo", "this round"."""

import re
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from moderator.home.days import MONTH, NUMERALS, days_in, written_out
from moderator.home.schedule import WEEKDAYS

_ENGLISH = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {
    "um|uma|one|an?|n?es[st][ae]|this": 1,
    "duas|couple.of": 2,
    "few|alguns|algumas|uns|umas": 3,
    **{word: number for words in (NUMERALS, _ENGLISH) for number, word in enumerate(words.split(), 2)},
}
_HOURS = {"h|horas?|hours?": 1, "d|dias?|days?": 24, "semanas?|weeks?": 7 * 24, "mes|meses|months?": 30 * 24}
_OPEN_ENDED = re.compile(
    r"tempo indeterminado|mes que vem|segunda ordem|ate eu (?:avisar|voltar)|further notice|until i\b"
)
_UNTIL_FURTHER_NOTICE = timedelta(days=365)
_UNTIL = re.compile(r"\b(?=ate|until|till?|through|thru|up to|volto|retorno|back)")
_LATER_ON = re.compile(
    r"(?:semana|mes|rodada|fase) que vem|proxima (?:semana|rodada|fase)|next (?:week|month|round|phase)\b"
    r"|\b(?:depois(?! d)|dps|mais tarde|later|daqui|em breve|mais (?:pra frente|adiante))\b"
    r"|\b(?:qualquer dia|quando|qdo|qnd|when)\b|\b(?:no dia|na semana) d[aeo]s? |\bnas (?:minhas )?ferias"
    rf"|\b(?:em|in|(?:semana|quinzena|comeco|inicio|meio|fim|final) de) (?:{MONTH})|ano que vem"
)
_ON_A_FEAST = re.compile(
    r"(?<!\bto )(?<!tou )\bn[oa] (?:feriad|carnaval|pascoa|semana santa|recesso|(?:fim|final) d[eo] ano)"
)
_FROM_THEN_ON = re.compile(r"a ?partir|em diante|pra frente|comecam?|a contar|daqui|starting|\bfrom\b")
_WHOLE_ROUND = re.compile(r"\b(?:d?a|des[st]a|the|whole) (?:rodada|round)\b(?! (?:que vem|passada))")
_ALREADY = "hoje|hj|(?<!nao )(?<!sabado )(?<!domingo )agora|desde|since|today|tonight|now"
_ROUNDS = "rodadas?|rounds?"
_AMOUNT = re.compile(
    rf"\b([0-9]{{1,4}} ?|(?:{'|'.join(_NUMBERS)}) )(?:proxim[oa]s )?({'|'.join(_HOURS)}|{_ROUNDS})\b"
)


def span_in(text: str, now: datetime, zone: str) -> datetime | int | None:
    """Its end, or a number of rounds, or None if the text names neither. A day that is named is included."""
    text, local = written_out(text), now.astimezone(ZoneInfo(zone))
    if _OPEN_ENDED.search(text):
        return now + _UNTIL_FURTHER_NOTICE
    if days := days_in(text, local.date()):
        return datetime.combine(days[-1].last, time(23, 59), local.tzinfo)
    length = _length(text)
    return now + length if isinstance(length, timedelta) else length


def _length(text: str) -> timedelta | int | None:
    if not (found := _AMOUNT.search(text)):
        return 1 if _WHOLE_ROUND.search(text) else None
    word, unit = found[1].strip(), found[2]
    count = next((number for each, number in _NUMBERS.items() if re.fullmatch(each, word)), 0) or int(word)
    hours = next((hours for each, hours in _HOURS.items() if re.fullmatch(each, unit)), 0)
    return (timedelta(hours=count * hours) if hours else count) if count else None


def first_span(texts: Iterable[str], now: datetime, zone: str) -> datetime | int | None:
    return next(filter(None, (span_in(text, now, zone) for text in texts)), None)


def begins_later(text: str, now: datetime, zone: str) -> bool:
    """ "semana que vem" and "de sábado até segunda" do, and "até segunda" does not."""
    today, first = now.astimezone(ZoneInfo(zone)).date(), _UNTIL.split(written_out(text))[0]
    its_name = rf"(?<! a )(?<!next )(?<!proxim[oa] )(?:{'|'.join(WEEKDAYS[today.weekday()])})"
    if re.search(rf"\b(?:{_ALREADY}|{its_name})\b(?! que vem|(?: a \S+)? da )", first):
        return False
    is_weekend = today.weekday() >= 4 and re.search(r"de semana(?! que vem)|fds|weekend", first)
    days = [] if is_weekend or "resto" in first else days_in(first, today)
    is_on_a_feast = _ON_A_FEAST.search(first) and not days_in(written_out(text), today)
    return bool(_LATER_ON.search(first) or is_on_a_feast or (days and days[0].first > today))


def names_an_end(text: str) -> bool:
    return bool(re.search(r"\b(?:ate|until|till?)\b(?! (?:mais|logo|breve|amanha))", written_out(text)))


def days_ahead(text: str, now: datetime, zone: str) -> tuple[datetime, datetime] | None:
    """The start and the end of what begins later, if it names a day."""
    text, here = written_out(text), ZoneInfo(zone)
    today = now.astimezone(here).date()
    if not (days := days_in(_UNTIL.split(text)[0], today)) or days[0].first <= today:
        return None
    start, length = (
        datetime.combine(days[0].first, time(), here),
        _length(re.sub(r"daqui \D*\d+ dias", "", text)),
    )
    days = list(dict.fromkeys(days_in(text, today)))
    last = days[-1].last
    while last < days[0].last:  # On a Wednesday, "de segunda a sexta".
        last += timedelta(weeks=1)
    if len(days) == 1 and isinstance(length, timedelta):
        return start, start + length - timedelta(minutes=1)
    if len(days) == 1 and _FROM_THEN_ON.search(text):
        return start, start + _UNTIL_FURTHER_NOTICE
    return start, datetime.combine(last, time(23, 59), here)
