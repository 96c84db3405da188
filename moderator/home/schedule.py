"""When a phase ends: a duration, or fixed hours on chosen weekdays."""

import re
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from moderator.editions.names import fold
from moderator.errors import ModeratorError

_LONGEST = timedelta(days=365)
_UNIT_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}
_AMOUNT = (
    r"([0-9]{1,6}) ?(m|mins?|minut[oe]s?|h|hr?s?|horas?|hours?|d|dias?|days?|w|weeks?|semanas?)(?![a-z])"
)
WEEKDAYS = (
    ("monday", "segunda"),
    ("tuesday", "terca"),
    ("wednesday", "quarta"),
    ("thursday", "quinta"),
    ("friday", "sexta"),
    ("saturday", "sabado"),
    ("sunday", "domingo"),
)
_EVERY_DAY = r"\b(?:todos? (?:os )?dias?|diariamente|daily|every day|as|at)\b"


class FixedHours(NamedTuple):
    weekdays: tuple[int, ...]
    """Monday is 0."""
    hours: tuple[time, ...]

    def __str__(self) -> str:
        days = ",".join(WEEKDAYS[day][0][:3] for day in self.weekdays) if len(self.weekdays) < 7 else ""
        return f"{days} {','.join(f'{hour:%H:%M}' for hour in self.hours)}".strip()

    def first_from(self, earliest: datetime, zone: ZoneInfo) -> datetime:
        today = earliest.astimezone(zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(-1, 9))
        # An hour that summer time skips or repeats has two readings. With the later, nobody is caught out.
        moments = (
            max(datetime.combine(day, hour, zone).replace(fold=reading).astimezone(UTC) for reading in (0, 1))
            for day in days
            if day.weekday() in self.weekdays
            for hour in self.hours
        )
        return min(moment for moment in moments if moment >= earliest)


def short_duration(text: str) -> str:
    """The one spelling of a duration: "1 dia e 12 horas" is "1d12h"."""
    words = " ".join(fold(text).split())
    if words == "0":
        return words
    if not re.fullmatch(f"{_AMOUNT}(?:(?: e | and |, | )?{_AMOUNT}){{0,3}}", words):
        raise ModeratorError(f"'{text}' is not a duration like 90m, 24h or 2d")
    return "".join(f"{int(number)}{unit[0].replace('s', 'w')}" for number, unit in re.findall(_AMOUNT, words))


def duration(text: str) -> timedelta:
    amounts = re.findall(_AMOUNT, short_duration(text))
    length = timedelta(minutes=sum(int(number) * _UNIT_MINUTES[unit] for number, unit in amounts))
    if length > _LONGEST:
        raise ModeratorError(f"'{text}' is longer than a year")
    return length


def fixed_hours(text: str) -> FixedHours | None:
    """Read "21:00" or "seg-sex 12:00,21:00"; None for anything else.

    "21h" alone is a duration. It is an hour only after weekdays, or after words such as "às" or "todo dia".
    """
    words, daily = re.subn(_EVERY_DAY, " ", " ".join(fold(text).split()).replace("-feira", ""))
    words = re.sub(" ?- ?| (?:a|ate|to) ", "-", words)
    weekdays: set[int] = set()
    hours: set[time] = set()
    for word in re.findall("[^ ,;]+", words):
        if hour := re.fullmatch("([01]?[0-9]|2[0-3])(?::([0-5][0-9])h?|h([0-5][0-9])?)", word):
            if not (hour[2] or weekdays or daily):
                return None
            hours.add(time(int(hour[1]), int(hour[2] or hour[3] or 0)))
        # Weekdays after an hour would be a second timetable, as in "sat 10:00, sun 21:00".
        elif not hours and (days := _weekdays(word)):
            weekdays.update(days)
        elif word not in ("e", "and"):
            return None
    return FixedHours(tuple(sorted(weekdays or range(7))), tuple(sorted(hours))) if hours else None


def _weekdays(word: str) -> list[int]:
    """One day, or a range, which may pass Sunday."""
    ends = [_weekday(name) for name in word.split("-")]
    first, last = ends[0], ends[-1]
    if first is None or last is None or len(ends) > 2:
        return []
    return [(first + step) % 7 for step in range((last - first) % 7 + 1)]


def _weekday(word: str) -> int | None:
    for day, names in enumerate(WEEKDAYS):
        if len(word) >= 3 and any(f"{name}s".startswith(word) for name in names):
            return day
    return None
