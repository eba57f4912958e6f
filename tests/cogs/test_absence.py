"""People who walk away: reminders, skips, forfeits and tables that close by themselves."""

import re

import pytest

from tests.support.sim_harness import controls, notice

HOUR, DAY = 3600, 86_400


def reminders(club):
    return [each for each in club.messages() if "it is your turn" in each.content]


async def test_a_live_turn_pings_once_after_90_idle_seconds_and_the_move_removes_it(club):
    await club.begin(club.red, club.blue)
    await club.wait(60)
    await club.press(club.red, "hold")
    await club.wait(85)
    assert club.pings() == []
    await club.wait(10)
    assert club.pings() == [club.red.id]
    await club.press(club.red, "roll")
    await club.wait(240)
    assert (club.pings(), len(reminders(club))) == ([club.red.id], 1)
    await club.pick(club.red, "score", "chance")
    assert reminders(club) == []


async def test_a_relaxed_turn_pings_at_its_start_and_lasts_a_day(club):
    await club.begin(club.red, club.blue, pace="relaxed")
    await club.pick(club.red, "score", "chance")
    assert club.pings() == [club.red.id, club.blue.id]
    assert [club.blue.mention in each.content for each in reminders(club)] == [True]
    await club.wait(DAY - 60)
    assert not controls(club.board, "skip")
    await club.wait(70)
    assert controls(club.board, "skip")


async def test_past_the_deadline_nothing_happens_until_another_player_skips(club):
    club.rig((2, 3, 4, 5, 6))
    board = await club.begin(club.red, club.blue)
    early = controls(board, "roll")[0]["custom_id"].replace("roll", "skip")
    assert "still has time" in notice(await club.click(club.blue, club.snapshot(), early))
    await club.wait(1800)
    assert club.on_turn() is club.red
    assert "not playing" in notice(await club.press(club.green, "skip"))
    assert "for the others" in notice(await club.press(club.red, "skip"))
    await club.press(club.blue, "skip")
    assert "Red was skipped: **40** in Large straight" in board.content
    assert not controls(board, "skip")


async def test_a_skip_takes_the_solvers_row_and_not_just_the_richest(club):
    club.rig((1, 1, 1, 2, 4))
    board = await club.begin(club.red, club.blue)
    await club.wait(305)
    await club.press(club.blue, "skip")
    assert "**3** in Ones" in board.content


async def test_three_skips_in_a_row_forfeit_and_the_others_play_on(club):
    board = await club.begin(club.red, club.blue, club.green)
    for _ in range(3):
        await club.wait(410)
        await club.press(club.green, "skip")
        news = board.content
        await club.play(2)
    assert "Red was skipped three times in a row and forfeits." in news
    assert club.on_turn() is club.blue


@pytest.mark.parametrize(("pace", "pause"), [("live", 240), ("live", 1800), ("relaxed", 3 * DAY)])
async def test_a_late_click_works(club, pace, pause):
    await club.begin(club.red, club.blue, pace=pace)
    await club.wait(pause)
    await club.pick(club.red, "score", "chance")
    assert club.on_turn() is club.blue


async def test_an_idle_lobby_closes_and_frees_the_channel(club):
    lobby = (await club.slash(club.red, "start")).response
    await club.wait(HOUR + 5)
    assert "Time ran out" in lobby.content
    assert not (await club.slash(club.blue, "start")).ephemeral


async def test_an_abandoned_game_closes_and_the_player_on_turn_forfeits(club):
    board = await club.begin(club.red, club.blue, club.green)
    await club.pick(club.red, "score", "chance")
    await club.wait(100)
    await club.wait(HOUR)
    assert "Blue did not come back and forfeits." in board.content
    assert reminders(club) == []
    assert club.sql("SELECT seat FROM results WHERE forfeited") == [(1,)]
    assert club.sql("SELECT due_at FROM games") == [(None,)]
    assert not (await club.slash(club.blue, "start")).ephemeral


async def test_downtime_counts_against_nobody_and_deadlines_survive_it(club):
    board = await club.begin(club.red, club.blue)
    await club.wait(210)
    await club.restart(down=3 * DAY)
    await club.wait(80)
    assert not controls(board, "skip")
    await club.wait(30)
    assert controls(board, "skip")
    assert club.pings() == [club.red.id]


async def test_time_without_a_gateway_counts_against_nobody(club):
    board = await club.begin(club.red, club.blue)
    club.env.bot.dispatch("shard_disconnect", 0)
    await club.env.settle()
    await club.wait(400)
    club.env.bot.dispatch("shard_resumed", 0)
    await club.wait(60)
    assert (club.pings(), controls(board, "skip")) == ([], [])


