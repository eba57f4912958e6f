"""The heartbeat, and the deadlines that it keeps."""

import asyncio
from datetime import date

from discord.ext import tasks

from bot.chat import replies
from bot.chat.cog import Cog, Services
from bot.errors import StorageError
from bot.sessions.clock import BEAT

TICK = 5
PER_TICK, AT_ONCE = 200, 20
"""Tables. Most take one call or none, of the 50 a second that Discord allows."""


class Timers(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shards: dict[int, bool] = {}
        self._swept: date | None = None
        self._running: dict[int, asyncio.Task[None]] = {}
        self._room = asyncio.Semaphore(AT_ONCE)

    @property
    def online(self) -> bool:
        return bool(self._shards) and all(self._shards.values())

    async def cog_load(self) -> None:
        self.heartbeat.start()
        self.tick.start()

    async def cog_unload(self) -> None:
        self.heartbeat.cancel()
        self.tick.cancel()
        for task in self._running.values():
            task.cancel()

    @Cog.listener("on_shard_connect")
    @Cog.listener("on_shard_resumed")
    async def on_up(self, shard_id: int) -> None:
        self._shards[shard_id] = True
        await self.heartbeat()

    @Cog.listener("on_shard_disconnect")
    async def on_down(self, shard_id: int) -> None:
        self._shards[shard_id] = False
        self.use.clock.stop()

    @tasks.loop(seconds=BEAT)
    async def heartbeat(self) -> None:
        self.use.tables.forget_idle()
        if not self.online:
            return
        try:
            await self.use.clock.beat()
            if self._swept != (today := self.use.clock.today()):
                await self.use.days.forget_before(today)
                self._swept = today
        except StorageError as error:
            replies.log_failure("write the heartbeat", error)

    @tasks.loop(seconds=TICK)
    async def tick(self) -> None:
        if not self.online:
            return
        try:
            due = await self.use.games.due(self.use.clock.now(), PER_TICK)
        except StorageError as error:
            replies.log_failure("read the deadlines", error)
            return
        # A task each, so that a channel that hangs holds up no other table.
        for game_id in (*self.use.publisher.behind, *due):
            if game_id not in self._running:
                self._running[game_id] = asyncio.create_task(self._run_due(game_id))

    async def _run_due(self, game_id: int) -> None:
        try:
            async with self._room:
                await self.use.reminders.run_due(game_id)
        except Exception as error:
            replies.log_failure(f"keep the deadline of game {game_id}", error)
        finally:
            del self._running[game_id]
