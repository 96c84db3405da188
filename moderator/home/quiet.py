"""The night, in a game's zone, when nobody is reminded or nudged."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

_EVENING, _NIGHT, _MORNING = time(21), time(22), time(8)
_TIME_TO_READ = timedelta(hours=1)  # A reminder any sooner only repeats the report.
_TIME_TO_ANSWER = timedelta(minutes=15)


def is_night(moment: datetime, zone: str) -> bool:
    return not _MORNING <= moment.astimezone(ZoneInfo(zone)).time() < _NIGHT


def _around(night: datetime, zone: str) -> tuple[datetime, datetime]:
    """The evening before that moment of the night, and the morning after it."""
    local = night.astimezone(ZoneInfo(zone))
    day = local.date() - timedelta(days=local.time() < _MORNING)
    evening = datetime.combine(day, _EVENING, local.tzinfo)
    morning = datetime.combine(day + timedelta(days=1), _MORNING, local.tzinfo)
    return evening.astimezone(UTC), morning.astimezone(UTC)


def by_day(moment: datetime, deadline: datetime, zone: str) -> datetime | None:
    """That moment, or the morning after it; None if the morning is too late."""
    if not is_night(moment, zone):
        return moment
    _, morning = _around(moment, zone)
    return morning if morning + _TIME_TO_ANSWER <= deadline else None


def after_daytime(start: datetime, length: timedelta, zone: str) -> datetime:
    """When so much time has passed, not counting the nights."""
    while True:
        start = _around(start, zone)[1] if is_night(start, zone) else start.astimezone(UTC)
        local = start.astimezone(ZoneInfo(zone))
        dusk = datetime.combine(local.date(), _NIGHT, local.tzinfo).astimezone(UTC)
        if start + length < dusk:
            return start + length
        start, length = dusk, length - (dusk - start)


def out_of_the_night(due: datetime, start: datetime, deadline: datetime, zone: str) -> datetime | None:
    """A reminder goes the evening before, unless its step had hardly begun by then."""
    if not is_night(due, zone):
        return due
    evening, _ = _around(due, zone)
    return evening if evening >= start + _TIME_TO_READ else by_day(due, deadline, zone)
