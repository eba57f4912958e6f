"""A league's months: their tables, their champions, what corrects them, and the export."""

import csv
import json
import re
from datetime import date

import pytest

from bot.chat.views import league as views
from bot.chat.views.context import RenderContext
from bot.chat.views.league_export import as_csv
from bot.locales import ENGLISH
from bot.tables.leagues import MonthTable, Rank
from bot.tables.now import Now
from tests.support.seasons import (
    erase,
    league,
    night,
    places,
    score,
    start,
    stop,
    strike,
    told,
    until,
)
from tests.support.sim_harness import alt_text, notice, options, said


async def ranking(sim, **how):
    return (await sim.slash(sim.green, "leaderboard", **how)).response


async def late_january(sim):
    """Two nights, which Red and Blue have won in turn. Red has won the month."""
    await sim.wait(20 * 86400)
    await start(sim)
    first = await night(sim, "01-23", {sim.red: 6, sim.blue: 4, sim.green: 5})
    return first, await night(sim, "01-30", {sim.red: 5, sim.blue: 6})


async def test_nights_add_up_and_the_month_ends_with_one_crown(sim):
    first, second = await late_january(sim)
    assert places(first) == ["🥇 Red 25", "🥈 Green 20", "🥉 Blue 16"]
    assert places(second) == places(await ranking(sim, ranking="league"))
    assert alt_text(second) == "1. Red: 45. 2. Blue: 41. 3. Green: 20."
    assert "Nobody is here" in said(await ranking(sim, ranking="champions"))
    await sim.play(on=(await sim.slash(sim.green, "daily")).response)
    await until(sim, "01-31 23:59")
    assert not told(sim, "👑")
    await until(sim, "02-01 00:00")
    await sim.restart()
    await sim.wait(10)
    (crown,) = told(sim, "👑 January 2026 · Champion: Red")
    assert ("daily game: Green" in said(crown), sim.pings()) == (True, [])
    assert "👑 January 2026: **Red**" in notice(await sim.press(sim.blue, "leaderboard", on=crown))
    for how in ({}, {"period": "last_month"}):
        shown = await ranking(sim, ranking="league", **how)
        assert (places(shown), "January 2026" in said(shown)) == (places(second), True)
    assert places(await night(sim, "02-06", {sim.green: 1})) == ["🥇 Green 25"]
    assert places((await sim.press(sim.red, "leaguemonth", on=first)).response) == places(second)
    assert places(await ranking(sim, ranking="daily", period="last_month"))[0].startswith(
        "🥇 Green"
    )


async def test_a_night_that_runs_past_midnight_counts_for_the_month_in_which_it_began(sim):
    await sim.wait(29 * 86400)
    await start(sim, day="saturday", time="23:55")
    await until(sim, "02-01 00:02")
    await score(sim, sim.red, sim.messages()[-1], 6)
    await sim.wait(360)
    assert "January 2026 · Champion: Red" in said(sim.messages()[-1])


async def test_a_month_ends_at_the_midnight_of_a_new_zone(sim):
    await late_january(sim)
    await sim.manager.slash(sim.channel, "yahtzee-settings", timezone="Asia/Tokyo")
    await until(sim, "01-31 15:00")
    assert len(told(sim, "👑")) == 1


async def test_a_month_in_which_nobody_played_ends_in_silence(sim):
    await sim.wait(30 * 86400)
    await start(sim)
    await until(sim, "02-01 00:05")
    assert (sim.messages(), sim.sql("SELECT sum(closed) FROM months")) == ([], [(1,)])


async def test_a_strike_corrects_each_table_and_the_crown_and_ties_share(sim):
    first, second = await late_january(sim)
    await until(sim, "02-01 00:00")
    await strike(sim, sim.green, "01-23")
    assert (places(first), places(second)) == (
        ["🥇 Red 25", "🥈 Blue 20"],
        ["🥇 Red 45", "🥇 Blue 45"],
    )
    assert len(told(sim, "January 2026 · Champions: Red, Blue")) == 1
    assert said(await ranking(sim, ranking="champions")).count("👑") == 2


async def test_download_and_deletion_cover_the_league(sim):
    await late_january(sim)
    await until(sim, "02-06 19:00")
    await sim.press(sim.red, "remind", on=sim.messages()[-1])
    panel = (await sim.slash(sim.red, "data")).response
    data = json.loads(sim.file((await sim.press(sim.red, "download", on=panel)).response))
    assert ([each["points"] for each in data["league_points"]], len(data["reminders"])) == ([45], 1)
    await erase(sim, sim.red)
    shown = [*told(sim, "January 2026"), await ranking(sim, ranking="champions")]
    assert [("Red" in said(each), "Anon" in said(each)) for each in shown] == [(False, True)] * 4
    assert told(sim, "Red") == []
    for table in ("league_points", "reminders"):
        assert sim.sql(f"SELECT * FROM {table} WHERE user_id = ?", sim.red.id) == []


async def test_the_export_has_a_months_results_in_the_managers_separator(sim):
    plan = await start(sim)
    assert "no results" in notice(await sim.press(sim.manager, "export", on=plan))
    await stop(sim, sim.manager, plan)
    await late_january(sim)
    await night(sim, "02-06", {sim.green: 1})
    latest = (await sim.press(sim.manager, "export", on=(await league(sim)).response)).response
    assert sim.file(latest).decode("utf-8-sig").splitlines()[1:] == ['1,"Green",25,1,4,25']
    sim.locales[sim.manager.id] = "sv-SE"
    january = list(options(latest, "exportmonth"))[1]
    file = (await sim.pick(sim.manager, "exportmonth", january, on=latest)).response
    head, *rows = csv.reader(sim.file(file).decode("utf-8-sig").splitlines(), delimiter=";")
    assert (file.attachments[0].filename, head[3]) == ("league-2026-01.csv", "Plats 2026-01-23")
    assert rows[1:] == [
        ["2", "Blue", "41", "3", "16", "16", "1", "24", "25"],
        ["3", "Green", "20", "2", "20", "20", "", "", ""],
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2", "'-2"),
        ("＝A1", "'＝A1"),
        ("a;=1+1", "a;'=1+1"),
        ("007", "'007"),
        ("1/2", "'1/2"),
        ('Anne-Marie "Ö", 李雷 😀', 'Anne-Marie "Ö", 李雷 😀'),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    file = as_csv(ENGLISH, MonthTable(date(2026, 1, 1), [], [Rank(1, 1, name, "", 25, {})]), ",")
    assert file.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(file.decode().splitlines()))[1] == ["1", cell, "25"]


@pytest.mark.parametrize(
    ("places", "named"), [((1, 2, 3, 3, 5), "ABCD"), ((1, 1, 1, 4), "ABC"), ((1,) * 7, "ABCDE")]
)
def test_those_who_share_a_medal_are_named_alike(places, named):
    ranks = [Rank(place, at, "ABCDEFG"[at], "", 9 - place, {}) for at, place in enumerate(places)]
    context = RenderContext(ENGLISH, {}, (), Now(0, 0))
    month = MonthTable(date(2026, 1, 1), [], ranks)
    for post in (views.table(context, month, None), views.crown(context, month, [])):
        assert "".join(re.findall(r"(\w)\W+\*\*\d\*\*", post.content)) == named
        assert ("… and 2 more." in post.content) == (len(places) == 7)
