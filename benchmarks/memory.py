"""Start-up and memory by the number of open games, over 100,000 clicks, and with every variant."""

import asyncio
import random
import shutil
import time
from contextlib import suppress
from itertools import starmap
from statistics import median

import psutil

from benchmarks import SOLVED, STRATEGIES, generated, header, line, preloaded
from benchmarks.wire import fresh_harness, megabytes, open_tables
from tests.support.wire_harness import Table, WireHarness

TABLES, CLICKS, READINGS = 20, 100_000, 5
STARTS, GAMES = 5, 20


async def start_up(wire: WireHarness, module: str) -> tuple[str, str]:
    seconds = []
    for number in range(STARTS):
        if number:
            await wire.stop()
        start = time.perf_counter()
        await wire.start(module=module)
        seconds.append(time.perf_counter() - start)
    await asyncio.sleep(8)  # past loading the strategies and the first look at the deadlines
    idle = megabytes(wire)
    await wire.stop()
    return f"{median(seconds):.2f} s", f"{idle:.0f} MB"


async def click_away(table: Table, clicks: int, pick: random.Random) -> None:
    for _ in range(clicks):
        if not table.playing:
            await table.begin()
        assert await table.click(*table.any_move(pick))


async def every_variant(wire: WireHarness) -> None:
    """Champion plays each variant, on a bot that has to build all its chances first."""
    (folder := wire.folder / "strategies").unlink()
    shutil.copytree(STRATEGIES, folder, ignore=shutil.ignore_patterns("*.contest"))
    await wire.start()
    bot, peak = psutil.Process(wire.bot.pid), 0.0
    tables = {variant: Table(wire, number) for number, variant in enumerate(SOLVED, start=1)}

    async def play(variant: str, table: Table) -> None:
        await table.slash("start", variant=variant)
        await table.click("computer", "champion", by=table.players[0], seen=await table.options())
        await table.click("begin", by=table.players[0])
        while table.playing:
            assert await table.click("score")

    for variant, table in tables.items():
        await play(variant, table)
        while not (folder / f"{variant}.contest").exists():
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(map(own_megabytes, (bot, *bot.children()))))
            await asyncio.sleep(0.05)
    for _ in range(GAMES):
        await asyncio.gather(*starmap(play, tables.items()))
    files = sum(each.stat().st_size for each in folder.glob("*.contest")) / 2**20
    header("Own memory", "With the solver, at most", "Mapped files", "Resident in all")
    line(*(f"{each:.0f} MB" for each in (own_megabytes(bot), peak, files, megabytes(wire))))


def own_megabytes(process: psutil.Process) -> float:
    """Without mapped files, which the system drops when it needs the room."""
    memory = process.memory_info()
    return (memory.rss - memory.shared) / 2**20


async def main() -> None:
    pick = random.Random(1)
    game, tomorrow = generated.played(2, pick, turns=12), time.time() + 86_400
    header("Open games", "Start-up", "Idle memory", "Floor: start-up, memory")
    for count in (1000, 10_000):
        async with fresh_harness() as wire:
            tables = (generated.table(n, 1, [2 * n, 2 * n + 1], game) for n in range(1, count + 1))
            await generated.write(wire.database, ((table, tomorrow) for table in tables))
            ours = await start_up(wire, "bot")
            line(f"{count:,}", *ours, ", ".join(await start_up(wire, "benchmarks.floor_bot")))

    header("Clicks", "Memory")
    async with fresh_harness() as wire:
        await wire.start()
        tables = await open_tables(wire, TABLES)
        for reading in range(1, READINGS + 1):
            share = CLICKS // READINGS // TABLES
            await asyncio.gather(*(click_away(table, share, pick) for table in tables))
            line(f"{reading * CLICKS // READINGS:,}", f"{megabytes(wire):.1f} MB")

    async with fresh_harness() as wire:
        await every_variant(wire)


if __name__ == "__main__":
    preloaded()
    asyncio.run(main())
