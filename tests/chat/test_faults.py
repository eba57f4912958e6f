"""Restarts, busy channels, and all that Discord can do to a board."""

import pytest

from tests.support.limits import check_command
from tests.support.sim_harness import controls, dice, held, notice, options

ANSWER, EDIT, SEND = "/interactions/*/callback", "/channels/*/messages/*", "/channels/*/messages"


def lose_answers(club):
    club.env.inject_error("POST", ANSWER, status=503)
    club.env.inject_error("PATCH", EDIT, status=503, times=2)


def calls(club, method, part):
    return [call for call in club.env.http_requests if call.method == method and part in call.path]


async def test_old_buttons_work_after_a_restart_at_any_stage(club):
    board = (await club.slash(club.red, "start")).response
    await club.restart()
    await club.press(club.blue, "join")
    await club.press(club.red, "begin")
    before = dice(board)
    await club.press(club.red, "hold", 1)
    await club.restart()
    await club.press(club.red, "hold", 3)
    assert (dice(board), held(board)) == (before, {1, 3})
    await club.restart()
    await club.press(club.red, "roll")
    assert dice(board)[1::2] == before[1::2]
    await club.play(25)
    await club.restart()
    assert "result" in (await club.play(1)).content


async def test_commands_and_dice_are_sent_once_and_keep_discords_limits(club):
    await club.restart()
    (sync,) = calls(club, "PUT", "/commands")
    assert [check_command(command) > 0 for command in sync.json] == [True, True]
    assert len(calls(club, "POST", "/emojis")) == 12
    assert club.env.bot.intents.value == 1 | 1 << 9


async def test_commands_that_another_program_removed_are_synced_again(club):
    await club.env.bot.http.bulk_upsert_global_commands(club.env.bot.application_id, [])
    await club.restart()
    assert (await club.slash(club.red, "help")).ephemeral


async def test_buttons_show_digits_when_the_dice_cannot_be_uploaded(club):
    club.env.inject_error("GET", "/applications/*/emojis")
    await club.restart()
    club.rig((1, 2, 3, 4, 6))
    board = await club.begin(club.red)
    assert [each["label"] for each in controls(board, "hold")] == list("12346")


@pytest.mark.parametrize(("turns", "shown"), [(0, "Red scored"), (25, "result")])
async def test_after_a_lost_answer_anybodys_click_brings_the_current_board(club, turns, shown):
    board = await club.begin(club.red, club.blue)
    await club.play(turns)
    before = club.snapshot()
    lose_answers(club)
    await club.play(1)
    assert club.snapshot() == before
    result = await club.press(club.green, "roll")
    assert shown in board.content
    assert board.attachments[0].filename != before["attachments"][0]["filename"]
    assert not result.followups


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10062), (401, 50027)])
async def test_a_failed_or_late_answer_is_made_up_for_through_the_channel(club, status, code):
    board = await club.begin(club.red)
    club.env.inject_error("POST", ANSWER, status=status, code=code)
    await club.press(club.red, "hold")
    assert held(board) == {0}
    assert len(board.attachments) == 1


@pytest.mark.parametrize(
    ("status", "code", "most", "later"), [(403, 50013, 2, 4), (429, 0, 1, 4), (500, 0, 3, 13)]
)
async def test_a_lasting_fault_is_not_retried_in_a_loop_and_the_game_survives(
    club, status, code, most, later
):
    board = await club.begin(club.red, club.blue)
    before = len(club.env.http_requests)
    club.env.inject_error("*", "*", status=status, code=code, times=None)
    await club.pick(club.red, "score", "chance")
    assert len(club.env.http_requests) - before == most
    await club.wait(400)
    assert len(club.env.http_requests) - before <= most + later  # a reminder, and the Skip button
    club.backend.faults.clear()
    await club.press(club.red, "roll")
    assert club.on_turn(board) is club.blue
    assert controls(board, "skip")


async def test_a_forbidden_edit_is_explained_to_the_player(club):
    await club.begin(club.red)
    club.env.inject_error("POST", ANSWER, status=403, code=50013)
    assert "Your game is saved" in notice(await club.press(club.red, "hold"))
    await club.slash(club.red, "board")
    assert held(club.board) == {0}


async def test_without_attach_files_the_card_is_text_that_fits_a_phone(club):
    club.rig((6, 6, 6, 6, 5))
    channel = club.channel_without("attach_files", "embed_links")
    board = await club.begin(*club.people, channel=channel)
    await club.pick(club.red, "score", "sixes", on=board)
    await club.wait(305)
    card = board.content.split("```")[1].splitlines()
    assert (board.attachments, max(map(len, card))) == ([], 28)
    assert "Sixes     24   –   –   –   –" in card
    assert "Moderators, please give me these permissions here: Attach Files" in board.content
    assert controls(board, "skip")


async def test_a_channel_that_the_bot_cannot_see_still_has_a_game_with_skips(club):
    board = await club.begin(club.red, club.blue, channel=club.channel_without("view_channel"))
    assert "permissions here: View Channel" in board.content
    await club.wait(305)
    assert "not your turn" in notice(await club.press(club.blue, "roll", on=board))
    await club.press(club.blue, "skip", on=board)
    assert club.on_turn(board) is club.blue


async def test_a_deleted_board_is_replaced(club):
    board = await club.begin(club.red)
    before = dice(board)
    await club.moderator.delete(board)
    assert (dice(club.board), len(club.board.attachments)) == (before, 1)
    await club.press(club.red, "hold")
    assert held(club.board) == {0}


