"""Each release was stopped in mid-play. Today's code finishes its games, by their old buttons.

`stopped-N.sql` is the database of schema version N, and `stopped-N.json` what the chat showed then.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.sim_harness import alt_text, controls, dice, held, notice

HERE = Path(__file__).parent
DAY = 86_400
both = pytest.mark.parametrize("version", [1, 6])
second = pytest.mark.parametrize("version", [6])


@pytest.fixture
async def old(sim, version, tmp_path):
    """The old messages and their channels, by name, with the upgraded bot running."""
    names = ("lobby", "turn", "challenge", "chat", "party")  # in this order, for the same ids
    channels = {name: sim.guild.create_text_channel(name) for name in names}
    sim.chats.add(channels["chat"].id)
    shown = json.loads((HERE / f"stopped-{version}.json").read_text(encoding="utf-8"))
    messages = {name: sim.put_in_chat(**fields) for name, fields in shown.items()}
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((HERE / f"stopped-{version}.sql").read_text(encoding="utf-8"))
    await sim.restart(down=600, database_path=tmp_path / "old.db")
    return SimpleNamespace(messages=messages, channels=channels)


async def finish(sim, board):
    """Play on to the result, and have the whole game checked against its secret."""
    first = sim.on_turn(board)
    board = await sim.play(on=board)
    assert "✅" in notice(await sim.verify(first, on=board))
    return alt_text(board)


@both
async def test_a_lobby_keeps_its_seats_and_is_played(sim, old):
    board = old.messages["lobby"]
    await sim.press(sim.green, "join", on=board)
    await sim.press(sim.red, "begin", on=board)
    assert board.attachments[0].description.startswith("Scorecard of Red, Blue, Green (Yams).")
    assert "(Yams)" in await finish(sim, board)


@both
async def test_a_turn_keeps_its_dice_and_its_one_ping(sim, old):
    board, ping = old.messages["turn"], old.messages["ping"]
    before = dice(board)
    await sim.wait(30)
    await sim.press(sim.blue, "hold", 3, on=board)
    assert (dice(board), held(board), sim.pings()) == (before, {1, 3}, [])
    board = await sim.play(1, on=board)
    assert ping.id not in [each.id for each in sim.messages(old.channels["turn"])]
    await finish(sim, board)
    assert sim.sql("SELECT count(*) FROM ratings") == [(2,)]


@both
async def test_a_solo_game_goes_on_against_its_computer(sim, old):
    result = await finish(sim, old.messages["solo"])
    assert ("Green" in result, "Easy" in result) == (True, True)


@both
async def test_a_daily_game_is_finished_and_its_day_keeps_its_dice(sim, old, version):
    board = await sim.play(on=old.messages["daily"])
    assert "Place **1** of 1 so far" in board.content
    await sim.slash(sim.blue, "daily")
    assert sim.sql("SELECT count(*), count(DISTINCT secret) FROM games WHERE day") == [(2, 1)]
    assert "stays closed" in notice(await sim.verify(sim.red, on=board))
    await sim.wait(DAY)
    assert "✅" in notice(await sim.verify(sim.red, on=board))
    posts = ["🥇 Red" in each.content for each in sim.messages()]
    assert posts == ([] if version == 1 else [True])  # the first release had no posts


@both
async def test_an_attempt_at_the_daily_game_still_counts_after_a_deletion(sim, old):
    await sim.click(sim.red, sim.snapshot(old.messages["daily"]), "yz:erase")
    assert "have had today's attempt" in notice(await sim.slash(sim.red, "daily"))


async def test_the_first_releases_finished_games_are_judged_in_the_background(sim, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((HERE / "database-1.sql").read_text(encoding="utf-8"))
    await sim.restart(down=600, database_path=tmp_path / "old.db")
    await sim.wait(10)
    chose = "SELECT 1 FROM moves WHERE (game_id, seat, act) = (r.game_id, r.seat, 'score')"
    judged = sim.sql(f"SELECT judged > 0, (lost NOT NULL) = EXISTS ({chose}) FROM results AS r")
    assert judged == [(1, 1)] * 4


@both
async def test_old_games_get_their_mode_and_their_mistakes(sim, version, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((HERE / f"database-{version}.sql").read_text(encoding="utf-8"))
        connection.execute("UPDATE games SET due_at = NULL")
        connection.commit()
    await sim.restart(database_path=tmp_path / "old.db")
    await sim.wait(10)
    modes = sim.sql("SELECT DISTINCT mode, kind FROM results JOIN games ON id = game_id")
    assert (len(modes), all(mode == kind for mode, kind in modes)) == (2, True)
    # Only a game of several is left, to be looked over for gambles once the chances are there.
    assert sim.sql("SELECT kind, key FROM jobs WHERE kind LIKE 'judge%'") == sim.sql(
        "SELECT 'judge', '[' || game_id || ']' FROM results JOIN seats USING (game_id)"
        " WHERE seats.seat = 1 GROUP BY game_id ORDER BY game_id DESC"
    )
    alone = "SELECT game_id FROM results JOIN games ON id = game_id WHERE event_id AND lost > 1"
    assert set(sim.sql(alone)) <= set(sim.sql("SELECT game_id FROM mistakes")) > set()


@second
async def test_a_challenge_is_accepted_and_played(sim, old):
    board = old.messages["challenge"]
    await sim.press(sim.blue, "accept", on=board)
    assert "(Yacht)" in await finish(sim, board)


@second
async def test_a_game_in_a_chat_is_played_with_no_call_to_its_channel(sim, old):
    assert "(Kniffel)" in await finish(sim, old.messages["chat"])
    channel = f"/channels/{old.channels['chat'].id}"
    assert [call for call in sim.env.http_requests if call.path.startswith(channel)] == []


@second
async def test_a_party_plays_both_its_games_and_gives_its_title(sim, old):
    message, channel = old.messages["party"], old.channels["party"]
    for name in ("Red", "Blue"):
        await sim.play(on=old.messages[f"party of {name}"])
    await sim.wait(75)
    assert ("game 2 of 2" in message.content, sim.pings()) == (True, [sim.red.id, sim.blue.id])
    call = sim.messages(channel)[-1]
    await sim.play(1, on=(await sim.press(sim.blue, "play", on=call)).response)
    await sim.wait(610)
    assert ("🏆" in message.content, controls(message, "endparty")) == (True, [])
    assert len(sim.messages(channel)) == 2
    assert sim.sql("SELECT count(DISTINCT party_id) FROM titles") == [(1,)]
