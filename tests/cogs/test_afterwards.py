"""After a game: review, verification, leaderboards, statistics, strikes and one's own data."""

import json
import re
from decimal import Decimal

from bot import records
from tests.support.sim_harness import controls, notice, options

GOOD, POOR = (2, 3, 4, 5, 6), (1, 1, 2, 2, 4)


async def red_beats_blue(club, red=GOOD):
    club.rig(lambda seat, *_: POOR if seat else red)
    return await club.play(on=await club.begin(club.red, club.blue))


async def shown(club, person, command, **options):
    return (await club.slash(person, command, **options)).response


async def test_a_review_adds_up_and_shows_any_seat(club):
    board = await club.play(on=await club.begin(club.red, club.blue))
    review = (await club.press(club.blue, "review")).response
    assert review.ephemeral
    for name, who in (("Blue", "you"), ("Red", "Red")):
        title, *lines = review.content.replace("−", "-").splitlines()
        *parts, total = (Decimal(re.search(r"[-+]?[\d.]+", line)[0]) for line in lines[:4])
        assert (title, parts[0], sum(parts)) == (f"**Review: {name}**", Decimal("245.9"), total)
        assert f"{name} **{total}**" in board.content
        costs = re.findall(
            rf"- Round \d+, [\d ]+: {who} scored .+\. .+ was worth ([\d.]+) more\.", review.content
        )
        assert len(costs) == 3
        assert costs == sorted(costs, key=float, reverse=True)
        assert review.attachments[0].description.startswith("Expected final score. Red: 246, ")
        await club.pick(club.blue, "seat", "0", on=review)


async def test_the_secret_comes_out_only_at_the_end_and_its_record_verifies(club):
    board = await club.begin(club.red, club.blue)
    seal = re.search(r"Dice hash (\w+)", board.content)[1]
    ((game_id, secret),) = club.sql("SELECT id, lower(hex(secret)) FROM games")
    assert "finished game" in notice(
        await club.click(club.red, club.snapshot(), f"yz:verify:{game_id}")
    )
    await club.play(25)
    assert secret not in str(club.sent())
    assert secret in (await club.play()).content
    answer = (await club.press(club.green, "verify")).response
    assert "✅" in answer.content
    assert json.loads(club.file(answer))["hash"].startswith(seal)
    assert records.verify(club.file(answer)).names == ["Red", "Blue"]


async def test_verify_tells_when_the_stored_game_does_not_follow_from_its_secret(club):
    await club.play(on=await club.begin(club.red))
    club.sql("UPDATE games SET secret = zeroblob(32)")
    assert "does not check out. Move 1" in notice(await club.press(club.red, "verify"))


async def test_the_result_shows_rating_changes_and_celebrates_records(club):
    first = (await red_beats_blue(club, red=(1, 2, 3, 4, 6))).content
    assert re.search(r"Red \*\*\d+\*\* · rating 1105\? \(\+105\)\n.*rating 895\? \(-105\)", first)
    assert "record" not in first
    assert "👑 server record" in (await red_beats_blue(club)).content
    club.rig((1, 2, 3, 4, 6))
    assert "🌟 personal best" in (await club.play(on=await club.begin(club.blue))).content


async def test_the_leaderboard_switches_views_names_those_who_left_and_keeps_to_its_server(club):
    await red_beats_blue(club)
    club.guild.remove_member(club.red)
    board = await shown(club, club.blue, "leaderboard")
    assert "**1.** Red · **110**\n**2.** Blue" in board.content
    await club.pick(club.blue, "measure", "rating", on=board)
    assert "**2.** Blue · **895**? 👈" in board.content
    await club.wait(8 * 86_400)
    await club.pick(club.blue, "period", "week", on=board)
    assert "Nobody is here yet" in board.content
    assert "Green is not ranked" in notice(await club.pick(club.green, "period", "month", on=board))
    await club.pick(club.blue, "variant", "yams", on=board)
    assert "**Rating** · Yams · This week" in board.content
    other = club.env.create_guild()
    far = await shown(
        club, club.member("Far", other), "leaderboard", channel=other.create_text_channel("c")
    )
    assert "Nobody is here yet" in far.content


async def test_pages_turn_and_the_askers_place_is_always_shown(club):
    await red_beats_blue(club)
    for user in range(1, 12):
        club.sql("INSERT INTO players VALUES (?, ?, ?)", user, club.guild.id, f"P{user}")
        club.sql("INSERT INTO ratings VALUES (?, 'yahtzee', ?, 30, 1, 9)", club.guild.id, user)
    await club.restart()
    board = (await club.press(club.blue, "leaderboard")).response
    assert not controls(board, "page")
    club.sql(
        "INSERT INTO results SELECT game_id, 10 + players.user_id, players.user_id, "
        "results.guild_id,"
        " variant, day, finished_at, sequence, counts, struck, people, contested, place, won, "
        "forfeited,"
        " 300, 0, 0, NULL, NULL, NULL, NULL FROM results, players WHERE seat = 0 AND "
        "players.user_id < 12"
    )
    await club.pick(club.blue, "measure", "rating", on=board)
    assert board.content.count("**1.** P") == 10
    assert "…\n**13.** Blue" in board.content
    await club.press(club.blue, "page", 1, on=board)
    assert re.findall(r"\*\*(\d+)\.\*\*", board.content) == ["1", "12", "13"]


