"""What one lone click costs, beside the empty bot."""

import asyncio
from collections import Counter

from benchmarks import header, line, preloaded
from benchmarks.wire import cpu, fresh_harness, open_tables, swap
from tests.support.wire_harness import Table, WireHarness

TABLES, TURNS = 100, 24
ACTIONS = ("hold", "roll", "score")


async def measure(wire: WireHarness, tables: list[Table]) -> dict[str, Counter[str]]:
    costs = {action: Counter() for action in ACTIONS}

    def meters() -> Counter[str]:
        discord = wire.discord
        return Counter(cpu=cpu(wire), calls=discord.calls.total(), uploads=discord.uploads)

    for _ in range(TURNS):
        for action, cost in costs.items():
            cost.subtract(meters())
            for table in tables:
                assert await table.click(action)
                await asyncio.sleep(0.002)  # so that the bot is idle when the next one comes
            cost.update(meters())
    return costs


async def main() -> None:
    async with fresh_harness() as wire:
        await wire.start()
        tables = await open_tables(wire, TABLES)
        ours = await measure(wire, tables)
        await swap(wire, "benchmarks.empty_bot")
        empty = await measure(wire, tables)
    clicks = TABLES * TURNS
    header("Click", "CPU", "Empty bot", "Ratio", "Calls", "Uploads")
    for action in ACTIONS:
        cost, floor = ours[action], empty[action]["cpu"]
        times = (f"{1000 * seconds / clicks:.2f} ms" for seconds in (cost["cpu"], floor))
        counts = (f"{cost[meter] / clicks:.2f}" for meter in ("calls", "uploads"))
        line(action, *times, f"{cost['cpu'] / floor:.1f}", *counts)


if __name__ == "__main__":
    preloaded()
    asyncio.run(main())
