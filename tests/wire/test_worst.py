"""Discord at its worst: each open point read the worse way, and the refusals that it documents."""

import asyncio

from tests.support.sim_harness import controls, dice, held, on_turn
from tests.support.stand_in import Worse
from tests.support.wire_harness import Table, until

TEXT, THREAD, VOICE, SOLO = 1, 2, 3, 4


async def play_out(table):
    while table.playing:
        await until(table.shows_what_is_stored, 10)
        seen = table.board
        await table.send("score")
        await until(lambda seen=seen: controls(table.board, "score") != controls(seen, "score"), 10)


async def game_with_a_skip(wire, channel_id):
    table = Table(wire, channel_id)
    await table.begin()
    await until(lambda: table.playing)
    (waiting,) = [each for each in table.players if f"player{each}" != on_turn(table.board)]
    if channel_id == THREAD:
        wire.discord.archived.add(THREAD)
    await table.send("hold")
    await until(lambda: held(table.board) == {0}, 10)
    await until(lambda: controls(table.board, "skip"), 10)
    await table.send("skip", by=waiting)
    await until(lambda: "was skipped" in table.board["content"], 10)
    await play_out(table)
    assert " win" in table.board["content"]


async def solo_game(wire):
    table = Table(wire, SOLO)
    await table.slash("solo")
    await until(lambda: SOLO in wire.discord.boards)
    await table.click("hold")
    await until(lambda: held(table.board) == {0} and table.board["attachments"], 10)
    while table.playing:
        seen = table.board
        await table.send("score")
        await until(lambda seen=seen: table.board["content"] != seen["content"], 10)
    assert table.board["attachments"][0]["filename"].startswith("scorecard-13")


async def test_a_table_a_skip_and_a_solo_game_are_played_under_each_reading_and_all(wire):
    await wire.start(module="tests.support.hurried")
    wire.discord.voice.add(VOICE)
    place = {
        Worse.ARCHIVED_THREADS_REFUSE_CLICKS: [THREAD],
        Worse.VOICE_CHAT_NEEDS_CONNECT: [VOICE],
        ~Worse(0): [TEXT, THREAD, VOICE],
    }
    games = 0
    for wire.discord.worse in (*Worse, ~Worse(0)):
        wire.discord.boards.clear()
        channels = place.get(wire.discord.worse, [TEXT])
        await asyncio.gather(solo_game(wire), *(game_with_a_skip(wire, each) for each in channels))
        games += 1 + len(channels)
    assert wire.sql("SELECT phase, count(*) FROM games GROUP BY phase") == [("finished", games)]
    assert {50005, 50083, 50001} <= wire.discord.errors.keys()


async def test_a_deleted_emoji_gives_digits_at_once_and_then_a_new_upload(wire):
    discord = wire.discord
    await wire.start(module="tests.support.hurried")
    table = await wire.table()
    faces = dice(table.board)
    discord.emojis[:] = [each for each in discord.emojis if each["name"] != f"die_{faces[1]}"]
    await table.click("hold")
    assert [each["label"] for each in controls(table.board, "hold")] == list(map(str, faces))
    await until(lambda: len(discord.emojis) == 12)
    assert discord.errors.pop(50035) == 1
    await until(
        lambda: controls(table.board, "skip") and "emoji" in controls(table.board, "hold")[1]
    )


async def test_a_rationed_old_board_is_replaced_and_a_file_too_large_is_explained(wire):
    discord = wire.discord
    await wire.start(module="tests.support.hurried")
    discord.age = 7200
    table = Table(wire, TEXT)
    old = await table.slash("start")
    discord.age = 0
    discord.rationed.add(int(old["id"]))
    question = await table.slash("leave")
    await table.click("quit", seen=question, by=table.players[0])
    await until(lambda: "cancelled" in table.board["content"])
    assert (table.board["id"] != old["id"], discord.errors[30046]) == (True, 1)

    discord.upload_limit = 100
    await table.click("download", seen=await table.slash("data"), by=table.players[0])
    await until(lambda: "larger than Discord allows" in str(discord.messages))
