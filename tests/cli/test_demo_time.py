"""The demo's clock, which stands still while the bot works."""

import asyncio

from bot.cli.demo import simulator
from bot.jobs.tick import TICK


async def test_a_crowd_of_writes_in_one_tick_does_not_freeze_the_table(simcord_bot, monkeypatch):
    written = asyncio.Queue()

    async def crowd():
        write = simcord_bot.database.write
        await asyncio.gather(*(write(lambda _: None) for _ in range(3)))
        written.put_nowait(await write(lambda _: "the next write"))

    monkeypatch.setattr(simulator, "_lag", lambda _: TICK)
    async with simulator.local_table(simcord_bot, asyncio.Event()):
        monkeypatch.setattr(simcord_bot.clock, "beat", crowd)
        assert await asyncio.wait_for(written.get(), 20) == "the next write"
