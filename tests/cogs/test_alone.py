"""Playing alone: solo games, computers, hints and the daily game."""

import re
import shutil
from datetime import UTC, datetime

import pytest

from bot.strategy.cache import Shelf
from tests.support.sim_harness import controls, dice, held, notice, options

DAY = 86_400


async def private(club, person, command, channel=None, **options):
    board = (await club.slash(person, command, channel, **options)).response
    assert board.ephemeral
    return board


async def leaderboard(club, **options):
    return (await club.slash(club.green, "leaderboard", **options)).response.content


async def test_a_solo_game_blocks_no_table_has_no_timers_and_resumes_anywhere(club):
    board = await private(club, club.red, "solo", variant="yams")
    await club.press(club.red, "hold", 2, on=board)
    assert not (await club.slash(club.blue, "start")).ephemeral
    await club.wait(30 * DAY)
    await club.restart()
    again = (await club.red.user.slash("yahtzee solo")).response
    assert (dice(again), held(again), len(again.attachments)) == (dice(board), {2}, 1)
    await club.pick(club.red.user, "score", "plus", on=again)
    assert "round 2 of 14" in again.content
    assert club.pings() == []


@pytest.mark.parametrize("command", ["start", "board", "leaderboard", "stats", "daily", "end"])
async def test_commands_that_need_a_server_refuse_politely_in_a_dm(club, command):
    assert "only works in a server" in notice(await club.red.user.slash(f"yahtzee {command}"))


async def test_a_practice_score_is_marked_and_earns_no_win(club):
    board = await club.play(on=await private(club, club.red, "solo"))
    total = re.search(r"Final score: (\d+)", board.content)[1]
    assert f"Red · **{total}** (practice)" in await leaderboard(club)
    assert "Nobody is here yet" in await leaderboard(club, ranking="wins")
    assert "round 1 of 13" in (await club.press(club.red, "again", on=board)).response.content


async def test_a_solo_game_can_be_given_up_for_another_opponent(club):
    board = await private(club, club.red, "solo")
    resumed = await club.slash(club.red, "solo", opponent="easy")
    assert "unfinished game" in resumed.followups[0].content
    await club.press(club.red, "quit", on=(await club.press(club.red, "resign", on=board)).response)
    assert "🤖 Easy" in (await private(club, club.red, "solo", opponent="easy")).content


async def test_a_computers_turn_comes_with_the_answer_and_can_be_followed(club):
    club.rig(lambda seat, round_, roll: (6, 1, 6, 2, 6) if roll == 1 else (6,) * 5)
    board = await private(club, club.red, "solo", opponent="perfect")
    await club.pick(club.red, "score", "ones", on=board)
    assert "Red scored **1** in Ones" in board.content
    story = board.content.replace("\N{NO-BREAK SPACE}", " ")
    assert "🤖 Perfect: 6 1 6 2 6 → kept 6 6 6 → 6 6 6 6 6 → **50** in Yahtzee." in story
    assert "Perfect wins!" in (await club.play(on=board)).content
    assert club.sql("SELECT user_id, place, rating FROM results") == [(club.red.id, 2, None)]


async def test_a_computer_that_was_waiting_for_the_solver_plays_after_a_restart(
    club, tmp_path, shelf, monkeypatch
):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    await club.restart(shelf=Shelf(tmp_path / "empty"))
    board = (await club.slash(club.red, "start")).response
    await club.pick(club.red, "computer", "easy")
    await club.press(club.red, "begin")
    assert "solver is not available" in notice(await club.pick(club.red, "score", "chance"))
    assert "is thinking" in board.content
    await club.restart(shelf=shelf)
    await club.wait(15)
    assert "round 2 of 13" in board.content


async def test_people_never_wait_for_the_solver_but_a_daily_game_does(
    club, tmp_path, strategies_folder
):
    cold = Shelf(shutil.copytree(strategies_folder, tmp_path / "cold"))
    await club.restart(shelf=cold)
    club.rig((1, 1, 1, 2, 4))
    board = await club.begin(club.red, club.blue)
    await club.wait(305)
    await club.press(club.blue, "skip")
    assert "**9** in Three of a kind" in board.content
    assert "score to beat" in notice(await club.slash(club.red, "daily"))
    assert club.env.http_requests[-2].json["type"] == 5  # "thinking…"


async def test_a_hint_marks_the_game_and_keeps_it_off_the_leaderboard(club):
    club.rig((2, 3, 4, 5, 5))
    board = await club.begin(club.red)
    said = notice(await club.press(club.red, "hint"))
    assert re.match(r"\*\*1\.\*\* Keep 2 3 4 5 → 24\d\.\d", said.splitlines()[1])
    assert "**3.**" in said
    assert "aims at Large straight: a chance of 55.6%" in said
    await club.restart()
    assert "not ranked" in (await club.play(on=board)).content
    assert "Nobody is here yet" in await leaderboard(club)