async def test_statistics_count_games_and_open_recent_ones(club):
    await red_beats_blue(club)
    club.rig((6,) * 5)
    await club.play(on=await shown(club, club.red, "solo"))
    stats = await shown(club, club.blue, "stats", player=club.red)
    assert stats.content.replace("*", "").splitlines()[1:] == [
        "Games: 2 (practice: 1)",
        "Wins: 1",
        "Rating: 1105?",
        "Best score: 170",
        "Average against people: 110.0",
        "Bonus rate: 0%",
        "Yahtzees: 13",
        "Against you: 1 ahead, 0 level, 0 behind",
    ]
    assert stats.attachments[0].description == "Latest scores: 110, 170"
    (public,) = options(stats, "game")
    solo, _ = options(await shown(club, club.red, "stats"), "game")
    assert "private" in notice(await club.click(club.blue, club.snapshot(stats), "game", solo))
    game = (await club.pick(club.blue, "game", public, on=stats)).response
    assert game.attachments[0].filename.startswith("scorecard")
    assert "Review: Blue" in notice(await club.press(club.blue, "review", on=game))
    await club.pick(club.blue, "stats", "yams", on=stats)
    assert stats.content == "**Red** · Yams\nNo finished game of this variant yet."


async def test_a_moderator_strikes_a_game_and_can_undo_it(club):
    await red_beats_blue(club)
    ratings = club.sql("SELECT * FROM ratings")
    assert "Manage Messages" in notice(await club.slash(club.blue, "strike", player=club.red))
    menu = await shown(club, club.moderator, "strike", player=club.red)
    await club.pick(club.moderator, "strike", *options(menu, "strike"), on=menu)
    assert "Nobody is here yet" in (await shown(club, club.red, "leaderboard")).content
    assert club.sql("SELECT * FROM ratings") == []
    await club.press(club.moderator, "restore", on=menu)
    assert club.sql("SELECT * FROM ratings") == ratings


async def test_ones_data_can_be_downloaded_without_any_secret(club):
    await red_beats_blue(club)
    await club.slash(club.red, "daily")
    await club.begin(club.red, club.blue)
    menu = await shown(club, club.red, "data")
    assert "You are in 3 stored games." in menu.content
    text = club.file((await club.press(club.red, "download", on=menu)).response).decode()
    export = json.loads(text)
    assert (len(export["games"]), export["results"][0]["score"]) == (3, 110)
    assert export["games"][0]["moves"].startswith("1.1 roll 23456; 1.1 score 23456 twos 2")
    assert json.loads(text, parse_int=float) == export, "a reader with floats loses digits"
    assert export["user_id"] == export["ratings"][0]["user_id"] == str(club.red.id)
    assert "Blue" not in text
    assert not any(
        secret in text.lower() for (secret,) in club.sql("SELECT lower(hex(secret)) FROM games")
    )


async def test_deleting_ones_data_leaves_a_pseudonym_and_others_results_standing(club):
    await red_beats_blue(club)
    await club.play(on=await shown(club, club.red, "daily"))
    running = await club.begin(club.red, club.blue, club.green)
    lobby = await shown(club, club.green, "start", channel=club.guild.create_text_channel("c"))
    await club.pick(club.green, "reserve", club.red, on=lobby)
    blues = club.sql("SELECT * FROM ratings WHERE user_id = ?", club.blue.id)

    menu = await shown(club, club.red, "data")
    await club.press(club.red, "delete", on=menu)
    assert "cannot be undone" in menu.content
    await club.press(club.red, "erase", on=menu)

    path = club.services.database.path
    for file in (path, path.with_name(f"{path.name}-wal")):
        assert b"Red" not in file.read_bytes()
        assert club.red.id.to_bytes(8) not in file.read_bytes()
    ((pseudonym,),) = club.sql("SELECT DISTINCT name FROM seats WHERE user_id < 0")
    assert f"{pseudonym} left the game." in running.content
    assert f"**1.** {pseudonym}" in (await shown(club, club.blue, "leaderboard")).content
    assert club.sql("SELECT * FROM ratings WHERE user_id = ?", club.blue.id) == blues
    assert "had today's attempt" in notice(await club.slash(club.red, "daily"))
    await club.play(on=running)
    assert club.sql("SELECT * FROM results WHERE user_id = ?", club.red.id) == []


async def test_struck_games_make_room_in_the_menu_for_the_others(club, monkeypatch):
    monkeypatch.setattr("cogs.strike.HIGHEST", 1)
    monkeypatch.setattr("cogs.strike.RECENT", 1)
    for _ in range(3):
        await club.begin(club.red, club.blue)
        await club.leave(club.blue)
    for _ in range(3):
        menu = await shown(club, club.moderator, "strike", player=club.red)
        await club.pick(club.moderator, "strike", next(iter(options(menu, "strike"))), on=menu)
    assert club.sql("SELECT min(struck) FROM results") == [(1,)]
