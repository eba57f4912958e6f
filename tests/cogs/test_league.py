"""A league's plan, and its nights from their announcement to their opening."""

import pytest

from bot.chat.views import league as views
from bot.locales import ENGLISH
from bot.rules import VARIANTS
from bot.tables.parties import Party
from tests.support.seasons import league, night, score, seconds_to, start, stop, told, until
from tests.support.sim_harness import actions, controls, notice, said

FRIDAY = 1767384000
"""2 January at 20:00 UTC."""


def opened(sim):
    return [
        int(at) for (at,) in sim.sql("SELECT starts_at FROM parties WHERE starts_at ORDER BY 1")
    ]


async def test_a_night_is_announced_opens_by_itself_and_pings_once(sim):
    players = sim.guild.create_role("Players", mentionable=True)
    plan = await start(sim, ping=players)
    assert (plan.ephemeral, f"<t:{FRIDAY}:F>" in said(plan)) == (True, True)
    await until(sim, "01-02 18:59")
    assert sim.messages() == []
    await until(sim, "01-02 19:00")
    (announcement,) = sim.messages()
    await sim.press(sim.red, "remind", on=announcement)
    await sim.press(sim.red, "remind", on=announcement)
    undo = (await sim.press(sim.blue, "remind", on=announcement)).response
    await sim.press(sim.blue, "remind", on=undo)
    await until(sim, "01-02 20:00")
    await sim.restart()
    await sim.wait(10)
    _, message, call = sim.messages()
    assert ("League night" in said(message), actions(call)) == (True, ["play"])
    assert sim.pings() == [players.id, sim.red.id]
    assert "has begun" in notice(await sim.press(sim.green, "remind", on=announcement))


async def test_the_podium_is_followed_by_the_table_and_the_announcement_goes(sim):
    await start(sim)
    await night(sim, "01-02", {sim.red: 6, sim.blue: 5})
    podium, table = sim.messages()
    assert ("Red wins" in said(podium), "January 2026" in said(table)) == (True, True)
    assert (len(table.attachments), sim.pings()) == (1, [])
    assert f"Next night: <t:{FRIDAY + 7 * 86400}:F>" in said(table)
    assert "night is over" in notice(await sim.press(sim.green, "play", on=podium))


async def test_a_night_that_nobody_plays_has_no_table(sim):
    await start(sim)
    assert "Nobody played" in said(await night(sim, "01-02", {}))


async def test_a_members_party_cannot_block_a_night_and_a_member_cannot_end_one(sim):
    await start(sim)
    await until(sim, "01-02 19:50")
    own = (await sim.slash(sim.red, "party", minutes=60)).response
    await until(sim, "01-02 20:00")
    (message,) = told(sim, "🎉 **League night**")
    assert "organiser" in notice(await sim.press(sim.red, "endparty", on=message))
    assert "league night" not in notice(await sim.slash(sim.red, "end"))
    assert "league night" in notice(await sim.slash(sim.moderator, "end"))
    await score(sim, sim.blue, own, 6)
    await sim.wait(610)
    assert "running here already" in notice(await sim.slash(sim.green, "party"))


@pytest.mark.parametrize(
    ("back", "nights"), [("01-02 20:55", 1), ("01-02 21:05", 0), ("01-09 20:30", 1)]
)
async def test_a_night_that_was_missed_by_over_an_hour_is_dropped(sim, back, nights):
    await start(sim)
    await until(sim, "01-02 19:00")
    await sim.restart(down=seconds_to(sim, back))
    await sim.wait(20)
    assert len(told(sim, "🎉 **League night**")) == len(opened(sim)) == nights
    assert len(told(sim, "2 January is off")) == (back != "01-02 20:55")


async def test_a_night_that_an_outage_broke_into_opens_no_further_game_at_dawn(sim):
    await start(sim, games=3)
    await until(sim, "01-02 20:00")
    await score(sim, sim.red, sim.messages()[-1], 6)
    await sim.restart(down=9 * 3600)
    await sim.wait(620)
    assert (sim.sql("SELECT number FROM party_games"), sim.pings()) == ([(1,)], [])
    assert "Red **25**" in said(sim.messages()[-1])


async def test_a_skipped_night_is_off_and_the_next_one_comes(sim):
    plan = await start(sim)
    seen = sim.snapshot(plan)
    await until(sim, "01-02 19:10")
    (announcement,) = sim.messages()
    button = sim.snapshot(announcement)
    await sim.press(sim.manager, "skipnight", on=plan)
    assert (f"<t:{FRIDAY + 7 * 86400}:F>" in said(plan), "is off" in said(announcement)) == (
        True,
    ) * 2
    assert "is off" in notice(await sim.click(sim.red, button, "remind"))
    await sim.press(sim.manager, "skipnight", on=plan)
    assert actions(announcement) == ["remind"]
    await sim.press(sim.manager, "skipnight", on=plan)
    await until(sim, "01-09 20:00")
    assert opened(sim) == [FRIDAY + 7 * 86400]
    assert "has begun or was moved" in notice(await sim.click(sim.manager, seen, "skipnight"))