async def test_an_archived_thread_gets_a_new_board(club):
    board = await club.begin(club.red, club.blue)
    club.env.inject_error("POST", ANSWER, status=400, code=50083)
    await club.press(club.red, "hold")
    second = club.board
    assert (second.id > board.id, held(second)) == (True, {0})
    club.env.inject_error("PATCH", EDIT, status=400, code=50083)
    await club.wait(305)
    assert [each.id > second.id and bool(controls(each, "skip")) for each in club.boards()] == [
        True
    ]


@pytest.mark.parametrize("loss", ["channel", "server", "unheard of"])
async def test_a_lost_channel_or_server_closes_its_game_and_stops_its_timers(club, loss):
    await club.begin(club.red, club.blue)
    if loss == "channel":
        await club.env.bot.get_channel(club.channel.id).delete()
    elif loss == "server":
        club.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    else:
        club.env.inject_error("POST", SEND, status=404, code=10003)
        await club.wait(95)
    await club.env.settle()
    before = len(club.env.http_requests)
    await club.wait(4000)
    assert club.sql("SELECT phase, due_at FROM games") == [("ended", None)]
    assert len(club.env.http_requests) == before


async def test_the_board_command_brings_the_only_live_board_to_the_bottom(club):
    old = await club.begin(club.red)
    await club.slash(club.blue, "board")
    assert [each.id > old.id for each in club.boards()] == [True]


async def test_an_old_board_that_could_not_be_deleted_points_to_the_new_one(club):
    old = await club.begin(club.red)
    club.env.inject_error("DELETE", EDIT, status=403, code=50001)
    await club.slash(club.red, "board")
    await club.press(club.red, "hold", on=old)
    assert (old.components, held(club.board)) == ([], set())
    assert old.content.endswith(str(club.board.id))


async def test_a_board_whose_id_was_never_stored_is_adopted_by_a_click(club):
    board = await club.begin(club.red)
    club.sql("UPDATE games SET board_id = NULL")
    await club.restart()
    await club.press(club.red, "hold")
    assert club.sql("SELECT board_id FROM games") == [(board.id,)]


@pytest.mark.parametrize("cause", ["chat", "age"])
async def test_a_buried_or_old_board_moves_at_the_change_of_turn(club, cause):
    old = await club.begin(club.red, club.blue)
    if cause == "age":
        await club.wait(51 * 60)
    for _ in range(6 * (cause == "chat")):
        await club.green.send(club.channel, "chat")
    await club.press(club.red, "roll")
    assert club.board.id == old.id
    await club.play(1)
    (new,) = club.boards()
    assert (new.id, club.on_turn()) == (club.messages()[-1].id, club.blue)
    assert new.id != old.id
    await club.play(1)
    assert club.board.id == new.id


async def test_a_move_that_cannot_be_saved_changes_nothing_and_says_so(club):
    board = await club.begin(club.red)
    club.sql("CREATE TRIGGER broken BEFORE INSERT ON moves BEGIN SELECT RAISE(ABORT, 'full'); END")
    await club.press(club.red, "hold")
    assert "nothing changed" in notice(await club.pick(club.red, "score", "chance"))
    club.sql("DROP TRIGGER broken")
    await club.press(club.red, "hold", 1)
    assert (held(board), "chance" in options(board)) == ({0, 1}, True)


async def test_an_idle_game_leaves_memory_and_comes_back_on_a_click(club):
    board = await club.begin(club.red, pace="relaxed")
    await club.wait(700)
    assert not club.services.tables._recent
    await club.press(club.red, "hold")
    assert held(board) == {0}


async def test_the_bot_does_not_fight_another_that_deletes_its_boards(club):
    await club.begin(club.red)
    for _ in range(4):
        await club.moderator.delete(club.board)
    assert club.boards() == []
    await club.slash(club.red, "board")
    assert controls(club.board, "score")


async def test_a_lobby_that_automod_refuses_is_explained_and_frees_the_channel(club):
    club.env.inject_error("POST", ANSWER, status=400, code=200000)
    assert "did not let me" in notice(await club.slash(club.red, "start"))
    assert not (await club.slash(club.blue, "start")).ephemeral


async def test_a_click_whose_picture_was_replaced_meanwhile_still_gets_its_answer(club):
    board = await club.begin(club.red)
    club.env.inject_error("POST", ANSWER, status=400, code=50035)
    assert (await club.press(club.red, "hold")).acknowledged
    assert (held(board), len(board.attachments)) == ({0}, 1)


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (401, 50027)])
async def test_a_private_game_outlives_its_channel_and_its_token(club, status, code):
    board = (await club.slash(club.red, "solo")).response
    before = len(club.env.http_requests)
    club.env.inject_error("POST", ANSWER, status=status, code=code)
    await club.press(club.red, "hold", on=board)
    assert len(club.env.http_requests) == before + 1
    assert held((await club.slash(club.red, "solo")).response) == {0}


async def test_removal_from_the_server_during_downtime_costs_nobody_a_forfeit(club):
    await club.begin(club.red, club.blue)
    del club.backend.guilds[club.guild.id]
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.restart()
    await club.wait(4000)
    assert club.sql("SELECT phase, (SELECT count(*) FROM results) FROM games") == [("ended", 0)]


async def test_a_timers_redraw_that_fails_is_tried_again(club):
    board = await club.begin(club.red, club.blue)
    club.env.inject_error("PATCH", EDIT, status=503, times=3)
    await club.wait(400)
    assert controls(board, "skip")
