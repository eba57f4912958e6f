"""A party: one message, a private board for each, and a podium."""

import json
import re

from tests.support.sim_harness import controls, dice, notice, options


async def party(sim, host=None, **how):
    return (await sim.slash(host or sim.manager, "party", **how)).response


async def join(sim, message, *people):
    return [(await sim.press(person, "play", on=message)).response for person in people]


def edits(sim, message):
    return sum(
        call.method == "PATCH" and call.path.endswith(str(message.id))
        for call in sim.env.http_requests
    )


async def test_everybody_gets_the_same_dice_privately_and_the_end_is_a_podium(sim):
    message = await party(sim, variant="yams")
    assert not (await sim.slash(sim.green, "start")).ephemeral
    assert "running here already" in notice(await sim.slash(sim.green, "party"))
    red, blue = await join(sim, message, sim.red, sim.blue)
    assert (red.ephemeral, dice(red)) == (True, dice(blue))
    await sim.pick(sim.blue, "score", "minus", on=blue)
    await sim.play(on=red)
    assert edits(sim, message) == 0
    await sim.wait(6)
    assert (edits(sim, message), "1/14" in message.content) == (1, True)
    assert not re.search(r"\d \d \d|Minus", message.content)
    assert "stays closed" in notice(await sim.press(sim.red, "review", on=red))
    await sim.restart(down=3600)
    (blue,) = await join(sim, message, sim.blue)
    assert "round 2" in blue.content
    await sim.play(on=blue)
    await sim.wait(50)
    assert not message.attachments
    await sim.wait(20)
    totals = {
        name: re.search(r"You scored (-?\d+)", each.content)[1]
        for name, each in (("Red", red), ("Blue", blue))
    }
    winner = max(totals, key=lambda name: int(totals[name]))
    assert f"{winner} wins!" in message.content
    assert message.attachments[0].description.startswith(f"1. {winner}: {totals[winner]}. 2. ")
    assert "Your place: **" in notice(await sim.press(sim.blue, "place", on=message))
    assert "✅" in notice(await sim.press(sim.red, "verify", on=red))
    assert "party is over" in notice(await sim.press(sim.green, "play", on=message))
    titles = (await sim.slash(sim.green, "leaderboard", ranking="titles", variant="yams")).response
    assert f"{winner} · **1**" in titles.content
    assert "Party games: **1**" in notice(await sim.slash(sim.red, "stats"))
    assert (
        "Nobody is here"
        in (await sim.slash(sim.red, "leaderboard", variant="yams")).response.content
    )
    assert (sim.sql("SELECT * FROM ratings"), sim.pings()) == ([], [])


async def test_a_series_pings_the_last_games_players_and_unfinished_cards_add_up(sim):
    sim.rig((6, 6, 6, 6, 5))
    message = await party(sim, games=2, minutes=2)
    red, blue = await join(sim, message, sim.red, sim.blue)
    await sim.pick(sim.red, "score", "sixes", on=red)
    await sim.wait(130)
    assert ("You scored 24" in red.content, controls(blue, "score")) == (True, [])
    assert "✅" in notice(await sim.press(sim.red, "verify", on=red))
    assert ("game 2 of 2" in message.content, sim.pings()) == (True, [sim.red.id, sim.blue.id])
    red, green = await join(sim, sim.messages()[-1], sim.red, sim.green)
    await sim.pick(sim.red, "score", "fives", on=red)
    await sim.pick(sim.green, "score", "chance", on=green)
    await sim.wait(130)
    assert "Red and Green share the win" in message.content
    assert (len(sim.sql("SELECT * FROM titles")), len(sim.pings())) == (2, 2)


async def test_the_organiser_or_a_moderator_ends_it_and_a_full_one_refuses(sim, monkeypatch):
    monkeypatch.setattr("bot.tables.parties.MOST_MEMBERS", 2)
    message = await party(sim, sim.red, games=3)
    await join(sim, message, sim.blue, sim.green)
    assert "party is full" in notice(await sim.press(sim.red, "play", on=message))
    assert "organiser" in notice(await sim.press(sim.blue, "endparty", on=message))
    assert controls((await sim.press(sim.red, "endparty", on=message)).response, "endparty")
    await sim.press(sim.moderator, "endparty", on=(await sim.slash(sim.moderator, "end")).response)
    await sim.wait(10)
    assert ("share the win" in message.content, sim.pings()) == (True, [])
    empty = await party(sim, games=3)
    await sim.wait(610)
    assert "Nobody played" in empty.content


async def test_download_strike_and_deletion_cover_a_party(sim):
    message = await party(sim, sim.red)
    boards = await join(sim, message, sim.red, sim.blue, sim.green)
    await sim.play(2, on=boards[0])
    await sim.play(1, on=boards[1])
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
    assert "Red" not in notice(await sim.press(sim.blue, "place", on=message))


async def test_the_list_of_games_leads_to_a_party_and_an_early_end_shows_on_its_boards(sim):
    message = await party(sim, sim.red)
    listed = (await sim.slash(sim.blue, "games")).response
    board = (await sim.press(sim.blue, "play", on=listed)).response
    listed = (await sim.slash(sim.blue, "games")).response
    assert not controls(listed, "play")
    assert controls(listed, "resume")[0]["label"].startswith("Party · ")
    assert "ends by itself" in notice(await sim.slash(sim.blue, "leave"))
    await sim.press(
        sim.red, "endparty", on=(await sim.press(sim.red, "endparty", on=message)).response
    )
    assert "Place **1** of 1" in board.content
    assert not any(words in board.content for words in ("so far", "Verify open"))
