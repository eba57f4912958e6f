"""What a click costs beside the floor, alone and with twenty tables at once, and a chat message."""

import asyncio
from collections import Counter

from benchmarks import header, line, preloaded
from benchmarks.wire import cpu, floor_tables, fresh_harness, open_tables
from tests.support import payloads
from tests.support.wire_harness import Table, WireHarness

TABLES, TURNS, MESSAGES = 40, 12, 3000
ACTIONS = ("hold", "roll", "score")
AT_ONCE = (1, 20)


async def measure(
    wire: WireHarness, tables: list[Table], actions: tuple[str, ...], at_once: int
) -> list[Counter[str]]:
    costs = [Counter[str]() for _ in actions]

    def meters() -> Counter[str]:
        discord = wire.discord
        return Counter(cpu=cpu(wire), calls=discord.calls.total(), uploads=discord.uploads)

    for _ in range(TURNS):
        for action, cost in zip(actions, costs, strict=True):
            cost.subtract(meters())
            for start in range(0, len(tables), at_once):
                some = tables[start : start + at_once]
                assert all(await asyncio.gather(*(table.click(action) for table in some)))
                await asyncio.sleep(0.002)  # so that the bot is idle when the next ones come
            cost.update(meters())
    return costs


async def chat(wire: WireHarness, table: Table) -> float:
    before = cpu(wire)
    for _ in range(MESSAGES):
        message = payloads.message(wire.discord.snowflake(), table.channel_id, 0)
        said = {"author": payloads.user(7), "guild_id": str(payloads.GUILD)}
        await wire.discord.gateway.dispatch("MESSAGE_CREATE", message | said)
    await table.slash("help")  # answered once all before it are read
    return (cpu(wire) - before) / MESSAGES


async def main() -> None:
    async with fresh_harness() as wire:
        await wire.start()
        tables = await open_tables(wire, TABLES)
        await asyncio.sleep(5)  # past loading the strategies
        ours = [await measure(wire, tables, ACTIONS, each) for each in AT_ONCE]
        message = await chat(wire, tables[0])
        tables = await floor_tables(wire, TABLES)
        floors = [await measure(wire, tables, ("hold",) * 3, each) for each in AT_ONCE]
    clicks = TABLES * TURNS
    header("At once", "Click", "CPU", "Floor", "Ratio", "Calls", "Uploads")
    for at_once, costs, floor_costs in zip(AT_ONCE, ours, floors, strict=True):
        floor = sum(each["cpu"] for each in floor_costs) / len(floor_costs)
        for action, cost in zip(ACTIONS, costs, strict=True):
            times = (f"{1000 * seconds / clicks:.2f} ms" for seconds in (cost["cpu"], floor))
            counts = (f"{cost[meter] / clicks:.2f}" for meter in ("calls", "uploads"))
            line(at_once, action, *times, f"{cost['cpu'] / floor:.1f}", *counts)
    print(f"\nA chat message costs {1000 * message:.2f} ms.")


if __name__ == "__main__":
    preloaded()
    asyncio.run(main())
