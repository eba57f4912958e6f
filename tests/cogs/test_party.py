"""A party: one message, a private board for each, and a podium."""

import json
import re

import pytest

from tests.support.sim_harness import controls, dice, notice, options, said


async def party(sim, host=None, **how):
    return (await sim.slash(host or sim.manager, "party", **how)).response


async def join(sim, message, *people):
    return [(await sim.press(person, "play", on=message)).response for person in people]


def edits(sim, message):
    return sum(
        call.method == "PATCH" and call.path.endswith(str(message.id))
        for call in sim.env.http_requests
    )


async def played_out(sim):
    """Red and Blue have filled their cards, and Red has won."""
    sim.rig((6, 6, 6, 6, 5))
    message = await party(sim, variant="yacht")
    red, blue = await join(sim, message, sim.red, sim.blue)
    await sim.play(on=red)
    sim.rig((1, 1, 1, 1, 2))
    await sim.play(on=blue)
    return message, red


async def test_a_channel_has_one_party_beside_its_table(sim):
    await party(sim)
    assert not (await sim.slash(sim.green, "start")).ephemeral
    assert "running here already" in notice(await sim.slash(sim.green, "party"))


async def test_everybody_gets_the_same_dice_privately_and_they_stay_sealed(sim):
    red, blue = await join(sim, await party(sim), sim.red, sim.blue)
    assert (red.ephemeral, dice(red)) == (True, dice(blue))
    await sim.play(on=red)
    assert "stays closed" in notice(await sim.verify(sim.red, on=red))


async def test_a_double_click_on_play_gives_one_card(sim):
    seen = sim.snapshot(await party(sim))
    clicks = [sim.send_click(sim.red, seen, "play") for _ in range(2)]
    await sim.env.settle()
    assert ["Round 1" in notice(each) for each in clicks] == [True, True]
    assert sim.sql("SELECT count(*) FROM games") == [(1,)]


async def test_the_standings_are_edited_once_in_five_seconds_and_show_no_dice(sim):
    message = await party(sim, variant="yams")
    red, blue = await join(sim, message, sim.red, sim.blue)
    await sim.pick(sim.blue, "score", "minus", on=blue)
    await sim.play(on=red)
    assert edits(sim, message) == 0
    await sim.wait(6)
    assert (edits(sim, message), "1/14" in message.content) == (1, True)
    assert not re.search(r"\d \d \d|Minus", message.content)


async def test_holds_rolls_and_waiting_do_not_edit_the_message(sim):
    message = await party(sim)
    (board,) = await join(sim, message, sim.red)
    await sim.wait(10)
    for action in ("hold", "roll"):
        await sim.press(sim.red, action, on=board)
        await sim.wait(60)
    assert edits(sim, message) == 1


@pytest.mark.parametrize(("status", "code", "shown"), [(503, 0, True), (403, 50013, False)])
async def test_an_edit_is_tried_again_after_a_fault_but_not_after_a_refusal(
    sim, status, code, shown
):
    message = await party(sim)
    sim.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    await join(sim, message, sim.red)
    await sim.wait(120)
    assert (edits(sim, message), "Red" in message.content) == (1 + shown, shown)


async def test_no_edit_repeats_the_last_one_when_unfinished_cards_are_closed(sim):
    message = await party(sim, games=2, minutes=1)
    await sim.play(1, on=(await join(sim, message, sim.red, sim.blue))[0])
    await sim.wait(140)
    shown = [
        each.json["content"]
        for each in sim.env.http_requests
        if each.method == "PATCH" and each.path.endswith(str(message.id))
    ]
    assert len(shown) == len(set(shown)) == 3


async def test_a_party_whose_message_is_refused_frees_the_channel(sim):
    sim.env.inject_error("POST", "/interactions/*/callback", status=400, code=200000)
    assert "AutoMod" in notice(await sim.slash(sim.red, "party"))
    await sim.wait(60)
    assert sim.messages() == []
    assert not (await party(sim)).ephemeral


@pytest.mark.parametrize("custom_id", ["play:{}", "place:{}", "refresh:{}", "endparty:{}:1"])
async def test_a_party_cannot_be_reached_from_another_channel(sim, custom_id):
    await party(sim, sim.red)
    ((party_id,),) = sim.sql("SELECT id FROM parties")
    elsewhere = await sim.slash(sim.red, "help", sim.guild.create_text_channel("other"))
    forged = "yz:" + custom_id.format(party_id)
    assert "do not know that game" in notice(
        await sim.click(sim.red, sim.snapshot(elsewhere.response), forged)
    )


