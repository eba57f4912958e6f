"""A write fails alone, and a change stays owed to its chat until it has arrived."""

import asyncio

from bot.errors import Busy
from bot.storage.database import Database
from bot.storage.ratings import Ratings
from bot.strategy.cache import StrategyCache
from tests.support.sim_harness import controls, held, notice, options


async def confirmation(sim, person):
    menu = (await sim.slash(person, "data")).response
    await sim.press(person, "delete", on=menu)
    return menu


async def test_a_name_that_cannot_be_stored_costs_no_other_game_its_moves(sim, caplog):
    await sim.begin(sim.red)
    await sim.slash(sim.member("Odd", nick="a\ud800"), "solo")
    caplog.clear()
    await sim.press(sim.red, "hold", 2)
    assert (held(sim.board), sim.sql("SELECT held FROM games")) == ({2}, [(4,)])


async def test_a_redraw_stays_due_through_a_long_fault_and_a_busy_database(sim, monkeypatch):
    board = await sim.begin(sim.red, sim.blue)
    sim.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=6)
    await sim.wait(305)

    async def busy(*_):
        raise Busy

    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", busy)
        await sim.wait(30)
    assert not controls(board, "skip")
    await sim.wait(300)
    assert controls(board, "skip")


async def test_boards_are_redrawn_though_the_answer_to_a_deletion_is_lost(sim):
    board = await sim.begin(sim.red, sim.blue, sim.green)
    menu = await confirmation(sim, sim.red)
    for route in ("/interactions/*/callback", "/webhooks/*"):
        sim.env.inject_error("*", route, status=503, times=None)
    await sim.press(sim.red, "erase", on=menu)
    assert ("Red" in board.content, sim.on_turn()) == (False, sim.blue)


async def test_a_deletion_that_fails_says_how_far_it_came_and_one_that_began_is_finished(sim):
    await sim.play(on=await sim.begin(sim.red))
    board = await sim.begin(sim.red, sim.blue)
    fail = "CREATE TRIGGER t BEFORE {} BEGIN SELECT RAISE(ABORT, 'full'); END"
    sim.sql(fail.format("INSERT ON erasures"))
    menu = await confirmation(sim, sim.red)
    await sim.press(sim.red, "erase", on=menu)
    assert menu.content.startswith("You have left 1 game, but your data is not deleted")
    assert "Red left the game" in board.content

    sim.sql("DROP TRIGGER t")
    sim.sql(fail.format("UPDATE ON results"))
    await sim.press(sim.red, "erase", on=menu)
    assert "has begun" in menu.content
    sim.sql("DROP TRIGGER t")
    await sim.restart()
    await sim.wait(10)
    assert sim.sql("SELECT * FROM seats WHERE user_id = ?", sim.red.id) == []


async def test_only_a_channel_with_a_table_costs_anything(sim, monkeypatch):
    await sim.begin(sim.red)
    await sim.green.send(sim.channel, "chat")
    await sim.leave(sim.red)
    with monkeypatch.context() as patch:
        for way in ("read", "scan", "write"):
            patch.delattr(Database, way)
        await sim.green.delete(await sim.green.send(sim.channel, "chat"))
    await sim.wait(900)
    assert (sim.bot.tables.chatter, sim.bot.publisher._messages) == ({}, {})


async def test_a_hint_that_cannot_be_had_leaves_the_game_ranked(sim, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    await sim.restart(strategies=StrategyCache(tmp_path / "empty"))
    await sim.begin(sim.red)
    result = await sim.press(sim.red, "hint")
    assert "solver is not available" in notice(result)
    assert sim.sql("SELECT hinted FROM games") == [(0,)]


async def test_a_game_in_play_at_a_restart_is_in_memory_before_its_next_click(sim, monkeypatch):
    await sim.begin(sim.red, sim.blue)
    await sim.restart()
    monkeypatch.delattr(Database, "read")
    await sim.press(sim.red, "hold", 2)
    assert held(sim.board) == {2}


async def test_a_strike_is_confirmed_before_slow_ratings_are_rebuilt(sim, monkeypatch):
    await sim.play(on=await sim.begin(sim.red, sim.blue))
    menu = (await sim.slash(sim.moderator, "strike", player=sim.red)).response
    rebuild = Ratings.rebuild

    async def slowly(*arguments):
        await asyncio.sleep(65)
        await rebuild(*arguments)

    monkeypatch.setattr(Ratings, "rebuild", slowly)
    monkeypatch.setattr("cogs.strike.PATIENCE", 0)
    await sim.pick(sim.moderator, "strike", min(options(menu, "strike")), on=menu)
    assert ("is struck" in menu.content, len(sim.sql("SELECT * FROM ratings"))) == (True, 2)
    await sim.wait(70)
    assert sim.sql("SELECT * FROM ratings") == []
