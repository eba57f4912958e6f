"""A seeded walk through joins, leaves, moves, stale clicks, skips, time and restarts."""

import random
import re

import pytest

from bot.chat.incoming.ids import Control
from bot.rules import VARIANTS
from bot.storage.games import Games
from tests.support.sim_harness import controls, dice, held

BUTTONS = ("join", "leave", "begin", "hold", "roll", "keep", "row", "skip", "hint")
MENUS = ("score", "computer", "remove")


def random_click(sim, pick, seen):
    offered = [each for action in BUTTONS + MENUS for each in controls(seen, action)]
    offered += 4 * [each for action in ("score", "skip", "join") for each in controls(seen, action)]
    if offered:
        control = pick.choice(offered)
        values = [pick.choice(control["options"])["value"]] if "options" in control else []
        named = [
            person
            for person in sim.people
            if re.search(rf"🎲 \*\*{person.name}|{person.name} is hosting", seen["content"])
        ]
        may_be_anybody = "join" in control["custom_id"] or "skip" in control["custom_id"]
        anybody = may_be_anybody or not named or pick.random() < 0.2
        sim.send_click(
            pick.choice(sim.people if anybody else named), seen, control["custom_id"], *values
        )


async def assert_shown_is_stored(sim):
    for game_id, board_id in sim.sql("SELECT id, board_id FROM games WHERE phase = 'playing'"):
        stored = await Games(sim.bot.database).load(game_id)
        (board,) = [each for each in sim.boards() if controls(each, "score")]
        assert stored == await sim.bot.tables.get(game_id)
        assert (board.id, dice(board), held(board)) == (
            board_id,
            stored.game.dice,
            stored.game.held,
        )
        assert sim.on_turn(board).id == stored.on_turn.user_id
        totals = ", ".join(str(card.total) for card in stored.game.cards)
        assert f"Total: {totals}." in board.attachments[0].description
    open_tables = sim.sql("SELECT id FROM games WHERE phase IN ('lobby', 'playing')")
    assert len(open_tables) == sum(not controls(each, "again") for each in sim.boards())


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_happens_the_board_is_the_stored_game_and_every_table_ends(sim, seed):
    pick, screens = random.Random(seed), []
    for _ in range(110):
        person, chance = pick.choice(sim.people), pick.random()
        live = [each for each in sim.boards() if not controls(each, "again")]
        if not live:
            pace = pick.choice(["live", "live", "relaxed"])
            await sim.slash(person, "start", variant=pick.choice(list(VARIANTS)), pace=pace)
        elif chance < 0.75:
            screens.append(sim.snapshot(live[-1]))
            for _ in range(pick.choice([1, 1, 3])):
                random_click(
                    sim, pick, screens[-1] if pick.random() < 0.8 else pick.choice(screens)
                )
            await sim.env.settle()
        elif chance < 0.88:
            await sim.wait(pick.choice([20, 95, 410, 410, 410, 1500, 3700]))
        elif chance < 0.92:
            await sim.restart(down=pick.choice([0, 100_000]))
        elif chance < 0.96:
            await sim.slash(person, "board")
        elif controls(question := (await sim.slash(person, "leave")).response, "quit"):
            await sim.press(person, "quit", on=question)
        await assert_shown_is_stored(sim)
    assert sim.sql("SELECT count(*) FROM entries")[0][0] > 5
    await sim.wait(8 * 86_400)
    await assert_shown_is_stored(sim)
    assert sim.sql("SELECT id FROM games WHERE phase IN ('lobby', 'playing') OR due_at") == []


async def test_any_id_with_any_value_from_anybody_gets_an_answer_and_breaks_nothing(sim):
    await sim.play(on=await sim.begin(sim.red, sim.blue))
    await sim.play(on=(await sim.slash(sim.red, "daily")).response)
    await sim.slash(sim.red, "solo")
    await sim.slash(sim.blue, "start", sim.guild.create_text_channel("other"))
    await sim.begin(sim.red, sim.blue)
    pick, routes = random.Random(1), Control.by_action
    numbers = [
        "0",
        "1",
        "1",
        "4",
        "31",
        str(2**63 - 1),
        *(str(key) for (key,) in sim.sql("SELECT id FROM games") * 2),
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
    for action in 5 * sorted(routes.keys() - {"erase"}):
        parts = [
            pick.choice(numbers if kind in (int, bool) else words)
            for kind in routes[action].kinds.values()
        ]
        values = pick.sample(numbers + words, pick.choice([0, 1, 1, 1]))
        custom_id = ":".join(["yz", action, *parts])
        result = await sim.click(
            pick.choice(sim.people), sim.snapshot(sim.messages()[0]), custom_id, *values
        )
        assert result.acknowledged, custom_id
    assert "went wrong" not in str(sim.sent())