async def test_downtime_pauses_a_party_and_play_brings_ones_card_back(sim):
    message = await party(sim)
    await sim.play(1, on=(await join(sim, message, sim.blue))[0])
    await sim.restart(down=3600)
    await sim.wait(10)
    assert "Round 2" in (await join(sim, message, sim.blue))[0].content
    ends = int(re.search(r"<t:(\d+):R>", message.content)[1])
    assert ends - sim.env.now().timestamp() == pytest.approx(590, abs=6)


async def test_the_podium_comes_a_minute_after_the_last_card_and_unseals_the_dice(sim):
    message, red = await played_out(sim)
    await sim.wait(50)
    assert (message.attachments, "Place **1** of 1 so far" in red.content) == ([], True)
    total = re.search(r"You scored (\d+)", red.content)[1]
    chatter = await sim.green.send(sim.channel, "Who is winning?")
    await sim.wait(20)
    assert (
        red.content == "### 🏆 You win the party!\nPlace **1** of 2\n🎖️ New badge: **Party winner**"
    )
    first, message = sim.messages()
    assert first.id == chatter.id
    assert "Red wins!" in message.content
    assert message.attachments[0].description.startswith(f"1. Red: {total}. 2. Blue")
    assert "Your place: **2**" in notice(await sim.press(sim.blue, "place", on=message))
    assert "party is over" in notice(await sim.press(sim.green, "play", on=message))
    assert "stays closed" not in notice(await sim.press(sim.red, "review", on=red))


async def test_a_party_counts_for_a_title_and_the_statistics_but_no_other_ranking(sim):
    await played_out(sim)
    await sim.wait(70)
    titles = await sim.slash(sim.green, "leaderboard", ranking="titles", variant="yacht")
    best = await sim.slash(sim.red, "leaderboard", ranking="best")
    assert "Red · **1**" in titles.response.content
    assert "Party games: **1**" in said(await sim.details(sim.red))
    assert "Nobody is here" in best.response.content
    assert (sim.sql("SELECT * FROM ratings"), sim.pings()) == ([], [])


async def test_closing_a_game_a_second_time_changes_nothing(sim):
    message = await party(sim, games=3, minutes=1)
    await sim.play(1, on=(await join(sim, message, sim.red))[0])
    await sim.wait(70)
    before = sim.sql("SELECT * FROM events JOIN party_games ON id = event_id"), len(sim.messages())
    sim.sql("INSERT INTO jobs (kind, key) VALUES ('close_party_game', '[1]')")
    await sim.wait(10)
    assert (
        sim.sql("SELECT * FROM events JOIN party_games ON id = event_id"),
        len(sim.messages()),
    ) == before
    assert sim.sql("SELECT key FROM jobs") == [("[2]",)]


async def test_a_deletion_renames_a_full_card_in_the_running_standings(sim):
    message = await party(sim)
    (board,) = await join(sim, message, sim.red)
    await sim.play(on=board)
    await sim.wait(10)
    await sim.click(sim.red, sim.snapshot(board), "yz:erase")
    await sim.wait(10)
    assert ("Anon" in message.content, "Red" in message.content) == (True, False)


async def test_a_series_pings_the_last_games_players_and_unfinished_cards_add_up(sim):
    sim.rig((6, 6, 6, 6, 5))
    message = await party(sim, games=2, minutes=2)
    red, blue = await join(sim, message, sim.red, sim.blue)
    await sim.pick(sim.red, "score", "sixes", on=red)
    await sim.wait(130)
    assert ("You scored 24" in red.content, controls(blue, "score")) == (True, [])
    assert "✅" in notice(await sim.verify(sim.red, on=red))
    assert ("game 2 of 2" in message.content, sim.pings()) == (True, [sim.red.id, sim.blue.id])
    assert ("so far" in red.content, controls(red, "play")[0]["label"]) == (True, "Next game")
    red, green = *await join(sim, red, sim.red), *await join(sim, sim.messages()[-1], sim.green)
    await sim.pick(sim.red, "score", "fives", on=red)
    await sim.pick(sim.green, "score", "chance", on=green)
    await sim.wait(130)
    assert "Red and Green share the win" in sim.moved(message).content
    assert (len(sim.sql("SELECT * FROM titles")), len(sim.pings())) == (2, 2)


