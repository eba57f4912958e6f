"""The tick: it keeps the clock, and starts what is due."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

import discord
from discord.ext import commands

from bot.chat.outgoing.background import Background
from bot.chat.outgoing.chores import Chore
from bot.chat.outgoing.publisher import Publisher
from bot.jobs.deadlines import Deadlines
from bot.jobs.queue import Queue
from bot.sessions.clock import Clock
from bot.sessions.tables import Tables

TICK = 5


@dataclass(eq=False)
class Tick(commands.Cog):
    client: discord.Client
    clock: Clock
    deadlines: Deadlines
    tables: Tables
    publisher: Publisher
    queue: Queue
    chores: Sequence[Chore]
    _shards_up: set[int] = field(default_factory=set)
    _tasks: Background = field(default_factory=Background)

    async def cog_load(self) -> None:
        self._loop = asyncio.create_task(self._run())

    async def cog_unload(self) -> None:
        self._loop.cancel()
        await self._tasks.stop()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_up(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        self._keep_time()
        self._tasks.start("write the heartbeat", self.clock.beat)

    @commands.Cog.listener("on_shard_disconnect")
    async def on_down(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)
        self.clock.wall.doubt()
        if not self._shards_up:
            self.clock.stop()

    async def _run(self) -> None:
        while True:
            self._tasks.start("tick", self._tick)
            await self.clock.sleep(TICK)

    async def _tick(self) -> None:
        self._keep_time()
        if not self._shards_up:
            return
        self.tables.forget_idle()
        self.publisher.retry()
        for chore in self.chores:
            chore.retry()
        self._tasks.start("write the heartbeat", self.clock.beat)
        self._tasks.start("read the deadlines", lambda: self.deadlines.wake_due(self._tasks))
        self._tasks.start("read the queue", self.queue.start_due)
        self._tasks.start("redraw the deadlines after a pause", self.deadlines.show_shifts)

    def _keep_time(self) -> None:
        paused = {
            guild.id
            for guild in (self.client.guilds if self._shards_up else ())
            if guild.unavailable or guild.shard_id not in self._shards_up
        }
        self.clock.tick(running=bool(self._shards_up), paused=paused)
