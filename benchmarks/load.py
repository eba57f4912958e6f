"""Tables that each click every three seconds, up to more than the bot can carry."""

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
SETTLE = 10
"""Seconds after the load at which every board must show what is stored."""
BOTS = {
    "This disk": ("bot", (300, 600, 1000, 2000)),
    "Slow disk": ("benchmarks.slow_disk", (300, 1000)),
}


class Outcome(NamedTuple):
    p99: float
    refused: float
    late: float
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
    refused = sum(bool(click.answer and click.answer["flags"]) for click in clicks)
    late = sum(not click.answer for click in clicks)
    p99 = percentile((click.latency or DEADLINE for click in clicks), 0.99)
    busy = (cpu(wire) - before) / (ROUNDS * INTERVAL)
    return Outcome(p99, refused / len(clicks), late / len(clicks), busy, megabytes(wire.bot.pid))


async def wrong_boards(tables: list[Table]) -> int:
    await asyncio.sleep(SETTLE)
    return sum(not table.shows_what_is_stored() for table in tables)


def report(bot: str, count: int, outcome: Outcome, wrong: object) -> None:
    p99, refused, late, busy, memory = outcome
    shares = (f"{refused:.1%}", f"{late:.1%}", wrong, f"{busy:.0%}")
    line(bot, count, f"{1000 * p99:.0f} ms", *shares, f"{memory:.0f} MB")


async def main() -> None:
    header("Setup", "Tables", "p99", "Refused", "Late", "Wrong boards", "CPU", "Memory")
    for name, (module, loads) in BOTS.items():
        for count in list(map(int, sys.argv[1:])) or loads:
            async with fresh_harness() as wire:
                await wire.start()
                tables = await open_tables(wire, count)
                await swap(wire, module)
                report(name, count, await measure(wire, tables), await wrong_boards(tables))
            gc.collect()
    async with fresh_harness() as wire:
        report("Floor", 1000, await measure(wire, await floor_tables(wire, 1000)), "–")


if __name__ == "__main__":
    preloaded()
    gc.disable()  # pauses of the stand-in would count against the bot
    asyncio.run(main())
