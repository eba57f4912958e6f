"""When a league's nights are, and how they add up."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat.incoming.times import minute_of_day
from bot.errors import Refused
from bot.tables import parties
from bot.tables.calendar import Period
from bot.tables.leagues import League, month_table, points_for
from bot.tables.parties import Member

MARCH = date(2027, 3, 1)


def table(*nights):
    """Each night gives the totals of people 1, 2 and so on, with None for somebody absent."""
    cards = [
        [
            Member(n, 1, n, "", "", total, 13, False, 0, False)
            for n, total in enumerate(each, 1)
            if total
        ]
        for each in nights
    ]
    ranks = month_table(MARCH, [(MARCH, parties.placed(each)) for each in cards]).ranks
    return [(rank.place, rank.user_id, rank.points) for rank in ranks]


@pytest.mark.parametrize(
    ("zone", "weekday", "time", "after", "start"),
    [
        ("Europe/Berlin", 4, "20:30", "2027-03-26T20:30+01:00", "2027-04-02T20:30+02:00"),
        ("Europe/Berlin", 4, "20:30", "2027-10-29T20:31+02:00", "2027-11-05T20:30+01:00"),
        ("Europe/Berlin", 6, "02:30", "2027-03-27T12:00+01:00", "2027-03-28T03:30+02:00"),
        ("Europe/Berlin", 6, "02:30", "2027-10-30T12:00+02:00", "2027-10-31T02:30+02:00"),
        ("Europe/Berlin", 6, "02:30", "2027-10-31T02:10+01:00", "2027-11-07T02:30+01:00"),
        ("Pacific/Auckland", 0, "00:00", "2027-01-03T23:59+13:00", "2027-01-04T00:00+13:00"),
    ],
)
def test_the_next_night_keeps_its_hour_on_the_local_clock(zone, weekday, time, after, start):
    league = League(1, weekday, minute_of_day(time), 1, "en")
    after, start = (datetime.fromisoformat(each).timestamp() for each in (after, start))
    assert league.next_start(after, ZoneInfo(zone)) == start


@pytest.mark.parametrize(
    "typed",
    [
        "20:30",
        " 20.30 ",
        "20h30",
        "20 h 30",
        "2030",
        "8:30pm",
        "8:30 P.M.",
        "２０：３０",
        "20:30 Uhr",
        "20 Uhr 30",
        "20 heures 30",
    ],
)
def test_a_time_as_people_type_it(typed):
    assert minute_of_day(typed) == 20 * 60 + 30


def test_whole_hours_and_the_two_twelves():
    typed = ("20", "20h", "8pm", "20 Uhr", "12am", "12pm", "0:00", "9")
    assert [minute_of_day(each) / 60 for each in typed] == [20, 20, 20, 20, 0, 12, 0, 9]


@pytest.mark.parametrize(
    "typed", ["", "24:00", "20:60", "20:3", "13pm", "0am", "evening", "20:30 CET", "-1"]
)
def test_what_is_no_time(typed):
    with pytest.raises(Refused):
        minute_of_day(typed)


def test_a_better_place_never_earns_less_and_everybody_earns_something():
    points = [points_for(place) for place in range(1, parties.MOST_MEMBERS + 1)]
    assert (points[:4], points[-1], points) == ([25, 20, 16, 13], 1, sorted(points, reverse=True))


def test_one_absence_costs_nothing():
    assert table([9, 8], [9, 8], [None, 8], [9, 8]) == [(1, 1, 75), (2, 2, 65)]


def test_ties_share_the_points_of_a_night_and_the_place_in_a_month():
    assert table([9, 9, 8]) == [(1, 1, 25), (1, 2, 25), (3, 3, 16)]


def test_last_month_reaches_over_new_year():
    assert Period.LAST_MONTH.days(date(2027, 1, 31)) == (date(2026, 12, 1), date(2026, 12, 31))
