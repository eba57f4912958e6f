"""2,000 servers whose league night begins in the same minute."""

import asyncio
import gc
from statistics import median

from benchmarks import header, line, percentile, preloaded
from benchmarks.wire import fresh_harness, peak_megabytes
from tests.support import wire_leagues
from tests.support.quotas import GLOBAL_LIMIT
from tests.support.stand_in import DEADLINE

SERVERS, MINUTES, TABLES = 2000, 3, 20
_CALLS = {"announcement": 1, "night": 2, "ping": 2}
"""For each server, in the rush that brings this message."""


async def main() -> None:
    async with fresh_harness() as wire:
        channels = wire_leagues.add_servers(wire.discord, SERVERS)
        wire_leagues.set_calendar(wire.discord, "2027-03-05T12:00+00:00")
        await wire.start()
        await asyncio.sleep(5)
        rush = await wire_leagues.nights_in_one_minute(wire, channels, MINUTES, TABLES, "table")
        errors, memory = wire.discord.errors, peak_megabytes(wire)
    header("Message", "Sent", "Median wait", "Last wait", "Last ÷ floor")
    for kind, calls in _CALLS.items():
        waits, floor = rush.waits[kind], calls * SERVERS / GLOBAL_LIMIT
        figures = f"{median(waits):.0f} s", f"{max(waits):.0f} s", f"{max(waits) / floor:.2f}"
        line(kind.capitalize(), len(waits), *figures)
    for kind in ("podium", "table"):
        waits = [each - 60 * MINUTES for each in rush.waits[kind]]
        line(kind.capitalize(), len(waits), f"{median(waits):.0f} s", f"{max(waits):.0f} s", "–")
    times = [click.latency or DEADLINE for click in rush.clicks]
    late = sum(click.latency is None for click in rush.clicks)
    refused = sum("Try again" in (click.answer or {}).get("content", "") for click in rush.clicks)
    print(
        f"\n{len(times)} clicks: {late} late, {refused} refused, p99 "
        f"{1000 * percentile(times, 0.99):.0f} ms, slowest {1000 * max(times):.0f} ms. "
        f"429s: {errors[429]}. Other errors: {errors.total() - errors[429]}. "
        f"Peak memory: {memory:.0f} MB."
    )


if __name__ == "__main__":
    preloaded()
    gc.disable()  # pauses of the stand-in would count against the bot
    asyncio.run(main())
