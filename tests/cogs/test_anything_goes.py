"""A seeded walk through joins, leaves, moves, stale clicks, skips, time and restarts."""

import random

import pytest

from bot.rules import VARIANTS
from bot.storage import games
from tests.support.sim_harness import controls, dice, held

BUTTONS = ("join", "leave", "begin", "hold", "roll", "keep", "skip", "hint")
MENUS = ("score", "computer", "remove")


def random_click(club, pick, seen):
    offered = [each for action in BUTTONS + MENUS for each in controls(seen, action)]
    offered += 4 * [each for action in ("score", "skip", "join") for each in controls(seen, action)]
    if offered:
        control = pick.choice(offered)
        values = [pick.choice(control["options"])["value"]] if "options" in control else []
        named = [person for person in club.people if person.mention in seen["content"]]
        may_be_anybody = "join" in control["custom_id"] or "skip" in control["custom_id"]
        anybody = may_be_anybody or not named or pick.random() < 0.2
        club.send_click(
            pick.choice(club.people if anybody else named), seen, control["custom_id"], *values
        )


async def assert_shown_is_stored(club):
    for game_id, board_id in club.sql("SELECT id, board_id FROM games WHERE phase = 'playing'"):
        stored = await games.load(club.services.database.reader, game_id)
        (board,) = [each for each in club.boards() if controls(each, "score")]
        assert stored == await club.services.tables.get(game_id)
        assert (board.id, dice(board), held(board)) == (
            board_id,
            stored.game.dice,
            stored.game.held,
        )
        assert club.on_turn(board).id == stored.on_turn.user_id
        totals = ", ".join(str(card.total) for card in stored.game.cards)
        assert f"Total: {totals}." in board.attachments[0].description
    open_tables = club.sql("SELECT id FROM games WHERE phase IN ('lobby', 'playing')")
    assert len(open_tables) == sum(not controls(each, "again") for each in club.boards())


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_happens_the_board_is_the_stored_game_and_every_table_ends(club, seed):
    pick, screens = random.Random(seed), []
    for _ in range(150):
        person, chance = pick.choice(club.people), pick.random()
        if not club.boards() or controls(club.board, "again"):
            pace = pick.choice(["live", "live", "relaxed"])
            await club.slash(person, "start", variant=pick.choice(list(VARIANTS)), pace=pace)
        elif chance < 0.75:
            screens.append(club.snapshot())
            for _ in range(pick.choice([1, 1, 3])):
                random_click(
                    club, pick, screens[-1] if pick.random() < 0.8 else pick.choice(screens)
                )
            await club.env.settle()
        elif chance < 0.88:
            await club.wait(pick.choice([20, 95, 410, 410, 410, 1500, 3700]))
        elif chance < 0.92:
            await club.restart(down=pick.choice([0, 100_000]))
        elif chance < 0.96:
            await club.slash(person, "board")
        elif controls(question := (await club.slash(person, "leave")).response, "quit"):
            await club.press(person, "quit", on=question)
        await assert_shown_is_stored(club)
    assert club.sql("SELECT count(*) FROM entries")[0][0] > 5
    await club.wait(8 * 86_400)
    await assert_shown_is_stored(club)
    assert club.sql("SELECT id FROM games WHERE phase IN ('lobby', 'playing') OR due_at") == []


async def test_any_id_with_any_value_from_anybody_gets_an_answer_and_breaks_nothing(club):
    await club.play(on=await club.begin(club.red, club.blue))
    await club.play(on=(await club.slash(club.red, "daily")).response)
    await club.slash(club.red, "solo")
    await club.slash(club.blue, "start", club.guild.create_text_channel("other"))
    await club.begin(club.red, club.blue)
    pick, routes = random.Random(1), club.env.bot.router._routes
    numbers = [
        "0",
        "1",
        "1",
        "4",
        "31",
        str(2**63 - 1),
        *(str(key) for (key,) in club.sql("SELECT id FROM games") * 2),
    ]
    words = [
        *VARIANTS,
        "chance",
        "easy",
        "live",
        "best",
        "daily",
        "week",
        "all",
        "",
        "-1",
        "٣",
        "{x}",
        "'",
    ]
    for action in 15 * sorted(routes.keys() - {"erase"}):
        parts = [
            pick.choice(numbers if kind in (int, bool) else words) for kind in routes[action][1]
        ]
        values = pick.sample(numbers + words, pick.choice([0, 1, 1, 1]))
        custom_id = ":".join(["yz", action, *parts])
        result = await club.click(
            pick.choice(club.people), club.snapshot(club.messages()[0]), custom_id, *values
        )
        assert result.acknowledged, custom_id
    assert "went wrong" not in str(club.sent())
