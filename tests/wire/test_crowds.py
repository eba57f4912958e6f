"""Parties and the daily game on the wire. The `crowds` benchmark runs them at full size."""

import asyncio
import signal

from bot.chat.incoming import overload
from tests.support import crowds
from tests.support.sim_harness import on_turn
from tests.support.stand_in import SLOW_UPLOAD
from tests.support.wire_harness import Table, answer_to, until


async def test_a_party_survives_a_kill_and_a_crowd_opens_one_day(wire):
    await wire.start(module="tests.support.hurried")
    night = await crowds.party_with_a_kill(wire, people=12, pause=0.02)
    assert night.lost == 0
    assert wire.discord.errors.keys() <= {SLOW_UPLOAD}
    assert wire.sql("SELECT count(*), min(rounds) FROM games") == [(12, 13)]
    assert "… and 7 more." in night.message["content"]
    asked = await crowds.rush_for_the_daily_game(wire, people=30, seconds=0)
    assert all(each.answer for each in asked)
    await until(lambda: wire.sql("SELECT count(*) FROM games WHERE day") == [(30,)])
    assert wire.sql("SELECT count(DISTINCT secret) FROM games WHERE day") == [(1,)]


async def test_in_a_group_dm_a_click_refreshes_the_party_also_after_a_restart(wire):
    wire.discord.places = {1: "group"}
    await wire.start(module="tests.support.hurried")
    chat, messages = Table(wire, 1), wire.discord.messages
    party_id = int((await chat.slash("party"))["id"])
    await chat.click("score", seen=await chat.click("play", seen=messages[party_id], by=11), by=11)
    await until(lambda: "1/13" in messages[party_id]["content"])
    await wire.stop()
    await wire.start(module="tests.support.hurried")
    await chat.click("play", seen=messages[party_id], by=12)
    await until(lambda: "player12" in messages[party_id]["content"])
    await until(lambda: on_turn(chat.board) == "player12")
    assert chat.board["flags"]
    question = await chat.click("endparty", seen=messages[party_id], by=11)
    await chat.click("endparty", seen=question, by=11)
    await until(lambda: party_id not in messages)
    assert [bool(each["attachments"]) for each in messages.values() if not each["flags"]] == [True]
    assert [route for route in wire.discord.calls if "/channels/" in route] == []


async def test_a_slow_ranking_is_announced_in_time_and_then_filled_in(wire):
    await wire.start(module="tests.support.hurried")
    chat, messages = Table(wire, 1), wire.discord.messages
    waiting = await chat.slash("leaderboard")
    board_id = int(waiting["id"])
    assert (waiting["content"], waiting["flags"]) == ("", 0)
    await until(lambda: "Best score" in messages[board_id]["content"])
    measures = {"custom_id": "yz:measure:11:yahtzee:best:all", "type": 3, "options": []}
    assert await chat.click(measures, "wins", seen=messages[board_id], by=11) is None
    await until(lambda: "**Most wins**" in messages[board_id]["content"])


async def test_a_bot_that_has_fallen_behind_refuses_the_surplus_and_saves_none_of_it(wire):
    await wire.start()
    tables = [await wire.table() for _ in range(overload.CROWD + 10)]
    wire.bot.send_signal(signal.SIGSTOP)
    clicks = [await table.send("hold") for table in tables]
    await asyncio.sleep(overload.OLDEST + 0.1)
    wire.bot.send_signal(signal.SIGCONT)
    answers = await asyncio.gather(*map(answer_to, clicks))
    refused = [table for table, answer in zip(tables, answers, strict=True) if answer["flags"]]
    assert 0 < len(refused) < len(tables)
    assert all("Try again" in answer["content"] for answer in answers if answer["flags"])
    assert wire.sql("SELECT count(*) FROM games WHERE NOT held") == [(len(refused),)]
    assert all(table.shows_what_is_stored() for table in tables)
    assert not (await refused[0].click("hold"))["flags"]
    assert wire.log.count("Some are refused") == 1
