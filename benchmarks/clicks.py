"""What a click costs beside the floor, alone and with twenty tables at once, and a chat message."""

import asyncio
from collections import Counter

from benchmarks import header, line, preloaded
from benchmarks.wire import cpu, floor_tables, fresh_harness, open_tables
from tests.support import payloads
from tests.support.wire_harness import Table, WireHarness

TABLES, TURNS, MESSAGES = 200, 12, 3000
ACTIONS = ("hold", "roll", "score")
AT_ONCE = (1, 20)


async def round_of(
    wire: WireHarness, tables: list[Table], action: str, at_once: int
) -> Counter[str]:
    """What it costs when every table clicks once."""

    def meters() -> Counter[str]:
        discord = wire.discord
        return Counter(cpu=cpu(wire), calls=discord.calls.total(), uploads=discord.uploads)

    before = meters()
    for start in range(0, len(tables), at_once):
        some = tables[start : start + at_once]
        assert all(await asyncio.gather(*(table.click(action) for table in some)))
        await asyncio.sleep(0.002)  # so that the bot is idle when the next ones come
    return meters() - before


async def chat(wire: WireHarness, table: Table) -> float:
    before = cpu(wire)
    for _ in range(MESSAGES):
        message = payloads.message(wire.discord.snowflake(), table.channel_id, 0)
        said = {"author": payloads.user(7), "guild_id": str(payloads.GUILD)}
        await wire.discord.gateway.dispatch("MESSAGE_CREATE", message | said)
    await table.slash("help")  # answered once all before it are read
    return (cpu(wire) - before) / MESSAGES


async def main() -> None:
    header("At once", "Click", "CPU", "Floor", "Ratio", "Calls", "Uploads")
    async with fresh_harness() as wire, fresh_harness() as floor:
        await wire.start()
        tables, lights = await open_tables(wire, TABLES), await floor_tables(floor, TABLES)
        await asyncio.sleep(3)  # past loading the strategies
        for at_once in AT_ONCE:
            costs = {action: Counter[str]() for action in ACTIONS}
            # The two bots take turns, since a shared machine's speed drifts.
            for action in ACTIONS * TURNS:
                costs[action] += await round_of(wire, tables, action, at_once)
                costs[action]["floor"] += (await round_of(floor, lights, "hold", at_once))["cpu"]
            for action, cost in costs.items():
                each = {meter: amount / (TABLES * TURNS) for meter, amount in cost.items()}
                times = (f"{1000 * each[meter]:.2f} ms" for meter in ("cpu", "floor"))
                counts = (f"{each.get(meter, 0):.2f}" for meter in ("calls", "uploads"))
                line(at_once, action, *times, f"{cost['cpu'] / cost['floor']:.2f}", *counts)
        print(f"\nA chat message costs {1000 * await chat(wire, tables[0]):.2f} ms.")


if __name__ == "__main__":
    preloaded()
    asyncio.run(main())
