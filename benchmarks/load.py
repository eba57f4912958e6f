"""Tables that each click every three seconds, up to the load at which the bot falls behind."""

import asyncio
import gc
import random
import time
from typing import NamedTuple

from benchmarks import header, line, percentile, preloaded
from benchmarks.wire import cpu, fresh_harness, megabytes, open_tables, swap
from tests.support.stand_in import DEADLINE, Interaction
from tests.support.wire_harness import Table, WireHarness, answer_to

INTERVAL, ROUNDS = 3, 10
TARGET = 0.25
LOADS = {"bot": (250, 500, 625, 750, 1000, 1500), "benchmarks.slow_disk": (50, 75, 100, 125)}


class Outcome(NamedTuple):
    p99: float
    failed: float
    """The share of clicks that were answered too late, or refused as too busy."""
    cpu: float
    megabytes: float


async def play(table: Table, pick: random.Random) -> list[Interaction]:
    """Clicks keep their time however slow the answers are, so that a delay cannot hide itself."""
    clicks, start = [], time.monotonic() + pick.uniform(0, INTERVAL)
    for number in range(ROUNDS):
        await asyncio.sleep(start + number * INTERVAL - time.monotonic())
        clicks.append(await table.send(*table.any_move(pick)))
    await answer_to(clicks[-1])
    return clicks


async def measure(wire: WireHarness, tables: list[Table]) -> Outcome:
    pick, before = random.Random(1), cpu(wire)
    played = await asyncio.gather(*(play(table, pick) for table in tables))
    clicks = [click for clicks in played for click in clicks]
    failed = sum(not click.answer or bool(click.answer["flags"]) for click in clicks)
    p99 = percentile((click.latency or DEADLINE for click in clicks), 0.99)
    busy = (cpu(wire) - before) / (ROUNDS * INTERVAL)
    return Outcome(p99, failed / len(clicks), busy, megabytes(wire))


async def main() -> None:
    header("Disk", "Tables", "p99", "Failed", "CPU", "Memory", "Empty bot: p99, CPU, memory")
    for module, loads in LOADS.items():
        for count in loads:
            async with fresh_harness() as wire:
                await wire.start()
                tables = await open_tables(wire, count)
                await swap(wire, module)
                ours = await measure(wire, tables)
                await swap(wire, "benchmarks.empty_bot")
                empty = await measure(wire, tables)
            line(
                "this one" if module == "bot" else "30 ms",
                count,
                f"{1000 * ours.p99:.0f} ms | {ours.failed:.1%} | {ours.cpu:.0%} | "
                f"{ours.megabytes:.0f} MB",
                f"{1000 * empty.p99:.0f} ms, {empty.cpu:.0%}, {empty.megabytes:.0f} MB",
            )
            gc.collect()
            if ours.p99 > 4 * TARGET:
                break


if __name__ == "__main__":
    preloaded()
    gc.disable()  # pauses of the stand-in would count against the bot
    asyncio.run(main())
