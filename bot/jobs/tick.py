"""The tick: it keeps the clock, and starts what is due."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from discord.ext import commands

from bot.chat.outgoing.background import Background
from bot.chat.outgoing.chores import Chore
from bot.chat.outgoing.publisher import Publisher
from bot.jobs.deadlines import Deadlines
from bot.jobs.queue import Queue
from bot.jobs.watch import Watch
from bot.sessions.clock import Clock
from bot.sessions.tables import Tables

TICK = 5


@dataclass(eq=False)
class Tick(commands.Cog):
    watch: Watch
    clock: Clock
    deadlines: Deadlines
    tables: Tables
    publisher: Publisher
    queue: Queue
    chores: Sequence[Chore]
    _tasks: Background = field(default_factory=Background)

    async def cog_load(self) -> None:
        self._loop = asyncio.create_task(self._run())

    async def cog_unload(self) -> None:
        self._loop.cancel()
        await self._tasks.stop()

    async def _run(self) -> None:
        while True:
            self._tasks.start("tick", self._tick)
            await self.clock.sleep(TICK)

    async def _tick(self) -> None:
        self.watch.keep_time()
        self._tasks.start("see whether people can play", self.watch.check)
        self.tables.forget_idle()
        if not self.watch.playable:
            return
        self.publisher.retry()
        for chore in self.chores:
            chore.retry()
        self._tasks.start("read the deadlines", lambda: self.deadlines.wake_due(self._tasks))
        self._tasks.start("read the queue", self.queue.start_due)
        self._tasks.start("redraw the deadlines after a pause", self.deadlines.show_shifts)