async def test_the_organiser_or_a_moderator_ends_it_and_a_full_one_refuses(sim, monkeypatch):
    monkeypatch.setattr("bot.tables.parties.MOST_MEMBERS", 2)
    message = await party(sim, sim.red, games=3)
    for board in await join(sim, message, sim.blue, sim.green):
        await sim.play(1, on=board)
    assert "party is full" in notice(await sim.press(sim.red, "play", on=message))
    assert "organiser" in notice(await sim.press(sim.blue, "endparty", on=message))
    assert controls((await sim.press(sim.red, "endparty", on=message)).response, "endparty")
    await sim.press(sim.moderator, "endparty", on=(await sim.slash(sim.moderator, "end")).response)
    await sim.wait(10)
    assert ("share the win" in sim.moved(message).content, sim.pings()) == (True, [])
    empty = await party(sim, games=3)
    await sim.wait(610)
    assert "Nobody played" in empty.content


async def test_download_strike_and_deletion_cover_a_party(sim):
    message = await party(sim, sim.red)
    boards = await join(sim, message, sim.red, sim.blue, sim.green)
    await sim.play(2, on=boards[0])
    await sim.play(1, on=boards[1])
    await sim.pick(sim.green, "score", "yahtzee", on=boards[2])
    await sim.wait(610)
    data = (await sim.slash(sim.red, "data")).response
    export = json.loads(sim.file((await sim.press(sim.red, "download", on=data)).response))
    assert [len(export[each]) for each in ("games", "titles", "parties")] == [1, 1, 1]
    menu = (await sim.slash(sim.moderator, "strike", player=sim.red)).response
    await sim.pick(sim.moderator, "strike", *options(menu, "strike"), on=menu)
    assert sim.sql("SELECT user_id FROM titles") == [(sim.blue.id,)]
    await sim.press(sim.moderator, "restore", on=menu)
    await sim.click(sim.red, sim.snapshot(data), "yz:erase")
    assert sim.sql("SELECT user_id < 0, user_id = host_id FROM titles, parties") == [(1, 1)]
    assert "Red" not in notice(await sim.press(sim.blue, "place", on=sim.moved(message)))


async def test_the_list_of_games_leads_to_a_party_and_an_early_end_shows_on_its_boards(sim):
    message = await party(sim, sim.red)
    listed = (await sim.slash(sim.blue, "games")).response
    board = (await sim.press(sim.blue, "play", on=listed)).response
    listed = (await sim.slash(sim.blue, "games")).response
    assert not controls(listed, "play")
    assert controls(listed, "resume")[0]["label"].startswith("Party · ")
    assert "ends by itself" in notice(await sim.slash(sim.blue, "leave"))
    await sim.play(1, on=board)
    await sim.press(
        sim.red, "endparty", on=(await sim.press(sim.red, "endparty", on=message)).response
    )
    assert "Place **1** of 1" in board.content
    assert "so far" not in board.content


@pytest.mark.parametrize("minutes", [5, 30])
async def test_in_a_chat_the_end_comes_to_the_bottom_at_once_or_with_the_next_click(sim, minutes):
    sim.chats.add(sim.channel.id)
    message = await party(sim, minutes=minutes)
    (board,) = await join(sim, message, sim.red)
    await sim.play(1, on=board)
    chatter = await sim.green.send(sim.channel, "Who is winning?")
    await sim.wait(60 * minutes + 10)
    if minutes > 14:
        await sim.press(sim.green, "refresh", on=message)
    first, podium = sim.messages()
    assert (first.id, "Red wins" in podium.content) == (chatter.id, True)


@pytest.mark.parametrize("second_is_played", [False, True])
async def test_a_champion_who_sat_out_the_last_game_sees_the_title(sim, second_is_played):
    message = await party(sim, games=3 - second_is_played, minutes=1)
    red, blue = await join(sim, message, sim.red, sim.blue)
    await sim.play(8, on=red)
    await sim.play(1, on=blue)
    await sim.wait(70)
    await sim.play(second_is_played, on=(await join(sim, message, sim.blue))[0])
    await sim.wait(70)
    assert (red.content, controls(red, "play")) == (
        "### 🏆 You win the party!\nPlace **1** of 2\n🎖️ New badge: **Party winner**",
        [],
    )
