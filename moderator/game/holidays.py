"""The days for which a player has deadlines wait."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from moderator.game.game import Game
from moderator.store.rows import Member


def is_on_holiday(game: Game, member: Member) -> bool:
    return bool(member.back and member.back > game.home.now())


def covers_his_holiday(game: Game, member: Member, until: datetime) -> bool:
    """One that was taken for a trip, being of whole days, runs into the day after it."""
    if not (member.back and is_on_holiday(game, member)):
        return False
    is_a_days_end = until.astimezone(ZoneInfo(game.options.timezone)).time() >= time(23, 59)
    return member.back <= until + timedelta(days=is_a_days_end)


def holidays_left(game: Game, member: Member) -> int:
    return game.options.holidays - member.holidays
