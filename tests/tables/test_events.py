"""Days and parties, by their values."""

from datetime import UTC, date, datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from bot.tables import calendar, parties
from bot.tables.days import Day, current_day
from bot.tables.now import Now
from bot.tables.parties import Member, PartyGame

BERLIN, KIRITIMATI, PAGO_PAGO = map(
    ZoneInfo, ("Europe/Berlin", "Pacific/Kiritimati", "Pacific/Pago_Pago")
)


def utc(*moment):
    return datetime(*moment, tzinfo=UTC).timestamp()


def member(user, total, number=1, *, playing=False, active_at=0, struck=False):
    return Member(10 * user + number, number, user, "", "", total, 13, playing, active_at, struck)


@pytest.mark.parametrize(("day", "hours"), [(date(2026, 3, 29), 23), (date(2026, 10, 25), 25)])
def test_a_day_follows_summer_time(day, hours):
    start, end = (calendar.start_of(each, BERLIN) for each in (day, day + calendar.DAY))
    assert end - start == hours * 3600


@pytest.mark.parametrize(("zone", "next_day"), [(UTC, 2), (PAGO_PAGO, 2), (KIRITIMATI, 3)])
def test_a_begun_day_keeps_its_date_in_any_zone_and_none_comes_twice(zone, next_day):
    ends = calendar.start_of(date(2026, 1, 2), PAGO_PAGO)
    last = Day(1, None, None, date(2026, 1, 1), 250, 0, ends)
    days = [current_day(last, zone, Now(0, ends + late)).day for late in (-1, 0)]
    assert days == [1, next_day]


def test_the_days_that_a_change_of_zone_skips_break_no_streak_and_add_nothing():
    excused = calendar.days_at_risk(date(2026, 1, 2), utc(2026, 1, 2, 11), KIRITIMATI)
    played = {date(2025, 12, 31), date(2026, 1, 1), date(2026, 1, 4)}
    assert excused == [date(2026, 1, 2), date(2026, 1, 3)]
    assert [calendar.streak(played, each, date(2026, 1, 5)) for each in (excused, [])] == [3, 1]


def test_totals_add_up_ties_share_and_a_title_takes_somebody_to_beat():
    members = [
        member(1, 100),
        member(1, 50, 2),
        member(2, 150),
        member(3, 20),
        member(4, 300, struck=True),
    ]
    assert [(each.place, each.total) for each in parties.standings(members)] == [
        (1, 150),
        (1, 150),
        (3, 20),
    ]
    assert (sorted(parties.champions(members)), parties.champions(members[:2])) == ([1, 2], [])


def test_a_game_ends_a_minute_after_two_or_more_have_filled_every_card():
    event, done = (
        PartyGame(1, SimpleNamespace(minutes=10), 1, None, 600),
        [member(1, 0, active_at=100), member(2, 0, active_at=200)],
    )
    crowds = (
        done,
        done[:1],
        [*done, member(3, 0, playing=True)],
        [*done, member(3, 0, active_at=590)],
    )
    assert [parties.closing(event, each) for each in crowds] == [260, 600, 600, 600]


def test_the_longest_streak_goes_on_over_an_excused_day_which_does_not_count():
    def days(*numbers):
        return {date(2026, 1, n) for n in numbers}

    played = days(1, 2, 4, 5, 7, 8, 9)
    found = [calendar.longest_streak(played, each) for each in (days(), days(3), days(3, 4, 6))]
    assert (found, calendar.longest_streak(days(), days(1))) == ([3, 4, 7], 0)
