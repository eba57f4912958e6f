"""The heartbeat, and the deadlines that it keeps."""

import asyncio
from dataclasses import dataclass, field
from datetime import date

import discord
from discord.ext import commands, tasks

from bot.chat import replies
from bot.chat.publisher import Publisher
from bot.errors import StorageError
from bot.sessions.backlog import Backlog
from bot.sessions.clock import BEAT, Clock
from bot.sessions.tables import Tables
from bot.storage.days import Days
from bot.storage.games import Games
from bot.tables import deadlines, turns
from bot.tables.transition import stay

TICK = 5
PER_TICK = 200
"""Tables. Most take one call or none, of the 50 a second that Discord allows."""


@dataclass(eq=False)
class Timers(commands.Cog):
    client: discord.Client
    clock: Clock
    games: Games
    days: Days
    tables: Tables
    publisher: Publisher
    backlog: Backlog
    _shards: dict[int, bool] = field(default_factory=dict)
    _swept: date | None = None
    _running: dict[int, asyncio.Task[None]] = field(default_factory=dict)

    @property
    def online(self) -> bool:
        return bool(self._shards) and all(self._shards.values())

    async def cog_load(self) -> None:
        self.heartbeat.start()
        self.tick.start()
        self.resume_backlog.start()

    async def cog_unload(self) -> None:
        self.heartbeat.cancel()
        self.tick.cancel()
        self.resume_backlog.cancel()
        for task in self._running.values():
            task.cancel()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_up(self, shard_id: int) -> None:
        self._shards[shard_id] = True
        await self.heartbeat()

    @commands.Cog.listener("on_shard_disconnect")
    async def on_down(self, shard_id: int) -> None:
        self._shards[shard_id] = False
        self.clock.stop()

    @tasks.loop(seconds=BEAT)
    async def heartbeat(self) -> None:
        self.tables.forget_idle()
        if not self.online:
            return
        try:
            await self.clock.beat()
            if self._swept != (today := self.clock.now().today):
                await self.days.forget_before(today)
                self._swept = today
        except StorageError as error:
            replies.log_failure("write the heartbeat", error)

    @tasks.loop(seconds=TICK)
    async def tick(self) -> None:
        if not self.online:
            return
        try:
            due = await self.games.due(self.clock.now().play, PER_TICK)
        except StorageError as error:
            replies.log_failure("read the deadlines", error)
            return
        self.publisher.retry()
        for game_id in due:
            if game_id not in self._running:
                self._running[game_id] = asyncio.create_task(self._run_due(game_id))

    @tasks.loop(minutes=1)
    async def resume_backlog(self) -> None:
        try:
            await self.backlog.clear()
        except StorageError as error:
            replies.log_failure("finish a deletion or a strike", error)

    async def _run_due(self, game_id: int) -> None:
        try:
            table = await self.tables.get(game_id)
            # The bot was removed from the server while it was down, which is no player's fault.
            removed = self.client.is_ready() and not self.client.get_guild(table.guild_id or 0)
            if (
                removed
                and table.venue.reachable
                and self.clock.now().play >= deadlines.closes(table)
            ):
                await self.tables.note(game_id, lambda table: turns.end(table, self.clock.now()))
            await self.tables.resume(await self.tables.change(game_id, stay))
        except Exception as error:
            replies.log_failure(f"keep the deadline of game {game_id}", error)
        finally:
            del self._running[game_id]
