"""What the bot owes a chat outlasts faults, restarts and crowds."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.errors import StorageError
from bot.jobs import judging
from bot.sessions import events
from bot.storage.database import Database
from bot.storage.days import DayStore
from bot.storage.games import Games
from bot.storage.parties import PartyStore
from tests.support.saboteur import Blow
from tests.support.sim_harness import controls, notice, options

HOUR, DAY = 3600, 86_400
SEND = "/channels/*/messages"


async def party(sim, *people, **how):
    message = (await sim.slash(sim.red, "party", **how)).response
    return message, [(await sim.press(each, "play", on=message)).response for each in people]


def calls(sim, method):
    return [
        each
        for each in sim.env.http_requests
        if each.method == method and "/channels/" in each.path
    ]


async def full(*_):
    raise StorageError("database or disk is full")


@pytest.mark.parametrize("writes_before", range(5))
async def test_a_card_begun_as_the_party_ends_is_refused_or_closed_with_the_rest(
    sim, monkeypatch, writes_before
):
    message, _ = await party(sim, sim.blue)
    question = (await sim.press(sim.red, "endparty", on=message)).response
    admit, write, written = PartyStore.admit, Database.write, asyncio.Semaphore(0)

    async def counted(*arguments):
        result = await write(*arguments)
        written.release()
        return result

    async def late(*arguments):
        for _ in range(writes_before):
            await written.acquire()
        await admit(*arguments)

    monkeypatch.setattr(Database, "write", counted)
    monkeypatch.setattr(PartyStore, "admit", late)
    play = sim.send_click(sim.green, sim.snapshot(message), "play")
    await sim.click(sim.red, sim.snapshot(question), "endparty")
    assert sim.sql(
        "SELECT over, (SELECT count(*) FROM games WHERE phase = 'playing') FROM events"
    ) == [(1, 0)]
    assert "party is over" in notice(play) or "You scored 0" in notice(play)


async def test_a_card_that_is_stored_after_the_party_has_closed_is_refused(sim, monkeypatch):
    message, _ = await party(sim, sim.blue)
    admit = PartyStore.admit

    async def late(store, game, now, table):
        await sim.bot.queue.wait_for(await store.end(game.party.id, now))
        await admit(store, game, now, table)

    monkeypatch.setattr(PartyStore, "admit", late)
    assert "party is over" in notice(await sim.press(sim.green, "play", on=message))
    assert sim.sql("SELECT phase FROM games") == [("finished",)]


async def test_a_relaxed_ping_outlasts_a_fault_and_a_restart(sim):
    await sim.begin(sim.red, sim.blue, pace="relaxed")
    sim.env.inject_error("*", "/channels/*", status=503, times=None)
    await sim.play(1)
    await sim.wait(600)
    sim.backend.faults.clear()
    await sim.restart()
    await sim.wait(HOUR)
    assert [sim.blue.mention in each.content for each in sim.messages()] == [True]


async def test_a_ping_whose_turn_has_passed_is_not_sent_late(sim, saboteur):
    await sim.begin(sim.red, sim.blue, sim.green, pace="relaxed")
    sim.env.inject_error("POST", SEND, status=503, times=2)
    await sim.play(2)
    await sim.wait(60)
    assert [sim.green.mention in each.content for each in sim.messages()] == [True]
    assert sum(sim.green.mention in each for each in saboteur.posted) == 1


@pytest.mark.parametrize("blow", [Blow.KILL, Blow.KILL_AFTER])
async def test_a_rematch_has_one_board_after_a_kill_around_its_answer(sim, saboteur, blow):
    await sim.begin(sim.red, sim.blue)
    await sim.leave(sim.blue)
    saboteur.at_call = lambda method, path, body: blow if "callback" in path else None
    await sim.press(sim.red, "rematch")
    saboteur.at_call = lambda *_: None
    await saboteur.revive()
    await sim.wait(10)
    _, challenge = sim.messages()
    await sim.press(sim.blue, "accept", on=challenge)
    assert (len(saboteur.posted), "Round 1" in challenge.content) == (2, True)


@pytest.mark.parametrize(("blow", "phase"), [(Blow.KILL, "ended"), (Blow.KILL_AFTER, "lobby")])
async def test_in_a_chat_a_lobby_stays_after_a_kill_only_if_it_was_shown(
    sim, saboteur, blow, phase
):
    sim.chats.add(sim.channel.id)
    saboteur.at_call = lambda method, path, body: blow if "callback" in path else None
    await sim.slash(sim.red, "start")
    await saboteur.revive()
    await sim.wait(10)
    assert (sim.sql("SELECT phase FROM games"), sim.sql("SELECT * FROM jobs")) == ([(phase,)], [])


async def test_a_partys_deleted_message_comes_back_but_not_for_ever(sim):
    await party(sim, sim.blue)
    await sim.restart()
    for _ in range(3):
        await sim.moderator.delete(sim.messages()[0])
        (message,) = sim.messages()
        assert ("Blue" in message.content, bool(controls(message, "play"))) == (True, True)
    await sim.moderator.delete(message)
    await sim.wait(30)
    assert sim.messages() == []


async def test_a_day_is_closed_and_posted_beside_500_running_parties(sim):
    await sim.manager.slash(sim.channel, "yahtzee-settings", channel=sim.channel)
    await sim.wait(DAY - 60)
    await sim.slash(sim.red, "daily")
    numbers = "WITH n(id) AS (SELECT 1000 UNION SELECT id + 1 FROM n LIMIT 500) INSERT INTO "
    for rows in (
        "parties SELECT id, 1, id, '@me', 'en', 1, 1440, NULL, 'party', 0, NULL",
        "events SELECT id, id, 'yahtzee', zeroblob(32), '', 0",
        "party_games SELECT id, id, 1, 1e10, NULL",
        "jobs (kind, key) SELECT 'close_party_game', '[' || id || ']'",
    ):
        sim.sql(f"{numbers}{rows} FROM n")
    sim.backend.advance_clock(120)  # no restart, which simcord gives five real seconds only
    await sim.wait(5)
    assert ["Daily game" in each.content for each in sim.messages()] == [True]
    assert sim.sql("SELECT count(*) FROM events WHERE NOT over") == [(500,)]


async def test_my_place_is_answered_without_closing_the_cards_and_play_waits_for_the_next_game(sim):
    message, boards = await party(sim, sim.red, sim.blue, games=2, minutes=1)
    await sim.play(1, on=boards[0])
    place = controls(message, "play")[0]["custom_id"].replace("play", "place")
    sim.bot.clock._play += 61  # its time is up, and the tick has not come yet
    assert "Your place" in notice(await sim.click(sim.red, sim.snapshot(message), place))
    assert sim.sql("SELECT DISTINCT phase FROM games") == [("playing",)]
    assert "Round 1" in notice(await sim.press(sim.green, "play", on=message))
    assert sim.sql("SELECT phase FROM games") == [("finished",), ("finished",), ("playing",)]


async def test_a_last_move_is_saved_though_its_review_raises(sim, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(judging, "reviewed", lambda *_: 1 / 0)
        board = await sim.play(on=await sim.begin(sim.red))
    assert ("Final score" in board.content, sim.sql("SELECT judged FROM results")) == (True, [(0,)])
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    await sim.wait(10)
    assert sim.sql("SELECT judged FROM results") == [(2,)]


async def test_a_last_move_is_answered_while_its_review_is_still_at_work(sim, monkeypatch):
    async def slowly(work, *arguments):
        await asyncio.sleep(100)
        return work(*arguments)

    monkeypatch.setattr(judging, "asyncio", SimpleNamespace(to_thread=slowly))
    board = await sim.play(on=(await sim.slash(sim.red, "solo")).response)
    assert ("Final score" in board.content, sim.sql("SELECT judged FROM results")) == (True, [(0,)])
    await sim.wait(105)
    assert sim.sql("SELECT judged FROM results") == [(2,)]


@pytest.mark.parametrize("owed", ["day's post", "ping"])
async def test_a_message_is_sent_once_though_the_disk_fills_as_it_goes_out(
    sim, saboteur, monkeypatch, owed
):
    await sim.manager.slash(sim.channel, "yahtzee-settings", channel=sim.channel)
    await sim.wait(DAY - 90)
    await (sim.begin(sim.red, sim.blue) if owed == "ping" else sim.slash(sim.red, "daily"))
    with monkeypatch.context() as disk:
        saboteur.at_call = lambda *_: disk.setattr(Database, "write", full)
        await sim.env.advance_time(1000)
        saboteur.at_call = lambda *_: None
    await sim.wait(700)
    assert (len(calls(sim, "POST")), sim.sql("SELECT kind FROM jobs")) == (1, [])
    noted = (
        "SELECT coalesce(reminder_id, message_id) FROM games LEFT JOIN daily_games USING (event_id)"
    )
    assert sim.sql(noted) == [(sim.messages()[-1].id,)]


async def test_a_board_is_redrawn_once_while_its_forfeit_cannot_be_saved(sim, monkeypatch):
    board = await sim.begin(sim.red, sim.blue)
    await sim.wait(HOUR - 30)
    before = len(calls(sim, "PATCH"))
    with monkeypatch.context() as disk:
        disk.setattr(Games, "save", full)
        await sim.env.advance_time(900)
    assert len(calls(sim, "PATCH")) == before + 1
    await sim.wait(10)
    assert "Blue wins" in board.content


async def test_a_leaderboard_shows_the_pseudonym_during_a_deletion(sim):
    await sim.play(on=await sim.begin(sim.red, sim.blue))
    sim.sql("CREATE TRIGGER t BEFORE UPDATE ON results BEGIN SELECT RAISE(ABORT, 'full'); END")
    await sim.click(sim.red, sim.snapshot((await sim.slash(sim.red, "data")).response), "yz:erase")
    ((pseudonym,),) = sim.sql("SELECT name FROM erasures")
    shown = (await sim.slash(sim.blue, "leaderboard")).response.content
    assert (f"{pseudonym} · " in shown, "Red" in shown) == (True, False)


async def test_an_old_board_is_deleted_after_a_fault_and_a_restart(sim):
    await sim.begin(sim.red)
    sim.env.inject_error("DELETE", "/channels/*", status=503)
    await sim.slash(sim.red, "board")
    await sim.restart()
    await sim.wait(10)
    assert [each.id for each in sim.boards()] == [sim.sql("SELECT board_id FROM games")[0][0]]


async def test_a_daily_card_begun_as_the_day_closes_is_refused(sim, monkeypatch):
    await sim.slash(sim.red, "daily")
    admit = DayStore.admit

    async def late(store, day, *rest):
        await events.close(sim.bot.tables, lambda: store.finish(day))
        await admit(store, day, *rest)

    monkeypatch.setattr(DayStore, "admit", late)
    assert "game is closed" in notice(await sim.slash(sim.blue, "daily"))
    assert sim.sql("SELECT phase FROM games") == [("expired",)]


async def test_ratings_are_not_rebuilt_from_half_a_deletion(sim):
    for _ in range(2):
        await sim.play(on=await sim.begin(sim.red, sim.blue))
    sim.sql(
        "CREATE TRIGGER t BEFORE UPDATE OF user_id ON results BEGIN SELECT RAISE(ABORT, ''); END"
    )
    await sim.click(sim.red, sim.snapshot((await sim.slash(sim.red, "data")).response), "yz:erase")
    menu = (await sim.slash(sim.moderator, "strike", player=sim.blue)).response
    await sim.pick(sim.moderator, "strike", min(options(menu, "strike")), on=menu)
    rated = "SELECT user_id < 0, games FROM ratings ORDER BY user_id"
    assert sim.sql(rated) == [(1, 2), (0, 2)]
    sim.sql("DROP TRIGGER t")
    await sim.wait(30)
    assert sim.sql(rated) == [(1, 1), (0, 1)]


async def test_play_on_a_party_whose_message_is_not_noted_yet_brings_no_second_one(sim, saboteur):
    saboteur.at_call = lambda *_: Blow.KILL_AFTER
    await sim.slash(sim.red, "party")
    saboteur.at_call = lambda *_: None
    await saboteur.revive()
    await sim.press(sim.blue, "play", on=sim.messages()[0])
    await sim.wait(15)
    assert (len(saboteur.posted), "Blue" in sim.messages()[0].content) == (1, True)


async def test_a_ping_that_arrived_unheard_is_not_repeated_after_minutes_of_faults(sim, saboteur):
    await sim.begin(sim.red, sim.blue, pace="relaxed")
    saboteur.at_call = lambda method, path, body: Blow.REFUSE_AFTER if "nonce" in body else None
    await sim.play(1)
    await sim.wait(170)
    saboteur.at_call = lambda *_: None
    await sim.wait(HOUR)
    assert sum(sim.blue.mention in each for each in saboteur.posted) == 1


async def test_a_buried_result_moves_and_pings_once_through_a_fault(sim, saboteur):
    await sim.begin(sim.red, sim.blue, pace="relaxed")
    await sim.play(25)
    await sim.wait(HOUR)
    sim.env.inject_error("POST", SEND, status=503)
    await sim.play(1)
    await sim.wait(30)
    (result,) = sim.messages()
    assert ("🏆" in result.content, sim.red.mention in result.content) == (True, True)
    assert sum("🏆" in each for each in saboteur.posted) == 1


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50013)])
async def test_a_new_change_does_not_wait_out_the_pause_after_an_old_fault(sim, status, code):
    board = await sim.begin(sim.red, sim.blue)
    sim.env.inject_error("PATCH", "/channels/*", status=status, code=code, times=None)
    await sim.wait(310)
    sim.backend.faults.clear()
    await sim.leave(sim.blue)
    assert "Red wins" in board.content
