"""Time zones as people type them."""

from datetime import timedelta

import pytest

from bot.chat.incoming import zones
from bot.errors import Refused
from bot.tables import calendar
from tests.support.sim_harness import controls, notice

HOUR, DAY = 3600, 86_400


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        *((each, "UTC+02:00") for each in ("GMT+2", "UTC+2", "+02:00", " utc + 2 ", "UTC+02:00")),
        ("UTC−3:30", "UTC-03:30"),
        ("EST", "America/New_York"),
        ("Zürich", "Europe/Zurich"),
        ("São Paulo", "America/Sao_Paulo"),
        ("İstanbul", "Europe/Istanbul"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_found_and_suggested_as_people_type_it(typed, stored):
    assert (zones.find(typed), stored in zones.suggest(typed)[:2]) == (stored, True)


@pytest.mark.parametrize("typed", ["UTC+25", "-13", "GMT-13", "+2:61", "2", "West", "Москва", ""])
def test_what_names_no_one_zone_is_refused(typed):
    with pytest.raises(Refused):
        zones.find(typed)


def test_an_offset_lies_on_the_side_that_people_mean():
    assert calendar.zone("UTC-03:30").utcoffset(None) == -timedelta(hours=3.5)


async def set_zone(sim, zone):
    return notice(await sim.manager.slash(sim.channel, "yahtzee-settings", timezone=zone))


async def test_the_reply_and_the_menus_have_the_servers_time(sim):
    await sim.wait(23 * HOUR)
    assert "`UTC+02:00`, where it is 01:00 now" in await set_zone(sim, "GMT+2")
    await sim.play(on=await sim.begin(sim.red))
    stats = await sim.details(sim.red)
    strikes = (await sim.slash(sim.moderator, "strike", player=sim.red)).response
    for (menu,) in (controls(stats, "game"), controls(strikes, "strike")):
        (line,) = menu["options"]
        assert (line["label"][:14], line["description"][:5]) == ("2 January 2026", "01:00")


@pytest.mark.parametrize("period", ["week", "month"])
async def test_new_games_count_after_the_zone_has_changed_in_a_running_day(sim, period):
    await sim.wait(20 * HOUR)
    await sim.slash(sim.blue, "daily")
    await set_zone(sim, "Tokyo")
    await sim.play(on=await sim.begin(sim.red))
    assert "🥇 Red" in (await sim.slash(sim.red, "leaderboard", period=period)).response.content
