"""A seeded walk through joins, leaves, moves, stale clicks, skips, time and restarts."""

import random

import pytest

from bot.rules import VARIANTS
from bot.storage import games
from tests.cogs.club import controls, dice, held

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
