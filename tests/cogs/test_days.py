"""The daily game in a server's time zone, and the post of its results."""

import pytest

from tests.support.saboteur import Blow
from tests.support.sim_harness import controls, dice, notice, options

HOUR, DAY = 3600, 86_400  # the simulator begins on Thursday, 1 January 2026, at midnight UTC


async def settings(sim, **options):
    return (await sim.manager.slash(sim.channel, "yahtzee-settings", **options)).response


async def daily(sim, person):
    return await sim.play(on=(await sim.slash(person, "daily")).response)


async def ranking(sim, **options):
    return (await sim.slash(sim.green, "leaderboard", ranking="daily", **options)).response


async def test_the_days_results_are_posted_once_at_the_servers_midnight(sim):
    said = await settings(sim, channel=sim.channel, timezone="europe/BERLIN")
    assert "Europe/Berlin" in said.content
    board = await daily(sim, sim.red)
    assert all(
        part in board.content
        for part in ("Place **1** of 1 so far", "Streak: 1 day", "The next opens")
    )
    await sim.slash(sim.blue, "daily")
    await sim.wait(23 * HOUR - 30)
    assert sim.messages() == []
    await sim.wait(40)
    await sim.restart()
    await sim.wait(2 * DAY)
    (post,) = sim.messages()
    assert all(
        part in post.content for part in ("1 January", "🥇 Red", "2 played", "perfect player")
    )
    assert ("week" in post.content, sim.pings()) == (False, [])
    assert "🎲 Red **52**" in notice(await sim.press(sim.red, "reviewday", on=post))
    assert "did not play" in notice(await sim.press(sim.green, "reviewday", on=post))
    assert "Round 1" in notice(await sim.press(sim.green, "daily", on=post))
    assert sim.sql("SELECT day FROM games WHERE host_id = ? ORDER BY id", sim.green.id)[-1] == (
        "2026-01-04",
    )


async def test_sundays_post_comes_after_a_night_offline_and_names_the_weeks_champion(sim):
    await daily(sim, sim.blue)
    await sim.wait(DAY)
    await daily(sim, sim.blue)
    await sim.wait(2 * DAY)
    assert sim.messages() == []
    await settings(sim, channel=sim.channel)
    await daily(sim, sim.red)
    sim.env.inject_error("POST", "/channels/*/messages", status=503)
    await sim.restart(down=DAY + HOUR)
    await sim.wait(70)
    (post,) = sim.messages()
    assert "Champion of the week: Blue" in post.content
    yesterday, week = await ranking(sim, period="yesterday"), await ranking(sim, period="last_week")
    assert ("4 January" in yesterday.content, "Blue" in yesterday.content) == (True, False)
    assert ("29 December – 4 January" in week.content, bool(controls(week, "daily"))) == (
        True,
        True,
    )


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "pago pago"])
async def test_a_new_zone_buys_no_attempt_reveals_no_dice_and_breaks_no_streak(sim, zone):
    await sim.wait(12 * HOUR)
    first = dice((await sim.slash(sim.blue, "daily")).response)
    board = await daily(sim, sim.red)
    await settings(sim, timezone=zone)
    await sim.wait(HOUR)
    assert "The next opens" in notice(await sim.slash(sim.red, "daily"))
    assert "stays closed" in notice(await sim.verify(sim.red, on=board))
    assert dice((await sim.slash(sim.green, "daily")).response) == first
    await sim.wait(23 * HOUR)
    assert "Streak: 2 days" in (await daily(sim, sim.red)).content


async def test_zones_are_suggested_a_lost_channel_is_shown_and_posts_can_be_stopped(sim):
    suggested = await sim.manager.autocomplete(sim.channel, "yahtzee-settings", "timezone", "new y")
    assert suggested[0]["value"] == "America/New_York"
    assert "do not know that time zone" in (await settings(sim, timezone="../etc")).content
    assert (
        "cannot post there"
        in (await settings(sim, channel=sim.channel_without("send_messages"))).content
    )
    await settings(sim, channel=sim.channel)
    await sim.slash(sim.red, "daily")
    sim.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await sim.wait(DAY + 30)
    said = await settings(sim)
    assert ("refused my last post" in said.content, sim.messages()) == (True, [])
    await sim.press(sim.manager, "noposts", on=said)
    assert "are not posted" in said.content


async def test_best_scores_can_leave_out_practice(sim):
    await sim.play(on=await sim.begin(sim.green))
    await sim.play(on=await sim.begin(sim.red, sim.blue))
    board = (await sim.slash(sim.red, "leaderboard", ranking="contested")).response
    assert ("Blue" in board.content, "Green" in board.content) == (True, False)


async def test_a_struck_game_leaves_the_daily_ranking_and_its_streak(sim):
    for person in (sim.red, sim.blue):
        await daily(sim, person)
    menu = (await sim.slash(sim.moderator, "strike", player=sim.red)).response
    await sim.pick(sim.moderator, "strike", *options(menu, "strike"), on=menu)
    shown = (await sim.slash(sim.red, "leaderboard", ranking="daily")).response.content
    assert ("Blue ·" in shown, "Red ·" in shown, "Streak" in shown) == (True, False, False)
    assert "Place **1** of 1" in notice(await sim.slash(sim.blue, "daily"))


async def test_a_post_that_is_cut_off_by_a_kill_is_sent_again_under_its_nonce(sim, saboteur):
    await settings(sim, channel=sim.channel)
    await sim.wait(DAY - 10)
    await sim.slash(sim.red, "daily")
    saboteur.at_call = lambda method, path, body: Blow.KILL_AFTER if "nonce" in body else None
    await sim.wait(20)
    saboteur.at_call = lambda *_: None
    await saboteur.revive()
    await sim.wait(10)
    (post,) = sim.messages()
    assert sim.sql("SELECT message_id FROM daily_games") == [(post.id,)]


async def test_closing_a_day_a_second_time_does_not_bring_its_post_back(sim):
    await settings(sim, channel=sim.channel)
    await sim.slash(sim.red, "daily")
    await sim.wait(DAY + 10)
    await sim.moderator.delete(sim.messages()[0])
    sim.sql("INSERT INTO jobs (kind, key) VALUES ('close_day', '[1]')")
    await sim.restart()
    await sim.wait(10)
    assert (sim.messages(), sim.sql("SELECT * FROM jobs")) == ([], [])