async def test_leaving_asks_first_and_counts_as_a_loss_even_for_the_leader(club):
    club.rig(lambda seat, *_: (1, 1, 2, 2, 4) if seat else (2, 3, 4, 5, 6))
    board = await club.begin(club.red, club.blue)
    await club.play(14)
    question = (await club.slash(club.red, "leave")).response
    assert "counts as a loss" in question.content
    assert controls(board, "score")
    await club.press(club.red, "quit", on=question)
    assert "Blue wins!" in board.content
    assert club.sql("SELECT place, won, score, rating_moved > 0 FROM results") == [
        (2, 0, None, 0),
        (1, 1, None, 1),
    ]


async def test_a_game_that_ends_before_half_its_rounds_earns_no_win_and_no_rating(club):
    board = await club.begin(club.red, club.blue)
    await club.play(13)
    await club.leave(club.blue)
    assert "the rankings count no win" in board.content
    assert club.sql("SELECT won, rating_moved < 0 FROM results") == [(0, None), (0, 1)]


async def test_leaving_out_of_turn_does_not_disturb_the_player_on_turn(club):
    await club.begin(club.red, club.blue, club.green)
    seen = club.snapshot()
    await club.leave(club.blue)
    assert "Blue left the game." in club.board.content
    await club.click(club.red, seen, "score", "chance")
    assert club.on_turn() is club.green
    assert "not playing" in notice(await club.slash(club.blue, "leave"))


async def test_a_moderator_ends_any_table_with_no_result(club):
    board = await club.begin(club.red, club.blue)
    assert "Manage Messages" in notice(await club.slash(club.red, "end"))
    question = (await club.slash(club.moderator, "end")).response
    assert "Manage Messages" in notice(await club.click(club.red, club.snapshot(question), "end"))
    await club.press(club.moderator, "end", on=question)
    assert "counts for nobody" in board.content
    assert club.sql("SELECT * FROM results") == []
    assert "no table" in notice(await club.slash(club.red, "board"))


async def test_a_gateway_that_resumes_at_once_keeps_the_timers_running(club):
    await club.begin(club.red, club.blue)
    await club.wait(7)
    club.env.bot.dispatch("shard_disconnect", 0)
    club.env.bot.dispatch("shard_resumed", 0)
    await club.wait(120)
    assert club.pings() == [club.red.id]


async def test_a_game_that_began_while_the_question_was_open_is_not_left_unwarned(club):
    board = (await club.slash(club.red, "start")).response
    await club.press(club.blue, "join")
    question = (await club.slash(club.blue, "leave")).response
    await club.press(club.red, "begin")
    assert "counts as a loss" in notice(await club.press(club.blue, "quit", on=question))
    assert controls(board, "score")


async def test_each_leaver_loses_rating_even_if_everybody_leaves(club):
    await club.slash(club.red, "start")
    await club.press(club.blue, "join")
    await club.pick(club.red, "computer", "easy")
    await club.press(club.red, "begin")
    await club.leave(club.red)
    await club.leave(club.blue)
    assert club.sql("SELECT place, max(rating_moved, -1) FROM results") == [(3, -1), (2, -1)]


async def test_an_overdue_board_says_when_its_player_forfeits(club):
    board = await club.begin(club.red, club.blue)
    begun = club.env.now().timestamp()
    await club.wait(310)
    closes = int(re.search(r"Red forfeits <t:(\d+):R>", board.content)[1])
    assert closes == pytest.approx(begun + HOUR, abs=5)


async def test_a_player_with_a_full_card_is_told_what_leaving_would_cost(club):
    await club.begin(club.red, club.blue)
    await club.play(25)
    assert "Your card is full" in notice(await club.slash(club.red, "leave"))
    assert "Your card is full" not in notice(await club.slash(club.blue, "leave"))


async def test_a_moderator_hears_that_the_game_finished_before_they_confirmed(club):
    await club.begin(club.red, club.blue)
    question = (await club.slash(club.moderator, "end")).response
    await club.play()
    assert "/yahtzee strike" in notice(await club.press(club.moderator, "end", on=question))
    assert club.sql("SELECT phase FROM games") == [("finished",)]


async def test_in_an_abandoned_game_an_extra_turn_decides_nothing(club):
    club.rig((2, 3, 4, 5, 6))
    board = await club.begin(club.red, club.blue, club.green)
    await club.play(22)
    await club.wait(100)
    await club.wait(HOUR)
    assert "Red and Green share the win" in board.content
    assert "after round 7" in board.content
    assert club.sql("SELECT place FROM results ORDER BY seat") == [(1,), (3,), (1,)]


async def test_the_last_person_at_a_relaxed_table_is_pinged_for_a_turn_that_fell_to_them(club):
    await club.slash(club.red, "start", pace="relaxed")
    await club.press(club.blue, "join")
    await club.pick(club.red, "computer", "easy")
    await club.press(club.red, "begin")
    await club.leave(club.red)
    await club.play(2)
    await club.wait(10)
    assert club.pings() == [club.red.id, club.blue.id]