async def test_a_stopped_league_is_silent_until_it_starts_again(sim):
    plan = await start(sim)
    await night(sim, "01-02", {sim.red: 6})
    plan = await stop(sim, sim.manager, plan)
    await until(sim, "02-02 12:00")
    assert (len(sim.messages()), "stopped" in notice(await league(sim))) == (2, True)
    await sim.press(sim.manager, "stopleague", on=plan)
    await until(sim, "02-06 20:00")
    assert opened(sim) == [FRIDAY, FRIDAY + 35 * 86400]


async def test_a_new_zone_moves_the_night_and_one_option_leaves_the_others(sim):
    await start(sim, games=2)
    plan = notice(await league(sim, minutes=15))
    await sim.manager.slash(sim.channel, "yahtzee-settings", timezone="Asia/Tokyo")
    assert ("Yacht · 2 games · 15 min" in plan, "Friday at 20:00" in plan) == (True, True)
    await until(sim, "01-02 11:00")
    assert opened(sim) == [FRIDAY - 9 * 3600]


async def test_an_announced_night_follows_its_time_and_its_channel(sim):
    await start(sim)
    await until(sim, "01-02 19:10")
    await league(sim, time="20:15")
    (announcement,) = sim.messages()
    assert f"<t:{FRIDAY + 900}:R>" in said(announcement)
    await sim.press(sim.red, "remind", on=announcement)
    other = sim.guild.create_text_channel("league")
    await league(sim, channel=other)
    await until(sim, "01-02 20:15")
    assert (sim.messages(), len(sim.messages(other)), sim.pings()) == ([], 3, [sim.red.id])


@pytest.mark.parametrize("skipped", [False, True])
async def test_a_later_time_or_another_zone_brings_no_second_night_that_day(sim, skipped):
    plan = await start(sim)
    if skipped:
        await sim.press(sim.manager, "skipnight", on=plan)
    await until(sim, "01-02 20:15")
    assert f"<t:{FRIDAY + 7 * 86400 + 3600}:F>" in notice(await league(sim, time="21:00"))
    await sim.manager.slash(sim.channel, "yahtzee-settings", timezone="America/New_York")
    await until(sim, "01-03 12:00")
    assert opened(sim) == [FRIDAY] * (not skipped)


async def test_a_night_can_begin_this_minute_but_only_once(sim):
    plan = await start(sim, day="thursday", time="0:00")
    await sim.press(sim.manager, "stopleague", on=await stop(sim, sim.manager, plan))
    await league(sim, games=2)
    await sim.wait(10)
    assert (len(opened(sim)), len(controls(sim.messages()[-1], "play"))) == (1, 1)


async def test_what_the_command_refuses_changes_nothing(sim):
    assert "To start one" in notice(await league(sim))
    assert "both a day and a time" in notice(await league(sim, day="monday"))
    assert "“25h” is no time" in notice(await league(sim, day="monday", time="25h"))
    assert "no such house rules" in said(await start(sim, variant="house"))
    assert sim.sql("SELECT * FROM leagues") == []
    seen = sim.snapshot(await start(sim))
    for action in ("skipnight", "askstop", "yz:stopleague:1", "yz:noping", "export"):
        assert "Manage Server" in notice(await sim.click(sim.red, seen, action))


async def test_a_channel_that_is_closed_to_the_bot_is_named_and_costs_no_call(sim):
    closed = sim.channel_without("send_messages")
    assert "cannot post there" in said(await start(sim, channel=closed))
    await until(sim, "01-02 20:10")
    assert not [call for call in sim.env.http_requests if str(closed.id) in call.path]
    await league(sim, channel=sim.channel)
    await until(sim, "01-09 20:00")
    assert opened(sim) == [FRIDAY + 7 * 86400]


async def test_a_night_whose_message_could_not_be_sent_for_hours_stays_unsent(sim):
    await start(sim)
    await until(sim, "01-02 19:59")
    sim.env.inject_error("POST", "/channels/*", status=503, times=None)
    await sim.wait(70)
    sim.backend.faults.clear()
    await sim.restart(down=9 * 3600)
    await sim.wait(10)
    assert (opened(sim), sim.messages()) == ([FRIDAY], [])


def test_everyone_is_pinged_by_its_own_word():
    party = Party(1, 77, 1, None, 0, "en", VARIANTS["yacht"], 1, 10)
    (call,) = views.calls(ENGLISH, party, 77, [5])
    assert (call.content.split()[-2:], call.everyone, call.role) == (
        ["<@5>", "@everyone"],
        True,
        None,
    )
