"""Tables that each click every three seconds, up to the load at which the bot falls behind."""

import asyncio
import gc
import random
import sys
import time
from typing import NamedTuple

from benchmarks import header, line, percentile, preloaded
from benchmarks.wire import cpu, floor_tables, fresh_harness, megabytes, open_tables, swap
from tests.support.stand_in import DEADLINE, Interaction
from tests.support.wire_harness import Table, WireHarness, answer_to

INTERVAL, ROUNDS = 3, 10
TARGET = 0.25
LOADS = (250, 500, 750, 1000, 1500)
BOTS = {"This disk": "bot", "30 ms disk": "benchmarks.slow_disk"}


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


def report(bot: str, count: int, outcome: Outcome) -> None:
    shares = (f"{outcome.failed:.1%}", f"{outcome.cpu:.0%}")
    line(bot, count, f"{1000 * outcome.p99:.0f} ms", *shares, f"{outcome.megabytes:.0f} MB")


async def main() -> None:
    header("Bot", "Tables", "p99", "Failed", "CPU", "Memory")
    for name, module in BOTS.items():
        for count in list(map(int, sys.argv[1:])) or LOADS:
            async with fresh_harness() as wire:
                await wire.start()
                tables = await open_tables(wire, count)
                await swap(wire, module)
                report(name, count, outcome := await measure(wire, tables))
            gc.collect()
            if outcome.p99 > 4 * TARGET:
                break
    async with fresh_harness() as wire:
        report("Floor", count, await measure(wire, await floor_tables(wire, count)))


if __name__ == "__main__":
    preloaded()
    gc.disable()  # pauses of the stand-in would count against the bot
    asyncio.run(main())