@pytest.mark.parametrize("kind", ["two people", "daily"])
async def test_there_are_no_hints_with_two_people_or_in_the_daily_game(club, kind):
    board = await (
        private(club, club.red, kind) if kind == "daily" else club.begin(club.red, club.blue)
    )
    assert not controls(board, "hint")
    forged = controls(board, "roll")[0]["custom_id"].replace("roll", "hint")
    assert "no hints" in notice(await club.click(club.red, club.snapshot(board), forged))


async def test_the_daily_game_deals_a_server_the_same_luck_once_a_day(club):
    red, blue = await private(club, club.red, "daily"), await private(club, club.blue, "daily")
    elsewhere = club.env.create_guild()
    far = await private(
        club, club.member("Far", elsewhere), "daily", elsewhere.create_text_channel("c")
    )
    assert (
        red.content.splitlines()[-1]
        == blue.content.splitlines()[-1]
        != far.content.splitlines()[-1]
    )
    await club.play(3, on=red)
    await club.play(3, on=blue)
    await club.restart()
    assert dice(await private(club, club.red, "daily")) == dice(red) == dice(blue)
    await club.play(on=red)
    assert "the perfect player" in (await private(club, club.red, "daily")).content
    assert "Red" in await leaderboard(club, ranking="daily")
    assert "Red" not in await leaderboard(club)


async def test_the_score_to_beat_is_what_perfect_play_gets_from_the_same_dice(club):
    club.rig((6,) * 5)
    # Sixes, Three and Four of a kind and Chance pay 30 each, the Yahtzee 50.
    assert "The score to beat is 170." in (await private(club, club.red, "daily")).content


async def test_a_daily_game_keeps_its_secret_until_the_day_is_over(club):
    board = await club.play(on=await private(club, club.red, "daily"))
    ((secret,),) = club.sql("SELECT lower(hex(secret)) FROM games")
    theirs = (await club.slash(club.blue, "stats", player=club.red)).response
    (game_id,) = options(theirs, "game")
    for result in (
        await club.press(club.red, "review", on=board),
        await club.press(club.red, "verify", on=board),
        await club.pick(club.blue, "game", game_id, on=theirs),
    ):
        assert "until the day ends" in notice(result)
    assert secret not in str(club.sent())
    await club.wait(DAY + 60)
    assert secret in notice(await club.pick(club.blue, "game", game_id, on=theirs))
    assert "Luck" in notice(await club.press(club.red, "review", on=board))
    assert club.sql("SELECT * FROM days") == club.sql("SELECT * FROM attempts") == []


async def test_an_unfinished_daily_game_ends_with_its_day(club):
    await club.wait(DAY - 600)
    board = await private(club, club.red, "daily")
    assert f"Closes <t:{int(datetime(2026, 1, 2, tzinfo=UTC).timestamp())}:R>" in board.content
    await club.wait(700)
    await club.pick(club.red, "score", "chance", on=board)
    assert "The day ended" in board.content
    assert "2026-01-02" in notice(await club.press(club.red, "daily", on=board))


async def test_leave_does_not_pass_a_solo_game_off_as_the_daily_one(club):
    await private(club, club.red, "solo")
    assert "daily" not in notice(await club.slash(club.red, "leave"))
    await private(club, club.red, "daily")
    assert "not your daily game" in notice(await club.slash(club.red, "leave"))


async def test_sharing_shows_the_streak_and_no_spoiler(club):
    for days_off, streak in ((0, "1 day"), (1, "2 days"), (2, "1 day")):
        await club.wait(days_off * DAY)
        board = await club.play(on=await private(club, club.red, "daily"))
        shared = (await club.press(club.red, "share", on=board)).response
        assert (shared.ephemeral, shared.attachments) == (False, [])
        assert shared.content.endswith(f"Streak: {streak}")
        assert not re.search(r"\d \d \d|Chance|Ones", shared.content)
    assert "shared this result already" in notice(await club.press(club.red, "share", on=board))
    assert "round 1 of 13" in notice(await club.press(club.blue, "daily", on=shared))


async def test_a_result_that_did_not_reach_the_chat_can_be_shared_again(club):
    board = await club.play(on=await private(club, club.red, "daily"))
    club.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    assert "did not let me" in notice(await club.press(club.red, "share", on=board))
    assert "Streak" in (await club.press(club.red, "share", on=board)).response.content
