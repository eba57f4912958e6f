"""Time is monotonic, and stands still only for the servers that cannot play."""

import datetime
import re

import discord
import pytest

from tests.support.sim_harness import controls, dice, notice

HOUR, DAY = 3600, 86_400


def set_clock(sim, seconds):
    sim.bot.clock.wall.system_time = lambda: sim.env.now() + datetime.timedelta(seconds=seconds)


def seconds_left(sim, board):
    return int(re.search(r"<t:(\d+):R>", board.content)[1]) - sim.env.now().timestamp()


@pytest.mark.parametrize("step", [-HOUR, 365 * DAY])
async def test_the_tick_neither_stalls_nor_races_when_the_clock_is_set(sim, monkeypatch, step):
    ticks = []
    monkeypatch.setattr(sim.bot.publisher, "retry", lambda: ticks.append(sim.env.now()))
    monkeypatch.setattr(
        discord.utils, "utcnow", lambda: sim.env.now() + datetime.timedelta(seconds=step)
    )
    set_clock(sim, step)
    await sim.env.advance_time(100)
    assert len(ticks) == 20


@pytest.mark.parametrize("step", [-HOUR, DAY, 365 * DAY])
async def test_a_turn_lasts_its_five_minutes_however_the_clock_is_set(sim, step):
    board = await sim.begin(sim.red, sim.blue)
    set_clock(sim, step)
    await sim.wait(290)
    assert (sim.pings(), controls(board, "skip")) == ([sim.red.id], [])
    ((alive_at,),) = sim.sql("SELECT value FROM facts WHERE name = 'alive_at'")
    assert alive_at == pytest.approx(sim.env.now().timestamp() + step, abs=20)
    set_clock(sim, 0)
    await sim.wait(20)
    assert controls(board, "skip")


@pytest.mark.parametrize(("step", "lasting"), [(DAY, 20), (365 * DAY, 50)])
async def test_a_clock_that_runs_ahead_and_is_corrected_leaves_the_day_its_one_secret(
    sim, step, lasting
):
    await sim.wait(HOUR)
    board = (await sim.slash(sim.red, "daily")).response
    set_clock(sim, step)
    await sim.env.advance_time(lasting)
    set_clock(sim, 0)
    await sim.env.advance_time(70)
    assert dice((await sim.slash(sim.blue, "daily")).response) == dice(board)
    await sim.pick(sim.red, "score", "chance", on=board)
    assert "Round 2" in board.content
    assert sim.sql("SELECT count(DISTINCT secret) FROM games") == [(1,)]


async def drop_the_gateway(sim):
    sim.bot.dispatch("shard_disconnect", 0)
    sim.bot.dispatch("shard_resumed", 0)
    await sim.env.advance_time(70)


async def test_discords_time_outranks_a_wrong_year_however_long_that_lasts(sim):
    await sim.slash(sim.red, "daily")
    set_clock(sim, 365 * DAY)
    await drop_the_gateway(sim)
    assert sim.sql("SELECT over FROM events") == [(0,)]
    assert "<t:1767312000:" in notice(await sim.slash(sim.blue, "daily"))  # on 2 January 2026


async def test_a_machine_that_slept_through_midnight_closes_the_day_with_no_click(sim):
    await sim.slash(sim.red, "daily")
    sim.backend.advance_clock(DAY)
    sim.bot.clock.wall._offset -= DAY  # monotonic time has slept too
    await drop_the_gateway(sim)
    assert sim.sql("SELECT over FROM events") == [(1,)]


@pytest.mark.parametrize("wrong_by", [DAY, 365 * DAY, -3 * DAY])
@pytest.mark.parametrize("clicked", [False, True])
async def test_a_start_with_a_wrong_date_closes_no_day_deals_none_and_excuses_none(
    sim, monkeypatch, wrong_by, clicked
):
    board = (await sim.slash(sim.red, "daily")).response
    with monkeypatch.context() as patch:
        wrong = datetime.timedelta(seconds=wrong_by)
        patch.setattr(discord.utils, "utcnow", lambda: sim.env.now() + wrong)
        await sim.restart()
    sim.sql("UPDATE games SET due_at = 0")
    await sim.env.advance_time(90)
    if clicked:
        assert dice((await sim.slash(sim.blue, "daily")).response) == dice(board)
    set_clock(sim, 0)
    await sim.env.advance_time(100)
    assert sim.sql("SELECT DISTINCT over, phase FROM events, games") == [(0, "playing")]
    assert sim.sql("SELECT * FROM outages") == []
    await sim.wait(DAY)
    assert sim.sql("SELECT over FROM events") == [(1,)]


async def test_after_two_hours_down_the_board_shows_the_true_deadline(sim):
    board = await sim.begin(sim.red, sim.blue)
    await sim.wait(60)
    await sim.restart(down=2 * HOUR)
    await sim.wait(10)
    assert seconds_left(sim, board) == pytest.approx(230, abs=16)


@pytest.mark.parametrize("cause", ["unavailable", "shard"])
async def test_only_a_server_that_cannot_play_has_its_clock_stopped(sim, cause, monkeypatch):
    far = sim.env.create_guild()
    one, two, channel = sim.member("A", far), sim.member("B", far), far.create_text_channel("c")
    here, there = await sim.begin(sim.red, sim.blue), await sim.begin(one, two, channel=channel)
    with monkeypatch.context() as patch:
        if cause == "shard":
            patch.setattr(
                discord.Guild, "shard_id", property(lambda guild: int(guild.id == far.id))
            )
        else:
            patch.setattr(sim.bot.get_guild(far.id), "unavailable", True)
        await sim.wait(65 * 60)
    assert ("forfeits." in here.content, sim.pings()) == (True, [sim.red.id])
    await sim.wait(20)
    assert seconds_left(sim, there) == pytest.approx(280, abs=11)
    await sim.restart()
    await sim.wait(250)
    assert not controls(there, "skip")
    await sim.wait(60)
    assert controls(there, "skip")


@pytest.mark.parametrize("cut_off", [(0, 3500), (400, 4000)], ids=["warning", "closing"])
async def test_nobody_forfeits_whom_the_bot_could_not_reach(sim, cut_off):
    await sim.begin(sim.red, sim.blue)
    await sim.wait(cut_off[0])
    sim.shut_out()
    await sim.wait(cut_off[1])
    sim.backend.faults.clear()
    await sim.wait(200)
    assert sim.sql("SELECT phase, (SELECT count(*) FROM results) FROM games") == [("expired", 0)]


async def test_one_person_against_a_computer_is_shown_the_forfeit_beforehand(sim):
    board = (await sim.slash(sim.red, "start")).response
    await sim.pick(sim.red, "computer", "easy")
    await sim.press(sim.red, "begin")
    assert "<t:" not in board.content
    await sim.wait(600)
    assert "Red forfeits" in board.content
    assert seconds_left(sim, board) == pytest.approx(HOUR - 600, abs=1)
    await sim.wait(HOUR)
    assert "Red did not come back and forfeits" in board.content


async def test_a_practice_game_only_says_when_it_closes(sim):
    board = await sim.begin(sim.red)
    await sim.wait(600)
    assert ("Closes" in board.content, "forfeit" in board.content) == (True, False)
