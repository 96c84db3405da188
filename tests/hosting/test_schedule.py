from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderator.errors import ModeratorError
from moderator.home.options import Options, deadline_after, reminder_before
from moderator.home.schedule import duration

at = datetime.fromisoformat


def test_durations():
    minutes = [duration(text) / timedelta(minutes=1) for text in ("0", "90m", "1h30m", "2 Dias", "1 semana")]
    assert minutes == [0, 90, 90, 2880, 10080]
    with pytest.raises(ModeratorError, match="'soon' is not a duration"):
        duration("soon")


@pytest.mark.parametrize(
    ("deadline", "zone", "start", "end"),
    [
        ("24h", "UTC", "2027-01-04T10:00:00Z", "2027-01-05T10:00Z"),
        ("90m", "UTC", "2027-01-04T10:00:01Z", "2027-01-04T11:31Z"),
        ("21:00", "America/Sao_Paulo", "2027-01-04T15:00-03:00", "2027-01-04T21:00-03:00"),
        ("21:00", "America/Sao_Paulo", "2027-01-04T15:01-03:00", "2027-01-05T21:00-03:00"),
        ("seg-sex 12:00,21:00", "America/Sao_Paulo", "2027-01-08T21:00-03:00", "2027-01-11T12:00-03:00"),
        ("mon 21:00", "Asia/Tokyo", "2027-01-04T21:00+09:00", "2027-01-11T21:00+09:00"),
        # Lisbon skips 01:00-02:00 on 28 March 2027, and repeats it on 31 October.
        ("21:00", "Europe/Lisbon", "2027-03-27T21:00Z", "2027-03-28T21:00+01:00"),
        ("24h", "Europe/Lisbon", "2027-03-27T21:00Z", "2027-03-28T22:00+01:00"),
        ("01:30", "Europe/Lisbon", "2027-03-27T12:00Z", "2027-03-28T02:30+01:00"),
        ("01:30", "Europe/Lisbon", "2027-10-30T12:00Z", "2027-10-31T01:30+00:00"),
    ],
)
def test_deadlines(deadline, zone, start, end):
    found = deadline_after(
        Options(deadline=deadline, timezone=zone), at(start).astimezone(ZoneInfo(zone)), False
    )
    assert (found, found.tzinfo) == (at(end), UTC)


@pytest.mark.parametrize(
    ("deadline", "start", "end"),
    [
        ("24h", "04T12:00", "04T18:00"),
        ("24h", "04T18:00", "05T00:00"),
        ("24h", "04T23:00", "05T11:00"),
        ("24h", "05T04:00", "05T11:00"),
        ("21:00", "04T21:00", "05T10:00"),
        ("2h", "04T12:00", "04T14:00"),
        ("2h", "04T23:00", "05T01:00"),
        ("8h", "04T23:00", "05T05:00"),
    ],
)
def test_half_of_a_decision_is_by_day_if_a_phase_would_be_as_long(deadline, start, end):
    found = deadline_after(Options(deadline=deadline), at(f"2027-01-{start}-03:00"), True)
    assert found == at(f"2027-01-{end}-03:00")


@given(
    st.integers(0, 366 * 24 * 3600),
    st.sampled_from(["America/Sao_Paulo", "Europe/Lisbon", "America/Santiago", "Australia/Lord_Howe"]),
    st.integers(1, 9000),
)
def test_fixed_hours_give_the_first_such_hour_past_the_minimum(seconds, zone, minimum):
    start = at("2027-01-01T00:00Z") + timedelta(seconds=seconds)
    hour = (start + timedelta(minutes=minimum, seconds=1799)).timestamp() // 1800 * 1800
    while f"{datetime.fromtimestamp(hour, ZoneInfo(zone)):%w %H:%M}" not in ("0 21:00", "3 21:00"):
        hour += 1800
    options = Options(deadline="wed,sun 21:00", timezone=zone, minimum=f"{minimum}m")
    assert deadline_after(options, start, False).timestamp() == hour


def test_reminders():
    start = at("2027-01-04T00:00Z")
    assert reminder_before(Options(), start, at("2027-01-05T00:00Z")) == at("2027-01-04T20:00Z")
    assert reminder_before(Options(), start, at("2027-01-04T01:00Z")) == at("2027-01-04T00:30Z")
    assert reminder_before(Options(reminder="0"), start, at("2027-01-05T00:00Z")) is None
