"""The memory of the bot and its solvers, from a first start with every variant and house rules."""

import asyncio
import random
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import psutil

from benchmarks import header, line
from benchmarks.wire import fresh_harness, megabytes
from bot.rules import VARIANTS, Variant, house_rules
from bot.strategy.shelf import CONTEST, TABLE, Shelf
from tests.support import payloads
from tests.support.random_rules import random_rules
from tests.support.sim_harness import controls
from tests.support.wire_harness import Table, WireHarness

HOUSE_RULES, BETWEEN_CLICKS, QUIET = 20, 1, 60
LARGEST = [house_rules("yatzy", bonus_from=each, joker_bonus=200) for each in (55, 105)]
"""The house rules with the largest contest, and those with the largest table."""


async def play(wire: WireHarness, channel: int, rules: Variant, games: list[int]) -> None:
    """Games against Champion, one after another, each with its review and a look at the profile."""
    table, pick = Table(wire, channel), random.Random(channel)
    await asyncio.sleep(channel * BETWEEN_CLICKS)
    host, seen = table.players[0], await table.slash("help")
    reviewed = None
    while True:  # each step goes by what the board shows, since a busy bot may refuse a click
        await asyncio.sleep(BETWEEN_CLICKS)
        board = table.board if channel in wire.discord.boards else None
        if board is None or board["id"] == reviewed:
            await table.click(
                {"custom_id": f"yz:tableof:{rules.id}", "type": 2}, by=host, seen=seen
            )
        elif controls(board, "review"):
            await table.click("review", by=host)
            await table.slash("stats")
            reviewed = board["id"]
            games.append(channel)
        elif "🤖" not in board["content"] and controls(board, "options"):
            with suppress(TimeoutError):
                await table.click("computer", "champion", by=host, seen=await table.options())
        elif controls(board, "begin"):
            await table.click("begin", by=host)
        elif "is thinking" not in board["content"]:
            await table.click(*table.any_move(pick), by=host)


async def watch(wire: WireHarness, games: list[int]) -> Counter[str]:
    """The peak memories, until every table has played and no solver has run for `QUIET` seconds."""
    bot, peaks, solved_at = psutil.Process(wire.bot.pid), Counter[str](), time.monotonic()
    while time.monotonic() < solved_at + QUIET or len(set(games)) < len(VARIANTS) + HOUSE_RULES:
        now = Counter(bot=megabytes(bot.pid))
        with suppress(psutil.NoSuchProcess, OSError):
            # Until a new process has loaded the solver, it shares the bot's memory.
            for solver in (each for each in bot.children() if "bot.strategy" in each.cmdline()):
                kind = Path(f"/proc/{solver.pid}/fd/1").readlink().suffixes[0]
                now[kind], solved_at = megabytes(solver.pid), time.monotonic()
        peaks |= now + Counter(together=now.total())
        await asyncio.sleep(0.05)
    return peaks


async def main() -> None:
    pick, games = random.Random(1), list[int]()
    drawn = [random_rules(pick) for _ in range(HOUSE_RULES - len(LARGEST))]
    async with fresh_harness() as wire, asyncio.TaskGroup() as group:
        (folder := wire.folder / "strategies").unlink()
        await wire.start()
        with closing(sqlite3.connect(wire.database)) as connection, connection:
            rows = [(payloads.GUILD, each.id) for each in (*LARGEST, *drawn)]
            connection.executemany("INSERT INTO house_rules VALUES (?, ?, 'Ours')", rows)
        rules = enumerate((*LARGEST, *VARIANTS.values(), *drawn), start=1)
        tables = [group.create_task(play(wire, *each, games)) for each in rules]
        peaks = await asyncio.wait_for(watch(wire, games), 3 * 3600)
        for table in tables:
            table.cancel()
        assert Shelf(folder).path(LARGEST[0], CONTEST).exists()
        built = len(list(folder.rglob(f"*{CONTEST}")))
        sizes = [peaks[kind] for kind in ("together", "bot", TABLE, CONTEST)]
        sizes.append(megabytes(wire.bot.pid, ("RssFile",)))
    header("Games", "Chances built", "Together", "Bot", "Solver", "Builder", "Mapped files")
    line(len(games), built, *(f"{each:.0f} MB" for each in sizes))


if __name__ == "__main__":
    asyncio.run(main())
